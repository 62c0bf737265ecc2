"""Commands about an event: approve, amend, save, undo, withdraw and retract."""

from collections.abc import Sequence

from vtt_bridge.cards.story import Occasion
from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.dice import UnrolledDieError
from vtt_bridge.engine.working import Step
from vtt_bridge.errors import InvalidError, SettledError
from vtt_bridge.journal.record import Hold, KeptDice, Part, Version
from vtt_bridge.protocol.commands import (
    AboutEvent,
    Amend,
    AnswerSave,
    Approve,
    Retract,
    Revision,
    Undo,
)
from vtt_bridge.protocol.events import Observe
from vtt_bridge.protocol.patches import patched
from vtt_bridge.schema.values import copy_with
from vtt_bridge.table import holds
from vtt_bridge.table.creatures import known_creature, see_target
from vtt_bridge.table.draft import Decision, Draft, Trial
from vtt_bridge.table.hand_edits import finish_undo
from vtt_bridge.table.judging import Playable, judge, judge_save, player_rolls_save
from vtt_bridge.table.restating import restatements

_APPROVED = Step("approve", "Approved", "ruling")
_AS_IT_IS = Revision(id="", of="")


def revise(part: Part, command: AboutEvent, draft: Draft) -> Decision:
    match command:
        case Approve():
            return _approve(part, command, draft)
        case Amend():
            return _amend(part, command, draft)
        case AnswerSave():
            return _answer_save(part, command, draft)
        case Retract():
            return _undo(part, draft, "retract")
        case Undo():
            return _undo(part, draft, "undo")
    return _withdraw(part, draft)


def as_if_approved(part: Part, draft: Draft) -> Decision:
    """What approving would do now. The draft must have no dice to give: none is rolled for it."""
    if not part.held:
        return _undo(part, draft, "undo")
    try:
        trial = _revised(part, _AS_IT_IS, draft)
    except UnrolledDieError:
        trial = _revised(part, _AS_IT_IS, draft, leaves_save_open=True)
    others = tuple(hold for hold in part.holds if hold.kind != "pc_death")
    asked = holds.asked(holds.pc_deaths(trial.story), draft.settings) + others
    return _decide(draft, holds.part_after(part, trial, asked or _still(part), []), trial)


def _approve(part: Part, command: Approve, draft: Draft) -> Decision:
    if not part.holds:
        raise SettledError(f"of: nothing waits for approval; the event is {_where(part, draft)}")
    if not part.held and (command.overrides or command.rolled or command.target):
        raise InvalidError("of: an undo is waiting; approve it as it is, or withdraw it")
    dice = draft.record.dice
    trial = (
        _revised(part, command, draft) if part.held else draft.trial(part.standing, None, "undo")
    )
    # Approving a fireball is not approving a death that its card didn't show.
    is_same = draft.record.dice == dice and _choice(part.held or trial.version) == _choice(
        trial.version
    )
    was_shown = part.shows_death
    if command.shown_hp is not None:
        was_shown = command.shown_hp == holds.hit_points_before_death(trial.story)
    asked = (
        () if is_same and was_shown else holds.asked(holds.pc_deaths(trial.story), draft.settings)
    )
    if not part.held:
        return _undone(part, trial, asked, draft)
    new = holds.part_after(part, trial, asked, [])
    return _decide(draft, new, trial, [] if asked else [_APPROVED])


def _amend(part: Part, command: Amend, draft: Draft) -> Decision:
    trial = _revised(part, command, draft)
    reasons = holds.concerns(trial.story)
    if part.holds:
        # No amendment changes who attacked, or when.
        lasting = tuple(hold for hold in part.holds if hold.kind == "cannot_act")
        asked = lasting + holds.asked(reasons, draft.settings) or _still(part)
    else:
        asked = holds.asked(holds.pc_deaths(trial.story), draft.settings)
    return _decide(draft, holds.part_after(part, trial, asked, reasons), trial)


def _answer_save(part: Part, command: AnswerSave, draft: Draft) -> Decision:
    hit = part.standing
    if part.held and part.held.resolution.open_save:
        raise InvalidError("of: this hit is held; approve it before its save is rolled")
    if draft.record.status_of(part) != "save" or not hit or not isinstance(hit.event, Blow):
        raise SettledError(f"of: no save is waiting; the event is {_where(part, draft)}")
    event = copy_with(hit.event, rolled=copy_with(hit.event.rolled, save=command.roll))
    trial = draft.trial(hit, judge_save(hit, event, hit.dice, draft).in_place_of(hit), "save")
    reasons = holds.pc_deaths(trial.story)
    asked = holds.asked(reasons, draft.settings)
    return _decide(draft, holds.part_after(part, trial, asked, reasons), trial)


def _undo(part: Part, draft: Draft, occasion: Occasion) -> Decision:
    """A retraction takes back what no token ever showed, so it kills nobody."""
    trial = draft.trial(part.standing, None, occasion, about=_latest(part))
    asked = holds.asked(holds.pc_deaths(trial.story), draft.settings) if occasion == "undo" else ()
    if occasion == "undo" and part.holds and not part.held:
        asked = asked or _still(part)
    return _undone(part, trial, asked, draft)


def _undone(part: Part, trial: Trial, asked: tuple[Hold, ...], draft: Draft) -> Decision:
    remarks = [] if trial.story.updates else [Step("undo", "No hit points change")]
    decision = _decide(draft, holds.part_after(part, trial, asked, []), trial, remarks)
    decision.public &= bool(part.standing) and trial.story.occasion == "undo"
    if isinstance(trial.version.event, Observe):
        finish_undo(decision, draft)
    return decision


def _withdraw(part: Part, draft: Draft) -> Decision:
    if not part.holds_a_correction:
        raise SettledError(f"of: no amendment is waiting; the event is {_where(part, draft)}")
    text = f"The {'amendment' if part.held else 'undo'} is withdrawn"
    trial = draft.trial(part.standing, part.standing, "event")
    return _decide(draft, Part(standing=part.standing), trial, [Step("withdraw", text, "ruling")])


def _decide(draft: Draft, part: Part, trial: Trial, remarks: Sequence[Step] = ()) -> Decision:
    warnings, restated = restatements(trial, draft)
    decision = draft.decide(part, trial, [*remarks, *warnings])
    decision.restated = () if part.holds else restated
    return decision


def _revised(
    part: Part, command: Revision, draft: Draft, *, leaves_save_open: bool = False
) -> Trial:
    old, (event, dice) = part.standing, _as_ruled(_latest(part), command, draft)
    leaves_save_open |= player_rolls_save(event, dice, draft)
    if old and old.lacks_only_the_save_of(event) and not leaves_save_open:
        return draft.trial(old, judge_save(old, event, dice, draft).in_place_of(old), "save")

    present = met = known_creature(event.target.id, draft)
    if draft.record.watched:
        met = event.target
    elif old and old.event.target.id == present.id:
        met = draft.timelines.sheet_met(old)
    target = copy_with(event.target.completed_by(present), max_hp=met.max_hp)
    event = copy_with(event, target=target.with_vitals(met.vitals))
    version = judge(event, dice, draft, leaves_save_open=leaves_save_open)
    return draft.trial(old, copy_with(version, amended=bool(old)).in_place_of(old), "event")


def _as_ruled(version: Version, command: Revision, draft: Draft) -> tuple[Playable, KeptDice]:
    event = version.event
    if isinstance(event, Observe):
        raise InvalidError("of: a hand edit has nothing to amend; undo it, or send another")
    overrides = patched(event.overrides, command.overrides, "overrides")
    event = copy_with(event, overrides=overrides, secret=event.secret or command.secret)
    dice = {name: faces for name, faces in version.dice.items() if name not in command.rolled}
    if command.target:
        is_another = command.target.id != event.target.id
        event = copy_with(event, target=see_target(command.target, draft, secret=event.secret))
        asks = (
            draft.settings.saves == "ask_pcs" and draft.under_traits(event.target)[0].role == "pc"
        )
        if is_another and asks and isinstance(event, Blow):  # no PC falls by another's die
            event = copy_with(event, rolled=copy_with(event.rolled, save=None))
            dice.pop("save", None)
    if isinstance(event, Blow):
        event = copy_with(event, rolled=patched(event.rolled, command.rolled, "rolled"))
        if "save" in command.rolled and event.rolled.save is None:
            dice["save"] = (draft.throw(20),)  # now, rather than ask the player again
    elif command.rolled:
        raise InvalidError("rolled: healing has no dice; amend its 'amount' in 'overrides'")
    return event, dice


def _choice(version: Version) -> tuple[object, ...]:
    event = version.event
    return event.target.id, event.overrides, getattr(event, "rolled", None), version.dice


def _still(part: Part) -> tuple[Hold]:
    return (Hold(part.holds[0].kind, "Still waiting for approval"),)


def _latest(part: Part) -> Version:
    if part.latest is None:
        raise SettledError("of: this event has been undone")
    return part.latest


def _where(part: Part, draft: Draft) -> str:
    status = draft.record.status_of(part)
    return {"save": "waiting for its save", "watched": "settled"}.get(status, status)

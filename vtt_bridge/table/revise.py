"""Commands about an event: approve, amend, save, undo, withdraw and retract."""

from collections.abc import Sequence
from typing import Any

from vtt_bridge.cards.story import Occasion
from vtt_bridge.engine.actions import Blow, Roll
from vtt_bridge.engine.applying import YET_TO_ACT
from vtt_bridge.engine.creature import Creature, MissingStatisticError, Unstated
from vtt_bridge.engine.dice import UnrolledDieError
from vtt_bridge.engine.result import SAVES
from vtt_bridge.engine.states import DOWN
from vtt_bridge.engine.words import MODIFIERS
from vtt_bridge.engine.working import Step
from vtt_bridge.engine.wounds import is_dying
from vtt_bridge.errors import InvalidError, SettledError, quoted
from vtt_bridge.journal.record import Hold, KeptDice, Part, Version
from vtt_bridge.protocol import commands
from vtt_bridge.protocol.commands import Revision
from vtt_bridge.protocol.events import Listing, Observe, Playable, Turn
from vtt_bridge.protocol.patches import patched
from vtt_bridge.schema.values import copy_with
from vtt_bridge.table import holds
from vtt_bridge.table.creatures import fill_in, known_creature, see_again, see_target
from vtt_bridge.table.draft import Decision, Draft, Trial
from vtt_bridge.table.hand_edits import finish_undo
from vtt_bridge.table.judging import judge, judge_save, rolls_own_saves
from vtt_bridge.table.offers import refuse_what_has_been_spent
from vtt_bridge.table.rerolls import rerolled
from vtt_bridge.table.restating import doubts

_APPROVED = Step("approve", "Approved", "ruling")
_AS_IT_IS = Revision(id="", of="")


def revise(part: Part, command: commands.AboutEvent, draft: Draft) -> Decision:
    match command:
        case commands.Approve():
            return _approve(part, command, draft)
        case commands.Amend():
            return _amend(part, command, draft)
        case commands.AnswerSave():
            return _answer_save(part, command, draft)
        case commands.Retract():
            return _undo(part, draft, "retract")
        case commands.Undo():
            return _undo(part, draft, "undo")
    return _withdraw(part, draft)


def as_it_stands(part: Part, draft: Draft) -> Decision:
    """For a held part, what approving would do now. The draft must have no dice to give."""
    if not part.holds:
        return draft.decide(part, draft.trial(part.standing, part.standing, "event"))
    if not part.held:
        return _undo(part, draft, "undo")
    try:
        trial = _revised(part, _AS_IT_IS, draft)
    except UnrolledDieError:
        trial = _revised(part, _AS_IT_IS, draft, leaves_saves_open=True)
    others = tuple(hold for hold in part.holds if hold.kind not in ("pc_death", "missing"))
    return _conclude(part, trial, _still(part, _deaths(trial, draft) + others), draft)


def _approve(part: Part, command: commands.Approve, draft: Draft) -> Decision:
    if not part.holds:
        raise SettledError(f"of: nothing waits for approval; the event is {_where(part, draft)}")
    shown = _choice(_latest(part), draft)
    if part.held:
        trial = _revised(part, command, draft)
        if (lacks := trial.version.lacks) and lacks == part.held.lacks:
            whose = trial.version.creature(lacks["creature"]) or trial.story.action.target
            raise MissingStatisticError(whose, lacks["key"], "to approve this")
    elif command.overrides or command.rolled or command.target:
        raise InvalidError("of: an undo is waiting; approve it as it is, or withdraw it")
    else:
        trial = draft.trial(part.standing, None, "undo")
    # Approving a fireball is not approving a death that its card didn't show.
    was_shown = part.shows_death
    shown_hp = command.shown_hps.get(part.targets[0]) if command.shown_hps else command.shown_hp
    if shown_hp is not Unstated.UNSTATED:
        was_shown = shown_hp == holds.hit_points_before_death(trial.story)
    asked = () if was_shown and _choice(trial.version, draft) == shown else _deaths(trial, draft)
    is_approved = not (asked or trial.version.lacks)
    return _conclude(part, trial, asked, draft, remarks=[_APPROVED] * is_approved)


def _amend(part: Part, command: commands.Amend, draft: Draft) -> Decision:
    trial = _revised(part, command, draft)
    asked, reasons = _deaths(trial, draft), holds.concerns(trial.story, draft.pack)
    if part.holds:  # no amendment changes who attacked, or when
        lasting = tuple(hold for hold in part.holds if hold.kind == "cannot_act")
        asked = _still(part, lasting + holds.asked(reasons, draft.settings))
    return _conclude(part, trial, asked, draft, reasons)


def _answer_save(part: Part, command: commands.AnswerSave, draft: Draft) -> Decision:
    hit = part.standing
    if part.held and part.held.resolution.open_die:
        raise InvalidError("of: this hit is held; approve it before its save is rolled")
    if draft.record.status_of(part) != "save" or not hit:
        raise SettledError(f"of: no save is waiting; the event is {_where(part, draft)}")
    remarks = []
    if hit.resolution.open_check:
        creature, rules = draft.under_traits(known_creature(hit.event.target.id, draft))
        text = f"{creature.label} is no longer dying, so the roll does not count"
        remarks = [Step("dying", text)] * (not is_dying(creature, creature.vitals, rules))
    elif command.modifier is not None:
        hit = _with_modifier(hit, command.modifier)
    return _close_save(hit, command.roll, draft, remarks)


def _with_modifier(hit: Version, modifier: int) -> Version:
    """What a roll had beyond its sheet's modifier, such as a bonus against spells, is a call."""
    throw, overrides = hit.resolution.open_throw, hit.event.overrides
    key, kind = ("save_bonus", throw.kind) if throw else ("forced_save_bonus", "fortitude")
    key = "rule_check_bonus" if throw and throw.die == "rule_check" else key
    own = getattr(hit.event.target, MODIFIERS[kind])
    if own in (None, modifier):
        return hit
    overrides = patched(overrides, {key: getattr(overrides, key) + modifier - own}, "modifier")
    return copy_with(hit, event=copy_with(hit.event, overrides=overrides))


def _close_save(
    hit: Version, roll: int | None, draft: Draft, remarks: Sequence[Step] = ()
) -> Decision:
    die = hit.resolution.open_die
    assert die
    assert not isinstance(hit.event, Observe)
    if (roll or 0) > (sides := hit.resolution.sides_of(die)):
        raise InvalidError(f"roll: expected a whole number from 1 to {sides}, not {roll}")
    answer: dict[str, Any] = {die: roll}
    event = copy_with(hit.event, rolled=copy_with(hit.event.rolled, **answer))
    dice = hit.dice if roll or die in hit.dice else hit.dice | {die: (draft.throw(sides),)}
    trial = _judged_again(hit, event, dice, draft)
    # While the failure is held, the hit keeps its die: no withdrawal gives a second try.
    dice = trial.version.dice | ({die: (roll,)} if roll else {})
    part, reasons = Part(standing=copy_with(hit, dice=dice)), holds.pc_deaths(trial.story)
    return _conclude(part, trial, _deaths(trial, draft), draft, reasons, remarks)


def _undo(part: Part, draft: Draft, occasion: Occasion) -> Decision:
    trial = draft.trial(part.standing, None, occasion, about=_latest(part))
    if occasion == "retract":  # it takes back what no token ever showed, so it kills nobody
        return _conclude(part, trial, (), draft)
    asked, is_held_already = _deaths(trial, draft), part.holds and not part.held
    return _conclude(part, trial, _still(part, asked) if is_held_already else asked, draft)


def _withdraw(part: Part, draft: Draft) -> Decision:
    if not part.holds_a_correction:
        raise SettledError(f"of: no amendment is waiting; the event is {_where(part, draft)}")
    step = Step("withdraw", f"The {'amendment' if part.held else 'undo'} is withdrawn", "ruling")
    if (hit := part.standing) and hit.resolution.open_die in hit.dice:
        return _close_save(hit, None, draft, [step])
    return _conclude(part, draft.trial(hit, hit, "event"), (), draft, remarks=[step])


def _conclude(
    part: Part,
    trial: Trial,
    asked: tuple[Hold, ...],
    draft: Draft,
    reasons: Sequence[holds.Reason] = (),
    remarks: Sequence[Step] = (),
) -> Decision:
    if isinstance(trial.version.event, Listing):  # it changes no hit points, so it is never held
        return draft.decide(holds.part_after(part, trial, (), ()), trial)
    story, remarks = trial.story, [*remarks, *doubts(trial)]
    if story.is_undone and not story.updates:
        remarks.append(Step("undo", "No hit points change"))
    decision = draft.decide(holds.part_after(part, trial, asked, reasons), trial, remarks)
    if story.is_undone:
        decision.public &= bool(part.standing) and story.occasion == "undo"
        if isinstance(trial.version.event, Observe):
            finish_undo(decision, draft)
    return decision


def _revised(
    part: Part, command: Revision, draft: Draft, *, leaves_saves_open: bool = False
) -> Trial:
    event, dice = _as_ruled(_latest(part), command, draft)
    trial = _judged_again(part.standing, event, dice, draft, leaves_saves_open=leaves_saves_open)
    _refuse_a_pass_that_spares_nothing(command, _latest(part), trial)
    refuse_what_has_been_spent(part.standing, trial.version, draft)
    return trial


def _judged_again(
    old: Version | None,
    event: Playable,
    dice: KeptDice,
    draft: Draft,
    *,
    leaves_saves_open: bool = False,
) -> Trial:
    is_an_answer = bool(old and old.lacks_only_the_save_of(event))
    is_known = event.rolled.save or event.overrides.save or "save" in dice
    waits = leaves_saves_open or rolls_own_saves(event.target, draft)
    if old and old.resolution.open_save and is_an_answer and (is_known or not waits):
        return draft.trial(old, judge_save(old, event, dice, draft).in_place_of(old), "save")

    is_late = not (old and old.keeps_its_place_for(event))
    if is_late and event.was_down is None and event.target.state:
        was_down, had = event.target.state in DOWN, event.target.effects
        event = copy_with(event, was_down=was_down, had=had)  # type: ignore[call-arg]
    event = copy_with(event, target=_target_met(old, event, draft), attacker=_by(old, event, draft))
    if event.attacker_sheet:
        event = copy_with(event, attacker_sheet=_sheet_of_its_attacker(old, event, draft))  # type: ignore[call-arg]
    version = judge(event, dice, draft, leaves_saves_open=leaves_saves_open)
    amended = bool(old and (old.amended or not is_an_answer))
    return draft.trial(old, copy_with(version, amended=amended).in_place_of(old), "event")


def _target_met(old: Version | None, event: Playable, draft: Draft) -> Creature:
    """With the defences that it had, and the hit points that the event now meets."""
    target = event.target
    if not target.state and isinstance(event, Turn):
        return target
    if not target.state:  # one of several, that came without what its state needs
        return see_again(target, draft, secret=event.secret)
    present = met = known_creature(target.id, draft)
    if draft.record.watched:
        met = target
    elif old and old.keeps_its_place_for(event):
        met = draft.timelines.sheet_met(old, target.id)
    return copy_with(target.completed_by(present), max_hp=met.max_hp).with_vitals(met.vitals)


def _by(old: Version | None, event: Playable, draft: Draft) -> Creature | None:
    """Its attacker, with the effects that corrections have left it at that time."""
    if not (old and event.attacker) or event.had is not None:  # then it landed later
        return event.attacker
    then = draft.timelines.log.moment_at(event.attacker.id, old.seq - 1)
    effects = then.sheet.effects if then and then.sheet else event.attacker.effects
    if not event.attacker.effects.named(YET_TO_ACT):  # another of its parts may have that
        effects = effects.without(YET_TO_ACT)
    return (
        event.attacker
        if effects == event.attacker.effects
        else event.attacker.with_effects(effects)
    )


def _sheet_of_its_attacker(old: Version | None, event: Playable, draft: Draft) -> Creature | None:
    """With the hit points and counters of the moment from which the event counts."""
    assert event.attacker_sheet
    sheet = event.attacker_sheet
    present = then = draft.timelines.sheet(sheet.id) or sheet
    if old and old.keeps_its_place_for(event):
        then = draft.timelines.sheet_met(old, sheet.id)
    sheet = sheet.completed_by(present)
    return copy_with(sheet, max_hp=then.max_hp).with_vitals(then.vitals) if then.state else sheet


def _as_ruled(version: Version, command: Revision, draft: Draft) -> tuple[Playable, KeptDice]:
    event, dice = version.event, version.dice
    if isinstance(event, Observe):
        what = f"this {event.type!r}" if isinstance(event, Listing) else "a hand edit"
        raise InvalidError(
            f"of: {what} has nothing to amend; undo it, or send another",
            text="this has nothing to amend; undo it, and do it again",
        )
    overrides = patched(event.overrides, command.overrides, "overrides")
    event = copy_with(event, overrides=overrides, secret=event.secret or command.secret)
    if command.target and isinstance(event, Turn):
        raise InvalidError(
            "target: a turn can't be moved; undo it, and send the other's",
            text="a turn can't be moved to another creature; undo it",
        )
    if command.target:
        is_another = command.target.id != event.target.id
        target = see_target(command.target, draft, secret=event.secret)
        event = copy_with(event, target=target, was_down=None, had=None)  # type: ignore[call-arg]
        if is_another and isinstance(event, Blow):  # that was the other's place in the order
            event = copy_with(event, is_unready=False)  # type: ignore[call-arg]
        if is_another and rolls_own_saves(event.target, draft):  # no PC falls by another's die
            event = copy_with(event, rolled=copy_with(event.rolled, **dict.fromkeys(SAVES)))
            dice = {name: faces for name, faces in dice.items() if name not in SAVES}
    if command.numbers:
        fill_in(
            version.lacks["creature"] if version.lacks else event.target.id, command.numbers, draft
        )
    return rerolled(event, copy_with(version, dice=dice), command.rolled, draft)


def _refuse_a_pass_that_spares_nothing(command: Revision, old: Version, trial: Trial) -> None:
    """The GM means the save that came as text, of which the bridge doesn't know the effect."""
    event, result = trial.version.event, trial.version.resolution
    if not (isinstance(event, Roll) and event.allows and result.damage):
        return
    is_lessened = event.overrides.half or event.overrides.amount is not None
    was_passed = old.resolution.save and old.resolution.save.saved
    waives = result.coup or (
        result.save and not (was_passed and isinstance(command, commands.Approve))
    )
    for key, made in (("save", waives), ("saving_throw", result.coup or result.throw)):
        if command.overrides.get(key) == "pass" and not (made or is_lessened):
            raise InvalidError(
                f"overrides.{key}: the bridge does not work out {quoted(event.allows)}, so this"
                " would deal full damage; say what is left with 'half', or with an 'amount'",
                text=f"the bridge does not work out {quoted(event.allows)}, so this would deal"
                " full damage; press Half, or give the amount that is left",
            )


def _choice(version: Version, draft: Draft) -> tuple[object, ...]:
    event, dice = version.event, draft.record.dice | version.dice
    return event.target.id, event.overrides, getattr(event, "rolled", None), dice


def _deaths(trial: Trial, draft: Draft) -> tuple[Hold, ...]:
    return holds.asked(holds.pc_deaths(trial.story), draft.settings)


def _still(part: Part, reasons: tuple[Hold, ...]) -> tuple[Hold, ...]:
    """What is held stays held, even if no reason is left."""
    return reasons or (Hold(part.holds[0].kind, "Still waiting for approval"),)


def _latest(part: Part) -> Version:
    if part.latest is None:
        raise SettledError("of: this event has been undone")
    return part.latest


def _where(part: Part, draft: Draft) -> str:
    status = draft.record.status_of(part)
    return {"save": "waiting for its save", "watched": "settled"}.get(status, status)

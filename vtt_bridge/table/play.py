"""The first judgement of an event: a part for each target."""

from collections.abc import Generator, Sequence

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.applying import YET_TO_ACT
from vtt_bridge.engine.creature import Creature, MissingStatisticError
from vtt_bridge.engine.states import DOWN
from vtt_bridge.engine.working import Step
from vtt_bridge.journal.record import Hold, Part, Version
from vtt_bridge.protocol.events import Attack, Playable, Turn
from vtt_bridge.schema.values import copy_with
from vtt_bridge.table import holds
from vtt_bridge.table.creatures import (
    attacker_as_it_stands,
    see_attacker,
    see_taking_its_turn,
    see_target,
    see_without_hit_points,
)
from vtt_bridge.table.draft import Decision, Draft
from vtt_bridge.table.judging import judge
from vtt_bridge.table.turns import with_its_countdown

_ALWAYS = Hold("always", "Every event waits for approval")
_NEW = Part()


def play(
    events: Sequence[Playable], draft: Draft, notes: Sequence[Step], *, has_printed_save: bool
) -> Generator[None, None, list[Decision]]:
    """One event, on each of its targets. It pauses between its stages: see `Table.in_stages`."""
    if events[0].is_part and isinstance(events[0], Attack):
        events = _with_one_attack_roll(events, draft)
    if isinstance(events[0], Turn):
        events = [with_its_countdown(events[0], draft)]
    attacker = see_attacker(next((e for e in events if not e.secret), events[0]), draft)
    events = [copy_with(event, target=_seen(event, draft), attacker=attacker) for event in events]
    if attacker and draft.pack.reads_attackers and (sheet := draft.timelines.sheet(attacker.id)):
        events = [copy_with(event, attacker_sheet=sheet) for event in events]  # type: ignore[call-arg]
    if attacker and len(events) > 1 and attacker.effects.named(YET_TO_ACT):
        events = _exerting_once(events, attacker)
    yield
    versions = [_judged(event, draft, has_printed_save) for event in events]
    yield
    return [_apply_or_hold(version, draft, notes) for version in versions]


def _with_one_attack_roll(events: Sequence[Playable], draft: Draft) -> list[Playable]:
    natural = next((e.rolled.attack for e in events if e.rolled.attack), None) or draft.throw(20)
    return [copy_with(event, rolled=copy_with(event.rolled, attack=natural)) for event in events]


def _exerting_once(events: Sequence[Playable], attacker: Creature) -> list[Playable]:
    """One part carries what acting costs: its own, if it is among the targets."""
    costly = next((e for e in events if e.target.id == attacker.id), events[0])
    rested = attacker.with_effects(attacker.effects.without(YET_TO_ACT))
    return [event if event is costly else copy_with(event, attacker=rested) for event in events]


def _seen(event: Playable, draft: Draft) -> Creature:
    if isinstance(event, Turn):
        return see_taking_its_turn(event.target, draft, secret=event.secret)
    try:
        return see_target(event.target, draft, secret=event.secret)
    except MissingStatisticError:
        if not event.is_part:
            raise
    return see_without_hit_points(event.target, draft, secret=event.secret)


def _judged(event: Playable, draft: Draft, has_printed_save: bool) -> Version:
    """A client that sends a `line` may know nothing of saves. It gets a hold, and no refusal."""
    try:
        return judge(event, {}, draft)
    except MissingStatisticError as error:
        if not (
            has_printed_save and isinstance(event, Blow) and event.lacks_its_save_modifier(error)
        ):
            raise
    return judge(event.with_save_as_text(str(event.saving_throw)), {}, draft)


def _apply_or_hold(version: Version, draft: Draft, notes: Sequence[Step]) -> Decision:
    if notes:
        version = copy_with(version, notes=(*version.notes, *notes))
    event, trial, log = version.event, draft.first_trial(version), draft.timelines.log
    is_down = bool(event.group) and event.target.state in DOWN
    dropped = is_down and holds.was_dropped_by_its_group(event, log, version.seq)
    reasons = holds.concerns(trial.story, draft.pack, already_dropped=dropped)
    if isinstance(event, Attack) and event.attacker:
        reasons[:0] = holds.cannot_act(attacker_as_it_stands(event.attacker, draft), draft.pack)

    asked = holds.asked(reasons, draft.settings)
    if not asked and draft.settings.approval == "always" and not trial.story.is_an_idle_turn:
        asked = holds.asked([(_ALWAYS, trial.story.action.target)], draft.settings)
    return draft.decide(holds.part_after(_NEW, trial, asked, reasons), trial)

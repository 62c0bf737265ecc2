"""The first judgement of an attack, damage or healing: a part for each target."""

from collections.abc import Generator, Sequence

from vtt_bridge.engine.states import DOWN
from vtt_bridge.engine.working import Step
from vtt_bridge.journal.record import Hold, Part, Version
from vtt_bridge.protocol.events import Attack
from vtt_bridge.schema.values import copy_with
from vtt_bridge.table import holds
from vtt_bridge.table.creatures import attacker_as_it_stands, see_attacker, see_target
from vtt_bridge.table.draft import Decision, Draft
from vtt_bridge.table.judging import Playable, judge, player_rolls_save

_ALWAYS = Hold("always", "Every event waits for approval")
_NEW = Part()


def play(
    event: Playable, draft: Draft, notes: Sequence[Step]
) -> Generator[None, None, list[Decision]]:
    """It pauses between its stages: see `Table.in_stages`."""
    attacker = see_attacker(event, draft)
    events = [
        copy_with(event, target=see_target(target, draft, secret=event.secret), attacker=attacker)
        for target in [event.target]
    ]
    yield
    versions = [
        judge(e, {}, draft, leaves_save_open=player_rolls_save(e, {}, draft)) for e in events
    ]
    yield
    return [_apply_or_hold(version, draft, notes) for version in versions]


def _apply_or_hold(version: Version, draft: Draft, notes: Sequence[Step]) -> Decision:
    if notes:
        version = copy_with(version, notes=(*version.notes, *notes))
    event, trial, log = version.event, draft.first_trial(version), draft.timelines.log
    is_down = bool(event.group) and event.target.state in DOWN
    dropped = is_down and holds.was_dropped_by_its_group(event, log, version.seq)
    reasons = holds.concerns(trial.story, already_dropped=dropped)
    if isinstance(event, Attack) and event.attacker:
        reasons[:0] = holds.cannot_act(attacker_as_it_stands(event.attacker, draft))

    asked = holds.asked(reasons, draft.settings)
    if not asked and draft.settings.approval == "always":
        asked = holds.asked([(_ALWAYS, trial.story.action.target)], draft.settings)
    return draft.decide(holds.part_after(_NEW, trial, asked, reasons), trial)

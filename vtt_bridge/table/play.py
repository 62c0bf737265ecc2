"""The first judgement of an attack, damage or healing: a part for each target."""

from collections.abc import Sequence

from vtt_bridge.engine.states import DOWN
from vtt_bridge.engine.working import Step
from vtt_bridge.journal.record import Hold, Part
from vtt_bridge.protocol.events import Attack
from vtt_bridge.schema.values import copy_with
from vtt_bridge.table import holds
from vtt_bridge.table.creatures import attacker_as_it_stands, see_attacker, see_target
from vtt_bridge.table.draft import Decision, Draft
from vtt_bridge.table.judging import Playable, judge, player_rolls_save

_ALWAYS = Hold("always", "Every event waits for approval")
_NEW = Part()


def play(event: Playable, draft: Draft, notes: Sequence[Step]) -> list[Decision]:
    attacker = event.attacker and see_attacker(event.attacker, draft, secret=event.secret)
    unable = []
    if attacker and isinstance(event, Attack):
        unable = holds.cannot_act(attacker_as_it_stands(attacker, draft))
    targets = [see_target(target, draft, secret=event.secret) for target in event.targets]
    events = (copy_with(event, target=target, attacker=attacker) for target in targets)
    return [_on_one_target(each, draft, unable, notes) for each in events]


def _on_one_target(
    event: Playable, draft: Draft, unable: list[holds.Reason], notes: Sequence[Step]
) -> Decision:
    version = judge(event, {}, draft, leaves_save_open=player_rolls_save(event, {}, draft))
    if notes:
        version = copy_with(version, notes=(*version.notes, *notes))
    trial = draft.first_trial(version)

    is_down = event.group and event.target.state in DOWN
    dropped = bool(is_down) and holds.was_dropped_by_its_group(
        event, draft.timelines.log, version.seq
    )
    reasons = unable + holds.concerns(trial.story, already_dropped=dropped)
    asked = holds.asked(reasons, draft.settings)
    if not asked and draft.settings.approval == "always":
        asked = holds.asked([(_ALWAYS, trial.story.action.target)], draft.settings)
    return draft.decide(holds.part_after(_NEW, trial, asked, reasons), trial)

"""Later events whose fall, death or recovery a correction overturns: their cards no longer hold."""

from collections.abc import Iterator

from vtt_bridge.cards.players import players_card
from vtt_bridge.cards.story import Update
from vtt_bridge.engine.states import DOWN
from vtt_bridge.engine.working import Step
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.moment import Moment
from vtt_bridge.journal.stories import standing_story
from vtt_bridge.journal.timeline import Rewrite
from vtt_bridge.protocol.frames import Message
from vtt_bridge.table.draft import Draft, Trial

MOST_RESTATED = 100


def doubts(trial: Trial) -> Iterator[Step]:
    for rewrite in trial.rewrites:
        name, before, after = rewrite.sheet.label, rewrite.was.state, rewrite.sheet.state
        if before != after and {before, after} & {*DOWN} and _overturned(rewrite, trial):
            text = f"Later hits and saves are not judged again: is {name} really {after}?"
            yield Step("correction", text, "warning")
        if rewrite.sheet.removed:
            yield Step("removed", f"{name} has been removed from the table's list", "warning")


def restated(trial: Trial, draft: Draft) -> list[Message]:
    """Each such event as it now stands."""
    found = [(key, each) for each in trial.rewrites for key in _overturned(each, trial)]
    return [_as_it_stands(*each, draft.timelines.log) for each in found[:MOST_RESTATED]]


def _overturned(rewrite: Rewrite, trial: Trial) -> list[str]:
    ids = {new.event: None for old, new in rewrite.past if _states(old) != _states(new)}
    return [key for key in ids if key and key != trial.version.event.id]


def _as_it_stands(event_id: str, rewrite: Rewrite, log: Log) -> Message:
    target, redone = rewrite.sheet.id, {new.seq: new for _, new in rewrite.past}
    versions = (part.standing for part in log.record_of(event_id).parts)
    version = next(each for each in versions if each and each.event.target.id == target)
    found = (redone.get(seq) or log.moment_at(target, seq) for seq in version.changes_by_place)
    moments = [moment for moment in found if moment and moment.after]
    story, left = standing_story(version, moments), moments[-1].after
    assert left
    update = story.own[-1] if story.own else Update(story.action.target, left, left)
    card = players_card(story) if version.is_public else None
    return {"id": event_id, "text": update.restated, "card": card}


def _states(moment: Moment) -> list[str]:
    return [vitals.state for vitals in (moment.before, moment.after) if vitals]

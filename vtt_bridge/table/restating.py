"""Later events whose fall, death or recovery a correction overturns: their cards no longer hold."""

from vtt_bridge.cards.players import players_card
from vtt_bridge.cards.story import Update
from vtt_bridge.engine.states import DOWN
from vtt_bridge.engine.working import Step
from vtt_bridge.journal.moment import Moment
from vtt_bridge.protocol.events import Observe
from vtt_bridge.protocol.frames import Message
from vtt_bridge.table.draft import Draft, Trial, standing_story

MOST_RESTATED = 100


def restatements(trial: Trial, draft: Draft) -> tuple[list[Step], list[Message]]:
    """Warnings for the GM's card, and each such event as it would stand."""
    warnings, restated = [], []
    for rewrite in trial.rewrites:
        name, before, after = rewrite.sheet.label, rewrite.was.state, rewrite.sheet.state
        overturned = {
            new.event: new
            for old, new in rewrite.past
            if new.event and new.event != draft.record.id and _states(old) != _states(new)
        }
        if overturned and before != after and {before, after} & {*DOWN}:
            text = f"Later hits and saves are not judged again: is {name} really {after}?"
            warnings.append(Step("correction", text, "warning"))
        moments = {new.seq: new for _, new in rewrite.past}
        for event_id in list(overturned)[:MOST_RESTATED]:
            restated.append(_restated(event_id, overturned[event_id], moments, draft))
    return warnings, restated


def _restated(event_id: str, moment: Moment, redone: dict[int, Moment], draft: Draft) -> Message:
    log = draft.timelines.log
    versions = (part.standing for part in log.record_of(event_id).parts)
    version = next(each for each in versions if each and each.event.target.id == moment.creature)
    places = (
        redone.get(seq) or log.moment_at(moment.creature, seq) for seq in version.changes_by_place
    )
    story = standing_story(version, filter(None, places))
    unchanged = Update(story.action.target, *[moment.after or version.resolution.after] * 2)
    is_public = not (version.event.secret or isinstance(version.event, Observe))
    text = (story.own[-1] if story.own else unchanged).restated
    return {"id": event_id, "text": text, "card": players_card(story) if is_public else None}


def _states(moment: Moment) -> list[str]:
    return [vitals.state for vitals in (moment.before, moment.after) if vitals]

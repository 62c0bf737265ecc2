"""Later events whose fall, death or recovery a correction overturns: their cards no longer hold."""

from collections.abc import Iterator
from itertools import islice

from vtt_bridge.cards.players import is_seen, players_card, players_card_of_several
from vtt_bridge.cards.story import Story, Update
from vtt_bridge.engine.changes import Countdown
from vtt_bridge.engine.states import DOWN
from vtt_bridge.engine.working import Step
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.moment import Moment
from vtt_bridge.journal.stories import places_of, standing_story, story_of
from vtt_bridge.journal.timeline import Rewrite
from vtt_bridge.protocol.frames import Message
from vtt_bridge.table.draft import Decision, Trial

MOST_RESTATED = 100

_Redone = dict[tuple[str, int], Moment]  # by creature and seq


def doubts(trial: Trial) -> Iterator[Step]:
    for rewrite in trial.rewrites:
        name, before, after = rewrite.sheet.label, rewrite.was.state, rewrite.sheet.state
        if before != after and {before, after} & {*DOWN} and _overturned(rewrite, trial):
            text = f"Later hits and saves are not judged again: is {name} really {after}?"
            yield Step("correction", text, "warning")
        if rewrite.sheet.removed:
            yield Step("removed", f"{name} has been removed from the table's list", "warning")


def restated(decisions: list[Decision], log: Log) -> list[Message]:
    """Each such event as it now stands."""
    found: dict[str, set[str]] = {}
    redone: _Redone = {}
    for trial in (decision.trial for decision in decisions if not decision.part.holds):
        for rewrite in trial.rewrites:
            redone |= {(new.creature, new.seq): new for _, new in rewrite.past}
            for event_id in _overturned(rewrite, trial):
                found.setdefault(event_id, set()).add(rewrite.sheet.id)
    unlost = (each for each in found.items() if log.record_of(each[0]).parts)
    return [_as_it_stands(*each, redone, log) for each in islice(unlost, MOST_RESTATED)]


def _overturned(rewrite: Rewrite, trial: Trial) -> list[str]:
    ids = {new.event: None for old, new in rewrite.past if _is_overturned(old, new)}
    return [key for key in ids if key and key != trial.version.event.id]


def _as_it_stands(event_id: str, overturned: set[str], redone: _Redone, log: Log) -> Message:
    record, texts, public = log.record_of(event_id), [], list[Story]()
    for version in filter(None, (part.standing for part in record.parts)):
        found = (redone.get(place) or log.moment_at(*place) for place in places_of(version))
        moments = [moment for moment in found if moment and moment.after]
        story = standing_story(version, moments)
        idle = (Update(m.sheet, m.after, m.after) for m in moments if m.sheet and m.after)
        latest = {update.creature.id: update for update in (*idle, *story.own)}
        texts += [str(update) for key, update in latest.items() if key in overturned]
        was_seen = is_seen(story) or is_seen(story_of(version))
        public += [story] * (version.is_public and was_seen)
    card = None
    if public:
        card = players_card_of_several(public) if record.has_targets else players_card(public[0])
    return {"id": event_id, "text": f"After a correction: {'; '.join(texts)}", "card": card}


def _is_overturned(old: Moment, new: Moment) -> bool:
    """A turn that only counted an effect down told nothing of a state."""
    is_idle = all(isinstance(change, Countdown) for change in old.changes) and all(
        each.before.looks_like(each.after) for each in (old, new) if each.before and each.after
    )
    return _states(old) != _states(new) and not is_idle


def _states(moment: Moment) -> list[str]:
    return [vitals.state for vitals in (moment.before, moment.after) if vitals]

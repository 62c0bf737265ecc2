"""What a card or a recap tells of an event, read from its record and its moments."""

from collections.abc import Iterable

from vtt_bridge.cards.story import Story, Update
from vtt_bridge.engine.creature import Vitals
from vtt_bridge.engine.working import Step
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.moment import Moment
from vtt_bridge.journal.record import Record, Version

_OF_ITS_HIT_POINTS = ("healing", "death.hp", "nonlethal.overflows", "hold.pc_death", "hold.dropped")


def story_of(version: Version, *, watched: bool = False) -> Story:
    """On the hit points that it was judged on."""
    action, result = version.action, version.resolution
    is_changed = result.changes and result.before != result.after
    own = (Update(action.target, result.before, result.after),) if is_changed else ()
    return Story(
        action=action, resolution=result, own=own, amended=version.amended, watched=watched
    )


def standing_story(version: Version, moments: Iterable[Moment]) -> Story:
    """A hit and its save have one line, or one each if something came between them."""
    story, spans = story_of(version), list[tuple[Vitals, Vitals]]()
    for moment in moments:
        if moment.event == version.event.id and moment.before and moment.after:
            follows_on = spans and spans[-1][1] == moment.before
            spans.append((spans.pop()[0] if follows_on else moment.before, moment.after))
    story.is_restated = bool(spans) and spans[0][0] != version.resolution.before
    story.own = tuple(Update(story.action.target, *span) for span in spans if span[0] != span[1])
    return story


def stored_story(version: Version, record: Record, log: Log) -> Story:
    """Of a version that stands, as the journal has it."""
    if record.only_watches(version):
        return story_of(version, watched=True)
    moments = (log.moment_at(version.event.target.id, seq) for seq in version.changes_by_place)
    return standing_story(version, {each.seq: each for each in moments if each}.values())


def standing_steps(version: Version, story: Story) -> list[Step]:
    """Its working, less what was said of hit points that it no longer meets."""
    if not story.is_restated:
        return version.working
    return [step for step in version.working if step.rule not in _OF_ITS_HIT_POINTS]

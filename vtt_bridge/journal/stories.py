"""What a card or a recap tells of an event, read from its record and its moments."""

from collections.abc import Iterable

from vtt_bridge.cards.story import Story, Update
from vtt_bridge.engine.creature import Vitals
from vtt_bridge.engine.working import Step
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.moment import Moment
from vtt_bridge.journal.record import Record, Version
from vtt_bridge.protocol.events import Turn
from vtt_bridge.protocol.traits import with_traits

_OF_ITS_HIT_POINTS = (
    *("healing", "death.hp", "nonlethal.overflows", "hold.pc_death", "hold.dropped"),
    *("turn.healing", "turn.ongoing", "dying.roll", "dying.ongoing_fails", "dying.ferocity_rolls"),
)


def story_of(version: Version, *, watched: bool = False) -> Story:
    """On the hit points that it was judged on."""
    action, result = version.action, version.resolution
    update = Update(action.target, result.before, result.after)
    own = (update,) if result.changes and update.is_news else ()
    return Story(
        action=action, resolution=result, own=own, amended=version.amended, watched=watched
    )


def standing_story(version: Version, moments: Iterable[Moment]) -> Story:
    """A hit and its save have one line, or one each if something came between them."""
    story, spans, asides = story_of(version), list[tuple[Vitals, Vitals]](), []
    is_corrected = False
    for moment in moments:
        if not (moment.event == version.event.id and moment.before and moment.after):
            continue
        if moment.sheet and moment.creature != version.event.target.id:
            other = with_traits(moment.sheet, moment.traits)
            asides.append(Update(other, moment.before, moment.after))
        else:
            is_corrected |= moment.restated
            follows_on = spans and spans[-1][1] == moment.before
            spans.append((spans.pop()[0] if follows_on else moment.before, moment.after))
    story.is_restated = bool(spans) and _is_restated(version, spans, is_corrected)
    updates = (*(Update(story.action.target, *span) for span in spans), *asides)
    story.own = tuple(update for update in updates if update.is_news)
    return story


def stored_story(version: Version, record: Record, log: Log) -> Story:
    """Of a version that stands, as the journal has it."""
    if record.only_watches(version):
        return story_of(version, watched=True)
    found = (log.moment_at(*place) for place in places_of(version))
    return standing_story(version, {(m.creature, m.seq): m for m in found if m}.values())


def places_of(version: Version) -> list[tuple[str, int]]:
    """The creature and the seq of each of its moments."""
    return [(key, seq) for key, each in version.places_by_creature.items() for seq in sorted(each)]


def _is_restated(version: Version, spans: list[tuple[Vitals, Vitals]], is_corrected: bool) -> bool:
    result, (first, _), (_, last) = version.resolution, spans[0], spans[-1]
    if not isinstance(version.event, Turn):
        return not first.looks_like(result.before)
    gains = [sum(b.hp - a.hp for a, b in each) for each in (spans, [(result.before, result.after)])]
    is_unlike = gains[0] != gains[1] or (len(spans) == 1 and last.state != result.after.state)
    return is_corrected and is_unlike


def standing_steps(version: Version, story: Story) -> list[Step]:
    """Its working, less what was said of hit points that it no longer meets."""
    if not story.is_restated:
        return version.working
    return [step for step in version.working if step.rule not in _OF_ITS_HIT_POINTS]

"""The events that a recap can tell its readers, each once, as it now stands."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from attrs import evolve

from vtt_bridge.cards.players import is_seen
from vtt_bridge.cards.story import Story
from vtt_bridge.engine.states import DOWN
from vtt_bridge.engine.working import Step
from vtt_bridge.history.entries import Progress
from vtt_bridge.history.selection import Selection
from vtt_bridge.history.standing import Standing, standing
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.record import Version
from vtt_bridge.journal.stories import standing_steps, stored_story, story_of
from vtt_bridge.protocol.events import Observe, Turn
from vtt_bridge.schema.values import copy_with


class Scene(NamedTuple):
    """The parts of one event that count from the same place."""

    place: Standing
    stories: list[Story]
    steps: list[list[Step]]  # of each story


def scenes(selection: Selection, players: bool, progress: Progress) -> Iterator[Scene]:
    """What was undone, or is still held, is left out."""
    for _, together in groupby(standing(selection, progress), lambda part: part.record.id):
        told = [(p, story) for p in together if (story := _story(p, selection.log, players))]
        if told:
            steps = [standing_steps(part.version, story) for part, story in told]
            yield Scene(told[0][0], [story for _, story in told], steps)


def _story(part: Standing, log: Log, players: bool) -> Story | None:
    event = part.version.event
    if players and event.secret:
        return None
    story = stored_story(part.version, part.record, log)
    if isinstance(event, Observe):
        return _hand_edit(story, part.version, log, players)
    is_told = is_seen(story) if players else story.own or not isinstance(event, Turn)
    return story if is_told else None


def _hand_edit(story: Story, version: Version, log: Log, players: bool) -> Story | None:
    """Only one by which a creature falls, dies or gets up is part of the story."""
    [update] = story.own or [None]
    if not update or update.before.state == update.after.state:
        return None
    if not {update.before.state, update.after.state} & {*DOWN}:
        return None
    if not players:
        return story
    if not (name := _name_on_a_players_card(version, log)):
        return None
    known = copy_with(update.creature, name=name, public_name=None)  # type: ignore[call-arg]
    action = copy_with(story.action, target=known, attacker=None, name="")
    story = evolve(story, action=action, own=(evolve(update, creature=known),))
    return story if is_seen(story) else None


def _name_on_a_players_card(edit: Version, log: Log) -> str | None:
    """An edit has no card, so its creature may be one that the players have never seen."""
    creature_id = edit.event.target.id
    for version in log.versions_involving(creature_id, up_to=edit.seq):
        stands = any(part.standing == version for part in log.record_of(version.event.id).parts)
        is_told = version.is_public and is_seen(story_of(version))
        if is_told and stands and (creature := version.creature(creature_id)):
            return creature.public_label
    return edit.action.target.public_label if edit.action.target.role == "pc" else None

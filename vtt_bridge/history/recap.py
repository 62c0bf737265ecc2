"""A recap in the Markdown that forums and Discord share: headings, bold and bullets."""

import re
from collections.abc import Iterator
from itertools import groupby

from vtt_bridge.cards.gm import gm_card
from vtt_bridge.cards.players import is_seen, players_card, players_card_of_several, sight
from vtt_bridge.cards.several import gm_card_of_several, shared_and_own_steps
from vtt_bridge.cards.story import Story, Update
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

_MARKUP = str.maketrans({mark: f"\\{mark}" for mark in "\\`*_~|[]<>#&"})
_PING_OR_LINK = re.compile(r"@|:(?=//)|(?<=www)(?=\.)")
_LIKE_A_LIST = re.compile(r"^[0-9]*(?=[-+.)])")
_LEFT_OUT = {"attack", "confirm", "damage.roll", "healing.roll", "miss_chance"}  # arithmetic,
_LEFT_OUT |= {"hold.pc_death", "hold.cannot_act", "hold.dropped"}  # and warnings of the moment


def recap(selection: Selection, players: bool, progress: Progress) -> Iterator[str]:
    """Each event once, as it now stands. What was undone, or is still held, is left out."""
    previous, round_ = None, None
    for _, together in groupby(standing(selection, progress), lambda part: part.record.id):
        parts = [part for part in together if not (players and part.version.event.secret)]
        if not (parts and (lines := _lines(parts, selection.log, players))):
            continue
        told = parts[0]
        if not previous or told.fight not in (previous.fight, None):
            heading = _heading(selection, told, players)
            yield "\n" * bool(previous) + heading + "\n" * (told.round is None)
            previous, round_ = told, None
        if told.round not in (None, round_) and (round_ is None or not told.is_late):
            yield f"\n**Round {told.round}**\n\n"
            round_ = told.round
        yield _bullet(lines, has_rows=len(parts) > 1)


def _bullet(lines: list[str], *, has_rows: bool) -> str:
    head, *rest = map(escaped, lines)
    if not has_rows:
        return f"- **{head}.** {''.join(f'{line}. ' for line in rest)}".rstrip() + "\n"
    rows = (_LIKE_A_LIST.sub(r"\g<0>\\", line) for line in rest)
    return f"- **{head}.**\n" + "".join(f"  - {row}\n" for row in rows)


def escaped(text: str) -> str:
    """A zero-width space stops a name from pinging a server, or from becoming a link."""
    one_line = " ".join(text.split())
    return _PING_OR_LINK.sub(lambda found: f"{found[0]}\u200b", one_line.translate(_MARKUP))


def _heading(selection: Selection, told: Standing, players: bool) -> str:
    began = selection.time(told.at)
    name = "A fight" if players or told.encounter is None else escaped(told.encounter)
    return f"## {name}, {began.day} {began:%B %Y, %H:%M}\n"


def _lines(parts: list[Standing], log: Log, players: bool) -> list[str]:
    """A part that stands by itself is told as an event with one target is."""
    stories = [stored_story(part.version, part.record, log) for part in parts]
    version = parts[0].version
    if isinstance(version.event, Observe):
        return _hand_edit(stories[0], version, log, players)
    if players:
        if not (seen := list(filter(is_seen, stories))):
            return []
        card = players_card_of_several(seen) if seen[1:] else players_card(seen[0])
    elif isinstance(version.event, Turn) and not stories[0].own:
        return []
    elif parts[1:]:
        shared, own = shared_and_own_steps(list(map(_steps, parts, stories)))
        card = gm_card_of_several(stories, shared, own, "")
    else:
        card = gm_card(stories[0], _steps(parts[0], stories[0]), "")
    return card["text"].splitlines()


def _steps(told: Standing, story: Story) -> list[Step]:
    return [step for step in standing_steps(told.version, story) if step.rule not in _LEFT_OUT]


def _hand_edit(story: Story, version: Version, log: Log, players: bool) -> list[str]:
    """Only one by which a creature falls, dies or gets up is part of the story."""
    [update] = story.own or [None]
    if not update or update.before.state == update.after.state:
        return []
    if not {update.before.state, update.after.state} & {*DOWN}:
        return []
    if not players:
        return gm_card(story, [], "")["text"].splitlines()
    name = _name_on_a_players_card(version, log)
    seen = name and sight(
        Update(copy_with(update.creature, name=name), update.before, update.after)
    )
    return [seen] if seen else []


def _name_on_a_players_card(edit: Version, log: Log) -> str | None:
    """An edit has no card, so its creature may be one that the players have never seen."""
    creature_id = edit.event.target.id
    for version in log.versions_involving(creature_id, up_to=edit.seq):
        stands = any(part.standing == version for part in log.record_of(version.event.id).parts)
        is_told = version.is_public and is_seen(story_of(version))
        if is_told and stands and (creature := version.creature(creature_id)):
            return creature.public_label
    return edit.action.target.public_label if edit.action.target.role == "pc" else None

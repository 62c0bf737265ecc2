"""A recap's fights, each under a name that its readers may know."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice

from vtt_bridge.engine.actions import Blow
from vtt_bridge.history.markdown import escaped, listed
from vtt_bridge.history.scenes import Scene
from vtt_bridge.history.selection import Selection
from vtt_bridge.journal.fights import is_named_by_the_gm

_UNNAMED = "A fight"
_OPENING = 200  # the scenes that are read ahead for a fight's foes, so that memory stays flat
_MOST_FOES, _LONGEST_FOE = 3, 40
_ITS_NUMBER = re.compile(r" (?:#?[0-9]+|\([0-9]+\))$")


def by_fight(
    selection: Selection, scenes: Iterable[Scene], players: bool
) -> Iterator[tuple[str, Iterator[Scene]]]:
    """Each heading with its scenes. One that belongs to no fight goes with the one before."""
    fight = None

    def fight_of(scene: Scene) -> int | None:
        nonlocal fight
        fight = scene.place.fight or fight
        return fight

    for _, together in groupby(scenes, fight_of):
        opening = list(islice(together, _OPENING))
        began = selection.time(opening[0].place.at)
        name = escaped(_name(selection, opening, players))
        yield f"## {name}, {began.day} {began:%B %Y, %H:%M}\n", chain(opening, together)  # noqa: B031


def _name(selection: Selection, opening: list[Scene], players: bool) -> str:
    """A VTT's name for an encounter may be a secret, which nobody chose to tell the players."""
    place = opening[0].place
    is_known = not players or is_named_by_the_gm(selection.log, place.fight)
    if is_known and place.encounter and place.encounter != _UNNAMED:
        return place.encounter
    foes = list(dict.fromkeys(_foes(opening, players)))
    if foes[_MOST_FOES:]:
        foes[_MOST_FOES:] = ["others"]
    return f"{_UNNAMED} with {listed(foes)}" if foes else _UNNAMED


def _foes(scenes: list[Scene], players: bool) -> Iterator[str]:
    """Those who traded blows with a PC. "Orc 1" and "Orc 2" are both "Orc"."""
    for action in (story.action for scene in scenes for story in scene.stories):
        if isinstance(action, Blow) and action.attacker:
            others = [each for each in (action.attacker, action.target) if each.role != "pc"]
            if len(others) == 1:
                name = others[0].public_label if players else others[0].label
                yield _ITS_NUMBER.sub("", name)[:_LONGEST_FOE]

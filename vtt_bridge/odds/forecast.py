"""An attack's odds under one pack, summed up, and across a range of armour classes."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from attrs import evolve

from vtt_bridge.engine.actions import Blow, Rolled
from vtt_bridge.engine.odds import FACTS, Odds, Oddsmaker, chance_of
from vtt_bridge.engine.pack import Pack
from vtt_bridge.protocol.attack_line import parse_line
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.reading import read_supposed_blow

_FIGURES = {
    "hit": "hit",
    "critical": "critical",
    "massive": "massive",
    "down": "down",
    "dead": "death",
}


def read_blow(keys: Message) -> Blow:
    """An attack before its dice: those that came with it are set aside where they can be."""
    blow = read_supposed_blow(keys)
    parts = (evolve(p, total=None, crit_total=None) if p.formula else p for p in blow.damage)
    return evolve(blow, rolled=Rolled(), damage=tuple(parts))


def which_attack(line: str, blow: Blow) -> str | None:
    """For a line that stands for several rolls, words for the one that `blow` is."""
    rolls = len(parse_line(line)[0].rolls())
    if rolls == 1 or blow.bonus is None:
        return None
    return f"This line has {rolls} attacks. The odds are for the first alone, at {blow.bonus:+}."


def forecast(blow: Blow, pack: Pack, armour_classes: Iterable[int] = ()) -> Message:
    maker = Oddsmaker(blow, pack)
    odds = maker.odds()
    figures = _figures(odds)
    spread: dict[int, Fraction] = defaultdict(Fraction)
    for result, chance in odds.items():
        spread[result.damage] += chance
    return {
        **_as_numbers(figures),
        "exact": {name: str(figure) for name, figure in figures.items()},
        "damage": [[damage, float(spread[damage])] for damage in sorted(spread)],
        "by_ac": [{"ac": ac, **_as_numbers(_figures(maker.odds(ac)))} for ac in armour_classes],
    }


def _figures(odds: Odds) -> dict[str, Fraction]:
    figures = {name: chance_of(odds, FACTS[fact]) for name, fact in _FIGURES.items()}
    mean = sum((result.damage * chance for result, chance in odds.items()), Fraction())
    return figures | {"mean_damage": mean}


def _as_numbers(figures: dict[str, Fraction]) -> Message:
    return {name: float(figure) for name, figure in figures.items()}

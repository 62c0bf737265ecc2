"""An attack's odds under one pack, summed up, and across a range of armour classes."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from attrs import evolve

from vtt_bridge.engine.actions import Blow, Rolled
from vtt_bridge.engine.odds import FACTS, Odds, Oddsmaker, chance_of
from vtt_bridge.engine.pack import Pack
from vtt_bridge.printed.lines import parse_line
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


def left_out(blow: Blow, line: str | None) -> str | None:
    """Sentences on all that the odds don't count."""
    said = []
    if line and blow.bonus is not None and (rolls := len(parse_line(line)[0].rolls())) > 1:
        first = f"the first alone, at {blow.bonus:+}"
        said.append(f"This line has {rolls} attacks. The odds are for {first}.")
    doubts = (*blow.riders, *filter(None, [blow.allows]), *blow.target.special)
    if doubts:
        said.append(f"The odds leave out: {'; '.join(doubts)}.")
    return " ".join(said) or None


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

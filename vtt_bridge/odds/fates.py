"""All that the figures need of a result, which is far quicker to count than the result."""

from collections.abc import Callable, Mapping
from fractions import Fraction

from vtt_bridge.engine.chance import Ways
from vtt_bridge.engine.odds import FACTS
from vtt_bridge.engine.result import Resolution

Fate = tuple[int, int, int]  # the damage, the healing, and a bit for each of `BITS` that is so
Figures = dict[str, Fraction]

BITS = {
    name: 1 << place
    for place, name in enumerate(
        ("hit", "critical", "fumble", "resisted", "saved", "massive", "down", "dead")
    )
}
MEANS = ("mean_damage", "mean_healed")
NOTHING: Fate = (0, 0, 0)


def fate_of(result: Resolution, facts: Mapping[str, Callable[[Resolution], bool]] = FACTS) -> Fate:
    bits = sum([bit for name, bit in BITS.items() if facts[name](result)])
    return result.damage, max(result.after.hp - result.before.hp, 0), bits


def figures_of(fates: Ways[Fate]) -> Figures:
    ways = {
        name: sum(n for fate, n in fates.items() if fate[2] & bit) for name, bit in BITS.items()
    }
    for at, name in enumerate(MEANS):
        ways[name] = sum(fate[at] * n for fate, n in fates.items())
    whole = sum(fates.values())
    return {name: Fraction(count, whole) for name, count in ways.items()}

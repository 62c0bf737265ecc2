"""Which modifiers add up, and which give way to a better one."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from vtt_bridge.engine.effects import Effect, Modifier
from vtt_bridge.engine.round_rules import ModifierRules

_SAVES = ("fort", "ref", "will")


class Counted(NamedTuple):
    name: str
    amount: int
    type: str = "untyped"

    def __str__(self) -> str:
        return f"{self.name} {self.amount:+}"


def stacked(
    effects: Iterable[Effect], to: str, rule: ModifierRules, *, ranged: bool = False
) -> list[Counted]:
    """Those to one statistic that count. Two from the same source never add up."""
    best: dict[tuple[object, ...], Counted] = {}
    for effect in effects if rule.enabled else ():
        is_a_level = effect.counts == "negative_levels"
        source = effect.source if is_a_level or not effect.name else effect.name.casefold()
        for at, modifier in _bearing_on(to, effect, ranged=ranged):
            amount = modifier.amount * (effect.amount if is_a_level else 1)
            stacks = modifier.type in rule.stack or (amount < 0 and rule.penalties_stack)
            key = modifier.type, amount < 0, (source, at) if stacks else None
            if abs(amount) > (abs(best[key].amount) if key in best else 0):
                best[key] = Counted(effect.label, amount, modifier.type)
    return list(best.values())


def total_of(counted: Iterable[Counted]) -> int:
    return sum(each.amount for each in counted)


def from_ability(effects: Iterable[Effect], ability: str, rule: ModifierRules) -> list[Counted]:
    """Each 2 points of a score are 1 of its modifier."""
    counted = stacked(effects, ability, rule)
    names = " and ".join(dict.fromkeys(each.name for each in counted))
    change = int(total_of(counted) / 2)
    return [Counted(f"{names} ({ability.title()})", change, "ability")] if change else []


def _bearing_on(to: str, effect: Effect, *, ranged: bool) -> Iterator[tuple[int, Modifier]]:
    targets, kinds = (to, "saves" * (to in _SAVES)), (None, "ranged" if ranged else "melee")
    return enumerate(m for m in effect.modifiers if m.to in targets and m.only in kinds)

"""An event's odds under one pack: for each target, for all, and across armour classes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction

from vtt_bridge.engine.actions import Blow, Healing, Rolled
from vtt_bridge.engine.chance import TooLargeError
from vtt_bridge.engine.odds import BUDGET, FACTS, Odds, Oddsmaker, chance_of
from vtt_bridge.engine.pack import Pack
from vtt_bridge.odds.supposed import Supposed
from vtt_bridge.odds.together import Together
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.reading import read_supposed_blow
from vtt_bridge.schema.values import copy_with

_CHANCES = {
    "hit": "hit",
    "critical": "critical",
    "resisted": "resisted",
    "saved": "saved",
    "massive": "massive",
    "down": "down",
    "dead": "death",
}
_MEANS = ("mean_damage", "mean_healed")

_Figures = dict[str, Fraction]


def read_blow(keys: Message) -> Supposed:
    actions = tuple(map(_before_its_dice, read_supposed_blow(keys)))
    return Supposed(actions, keys.get("line"), "line" in keys and "saving_throw" not in keys)


def _before_its_dice(action: Blow | Healing) -> Blow | Healing:
    """Those that came with it are set aside where they can be."""
    if isinstance(action, Healing):
        return copy_with(action, rolled=Rolled(), amount=None if action.formula else action.amount)
    return copy_with(action, rolled=Rolled(), damage=action.unrolled_damage)


def forecast(blow: Supposed, pack: Pack, armour_classes: Iterable[int] = ()) -> Message:
    actions = blow.under(pack)
    if len(actions) > 1:
        try:
            return _of_several(actions, pack)
        except TooLargeError:
            raise TooLargeError("fewer dice or fewer targets") from None
    maker = Oddsmaker(actions[0], pack)
    odds = maker.odds()
    result = _result(_figures(odds), _spread(odds))
    by_ac = [{"ac": ac, **_as_numbers(_figures(maker.odds(ac)))} for ac in armour_classes]
    return result | {"by_ac": by_ac, "parts": [_named(maker) | result]}


def _of_several(actions: tuple[Blow | Healing, ...], pack: Pack) -> Message:
    """Each has a share of the budget, so that the first shows whether all would be too much."""
    makers = [Oddsmaker(action, pack, budget=BUDGET // len(actions)) for action in actions]
    together = Together(makers, _CHANCES.values())
    parts, means = [], dict.fromkeys(_MEANS, Fraction())
    for maker in makers:
        odds = maker.odds()
        figures = _figures(odds)
        parts.append(_named(maker) | _result(figures, _spread(odds)))
        means = {name: so_far + figures[name] for name, so_far in means.items()}
    anyone, spread = together.odds()
    whole = {name: anyone[fact] for name, fact in _CHANCES.items()} | means
    return _result(whole, spread) | {"by_ac": [], "parts": parts}


def _named(maker: Oddsmaker) -> Message:
    return {"target": maker.action.target.id, "name": maker.action.target.label}


def _result(figures: _Figures, spread: Mapping[int, Fraction | float]) -> Message:
    return {
        **_as_numbers(figures),
        "exact": {name: str(figure) for name, figure in figures.items()},
        "damage": [[damage, float(spread[damage])] for damage in sorted(spread)],
    }


def _spread(odds: Odds) -> dict[int, Fraction]:
    spread: dict[int, Fraction] = defaultdict(Fraction)
    for result, chance in odds.items():
        spread[result.damage] += chance
    return spread


def _figures(odds: Odds) -> _Figures:
    figures = {name: chance_of(odds, FACTS[fact]) for name, fact in _CHANCES.items()}
    damage = healed = Fraction()
    for result, chance in odds.items():
        damage += result.damage * chance
        if result.after.hp > result.before.hp:
            healed += (result.after.hp - result.before.hp) * chance
    return figures | {"mean_damage": damage, "mean_healed": healed}


def _as_numbers(figures: _Figures) -> Message:
    return {name: float(figure) for name, figure in figures.items()}

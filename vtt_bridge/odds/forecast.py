"""An event's odds under one pack: for each roll or target, for all, and across armour classes."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from operator import itemgetter

from vtt_bridge.engine.actions import Blow, Healing, Rolled
from vtt_bridge.engine.chance import Budget, TooLargeError, Ways, as_chances, seen_as
from vtt_bridge.engine.odds import BUDGET
from vtt_bridge.engine.pack import Pack
from vtt_bridge.odds.bearing import with_what_bears
from vtt_bridge.odds.fates import MEANS, Fate, Figures, figures_of
from vtt_bridge.odds.full_attack import FullAttack
from vtt_bridge.odds.supposed import Supposed
from vtt_bridge.odds.together import Together
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.reading import read_supposed_blow
from vtt_bridge.schema.values import copy_with

FULL_ATTACK_BUDGET = 2 * BUDGET

_STEPS = 1000  # of progress, for each pack

_Progress = Callable[[float], None]  # from 0 to 1


def read_blow(keys: Message) -> Supposed:
    choices, choice, rolls = read_supposed_blow(keys)
    has_printed_save = "line" in keys and "saving_throw" not in keys
    if len(rolls[0]) > 1:
        actions, unplayed = rolls[0], len(rolls) - 1
    else:
        actions, unplayed = tuple(action for [action] in rolls), 0
    actions = tuple(map(_before_its_dice, actions))
    return Supposed(actions, has_printed_save, choices, choice, unplayed)


def _before_its_dice(action: Blow | Healing) -> Blow | Healing:
    """Those that came with it are set aside where they can be."""
    if isinstance(action, Healing):
        return copy_with(action, rolled=Rolled(), amount=None if action.formula else action.amount)
    return copy_with(action, rolled=Rolled(), damage=action.unrolled_damage)


def forecasts(
    blow: Supposed,
    packs: Sequence[Pack],
    armour_classes: Sequence[int],
    report: Callable[[int, int], None],
) -> list[Message]:
    def progress(done: float) -> None:
        report(int(done * len(packs) * _STEPS), len(packs) * _STEPS)

    return [
        forecast(blow, pack, armour_classes, _part_of(progress, at, len(packs)))
        for at, pack in enumerate(packs)
    ]


def forecast(
    blow: Supposed,
    pack: Pack,
    armour_classes: Sequence[int] = (),
    progress: _Progress = lambda _: None,
) -> Message:
    actions = blow.under(pack)
    pack = with_what_bears(pack, actions)
    try:
        if blow.has_several_targets:
            return _of_several(actions, pack, progress)
        return _of_one(actions, pack, armour_classes, progress)
    except TooLargeError:
        if not actions[1:]:
            raise
        if blow.has_several_targets:
            raise TooLargeError("fewer dice or fewer targets") from None
        fewer = "fewer attacks or fewer armour classes" if armour_classes else "or fewer attacks"
        raise TooLargeError(f"fewer dice, {fewer}") from None


def _of_one(
    rolls: Sequence[Blow | Healing], pack: Pack, armour_classes: Sequence[int], progress: _Progress
) -> Message:
    attack = FullAttack(rolls, pack, Budget(FULL_ATTACK_BUDGET if rolls[1:] else BUDGET))
    played = attack.round(None, _part_of(progress, 0, 1 + bool(armour_classes)))
    each = [
        {"name": _label(roll), "made": float(as_chances(made).get(True, 0)), **_told(fates)}
        for roll, (made, fates) in zip(rolls, attack.each_roll(played), strict=True)
    ]
    by_ac, count = [], len(armour_classes)
    for at, ac in enumerate(armour_classes):
        other = attack.round(ac, _part_of(progress, count + at, 2 * count))
        by_ac.append({"ac": ac, **_as_numbers(figures_of(other.whole))})
    result = _told(played.whole)
    parts = [_named(rolls[0]) | result]
    return result | {"by_ac": by_ac, "parts": parts, "attacks": each if rolls[1:] else []}


def _of_several(actions: Sequence[Blow | Healing], pack: Pack, progress: _Progress) -> Message:
    """Each has a share of the budget, so that the first shows whether all would be too much."""
    count = len(actions)
    attacks = [FullAttack([action], pack, Budget(BUDGET // count)) for action in actions]
    together = Together([attack.maker() for attack in attacks])
    parts, means = [], dict.fromkeys(MEANS, Fraction())
    for at, (action, attack) in enumerate(zip(actions, attacks, strict=True)):
        fates = attack.round(None, _part_of(progress, at, 2 * count)).whole
        parts.append(_named(action) | _told(fates))
        figures = figures_of(fates)
        means = {name: so_far + figures[name] for name, so_far in means.items()}
    anyone, spread = together.odds(_part_of(progress, 1, 2))
    return _result(anyone | means, spread) | {"by_ac": [], "parts": parts, "attacks": []}


def _part_of(progress: _Progress, at: int, count: int) -> _Progress:
    return lambda done: progress((at + done) / count)


def _named(action: Blow | Healing) -> Message:
    return {"target": action.target.id, "name": action.target.label}


def _label(roll: Blow | Healing) -> str:
    if isinstance(roll, Blow) and roll.bonus is not None:
        return f"{roll.name or 'Attack'} {roll.bonus:+}"
    return roll.name or "Damage"


def _told(fates: Ways[Fate]) -> Message:
    return _result(figures_of(fates), as_chances(seen_as(itemgetter(0), fates)))


def _result(figures: Figures, spread: Mapping[int, Fraction | float]) -> Message:
    return {
        **_as_numbers(figures),
        "exact": {name: str(figure) for name, figure in figures.items()},
        "damage": [[damage, float(spread[damage])] for damage in sorted(spread)],
    }


def _as_numbers(figures: Figures) -> Message:
    return {name: float(figure) for name, figure in figures.items()}

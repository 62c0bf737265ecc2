"""The moments of an attack roll, each of which may change its numbers or its verdict."""

from collections.abc import Callable
from typing import NamedTuple

from vtt_bridge.engine.own.firing import Firing
from vtt_bridge.engine.own.moments import fire, rules_at
from vtt_bridge.engine.own.scene import Scene
from vtt_bridge.engine.own.vocabulary import JUDGING, MISSES
from vtt_bridge.engine.working import d20_sum


class AttackRoll(NamedTuple):
    """Under the names that a rule's formulas have for them."""

    roll: int
    attack: int
    ac: int
    threat: int
    confirm: int


def judged(
    scene: Scene,
    roll: AttackRoll,
    judge: Callable[[AttackRoll], str],
    is_concealed: Callable[[], bool],
) -> AttackRoll:
    """Leaves its verdict in the ledger. A threat has yet to be confirmed."""
    scene.note(**roll._asdict())
    fire(scene, "attack")
    roll = _as_it_stands(scene)
    if not scene.ledger.is_ruled:
        scene.update(verdict=judge(roll))
    else:
        scene.working.note("attack", f"Attack {d20_sum(roll.roll, roll.attack)}")
        _keep_its_miss_chance(scene, "miss", is_concealed)
    for moment in JUDGING[1:]:
        for rule in rules_at(scene, moment):
            was, firing = scene.ledger.verdict, Firing(scene, rule, moment)
            firing.fire()
            if scene.ledger.is_ruled:
                _keep_its_miss_chance(scene, was, is_concealed)
            if (now := _as_it_stands(scene))[:4] != roll[:4] and not scene.ledger.is_ruled:
                scene.update(verdict=judge(now))
            roll = now
            if firing.stops:
                break
    return roll


def follow(scene: Scene, verdict: str, **numbers: int) -> None:
    """For an attack whose verdict is the GM's, or needs no roll."""
    scene.note(**numbers)
    scene.update(verdict=verdict)
    for moment in JUDGING:
        fire(scene, moment)


def _as_it_stands(scene: Scene) -> AttackRoll:
    return AttackRoll(*(scene.ledger.numbers[name] for name in AttackRoll._fields))


def _keep_its_miss_chance(scene: Scene, was: str, is_concealed: Callable[[], bool]) -> None:
    """Even a natural 20 has one."""
    if was in MISSES and scene.ledger.verdict not in MISSES and is_concealed():
        scene.update(verdict="miss")

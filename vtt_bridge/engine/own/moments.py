"""Which rules run at each moment of an event, and how what they did joins its result."""

from collections.abc import Container, Iterator
from functools import partial

from vtt_bridge.engine.actions import Roll
from vtt_bridge.engine.dice import Dice
from vtt_bridge.engine.own.firing import Firing
from vtt_bridge.engine.own.form import OwnRule
from vtt_bridge.engine.own.ledger import Ledger
from vtt_bridge.engine.own.scene import Scene
from vtt_bridge.engine.own.vocabulary import SAVES
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.states import vitals_of
from vtt_bridge.engine.working import Working

# The verdicts under which an attack's moment comes.
_VERDICTS_AT = {
    "miss": ("miss", "fumble"),
    "fumble": ("fumble",),
    "hit": ("hit", "threat", "critical"),
    "threat": ("threat",),
    "critical": ("critical",),
}


def working_for(
    action: Roll, pack: Pack, dice: Dice, awaited: Container[str] = (), ledger: Ledger | None = None
) -> Working:
    """With a scene, if the pack has rules of its own."""
    working, target = Working(), action.target
    if pack.own and pack.own.rules and target.hp is not None:
        vitals, ledger = vitals_of(target, pack.rules_for(target)), ledger or Ledger()
        working.own = Scene(action, pack, pack.own, dice, working, awaited, vitals, ledger)
        working.at_a_save = partial(_at_a_save, working.own)
    return working


def rules_at(scene: Scene, moment: str) -> Iterator[OwnRule]:
    """Each is asked for in turn, as an earlier one may have changed the verdict."""
    for rule in scene.own.by_moment.get(moment, ()):
        if _has_come(moment, scene) and not rule.waits_at(moment):
            yield rule


def fire(scene: Scene, moment: str, occasion: str = "") -> None:
    for rule in rules_at(scene, moment):
        firing = Firing(scene, rule, moment, occasion)
        firing.fire()
        if firing.stops:
            break


def with_its_amount(scene: Scene, name: str, amount: int, moments: tuple[str, ...]) -> int:
    """All that has waited for the damage or the healing, in the pack's order."""
    scene.note(**{name: amount})
    waiting, stopped = scene.ledger.waiting, set()
    scene.update(waiting=())
    for rule in scene.own.rules:
        moment = next((m for m in rule.when if m in moments and _has_come(m, scene)), None)
        if pieces := [(number, piece) for own, number, piece in waiting if own is rule]:
            Firing(scene, rule, moment or moments[-1]).finish(pieces)
        elif rule.is_late and moment and moment not in stopped:
            (firing := Firing(scene, rule, moment)).fire()
            stopped |= {moment} if firing.stops else set()
    return scene.ledger.numbers[name]


def _at_a_save(
    scene: Scene, die: str, kind: str, natural: int, bonus: int, dc: int
) -> tuple[int, int]:
    """Its natural roll and its bonus, as the rules leave them."""
    outside = scene.ledger.numbers
    kinds = {f"{key}_save": kind == word for key, word in SAVES.items()}
    scene.note(roll=natural, save=bonus, dc=dc, massive=die == "save", **kinds)
    fire(scene, "save", f".{die}")
    inside = scene.ledger.numbers
    scene.update(numbers=outside)
    return inside["roll"], inside["save"]


def _has_come(moment: str, scene: Scene) -> bool:
    if moment in _VERDICTS_AT:
        return scene.ledger.verdict in _VERDICTS_AT[moment]
    return moment != "death" or scene.target.state == "dead"

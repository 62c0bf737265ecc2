"""The last moments of an event, and its result with all that a table's own rules have done."""

from vtt_bridge.engine.actions import Blow, Roll, TurnStart
from vtt_bridge.engine.changes import Wound
from vtt_bridge.engine.creature import Vitals
from vtt_bridge.engine.dice import Dice
from vtt_bridge.engine.own.ledger import Ledger
from vtt_bridge.engine.own.moments import fire, working_for
from vtt_bridge.engine.own.offers import still_open
from vtt_bridge.engine.own.scene import Scene
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.result import Resolution
from vtt_bridge.engine.words import folded
from vtt_bridge.engine.working import Working
from vtt_bridge.errors import quoted
from vtt_bridge.schema.values import copy_with


def concluded(result: Resolution, working: Working) -> Resolution:
    """With its steps. One whose forced save is open is concluded again when that is rolled."""
    if working.own and not (result.open_throw or result.open_check):
        result = _under_own_rules(result, working.own)
    return copy_with(result, steps=(*result.steps, *working.steps))


def working_after(hit: Resolution, action: Roll, now: Vitals, pack: Pack, dice: Dice) -> Working:
    """For its forced save, which may come much later, and so knows only what the result says."""
    if not pack.own:
        return Working()
    struck, natural = hit.strike, hit.strike.natural or 0
    numbers = {"roll": natural, "attack": (struck.total or 0) - natural}
    ledger = Ledger(numbers, "critical" if struck.critical else "hit", has_checked=True)
    working = working_for(action, pack, dice, ledger=ledger)
    if working.own:
        working.own.vitals = now
        working.own.was_dead |= now.state == "dead"
    return working


def _under_own_rules(result: Resolution, scene: Scene) -> Resolution:
    scene.vitals = result.after
    scene.note(damage=result.damage)
    if isinstance(scene.action, TurnStart) and not scene.was_dead:
        fire(scene, "turn")
    if not (scene.was_dead or result.open_save):
        fire(scene, "death")
    changes, after = scene.settle(result.after)
    if isinstance(scene.action, TurnStart):
        gained = after.hp - result.after.hp
        result = copy_with(
            result, damage=result.damage - min(gained, 0), regained=result.regained + max(gained, 0)
        )
    if changes and not result.changes and isinstance(scene.action, Blow):
        changes = (Wound(0, 0), *changes)  # a blow's first change says whether it hurts or heals
    ledger, asides = scene.ledger, dict(result.asides)
    if ledger.asides and (attacker := scene.action.attacker):
        asides[attacker.id] = (*asides.get(attacker.id, ()), *ledger.asides)
    result = copy_with(
        result,
        after=after,
        changes=(*result.changes, *changes),
        asides=tuple(asides.items()),
        applied=result.applied | ledger.applied,
        told=tuple(dict.fromkeys((*result.told, *ledger.told))),
        offers=(*result.offers, *still_open(scene)),
    )
    if not result.open_save:
        _say_which_offers_were_not_taken(result, scene)
    return result


def _say_which_offers_were_not_taken(result: Resolution, scene: Scene) -> None:
    for key in scene.action.overrides.offers:
        if all(offer.key != folded(key) for offer in result.offers):
            text = f"{quoted(key)} is not taken: it doesn't suit this, or can't be paid for"
            scene.working.warn("overrides.offers", text)

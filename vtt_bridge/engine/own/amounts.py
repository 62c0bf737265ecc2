"""A table's own rules, between a hit or a cure and the hit points that it changes."""

from vtt_bridge.engine.actions import Blow, Healing
from vtt_bridge.engine.anatomy import Aim
from vtt_bridge.engine.applying import after_wound
from vtt_bridge.engine.defences import Harm
from vtt_bridge.engine.own.firing import Firing
from vtt_bridge.engine.own.moments import fire, rules_at, with_its_amount
from vtt_bridge.engine.own.reworked_dice import Reworked, reworked
from vtt_bridge.engine.own.scene import Scene
from vtt_bridge.engine.own.terms import UNADJUSTED, Adjusted
from vtt_bridge.engine.working import Working
from vtt_bridge.schema.values import copy_with

_OF_AN_ATTACK = ("attack", "hit", "threat", "critical")
_OF_THE_HIT = ("multiplier", "damage_percent", "resistance")


def before_the_damage(scene: Scene, blow: Blow, aimed: Aim) -> Aim:
    """For a hit whose target's anatomy has had its say."""
    if blow.is_aimed:
        scene.update(verdict="critical" if aimed.critical else "hit")
    scene.note(precision=aimed.precise and scene.ledger.numbers.get("precision", 1))
    fire(scene, "critical")
    fire(scene, "before_damage")
    numbers = scene.ledger.numbers
    kept = {key: numbers[key] for key in _OF_THE_HIT if key in numbers}
    scene.update(adjusted=copy_with(scene.ledger.adjusted, **kept))  # type: ignore[arg-type]
    if aimed.critical and scene.ledger.verdict == "hit":
        aimed = copy_with(aimed, critical=False, confirmed=False)
    return copy_with(aimed, precise=bool(numbers["precision"]))


def as_adjusted(blow: Blow, adjusted: Adjusted) -> Blow:
    if adjusted == UNADJUSTED:
        return blow
    if adjusted.multiplier not in (None, blow.multiplier):
        parts = (  # a VTT's total for the critical is then of no use
            copy_with(part, crit_total=None) if part.formula or part.total else part
            for part in blow.damage
        )
        blow = copy_with(blow, multiplier=adjusted.multiplier, damage=tuple(parts))
    return copy_with(blow, adjusted=adjusted)  # type: ignore[call-arg]


def before_the_healing(scene: Scene) -> Adjusted:
    if not scene.was_dead:
        fire(scene, "heal")
    return scene.ledger.adjusted


def reworked_healing(healing: Healing, adjusted: Adjusted, working: Working) -> Reworked | None:
    """Its dice, if a rule changes how they are rolled."""
    if how := adjusted.way_for(is_the_weapons=False):
        return reworked(how, healing.formula, working, healing.amount, faces=healing.faces)
    return None


def as_taken(scene: Scene, blow: Blow, harm: Harm) -> Harm:
    """Of what got through its defences. A `damaged` rule sees the hit points that it leaves."""
    moments = (*_OF_AN_ATTACK * blow.is_aimed, "before_damage")
    damage = with_its_amount(scene, "damage", harm.lethal + harm.nonlethal, moments)
    before = scene.vitals
    for rule in () if scene.was_dead else rules_at(scene, "damaged"):
        if not damage:
            break
        wound = harm.resized(damage, is_nonlethal=blow.nonlethal).wound
        scene.vitals = after_wound(wound, blow.target, before, scene.rules, Working())
        (firing := Firing(scene, rule, "damaged")).fire()
        damage = scene.ledger.numbers["damage"]
        if firing.stops:
            break
    return harm.resized(damage, is_nonlethal=blow.nonlethal)

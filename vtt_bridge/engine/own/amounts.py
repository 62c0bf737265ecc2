"""A table's own rules, between a hit or a cure and the hit points that it changes."""

from vtt_bridge.engine.actions import Blow, Healing
from vtt_bridge.engine.anatomy import Aim
from vtt_bridge.engine.applying import after_wound
from vtt_bridge.engine.defences import Harm
from vtt_bridge.engine.own.firing import Firing
from vtt_bridge.engine.own.moments import fire, rules_at, with_its_amount
from vtt_bridge.engine.own.reworked_dice import Reworked, reworked
from vtt_bridge.engine.own.scene import Scene
from vtt_bridge.engine.working import Working
from vtt_bridge.schema.values import copy_with

_OF_AN_ATTACK = ("attack", "hit", "threat", "critical")


def before_the_damage(scene: Scene, blow: Blow, aimed: Aim) -> tuple[Blow, Aim]:
    """For a hit whose target's anatomy has had its say."""
    if blow.is_aimed:
        scene.update(verdict="critical" if aimed.critical else "hit")
    scene.note(precision=aimed.precise and scene.ledger.numbers.get("precision", 1))
    fire(scene, "critical")
    fire(scene, "before_damage")
    ledger = scene.ledger
    if aimed.critical and ledger.verdict == "hit":
        aimed = copy_with(aimed, critical=False, confirmed=False)
    kept = {
        key: ledger.numbers[key]
        for key in ("damage_percent", "resistance")
        if key in ledger.numbers
    }
    adjusted = copy_with(ledger.adjusted, **kept)  # type: ignore[arg-type]
    multiplier = ledger.numbers.get("multiplier", blow.multiplier)
    if multiplier != blow.multiplier:  # then a VTT's total for the critical is of no use
        parts = tuple(
            copy_with(p, crit_total=None) if p.formula or p.total else p for p in blow.damage
        )
        blow = copy_with(blow, multiplier=multiplier, damage=parts)
    blow = copy_with(blow, adjusted=adjusted)  # type: ignore[call-arg]
    return blow, copy_with(aimed, precise=bool(ledger.numbers["precision"]))


def before_the_healing(scene: Scene, healing: Healing) -> Reworked | None:
    """Its dice, if a rule changes how they are rolled."""
    if not scene.was_dead:
        fire(scene, "heal")
    if how := scene.ledger.adjusted.way_for(is_the_weapons=False):
        return reworked(how, healing.formula, scene.working, healing.amount, faces=healing.faces)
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

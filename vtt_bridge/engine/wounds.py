"""What damage and healing do to hit points."""

from typing import Literal

from vtt_bridge.engine.creature import Creature, Vitals
from vtt_bridge.engine.effects import Effects, effect_of
from vtt_bridge.engine.lasting import ended
from vtt_bridge.engine.regrowth import lasting_damage, regenerates_by, with_lasting_damage
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.states import mark_house_death_point, moved
from vtt_bridge.engine.working import Working
from vtt_bridge.schema.values import copy_with

# What healing goes to. Magic heals hit points, and as much nonlethal damage.
Heals = Literal["both", "nonlethal", "nonlethal first", "regenerable", "then temporary"]
REGENERATES: dict[str, Heals] = {
    "nonlethal": "nonlethal",
    "stopped": "both",
    "threshold": "regenerable",
}

_STABILISED = "Stabilised"  # of one who fights on, whose state can't say so


def wounded(
    target: Creature, before: Vitals, lethal: int, nonlethal: int, rules: Rules, working: Working
) -> Vitals:
    nonlethal = nonlethal if rules.nonlethal.adds_up else 0
    if nonlethal and rules.nonlethal.overflows and not regenerates_by(target, rules):
        room = max(target.need("max_hp", "for a target") - before.nonlethal, 0)
        if (excess := nonlethal - room) > 0:
            working.note("nonlethal.overflows", f"{excess} past maximum hit points is lethal")
            lethal, nonlethal = lethal + excess, room
    if not lethal and not nonlethal:
        return before

    absorbed = min(lethal, before.temp_hp)
    hp = before.hp - lethal + absorbed
    mark_house_death_point(target, rules, hp, working)
    if before.effects:
        effects = _less_temporary(before.effects, absorbed)
        before = copy_with(
            before, effects=effects.without(_STABILISED) if hp < before.hp else effects
        )
    return moved(target, rules, before, hp, before.temp_hp - absorbed, before.nonlethal + nonlethal)


def healed(target: Creature, before: Vitals, amount: int, rules: Rules, heals: Heals) -> Vitals:
    """Any healing stabilises the dying, and ends bleeding."""
    if before.state == "dead" or not amount:
        return before
    most, to_hp, effects = target.need("max_hp", "for a target"), amount, before.effects
    if heals.startswith("nonlethal"):
        to_hp = max(amount - before.nonlethal, 0) * (heals == "nonlethal first")
    if heals == "regenerable":
        most -= lasting_damage(effects)
    elif effects:
        effects = with_lasting_damage(effects, -to_hp)
    hp = max(before.hp, min(before.hp + to_hp, most))
    temp_hp = before.temp_hp + (before.hp + amount - hp) * (heals == "then temporary")
    before = copy_with(before, effects=effects)
    after = moved(target, rules, before, hp, temp_hp, max(before.nonlethal - amount, 0))
    return tended(target, after, rules)


def tended(target: Creature, vitals: Vitals, rules: Rules) -> Vitals:
    """Stable, and bleeding no more."""
    return stabilised(target, ended(lambda effect: effect.bleed, target, vitals, rules), rules)


def is_dying(target: Creature, vitals: Vitals, rules: Rules) -> bool:
    """The ferocious are, though they stay on their feet."""
    if not (target.fights_on or target.ferocity) or vitals.state in ("dying", "stable", "dead"):
        return vitals.state == "dying"
    goes_on_dying = target.ferocity or not rules.dying.diehard_is_stable
    return vitals.hp < 0 and goes_on_dying and not vitals.effects.named(_STABILISED)


def stabilised(target: Creature, vitals: Vitals, rules: Rules) -> Vitals:
    if vitals.state == "dying":
        return copy_with(vitals, state="stable")
    if is_dying(target, vitals, rules):
        return copy_with(vitals, effects=vitals.effects.with_note(effect_of({"name": _STABILISED})))
    if vitals.hp >= 0 and vitals.effects:
        return copy_with(vitals, effects=vitals.effects.without(_STABILISED))
    return vitals


def _less_temporary(effects: Effects, absorbed: int) -> Effects:
    """An effect's temporary hit points go first, so its end takes only those that are left."""
    each = []
    for effect in effects:
        if effect.counts == "temp_hp" and (spent := min(absorbed, effect.amount)):
            absorbed, effect = absorbed - spent, copy_with(effect, amount=effect.amount - spent)
            if not (effect.amount or effect.modifiers):
                continue
        each.append(effect)
    return copy_with(effects, each=tuple(each))

"""Power Attack: a penalty on a melee attack roll buys damage."""

import re

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.round_rules import PowerAttackRules
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.weapon_table import listed_weapon
from vtt_bridge.engine.working import Working

_LIGHT = re.compile(
    r"(?i)\b(?:light|dagger|knife|short ?sword|kukri|kama|sickle|handaxe|sap|sai|siangham|nunchaku)"
)


def power_attack_penalty(blow: Blow, rules: Rules, working: Working) -> int:
    if not (penalty := blow.overrides.power_attack):
        return 0
    if blow.ranged or not rules.power_attack.enabled:
        why = "only for melee attacks" if blow.ranged else "switched off"
        working.warn("power_attack", f"Power Attack is {why}, so it does not count")
        return 0
    working.ruling("power_attack", f"Power Attack: {-penalty} to the attack")
    return -penalty


def power_attack_damage(blow: Blow, rules: Rules, working: Working) -> int:
    penalty, rule = blow.overrides.power_attack, rules.power_attack
    if not (penalty and rule.enabled) or blow.ranged or blow.source != "weapon":
        return 0
    key = _key_for(blow, rule)
    bonus: int = penalty * getattr(rule, key)
    working.under(rules, f"power_attack.{key}", f"Power Attack: {bonus:+} to the damage")
    return bonus


def _key_for(blow: Blow, rule: PowerAttackRules) -> str:
    """The key that gives its damage for each point. A flag that is off gives none."""
    name, times = blow.weapon.name if blow.weapon else blow.name, blow.damage[0].strength
    listed, grip = listed_weapon(name), blow.weapon and blow.weapon.grip
    if not rule.touch and blow.aimed_against == "touch":
        return "touch"
    if not rule.light_weapons and _LIGHT.search(name):
        return "light_weapons"
    if times > 1 or (grip == "two_handed" and not times):
        return "sole_natural" if listed and listed.use == "natural" else "two_handed"
    return "secondary" if 0 < times < 1 else "one_handed"

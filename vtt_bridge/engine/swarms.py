"""Swarms: weapons and single spells do little to them, and areas do more."""

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.weapon_table import listed_weapon
from vtt_bridge.engine.words import ENERGY_TYPES, SIZES, WEAPON_TYPES
from vtt_bridge.engine.working import Working

_SPLASH_WEAPONS = ("alchemist's fire", "bomb", "flask", "grenade", "holy water")


def is_a_swarm(blow: Blow, rules: Rules) -> bool:
    return rules.swarm.enabled and bool(blow.target.counts_as(("swarm",)))


def is_an_area(blow: Blow) -> bool:
    if blow.overrides.area is not None:
        return blow.overrides.area
    if blow.is_part or blow.mode or blow.is_channelled:
        return True
    if blow.is_aimed:
        listed = blow.weapon and listed_weapon(blow.weapon.name)
        return bool(listed and listed.name in _SPLASH_WEAPONS)
    kind = blow.saving_throw.kind if blow.saving_throw else (blow.allows or "").casefold()
    return "ref" in kind


def swarm_save_bonus(blow: Blow, rules: Rules, working: Working) -> int:
    if not (rules.swarm.save_bonus and is_a_swarm(blow, rules) and is_an_area(blow)):
        return 0
    working.under(rules, "swarm.save_bonus", f"A swarm saves at {rules.swarm.save_bonus:+}")
    return rules.swarm.save_bonus


def reaching_a_swarm(blow: Blow, by_type: dict[str, int], rules: Rules, working: Working) -> None:
    """Takes off `by_type` what is lost for being no area."""
    rule, size = rules.swarm, blow.target.size
    if is_an_area(blow):
        return
    physical = [kind for kind in by_type if kind not in ENERGY_TYPES]
    if blow.source == "spell" and rule.ignores_single_spells:
        text = "A swarm ignores a spell that is no area"
        working.under(rules, "swarm.ignores_single_spells", text)
        by_type.update(dict.fromkeys(by_type, 0))
    elif blow.source != "weapon" or not physical:
        return
    elif size in rule.ignores_weapons:
        working.under(rules, "swarm.ignores_weapons", f"A {size} swarm ignores weapon damage")
        by_type.update(dict.fromkeys(physical, 0))
    else:
        if rule.ignores_weapons and SIZES.index(size) > SIZES.index("tiny"):
            working.warn("swarm", f"Its size is {size}, so it counts as a swarm of tiny creatures")
        _halve_edges(blow, by_type, physical, rules, working)


def extra_percent(blow: Blow, rules: Rules, working: Working) -> int:
    """What an area adds, as a vulnerability does."""
    if not is_an_area(blow):
        return 0
    key = "area_percent" if blow.saving_throw or blow.allows else "unsaved_area_percent"
    extra: int = getattr(rules.swarm, key)
    if extra:
        working.under(rules, f"swarm.{key}", f"A swarm takes +{extra}% from an area")
    return extra


def _halve_edges(
    blow: Blow, by_type: dict[str, int], physical: list[str], rules: Rules, working: Working
) -> None:
    """A weapon of several types deals the one that is not halved."""
    types = WEAPON_TYPES.intersection((*physical, *blow.properties))
    if not types:
        working.warn("swarm.halves", "The weapon's damage type is unknown, so it is not halved")
    elif types.issubset(rules.swarm.halves):
        text = f"A swarm takes half from {' and '.join(sorted(types))}"
        working.under(rules, "swarm.halves", text)
        by_type.update({kind: by_type[kind] // 2 for kind in physical})

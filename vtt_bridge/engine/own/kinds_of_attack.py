"""What a rule's words say of the blow itself: melee or ranged, its grip, its types and so on."""

from collections.abc import Callable

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.bypass import plus_of, qualities_of
from vtt_bridge.engine.conditions import on_attacker, on_target
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.swarms import is_an_area
from vtt_bridge.engine.weapon_table import listed_weapon
from vtt_bridge.engine.words import ENERGY_TYPES


def of_the_blow(name: str, blow: Blow, rules: Rules) -> int:
    """Of one as it is wielded. Any other word is a damage type or a material."""
    if name in _WORDS:
        return int(_WORDS[name](blow))
    if name == "flat_footed":
        return _is_flat_footed(blow, rules)
    qualities = qualities_of(blow, rules.enhancement)
    return bool(qualities & (ENERGY_TYPES if name == "energy" else {name.replace("_", " ")}))


def _is_flat_footed(blow: Blow, rules: Rules) -> bool:
    """Or otherwise denied its Dexterity."""
    return (
        blow.aimed_against == "flat_footed"
        or (blow.is_unready and rules.initiative.flat_footed)
        or any(effect.loses_dex or effect.helpless for effect in on_target(blow, rules))
        or any(effect.unseen for effect in on_attacker(blow, rules))
    )


def _use(blow: Blow) -> str | None:
    if "natural" in blow.properties:
        return "natural"
    listed = listed_weapon(blow.weapon.name if blow.weapon else blow.name)
    return listed.use if listed else None


def _grip(blow: Blow) -> str | None:
    """By the multiple of Strength, or else as the VTT says, or else by the weapon's name."""
    if blow.source != "weapon" or blow.ranged or _use(blow) == "natural":
        return None
    if times := blow.damage[0].strength if blow.damage else 0:
        return "two_handed" if times > 1 else "off_hand" if times < 1 else "one_handed"
    if "off hand" in blow.properties:
        return "off_hand"
    if "two handed" in blow.properties:
        return "two_handed"
    is_in_both = _use(blow) == "two_handed" or (blow.weapon and blow.weapon.grip == "two_handed")
    return "two_handed" if is_in_both else "one_handed"


def _most(blow: Blow) -> int:
    """Of a plain hit."""
    parts = (part for part in blow.damage if part.on_crit in ("multiply", "once"))
    return sum(part.greatest for part in parts)


_WORDS: dict[str, Callable[[Blow], int]] = {
    "melee": lambda blow: blow.is_aimed and not (blow.ranged or blow.mode),
    "ranged": lambda blow: blow.ranged or bool(blow.mode),
    "touch": lambda blow: blow.aimed_against == "touch",
    "weapon": lambda blow: blow.source == "weapon",
    "spell": lambda blow: blow.source == "spell",
    "area": is_an_area,
    "natural": lambda blow: blow.source == "weapon" and _use(blow) == "natural",
    "one_handed": lambda blow: _grip(blow) == "one_handed",
    "two_handed": lambda blow: _grip(blow) == "two_handed",
    "off_hand": lambda blow: _grip(blow) == "off_hand",
    "precision": lambda blow: any(part.is_precision for part in blow.damage),
    "lethal": lambda blow: not blow.nonlethal and any(p.type != "nonlethal" for p in blow.damage),
    "coup_de_grace": lambda blow: blow.coup_de_grace,
    "threat": lambda blow: blow.threat,
    "multiplier": lambda blow: blow.multiplier,
    "plus": plus_of,
    "weapon_dice": lambda blow: sum(p.formula.dice for p in blow.damage[:1] if p.formula),
    "weapon_die": lambda blow: sum(p.formula.sides for p in blow.damage[:1] if p.formula),
    "max_damage": _most,
    "max_healing": _most,
}

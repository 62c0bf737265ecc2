"""What follows from a printed weapon's name, and from its wielder."""

from math import floor

from vtt_bridge.engine.actions import Blow, Weapon
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.rules import WeaponRules
from vtt_bridge.engine.weapon_qualities import with_quality_dice
from vtt_bridge.engine.weapon_table import ListedWeapon, listed_weapon, natural_weapons
from vtt_bridge.engine.words import ALIGNMENTS, ENERGY_TYPES
from vtt_bridge.engine.working import Working
from vtt_bridge.schema.values import copy_with


def as_wielded(blow: Blow, pack: Pack, working: Working) -> Blow:
    """The blow with all that its line leaves unsaid."""
    weapon, wielder = blow.weapon, blow.attacker
    if not (weapon and blow.damage and blow.source == "weapon"):
        return blow
    rules, listed = pack.rules_for(wielder or blow.target).weapons, listed_weapon(weapon.name)
    if rules.qualities:
        blow = with_quality_dice(blow, weapon, working)
    if rules.types and listed and listed.types:
        blow = _with_types(blow, listed, rules, working)
    if rules.grip and weapon.grip and wielder:
        blow = _with_grip(blow, weapon, wielder, working)

    counts_as = ["silver"] * (rules.mithral_is_silver and "mithral" in weapon.qualities)
    if wielder:
        counts_as += _from_wielder(wielder, listed, rules)
    if counts_as and blow.target.dr:
        working.note("weapons.properties", f"It counts as {', '.join(dict.fromkeys(counts_as))}")
    return copy_with(blow, properties=(*blow.properties, *counts_as))


def _with_types(blow: Blow, listed: ListedWeapon, rules: WeaponRules, working: Working) -> Blow:
    """Of several types, the one that the target resists least. All count against its DR."""
    types = getattr(rules, listed.types) if isinstance(listed.types, str) else listed.types
    if not types or blow.damage[0].type not in ("untyped", "nonlethal"):
        return blow
    target = blow.target

    def resistance(kind: str) -> tuple[bool, int, bool]:
        weak = kind in target.vulnerabilities
        return kind in target.immunities, target.resistances.get(kind, 0), not weak

    best = min(types, key=resistance)
    listing = " and ".join(filter(None, [", ".join(types[:-1]), types[-1]]))
    working.note("weapons.types", f"By its name, it deals {listing} damage")
    parts = (copy_with(part, type=best) if part.type == "untyped" else part for part in blow.damage)
    physical = (kind for kind in types if kind not in ENERGY_TYPES)
    return copy_with(blow, damage=tuple(parts), properties=(*blow.properties, *physical))


def _with_grip(blow: Blow, weapon: Weapon, wielder: Creature, working: Working) -> Blow:
    """Only if the line's bonus has room for it: a lance may be held in one hand."""
    part = blow.damage[0]
    if wielder.strength is None or part.strength or not part.formula:
        return blow
    if weapon.grip == "sole" and len(natural_weapons(" ".join(wielder.attacks))) > 1:
        return blow
    if part.formula.flat < floor((wielder.strength - 10) // 2 * 1.5):
        return blow
    why = "Its sole natural attack" if weapon.grip == "sole" else "A two-handed weapon"
    working.note("weapons.grip", f"{why}, so its damage includes 1½ times Strength")
    return copy_with(blow, damage=(copy_with(part, strength=1.5), *blow.damage[1:]))


def _from_wielder(wielder: Creature, listed: ListedWeapon | None, rules: WeaponRules) -> list[str]:
    found = [each for each in wielder.subtypes if each in ALIGNMENTS and rules.alignment_subtypes]
    if listed and listed.use == "natural":
        own = {word for dr in wielder.dr for way in dr.bypassed_by for word in way}
        found += sorted(own if "any" in rules.own_reduction else own & set(rules.own_reduction))
    return found + ["magic"] * ("epic" in found)

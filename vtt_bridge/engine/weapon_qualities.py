"""The dice and bonuses of a magic weapon, where its line doesn't have them already."""

from vtt_bridge.engine.actions import Blow, Weapon
from vtt_bridge.engine.bypass import plus_of
from vtt_bridge.engine.damage_part import DamagePart
from vtt_bridge.engine.formula import parse_formula
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.working import Working
from vtt_bridge.schema.values import copy_with

ENERGY = {"flaming": "fire", "frost": "cold", "shock": "electricity", "corrosive": "acid"}
BURSTS = {
    "flaming burst": "fire",
    "icy burst": "cold",
    "shocking burst": "electricity",
    "corrosive burst": "acid",
}
# What each counts as, and whom it hurts.
ALIGNED = {
    "holy": ("good", "evil"),
    "unholy": ("evil", "good"),
    "axiomatic": ("lawful", "chaotic"),
    "anarchic": ("chaotic", "lawful"),
}

_EXTRA = parse_formula("2d6")
_BANE = 2


def with_bane(blow: Blow, pack: Pack, working: Working) -> Blow:
    """Against its foe, a bane weapon's plus is 2 higher."""
    weapon = blow.weapon
    if not (weapon and weapon.bane and blow.damage and blow.target.is_all_of(weapon.bane)):
        return blow
    first, *others = blow.damage
    is_worked_in = any(part.formula == _EXTRA and _is_plain(part) for part in others)
    rules = pack.rules_for(blow.attacker or blow.target).weapons
    if is_worked_in or not (first.formula and rules.qualities):
        return blow
    working.note("weapons.qualities", f"Bane: +{_BANE} to the attack and its damage")
    first = copy_with(first, formula=parse_formula(f"{first.formula}+{_BANE}"))
    return copy_with(
        blow,
        bonus=None if blow.bonus is None else blow.bonus + _BANE,
        damage=(first, *others),
        properties=(*blow.properties, f"+{(plus_of(blow) or 1) + _BANE}"),
    )


def with_quality_dice(blow: Blow, weapon: Weapon, working: Working) -> Blow:
    unclaimed, added = list(blow.damage[1:]), []
    for quality, part in _dice_of(weapon, blow.multiplier):
        if printed := next((each for each in unclaimed if _stands_for(each, part)), None):
            unclaimed.remove(printed)
            continue
        is_foe = blow.target.is_all_of(part.only_against)
        if is_foe is None:
            foe = " ".join(part.only_against)
            working.warn(
                "weapons.qualities", f"{quality.capitalize()} adds 2d6 if the target is {foe}"
            )
        elif is_foe and part.on_crit == "once":
            kind = f" {part.type}" * (part.type != "untyped")
            working.note("weapons.qualities", f"{quality.capitalize()} adds {part.formula}{kind}")
        # One that is left out keeps its place, as dice are named by place and a hit can be moved.
        added.append(DamagePart(total=0, on_crit="only") if is_foe is None else part)
    return copy_with(blow, damage=(*blow.damage, *added))


def _dice_of(weapon: Weapon, multiplier: int) -> list[tuple[str, DamagePart]]:
    def energy(dice: str, kind: str, *, burst: bool = False) -> DamagePart:
        formula = parse_formula(dice)
        return DamagePart(formula=formula, type=kind, on_crit="burst" if burst else "once")

    def against(*foe: str) -> DamagePart:
        return DamagePart(formula=_EXTRA, on_crit="once", only_against=foe)

    parts = []
    for quality in weapon.qualities:
        if kind := ENERGY.get(quality) or BURSTS.get(quality):
            parts.append((quality, energy("1d6", kind)))
        if kind := BURSTS.get(quality):
            parts.append((quality, energy(f"{multiplier - 1}d10", kind, burst=True)))
        if quality == "thundering":
            parts.append((quality, energy(f"{multiplier - 1}d8", "sonic", burst=True)))
        if quality in ALIGNED:
            parts.append((quality, against(ALIGNED[quality][1])))
    return [*parts, ("bane", against(*weapon.bane))] if weapon.bane else parts


def _stands_for(printed: DamagePart, part: DamagePart) -> bool:
    if part.only_against:
        return printed.only_against == part.only_against or (
            printed.formula == _EXTRA and _is_plain(printed)
        )
    is_same_time = (printed.on_crit == "once") == (part.on_crit == "once")
    return is_same_time and (
        printed.type == part.type or (printed.formula == part.formula and _is_plain(printed))
    )


def _is_plain(part: DamagePart) -> bool:
    return part.type == "untyped" and not part.only_against and not part.precision

"""d20 Modern's bursts, autofire and explosives."""

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.formula import Formula, parse_formula
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.save_terms import SavingThrow
from vtt_bridge.engine.working import Working
from vtt_bridge.schema.values import copy_with

_CALLED = {"burst": "Burst fire", "double_tap": "Double tap"}


def as_fired(blow: Blow, rules: Rules, working: Working) -> Blow:
    """Autofire has the book's save, unless it came with its own."""
    if not (blow.mode or blow.overrides.shots):
        return blow
    if not rules.firearms.enabled:
        working.warn("firearms.enabled", "Bursts, autofire and explosives are switched off")
        return copy_with(blow, mode=None, overrides=copy_with(blow.overrides, shots=None))
    if blow.mode != "autofire" or blow.saving_throw:
        return blow
    terms = SavingThrow(kind="reflex", dc=rules.firearms.autofire_dc, success="negates")
    return copy_with(blow, saving_throw=terms)


def shots_on_attack(blow: Blow, rules: Rules, working: Working) -> int:
    if not (shots := blow.overrides.shots):
        return 0
    penalty: int = getattr(rules.firearms, f"{shots}_penalty")
    working.ruling("shots", f"{_CALLED[shots]}: {-penalty:+} to the attack")
    return -penalty


def extra_dice(blow: Blow, rules: Rules, working: Working) -> Formula | None:
    """More of the weapon's own dice, which a critical does not multiply."""
    if not (shots := blow.overrides.shots):
        return None
    formula, count = blow.damage[0].formula, getattr(rules.firearms, f"{shots}_dice")
    if not (formula and formula.sides):
        working.warn("firearms", f"{_CALLED[shots]} adds no dice, as this damage came with none")
        return None
    extra = parse_formula(f"{count}d{formula.sides}")
    working.under(rules, f"firearms.{shots}_dice", f"{_CALLED[shots]} adds {extra}")
    return extra

"""What a multiplied part comes to on a critical."""

from vtt_bridge.engine.damage_part import DamagePart
from vtt_bridge.engine.formula import Formula
from vtt_bridge.engine.rules import CriticalRules
from vtt_bridge.engine.working import Working


def critical_amounts(
    part: DamagePart, rolls: int, rule: CriticalRules, working: Working
) -> list[int | Formula]:
    """The numbers to add up: the VTT's where it has them, and the formula for the rest."""
    formula = part.formula
    if formula is None:
        return _without_a_formula(part, rolls, rule, working)

    first = formula if part.total is None else part.total
    amounts: list[int | Formula]
    if rule.dice == "maximum":
        amounts = [formula.greatest] * rolls
        working.house("critical.dice", f"{formula} counts as {formula.greatest}, {rolls} times")
    elif rule.dice == "extra_maximum":
        amounts = [first] + [formula.greatest] * (rolls - 1)
        working.house("critical.dice", f"Each extra {formula} counts as {formula.greatest}")
    elif part.crit_total is not None:
        amounts = [part.crit_total]
    else:
        amounts = [first] + [formula] * (rolls - 1)

    if not rule.multiplies_bonuses and formula.flat:
        amounts.append(-formula.flat * (rolls - 1))
        working.house("critical.multiplies_bonuses", f"The {formula.flat:+} counts only once")
    return amounts


def _without_a_formula(
    part: DamagePart, rolls: int, rule: CriticalRules, working: Working
) -> list[int | Formula]:
    if rule.dice != "roll" or not rule.multiplies_bonuses:
        working.warn("critical.dice", "No formula came with this damage, so it is as in the book")
    if part.crit_total is not None:
        return [part.crit_total]
    working.warn("damage.critical", f"No formula to roll again, so {part.total} ×{rolls}")
    return [(part.total or 0) * rolls]

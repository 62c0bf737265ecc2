"""Base attack by character level (house rule), and the book's class-by-class sum."""

from collections.abc import Iterable
from functools import partial

from vtt_bridge.engine.creature import Creature, Levels
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.rules import BaseAttackRules
from vtt_bridge.engine.working import Working


def pooled_base_attack(levels: Levels, rule: BaseAttackRules, noncombatant: bool) -> int | None:
    """Levels are added up before the table is read. None past the table's end."""
    if levels.total > rule.last_level:
        return None
    table = rule.noncombatant_formula if noncombatant else rule.formula
    return table.value(partial(getattr, levels))


def book_base_attack(classes: Iterable[Levels]) -> int:
    """Each class is rounded down by itself."""
    return sum(each.good + 3 * each.average // 4 + each.poor // 2 for each in classes)


def attack_bonuses(base_attack: int) -> tuple[int, ...]:
    """Extra attacks come at +6, +11 and +16, each 5 lower."""
    extra = sum(base_attack >= earned_at for earned_at in (6, 11, 16))
    return tuple(base_attack - 5 * number for number in range(extra + 1))


def printed(base_attack: int) -> str:
    return "/".join(f"{bonus:+}" for bonus in attack_bonuses(base_attack))


def base_attack_correction(attacker: Creature, pack: Pack, working: Working) -> int:
    """What the house table adds to the base attack that the sheet's bonus includes."""
    sheet, levels = attacker.base_attack, attacker.levels
    if levels is None or not levels.total:
        return 0
    if not (rule := pack.rules_for(attacker).base_attack).pooled:
        return 0
    if sheet is None:
        working.warn("base_attack.pooled", "House base attack needs the sheet's base attack too")
        return 0
    house = pooled_base_attack(levels, rule, attacker.noncombatant)
    if house is None:
        working.warn(
            "base_attack.pooled",
            f"House base attack ends at level {rule.last_level}: {sheet:+} stands",
        )
        return 0
    if house != sheet:
        working.house(
            "base_attack.pooled",
            f"Base attack by character level is {printed(house)}, not {printed(sheet)}",
        )
    return house - sheet


def extra_attacks(attacker: Creature, pack: Pack) -> list[int]:
    """The attacks that only the house table earns, each as its penalty from the first."""
    if (sheet := attacker.base_attack) is None:
        return []
    house = sheet + base_attack_correction(attacker, pack, Working())
    return [bonus - house for bonus in attack_bonuses(house)[len(attack_bonuses(sheet)) :]]

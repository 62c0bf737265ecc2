"""The roll to stabilise, by each book, and first aid."""

from collections.abc import Container

from vtt_bridge.engine.actions import Aiding, Roll
from vtt_bridge.engine.applying import all_applied
from vtt_bridge.engine.changes import FirstAid
from vtt_bridge.engine.creature import Vitals
from vtt_bridge.engine.dice import Dice, succeeds
from vtt_bridge.engine.modifiers import to_save
from vtt_bridge.engine.result import Check, Resolution
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.states import vitals_of
from vtt_bridge.engine.working import Working, d20_sum
from vtt_bridge.engine.wounds import is_dying
from vtt_bridge.errors import InvalidError
from vtt_bridge.schema.values import copy_with

_PURPOSE = "for its roll to stabilise"


def roll_to_stabilise(
    turn: Roll,
    rules: Rules,
    dice: Dice,
    working: Working,
    awaited: Container[str],
    *,
    is_hurt: bool,
) -> Check:
    """`is_hurt` says that its target has just taken ongoing damage."""
    rule, overrides = rules.dying, turn.overrides
    check = Check("stabilise", 100, rule.chance)
    if rule.roll != "percent":
        check = Check("stabilise", 20, rule.dc)
    if ruled := overrides.check or overrides.save:
        working.ruling("check", "It stabilises" if ruled == "pass" else "It fails to stabilise")
        return copy_with(check, passed=ruled == "pass")
    if is_hurt and rule.ongoing_fails:
        working.under(rules, "dying.ongoing_fails", "With ongoing damage, it fails to stabilise")
        return copy_with(check, passed=False)
    if turn.target.ferocity and not rule.ferocity_rolls:
        working.under(rules, "dying.ferocity_rolls", "Ferocity: it fights on, and goes on dying")
        return copy_with(check, passed=False)

    check = copy_with(check, bonus=_bonus(turn, rules, working))
    if not turn.rolled.stabilise and "stabilise" in awaited:
        return check
    natural = turn.rolled.stabilise or dice.roll("stabilise", check.sides)
    if natural > check.sides:
        raise InvalidError(f"rolled.stabilise: under these rules it is a d20, so not {natural}")
    if working.at_a_save and rule.roll == "fortitude":
        natural, bonus = working.at_a_save("stabilise", "fortitude", natural, check.bonus, check.dc)
        check = copy_with(check, bonus=bonus)
    passed, text = _judged(check, natural, rule.roll)
    say = working.note if rule == rules.book.dying else working.house
    say("dying.roll", f"{text} {'stabilises' if passed else 'fails'}")
    return copy_with(check, natural=natural, passed=passed)


def resolve_first_aid(aid: Aiding, rules: Rules, dice: Dice, working: Working) -> Resolution:
    before = vitals_of(aid.target, rules)
    if not _needs_aid(aid, before, rules):
        why = "is dead" if before.state == "dead" else "is neither dying nor bleeding"
        working.warn("first_aid", f"{aid.target.label} {why}")
        return Resolution(before, before)
    check = _first_aid(aid, rules, dice, working)
    changes = (FirstAid(),) * bool(check.passed)
    after = all_applied(changes, aid.target, before, rules)
    return Resolution(before, after, changes, check=check)


def _needs_aid(aid: Aiding, vitals: Vitals, rules: Rules) -> bool:
    bleeds = vitals.state != "dead" and any(effect.bleed for effect in vitals.effects)
    return bleeds or is_dying(aid.target, vitals, rules)


def _first_aid(aid: Aiding, rules: Rules, dice: Dice, working: Working) -> Check:
    """A skill check, on which a natural 1 or 20 means nothing."""
    dc, bonus, natural = rules.dying.first_aid_dc, aid.bonus or 0, aid.rolled.first_aid
    if ruled := aid.overrides.check:
        working.ruling("check", "It works" if ruled == "pass" else "It fails")
        return Check("first_aid", 20, dc, passed=ruled == "pass")
    if aid.total is not None:
        total, natural, bonus, told = aid.total, None, 0, str(aid.total)
    else:
        natural = natural or dice.roll("first_aid", 20)
        total, told = natural + bonus, d20_sum(natural, bonus)
    verdict = "works" if total >= dc else "fails"
    working.under(rules, "dying.first_aid_dc", f"First aid DC {dc}: {told} {verdict}")
    return Check("first_aid", 20, dc, bonus, natural, total >= dc)


def _bonus(turn: Roll, rules: Rules, working: Working) -> int:
    target, roll = turn.target, rules.dying.roll
    if roll == "percent":
        return 0
    if ruled := turn.overrides.save_bonus:
        working.ruling("save_bonus", f"{ruled:+} to the roll")
    if roll == "fortitude":
        return target.need("fort", _PURPOSE) + to_save("fort", turn, rules, working) + ruled
    effects, score = target.effects, target.need("con", _PURPOSE)
    modifier = (score - effects.con - 10) // 2 + effects.con_modifier
    return modifier + min(target.vitals.hp, 0) - effects.total("negative_levels") + ruled


def _judged(check: Check, natural: int, roll: str) -> tuple[bool, str]:
    if roll == "percent":
        return natural <= check.dc, f"To stabilise, {check.dc}%: {natural}"
    text = f"To stabilise, {roll.title()} DC {check.dc}: {d20_sum(natural, check.bonus)}"
    if roll == "fortitude":
        return succeeds(natural, check.bonus, check.dc), text
    return natural == 20 or natural + check.bonus >= check.dc, text

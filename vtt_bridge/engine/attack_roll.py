"""Hit or miss, threat and confirmation."""

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.armour_class import armour_class as under_its_effects
from vtt_bridge.engine.base_attack import base_attack_correction
from vtt_bridge.engine.cover import cover_on_armour_class
from vtt_bridge.engine.dice import Dice, succeeds
from vtt_bridge.engine.firearms import shots_on_attack
from vtt_bridge.engine.incorporeal import is_incorporeal
from vtt_bridge.engine.modifiers import to_attack
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.power_attack import power_attack_penalty
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.threat import minimum_roll, threatens
from vtt_bridge.engine.working import Working, d20_sum
from vtt_bridge.schema.values import value

_ARMOUR_CLASSES = {
    "normal": ("ac", "AC"),
    "touch": ("touch_ac", "touch AC"),
    "flat_footed": ("flat_footed_ac", "flat-footed AC"),
}


@value
class Strike:
    natural: int | None = None
    total: int | None = None
    hit: bool = False
    threat: bool = False
    critical: bool = False


def strike(blow: Blow, pack: Pack, dice: Dice, working: Working) -> Strike:
    rules = pack.rules_for(blow.target)
    if blow.coup_de_grace and not blow.overrides.verdict:
        working.note("coup_de_grace", "A coup de grace is a critical hit, with no attack roll")
        return Strike(hit=True, threat=True, critical=True)
    if blow.bonus is None or blow.coup_de_grace:
        if blow.overrides.verdict:
            return _ruled(blow, working)
        return Strike(hit=not _concealed(blow, dice, working))

    bonus = blow.bonus + blow.overrides.attack_bonus + shots_on_attack(blow, rules, working)
    bonus += to_attack(blow, rules, working) + power_attack_penalty(blow, rules, working)
    if blow.overrides.attack_bonus:
        working.ruling("attack_bonus", f"{blow.overrides.attack_bonus:+} to the attack")
    if blow.attacker:
        bonus += base_attack_correction(blow.attacker, pack, working)
    natural = blow.rolled.attack or dice.roll("attack", 20)
    if blow.overrides.verdict:
        working.note("attack", f"Attack {d20_sum(natural, bonus)}")
        return _ruled(blow, working, natural, natural + bonus)
    if blow.mode:
        return _at_a_square(blow, natural, bonus, rules, working)
    return _rolled(blow, natural, bonus, rules, dice, working)


def _at_a_square(blow: Blow, natural: int, bonus: int, rules: Rules, working: Working) -> Strike:
    """It scores no critical, and nobody's own defence counts."""
    defence = rules.firearms.square_defence
    hit = succeeds(natural, bonus, defence)
    verdict = _verdict(natural, "hits" if hit else "misses")
    text = f"Attack {d20_sum(natural, bonus)} {verdict} the square's Defense {defence}"
    working.under(rules, "firearms.square_defence", text)
    if not hit and blow.mode == "explosive":
        working.warn(
            "firearms", "It goes off somewhere else: amend it to a hit for those it catches"
        )
    return Strike(natural=natural, total=natural + bonus, hit=hit)


def _rolled(
    blow: Blow, natural: int, bonus: int, rules: Rules, dice: Dice, working: Working
) -> Strike:
    armour_class, called = _armour_class(blow, rules, working)
    hit = succeeds(natural, bonus, armour_class)
    verdict = _verdict(natural, "hits" if hit else "misses")
    working.note("attack", f"Attack {d20_sum(natural, bonus)} {verdict} {called} {armour_class}")

    hit = hit and not _concealed(blow, dice, working)
    minimum = minimum_roll(armour_class, bonus)
    threat = hit and threatens(natural, blow.threat, minimum, rules, working)
    critical = threat and _confirmed(blow, bonus, armour_class, rules, dice, working)
    return Strike(natural=natural, total=natural + bonus, hit=hit, threat=threat, critical=critical)


def _ruled(
    blow: Blow, working: Working, natural: int | None = None, total: int | None = None
) -> Strike:
    verdict = blow.overrides.verdict
    working.ruling("verdict", f"A {verdict}, whatever the dice say")
    critical = verdict == "critical"
    return Strike(
        natural=natural, total=total, hit=verdict != "miss", threat=critical, critical=critical
    )


def _armour_class(blow: Blow, rules: Rules, working: Working) -> tuple[int, str]:
    overrides = blow.overrides
    key, called = _ARMOUR_CLASSES[overrides.against or blow.against]
    if overrides.against:
        working.ruling("against", f"Against {called}")
    if overrides.ac_bonus:
        working.ruling("ac_bonus", f"{overrides.ac_bonus:+} to {called}")
    bonus = overrides.ac_bonus + cover_on_armour_class(blow, rules, working)
    if key == "touch_ac" and blow.target.force_ac and is_incorporeal(blow.attacker, rules):
        working.note("incorporeal", f"Force armour stops it too: +{blow.target.force_ac}")
        bonus += blow.target.force_ac
    return under_its_effects(key, blow, rules, working) + bonus, called


def _concealed(blow: Blow, dice: Dice, working: Working) -> bool:
    chance = blow.concealment
    if blow.overrides.miss_chance is not None:
        working.ruling("miss_chance", f"Miss chance {chance}%")
    if not chance:
        return False
    roll = blow.rolled.miss or dice.roll("miss", 100)
    missed = roll <= chance
    working.note("miss_chance", f"Miss chance {chance}%: {roll} {'misses' if missed else 'hits'}")
    return missed


def _confirmed(
    blow: Blow, bonus: int, armour_class: int, rules: Rules, dice: Dice, working: Working
) -> bool:
    if not rules.critical.confirm:
        working.house("critical.confirm", "The threat needs no confirming")
        return True
    natural = blow.rolled.confirm or dice.roll("confirm", 20)
    bonus += blow.confirm_bonus
    confirmed = succeeds(natural, bonus, armour_class)
    verdict = _verdict(natural, "confirms" if confirmed else "does not confirm")
    working.note("confirm", f"Threat: {d20_sum(natural, bonus)} {verdict}")
    return confirmed


def _verdict(natural: int, verb: str) -> str:
    return f"(natural {natural}) {verb}" if natural in (1, 20) else verb

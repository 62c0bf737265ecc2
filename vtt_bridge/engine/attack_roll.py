"""Hit or miss, threat and confirmation."""

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.base_attack import base_attack_correction
from vtt_bridge.engine.dice import Dice, succeeds
from vtt_bridge.engine.pack import Pack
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
    if blow.bonus is None:
        if blow.overrides.verdict:
            return _ruled(blow, working)
        return Strike(hit=not _concealed(blow, dice, working))

    bonus = blow.bonus
    if blow.attacker:
        bonus += base_attack_correction(blow.attacker, pack, working)
    natural = blow.rolled.attack or dice.roll("attack", 20)
    if blow.overrides.verdict:
        working.note("attack", f"Attack {d20_sum(natural, bonus)}")
        return _ruled(blow, working, natural, natural + bonus)
    return _rolled(blow, natural, bonus, pack.rules_for(blow.target), dice, working)


def _rolled(
    blow: Blow, natural: int, bonus: int, rules: Rules, dice: Dice, working: Working
) -> Strike:
    armour_class, called = _armour_class(blow, working)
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


def _armour_class(blow: Blow, working: Working) -> tuple[int, str]:
    overrides = blow.overrides
    key, called = _ARMOUR_CLASSES[overrides.against or blow.against]
    if overrides.against:
        working.ruling("against", f"Against {called}")
    if overrides.ac_bonus:
        working.ruling("ac_bonus", f"{overrides.ac_bonus:+} to {called}")
    return blow.target.need(key, "to judge this attack roll") + overrides.ac_bonus, called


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

"""Hit or miss, threat and confirmation."""

from functools import partial

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.armour_class import armour_class as under_its_effects
from vtt_bridge.engine.base_attack import base_attack_correction
from vtt_bridge.engine.cover import cover_on_armour_class
from vtt_bridge.engine.dice import Dice, succeeds
from vtt_bridge.engine.firearms import shots_on_attack
from vtt_bridge.engine.incorporeal import is_incorporeal
from vtt_bridge.engine.modifiers import to_attack
from vtt_bridge.engine.own import verdicts
from vtt_bridge.engine.own.verdicts import AttackRoll
from vtt_bridge.engine.own.vocabulary import MISSES
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.power_attack import power_attack_penalty
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.strike import Strike
from vtt_bridge.engine.threat import minimum_roll, threatens
from vtt_bridge.engine.working import Working, d20_sum

_ARMOUR_CLASSES = {
    "normal": ("ac", "AC"),
    "touch": ("touch_ac", "touch AC"),
    "flat_footed": ("flat_footed_ac", "flat-footed AC"),
}


def strike(blow: Blow, pack: Pack, dice: Dice, working: Working) -> Strike:
    rules = pack.rules_for(blow.target)
    if blow.coup_de_grace and not blow.overrides.verdict:
        working.note("coup_de_grace", "A coup de grace is a critical hit, with no attack roll")
        return _settled("critical", working)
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
        return _ruled(blow, working, natural, bonus)
    return _rolled(blow, natural, bonus, rules, dice, working)


def _rolled(
    blow: Blow, natural: int, bonus: int, rules: Rules, dice: Dice, working: Working
) -> Strike:
    if blow.mode:
        armour_class, judge = (
            rules.firearms.square_defence,
            partial(_at_a_square, blow, rules, working),
        )
    else:
        armour_class, called = _armour_class(blow, rules, working)
        judge = partial(_judged, blow, called, rules, dice, working)
    roll = AttackRoll(natural, bonus, armour_class, blow.threat, blow.confirm_bonus)
    if scene := working.own:
        roll = verdicts.judged(scene, roll, judge, partial(_concealed, blow, dice, working))
    verdict = scene.ledger.verdict if scene else judge(roll)
    if verdict == "threat" and _confirmed(blow, roll, rules, dice, working):
        verdict = "critical"
    return _strike(verdict, working, roll.roll, roll.attack)


def _judged(
    blow: Blow, called: str, rules: Rules, dice: Dice, working: Working, roll: AttackRoll
) -> str:
    natural, bonus, armour_class = roll[:3]
    hit = succeeds(natural, bonus, armour_class)
    verdict = _verdict(natural, "hits" if hit else "misses")
    working.note("attack", f"Attack {d20_sum(natural, bonus)} {verdict} {called} {armour_class}")
    if not hit or _concealed(blow, dice, working):
        return _miss(natural)
    minimum = minimum_roll(armour_class, bonus)
    return "threat" if threatens(natural, roll.threat, minimum, rules, working) else "hit"


def _at_a_square(blow: Blow, rules: Rules, working: Working, roll: AttackRoll) -> str:
    """It scores no critical, and nobody's own defence counts."""
    natural, bonus, defence = roll[:3]
    hit = succeeds(natural, bonus, defence)
    verdict = _verdict(natural, "hits" if hit else "misses")
    text = f"Attack {d20_sum(natural, bonus)} {verdict} the square's Defense {defence}"
    working.under(rules, "firearms.square_defence", text)
    if not hit and blow.mode == "explosive":
        working.warn(
            "firearms", "It goes off somewhere else: amend it to a hit for those it catches"
        )
    return "hit" if hit else _miss(natural)


def _ruled(blow: Blow, working: Working, natural: int | None = None, bonus: int = 0) -> Strike:
    verdict: str = blow.overrides.verdict or ""
    working.ruling("verdict", f"A {verdict}, whatever the dice say")
    verdict = _miss(natural) if verdict == "miss" else verdict
    if blow.is_aimed:
        return _settled(verdict, working, natural, bonus)
    return _strike(verdict, working, None, 0)


def _settled(verdict: str, working: Working, natural: int | None = None, bonus: int = 0) -> Strike:
    if working.own:
        verdicts.follow(working.own, verdict, roll=natural or 0, attack=bonus)
        verdict = working.own.ledger.verdict
    return _strike(verdict, working, natural, bonus)


def _strike(verdict: str, working: Working, natural: int | None, bonus: int) -> Strike:
    hit, total = verdict not in MISSES, natural and natural + bonus
    ledger = working.own and working.own.ledger
    is_ruled = not hit and ledger and (ledger.is_ruled or ledger.has_fumbled)
    fumble = verdict == "fumble" if is_ruled else None
    return Strike(
        natural, total, hit, verdict in ("threat", "critical"), verdict == "critical", fumble
    )


def _miss(natural: int | None) -> str:
    return "fumble" if natural == 1 else "miss"


def _armour_class(blow: Blow, rules: Rules, working: Working) -> tuple[int, str]:
    overrides = blow.overrides
    key, called = _ARMOUR_CLASSES[blow.aimed_against]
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


def _confirmed(blow: Blow, roll: AttackRoll, rules: Rules, dice: Dice, working: Working) -> bool:
    if not rules.critical.confirm:
        working.house("critical.confirm", "The threat needs no confirming")
        return True
    natural = blow.rolled.confirm or dice.roll("confirm", 20)
    if working.own:
        working.own.note(confirm_roll=natural)
    confirmed = succeeds(natural, bonus := roll.attack + roll.confirm, roll.ac)
    verdict = _verdict(natural, "confirms" if confirmed else "does not confirm")
    working.note("confirm", f"Threat: {d20_sum(natural, bonus)} {verdict}")
    return confirmed


def _verdict(natural: int, verb: str) -> str:
    return f"(natural {natural}) {verb}" if natural in (1, 20) else verb

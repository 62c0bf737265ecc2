"""The damage that a hit deals before the target's defences."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from attrs import define, field

from vtt_bridge.engine.ability_rounding import strength_correction
from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.anatomy import Aim
from vtt_bridge.engine.critical_damage import critical_amounts
from vtt_bridge.engine.damage_part import DamagePart
from vtt_bridge.engine.dice import Dice
from vtt_bridge.engine.firearms import extra_dice
from vtt_bridge.engine.formula import Formula
from vtt_bridge.engine.modifiers import to_damage
from vtt_bridge.engine.own.reworked_dice import Reworked, reworked_amounts
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.power_attack import power_attack_damage
from vtt_bridge.engine.rules import CriticalRules, Rules
from vtt_bridge.engine.words import ENERGY_TYPES
from vtt_bridge.engine.working import Working
from vtt_bridge.schema.values import copy_with, value


@value
class DamageRoll:
    # All that the dice showed, cancelled precision damage included: the players may see this.
    shown: int
    by_type: dict[str, int]
    nonlethal: bool
    saved_against: dict[str, int] = field(factory=dict)  # of `by_type`


@define
class Term:
    """One number that a hit's damage adds up: the VTT's, a correction, or a formula to roll."""

    amount: int | Formula | Reworked
    type: str
    counts: bool  # false for precision damage that was cancelled
    save: bool  # whether a save is against it
    name: str = ""

    def roll(self, dice: Dice) -> int:
        return self.amount if isinstance(self.amount, int) else self.amount.roll(dice, self.name)


def roll_damage(blow: Blow, aim: Aim, pack: Pack, dice: Dice, working: Working) -> DamageRoll:
    shown = 0
    by_type: dict[str, int] = defaultdict(int)
    saved_against: dict[str, int] = {}
    ours: dict[Formula, list[int]] = defaultdict(list)
    for term in damage_terms(blow, aim, pack, working):
        amount = term.roll(dice)
        shown += amount
        if term.counts:
            by_type[term.type] += amount
            if term.save:
                saved_against[term.type] = saved_against.get(term.type, 0) + amount
        if isinstance(term.amount, Formula) and term.amount.dice:
            ours[term.amount].append(amount)
        elif isinstance(term.amount, Reworked):
            term.amount.tell(amount, dice, term.name, working)
    for formula, amounts in ours.items():
        working.note("damage.roll", f"{formula} rolls {', '.join(map(str, amounts))}")
    roll = at_least_one(blow, by_type, shown, pack.rules_for(blow.target), working)
    return with_saved_against(roll, by_type, saved_against) if saved_against else roll


def damage_terms(blow: Blow, aim: Aim, pack: Pack, working: Working) -> Iterator[Term]:
    rules = pack.rules_for(blow.target)
    critical = rules.critical
    for number, part in enumerate(blow.damage):
        if not (rolls := _rolls(part, blow.multiplier, aim)):
            continue
        if part.only_against and not _meets_its_foe(part, blow, working):
            continue
        counts = aim.precise or not part.is_precision
        for roll, amount in enumerate(_amounts(part, rolls, blow, critical, working)):
            name = blow.shared_die(f"damage.{number}.{roll}")
            yield Term(amount, part.type, counts, part.save, name)
        times = rolls if critical.multiplies_bonuses else 1
        if part.strength and blow.attacker and (score := blow.attacker.strength) is not None:
            rule = pack.rules_for(blow.attacker).ability
            extra = strength_correction(score, part.strength, times, rule, working)
            yield Term(extra, part.type, counts, part.save)
        if number == 0 and (bonus := _bonus(blow, times, rules, working)):
            yield Term(bonus * times, part.type, counts, part.save)
        if number == 0 and (more := extra_dice(blow, rules, working)):
            yield Term(more, part.type, counts, part.save, blow.shared_die(f"damage.extra{more}"))
    for kind, extra in blow.adjusted.extra:
        first = blow.damage[0] if blow.damage else DamagePart(total=0)
        yield Term(extra, kind or first.type, counts=True, save=first.save)


def with_saved_against(
    roll: DamageRoll, rolled: dict[str, int], saved_against: dict[str, int]
) -> DamageRoll:
    """Of each type, all but what was `rolled` for the other parts."""
    others = {kind: max(rolled[kind] - amount, 0) for kind, amount in saved_against.items()}
    left = {kind: max(roll.by_type.get(kind, 0) - others[kind], 0) for kind in others}
    return copy_with(roll, saved_against=left)


def at_least_one(
    blow: Blow, by_type: dict[str, int], shown: int, rules: Rules, working: Working
) -> DamageRoll:
    if by_type and sum(by_type.values()) < 1 and _deals_at_least_one(blow):
        feeble = rules.nonlethal.minimum_damage
        working.note("damage.minimum", f"A hit deals at least 1{' nonlethal' if feeble else ''}")
        least = {next(iter(by_type)): 1}
        return DamageRoll(shown=max(shown, 1), by_type=least, nonlethal=blow.nonlethal or feeble)
    return DamageRoll(shown=max(shown, 0), by_type=_net(by_type), nonlethal=blow.nonlethal)


def _amounts(
    part: DamagePart, rolls: int, blow: Blow, rule: CriticalRules, working: Working
) -> Sequence[int | Formula | Reworked]:
    if how := blow.adjusted.ways and blow.adjusted.way_for(is_the_weapons=part.is_multiplied):
        return reworked_amounts(part, rolls, how, rule, working)
    return critical_amounts(part, rolls, rule, working) if rolls > 1 else [part.once]


def _bonus(blow: Blow, times: int, rules: Rules, working: Working) -> int:
    """To its first part, with which a critical multiplies it."""
    if ruled := blow.overrides.damage_bonus:
        working.ruling("damage_bonus", f"{ruled:+} to the damage{f', ×{times}' * (times > 1)}")
    bonus = ruled + blow.adjusted.bonus
    return bonus + to_damage(blow, rules, working) + power_attack_damage(blow, rules, working)


def _rolls(part: DamagePart, multiplier: int, aim: Aim) -> int:
    """How many times a part counts."""
    if part.on_crit == "multiply":
        return multiplier if aim.critical and not part.is_precision else 1
    return {"once": 1, "only": int(aim.critical), "burst": int(aim.confirmed)}[part.on_crit]


def _meets_its_foe(part: DamagePart, blow: Blow, working: Working) -> bool:
    is_foe, foe = blow.target.is_all_of(part.only_against), " ".join(part.only_against)
    if is_foe is None:
        working.warn("damage.only_against", f"{part.once} is counted as if the target were {foe}")
    elif not is_foe:
        working.note("damage.only_against", f"No {part.once}: the target is not {foe}")
    return is_foe is not False


def _deals_at_least_one(blow: Blow) -> bool:
    return blow.is_aimed or blow.source == "weapon"


def _net(by_type: dict[str, int]) -> dict[str, int]:
    """A penalty that came as a part of its own is taken off the rest, from energy last."""
    if min(by_type.values(), default=1) > 0:
        return by_type
    penalty = -sum(amount for amount in by_type.values() if amount < 0)
    net = {kind: amount for kind, amount in by_type.items() if amount > 0}
    for kind in sorted(net, key=lambda kind: kind in ENERGY_TYPES):
        paid = min(penalty, net[kind])
        net[kind] -= paid
        penalty -= paid
    return net

"""A table's own rules in the odds, whose stages hand on only what later ones need."""

from functools import cached_property
from typing import NamedTuple

from attrs import define

from vtt_bridge.engine.actions import Roll
from vtt_bridge.engine.dice import Dice
from vtt_bridge.engine.own.concluding import concluded
from vtt_bridge.engine.own.form import OwnRule, Then
from vtt_bridge.engine.own.ledger import Ledger
from vtt_bridge.engine.own.moments import working_for
from vtt_bridge.engine.own.vocabulary import (
    BEFORE_THE_AMOUNT,
    BEFORE_THE_DAMAGE,
    JUDGING,
    ON_A_CREATURE,
)
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.result import Resolution
from vtt_bridge.engine.strike import Strike
from vtt_bridge.engine.working import Working
from vtt_bridge.schema.values import copy_with

_OF_THE_ROLLS = {"roll", "attack", "ac", "threat", "confirm", "confirm_roll", "margin"}
_OF_THE_ROLLS |= {"saved", "save_roll"}
_HEALTH = {*ON_A_CREATURE, "hp_before"}


class Costs(NamedTuple):
    """What the rules add to one run of each stage, in the budget's units."""

    verdict: int
    aiming: int
    save: int
    landing: int
    forced_save: int


@define(slots=False)
class Supposing:
    pack: Pack

    @cached_property
    def rules(self) -> tuple[OwnRule, ...]:
        return self.pack.own.rules if self.pack.own else ()

    @cached_property
    def costs(self) -> Costs:
        def of(*moments: str, late: bool = False) -> int:
            run = (r for r in self.rules if {*r.when} & {*moments} or (late and _waits(r)))
            return 50 + sum(15 + _cost_of(rule.then) for rule in run) if self.rules else 0

        return Costs(
            verdict=of(*JUDGING),
            aiming=of("critical", "before_damage", "heal"),
            save=of("save"),
            landing=of("damaged", "death", late=True),
            forced_save=of("save", "death"),
        )

    @cached_property
    def minds_health(self) -> bool:
        """Whether the target's hit points can matter before the damage lands."""
        early = [rule for rule in self.rules if {*rule.when} & {*BEFORE_THE_AMOUNT, "save"}]
        blocks = (then for rule in early for then in rule.then.with_all_inside())
        return any(rule.names & _HEALTH for rule in early) or any(
            then.state or any(each.place in _HEALTH for each in then.adjustments) for then in blocks
        )

    @cached_property
    def minds_forced_saves(self) -> bool:
        return any({*rule.when} & {"save", "death"} for rule in self.rules)

    def working(self, action: Roll, dice: Dice, ledger: Ledger | None) -> Working:
        working = working_for(action, self.pack, dice, ledger=ledger)
        if working.own:
            working.own.is_supposed = True
        return working

    def handed_on(self, working: Working, *, is_aimed: bool = False) -> Ledger | None:
        """Once the attack roll has been judged, or once the rules before the damage have run."""
        if not working.own:
            return None
        ledger, unread = working.own.ledger, self._unread[is_aimed]
        numbers = {key: n * (key not in unread) for key, n in ledger.numbers.items()}
        return copy_with(ledger, numbers=numbers, told=(), offers=())

    def concluded(self, result: Resolution, working: Working) -> Resolution:
        """With the attack roll, if a forced save's rules may ask for it."""
        if not working.own:
            return result
        ledger = working.own.ledger
        natural, bonus = (ledger.numbers.get(key, 0) for key in ("roll", "attack"))
        struck = Strike(natural, natural + bonus, critical=ledger.verdict == "critical")
        return without_words(concluded(copy_with(result, strike=struck), working))

    @cached_property
    def _unread(self) -> tuple[set[str], set[str]]:
        return self._unread_after(JUDGING), self._unread_after(BEFORE_THE_DAMAGE)

    def _unread_after(self, moments: tuple[str, ...]) -> set[str]:
        later = (rule for rule in self.rules if not {*rule.when} <= {*moments} or _waits(rule))
        names = {name for rule in later for name in rule.names}
        return _OF_THE_ROLLS - names - ({"roll", "attack"} if "attack_total" in names else set())


def without_words(result: Resolution) -> Resolution:
    return copy_with(result, steps=(), told=(), offers=())


def _waits(rule: OwnRule) -> bool:
    """For the damage or the healing, in whole or in part."""
    pieces = (each for then in rule.then.with_all_inside() for each in then.pieces)
    return rule.is_late or any(each.waits for each in pieces)


def _cost_of(then: Then) -> int:
    """As if its condition held, and its dearest entry were drawn."""
    cost = sum(10 + len(formula) for _, formula in then.formulas())
    cost += sum(80 if each.is_of_a_creature else 20 for each in then.adjustments)
    cost += 100 * (len(then.effects) + len(then.ends) + bool(then.state))
    if check := then.check:
        cost += 30 + max(sum(map(_cost_of, each)) for each in (check.passed, check.failed))
    if table := then.table:
        cost += 30 + max(_cost_of(each.then) for _, entries in table.by_type for each in entries)
    return cost

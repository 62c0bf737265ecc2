"""A table's own rules in the odds, whose stages hand on only what later ones need."""

from functools import cached_property

from attrs import define

from vtt_bridge.engine.actions import Roll
from vtt_bridge.engine.dice import Dice
from vtt_bridge.engine.own.concluding import concluded
from vtt_bridge.engine.own.form import OwnRule
from vtt_bridge.engine.own.ledger import Ledger
from vtt_bridge.engine.own.moments import working_for
from vtt_bridge.engine.own.vocabulary import BEFORE_THE_AMOUNT, JUDGING, ON_A_CREATURE
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.result import Resolution
from vtt_bridge.engine.strike import Strike
from vtt_bridge.engine.working import Working
from vtt_bridge.schema.values import copy_with

_OF_THE_ROLLS = {"roll", "attack", "ac", "threat", "confirm", "confirm_roll", "margin"}
_OF_THE_ROLLS |= {"saved", "save_roll"}
_HEALTH = {*ON_A_CREATURE, "hp_before"}


@define(slots=False)
class Supposing:
    pack: Pack

    @cached_property
    def rules(self) -> tuple[OwnRule, ...]:
        return self.pack.own.rules if self.pack.own else ()

    @cached_property
    def cost(self) -> int:
        """Of one run of a stage, for the budget."""
        return 60 + 10 * len(self.rules) if self.rules else 0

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

    def handed_on(self, working: Working) -> Ledger | None:
        """Once the attack roll has been judged."""
        if not working.own:
            return None
        ledger = working.own.ledger
        numbers = {key: n * (key not in self._unread) for key, n in ledger.numbers.items()}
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
    def _unread(self) -> set[str]:
        later = (rule for rule in self.rules if _goes_on_after_the_roll(rule))
        names = {name for rule in later for name in rule.names}
        return _OF_THE_ROLLS - names - ({"roll", "attack"} if "attack_total" in names else set())


def without_words(result: Resolution) -> Resolution:
    return copy_with(result, steps=(), told=(), offers=())


def _goes_on_after_the_roll(rule: OwnRule) -> bool:
    waits = any(each.waits for then in rule.then.with_all_inside() for each in then.pieces)
    return not {*rule.when} <= {*JUDGING} or rule.is_late or waits

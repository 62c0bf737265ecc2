"""A Fortitude save that a hit has forced: its terms, its roll, and the cost of failing."""

from typing import Literal

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.changes import FailedSave
from vtt_bridge.engine.dice import Dice, succeeds
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.states import statistics_of
from vtt_bridge.engine.working import Working, d20_terms
from vtt_bridge.schema.values import copy_with, value

Fate = Literal["death", "dying", "knockout"]

_FAILURE = {"death": "kills", "dying": "means dying", "knockout": "knocks out"}


@value
class Save:
    """The terms are fixed at the hit, however much later the die is rolled."""

    threshold: int
    dc: int
    fate: Fate
    terms: str  # "Medium threshold 40"
    book_fate: Fate | None = None  # None if the book forces no such save
    natural: int | None = None
    total: int | None = None
    saved: bool | None = None

    @property
    def rule(self) -> str:
        return "nonlethal" if self.fate == "knockout" else "massive_damage"

    def describe(self, verdict: str) -> str:
        return f"{self.terms}, DC {self.dc}; {verdict}"

    @property
    def stakes(self) -> str:
        return f"failure {_FAILURE[self.fate]}"


def save_bonus(save: Save, blow: Blow, rules: Rules) -> int:
    fortitude = blow.target.need("fort", "for the save that this hit forces")
    return fortitude if save.fate == "knockout" else fortitude + rules.massive_damage.save_bonus


def attempt(save: Save, blow: Blow, rules: Rules, dice: Dice, working: Working) -> Save:
    if blow.overrides.save:
        saved = blow.overrides.save == "pass"
        working.ruling("save", save.describe("passed" if saved else "failed"))
        return copy_with(save, natural=None, total=None, saved=saved)

    bonus = save_bonus(save, blow, rules)
    natural = blow.rolled.save or dice.roll("save", 20)
    saved = succeeds(natural, bonus, save.dc)
    how = f"natural {natural}" if natural in (1, 20) else d20_terms(natural, bonus)
    verdict = f"{'saved' if saved else 'failed'} with {natural + bonus} ({how})"
    working.note(save.rule, save.describe(verdict))
    return copy_with(save, natural=natural, total=natural + bonus, saved=saved)


def failure(
    save: Save, blow: Blow, rules: Rules, dice: Dice, working: Working
) -> FailedSave | None:
    """What the save costs, if it was failed."""
    if save.fate == "knockout":
        text = "Dazed for 1 round" if save.saved else "Unconscious for 1d4+1 rounds"
        working.note("nonlethal", text)
        return None if save.saved else FailedSave(None, "unconscious")
    if save.saved:
        return None

    if save.book_fate not in (None, save.fate):
        text = f"Failure {_FAILURE[save.fate]}; by the book it {_FAILURE[save.book_fate]}"
        working.house("massive_damage.failure", text)
    rule = rules.massive_damage
    formula = rule.death_hp if save.fate == "death" else rule.dying_hp
    hp = formula.roll(dice, "dying_hp", statistics_of(blow.target, rules, "for this failed save"))
    if save.fate == "dying" and formula != str(hp):
        working.note("massive_damage", f"{formula} comes to {hp}")
    return FailedSave(hp, "dead" if save.fate == "death" else None)

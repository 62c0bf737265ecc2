"""A Fortitude save that a hit has forced: its terms, its roll, and the cost of failing."""

from typing import Literal

from vtt_bridge.engine.actions import Roll
from vtt_bridge.engine.changes import FailedSave, Gain
from vtt_bridge.engine.dice import Dice, succeeds
from vtt_bridge.engine.knockout_effects import dazed, knocked_out
from vtt_bridge.engine.modifiers import to_save
from vtt_bridge.engine.regrowth import can_die
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.states import statistics_of
from vtt_bridge.engine.words import formula_in_words
from vtt_bridge.engine.working import Working, save_verdict
from vtt_bridge.schema.values import copy_with, value

Fate = Literal["death", "dying", "knockout", "daze"]

_FAILURE = {"death": "kills", "dying": "means dying", "knockout": "knocks out", "daze": "dazes"}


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


def save_bonus(save: Save, action: Roll, rules: Rules, working: Working) -> int:
    fortitude = action.target.need("fort", "for the save that this hit forces")
    by_type = 0 if save.fate == "knockout" else rules.massive_damage.save_bonus
    return fortitude + by_type + to_save("fort", action, rules, working) + _ruled_bonus(action)


def _ruled_bonus(action: Roll) -> int:
    """A `save_bonus` is for an event's first save, so that an action point isn't spent twice."""
    is_first = not (action.saving_throw or getattr(action, "coup_de_grace", False))
    return action.overrides.forced_save_bonus + action.overrides.save_bonus * is_first


def attempt(save: Save, action: Roll, rules: Rules, dice: Dice, working: Working) -> Save:
    if action.overrides.save:
        saved = action.overrides.save == "pass"
        working.ruling("save", save.describe("passed" if saved else "failed"))
        return copy_with(save, natural=None, total=None, saved=saved)

    bonus = save_bonus(save, action, rules, working)
    if ruled := _ruled_bonus(action):
        working.ruling("save_bonus", f"{ruled:+} to the Fortitude save")
    natural = action.rolled.save or dice.roll("save", 20)
    if working.at_a_save:
        natural, bonus = working.at_a_save("save", "fortitude", natural, bonus, save.dc)
    saved = succeeds(natural, bonus, save.dc)
    working.note(save.rule, save.describe(save_verdict(natural, bonus, saved=saved)))
    return copy_with(save, natural=natural, total=natural + bonus, saved=saved)


def failure(
    save: Save, action: Roll, rules: Rules, dice: Dice, working: Working
) -> FailedSave | Gain | None:
    """What the save costs. Against a knock-out, even one that is made costs something."""
    if save.fate == "knockout" and not save.saved:
        return FailedSave(None, "unconscious", knocked_out(action, rules, dice, working))
    if save.fate == "knockout" or (save.fate == "daze" and not save.saved):
        effect = dazed(action, rules, working)
        if save.saved:
            return Gain(effect) if effect else None
        return FailedSave(None, None, effect)
    if save.saved:
        return None

    if save.book_fate not in (None, save.fate):
        text = f"Failure {_FAILURE[save.fate]}; by the book it {_FAILURE[save.book_fate]}"
        working.house("massive_damage.failure", text)
    rule = rules.massive_damage
    formula = rule.death_hp if save.fate == "death" else rule.dying_hp
    hp = action.rolled.dying_hp if formula.dice else None
    if hp is None:
        statistics = statistics_of(action.target, rules, "for this failed save")
        hp = formula.roll(dice, "dying_hp", statistics)
    if save.fate == "death" and not can_die(action.target, rules):
        working.note("regeneration", "It can't die of this while it regenerates")
    if save.fate == "dying" and formula != str(hp):
        working.note("massive_damage", f"{formula_in_words(formula)} comes to {hp}")
    return FailedSave(hp, "dead" if save.fate == "death" else None)

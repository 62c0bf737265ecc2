"""The save that an effect allows, and how much of its damage is left after it."""

from collections.abc import Container
from contextlib import suppress
from typing import Literal

from vtt_bridge.engine.actions import Blow, Roll
from vtt_bridge.engine.conditions import is_plain, on_target
from vtt_bridge.engine.cover import cover_on_reflex, gives_improved_evasion
from vtt_bridge.engine.creature import MissingStatisticError
from vtt_bridge.engine.dice import Dice, succeeds
from vtt_bridge.engine.energy import reaction
from vtt_bridge.engine.modifiers import to_save
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.save_terms import SavingThrow
from vtt_bridge.engine.states import vitals_of
from vtt_bridge.engine.swarms import swarm_save_bonus
from vtt_bridge.engine.words import MODIFIERS, SaveKind
from vtt_bridge.engine.working import Working, save_verdict
from vtt_bridge.schema.values import copy_with, value

Share = Literal["all", "half", "none"]

_DEXTERITY_0 = -5


@value
class Throw:
    """A save that comes before any hit points are lost. It is open until `saved` is known."""

    die: Literal["saving_throw", "coup_de_grace", "rule_check"]
    kind: SaveKind
    dc: int
    bonus: int | None = None
    natural: int | None = None
    saved: bool | None = None

    @property
    def terms(self) -> str:
        return (
            f"{'Coup de grace: ' * (self.die == 'coup_de_grace')}{self.kind.title()} DC {self.dc}"
        )

    @property
    def total(self) -> int | None:
        return None if self.natural is None or self.bonus is None else self.natural + self.bonus


def saving_throw(
    blow: Blow, rules: Rules, dice: Dice, working: Working, awaited: Container[str]
) -> tuple[Throw | None, Share]:
    terms = blow.saving_throw
    if not (terms and rules.saves.enabled) or vitals_of(blow.target, rules).state == "dead":
        return None, "all"
    if terms.kind == "fortitude" and not terms.objects and is_immune(blow, rules, working):
        return None, "none"
    if _is_pointless(blow, terms, rules):
        return None, "all"
    throw = thrown(Throw("saving_throw", terms.kind, terms.dc), blow, rules, dice, working, awaited)
    return throw, "all" if throw.saved is None else _share(throw.saved, terms, blow, rules, working)


def is_immune(blow: Blow, rules: Rules, working: Working) -> bool:
    """To all that allows a Fortitude save."""
    if kind := blow.target.counts_as(rules.saves.fortitude_immune):
        text = f"Immune to what allows a Fortitude save: {kind}"
        working.under(rules, "saves.fortitude_immune", text)
    elif by_the_book := blow.target.counts_as(rules.book.saves.fortitude_immune):
        working.house("saves.fortitude_immune", f"By the book it would be immune: {by_the_book}")
    return bool(kind)


def thrown(
    throw: Throw, blow: Roll, rules: Rules, dice: Dice, working: Working, awaited: Container[str]
) -> Throw:
    """It stays open if its die is among those `awaited` from a player."""
    ruled, natural = blow.overrides.saving_throw, getattr(blow.rolled, throw.die)
    if throw.die == "coup_de_grace":  # a saving throw, and one that damage forces, both at once
        ruled = ruled or blow.overrides.save
        natural = natural or (None if blow.saving_throw else blow.rolled.saving_throw)
    if ruled:
        working.ruling("saving_throw", f"{throw.terms}; {ruled}ed")
        return copy_with(throw, saved=ruled == "pass")
    bonus = _bonus(throw.kind, blow, rules, working)
    if not natural and throw.die in awaited:
        return copy_with(throw, bonus=bonus)
    natural = natural or dice.roll(throw.die, 20)
    if working.at_a_save:
        natural, bonus = working.at_a_save(throw.die, throw.kind, natural, bonus, throw.dc)
    saved = succeeds(natural, bonus, throw.dc)
    working.note(throw.die, f"{throw.terms}; {save_verdict(natural, bonus, saved=saved)}")
    return Throw(throw.die, throw.kind, throw.dc, bonus, natural, saved)


def _is_pointless(blow: Blow, terms: SavingThrow, rules: Rules) -> bool:
    """Nobody saves against energy that can't hurt them, or needs a number that can't count."""
    target, types = blow.target, [part.type for part in blow.damage if part.save]
    if types and all(reaction(target, kind, rules) in ("heals", "nothing") for kind in types):
        return True
    is_missing = getattr(target, terms.modifier) is None and not blow.overrides.saving_throw
    return is_missing and bool(types) and set(types) <= set(target.immunities)


def _bonus(kind: SaveKind, blow: Roll, rules: Rules, working: Working) -> int:
    target = blow.target
    bonus = target.need(MODIFIERS[kind], "for this save")
    bonus += to_save(MODIFIERS[kind], blow, rules, working)
    if isinstance(blow, Blow):
        bonus += swarm_save_bonus(blow, rules, working)
    if kind == "reflex":
        bonus += cover_on_reflex(blow, rules, working) + _for_lying_helpless(blow, rules, working)
    if kind == "will" and blow.is_channelled and target.channel_resistance:
        working.note(
            "energy.channel_resistance", f"Channel resistance +{target.channel_resistance}"
        )
        bonus += target.channel_resistance
    if ruled := blow.overrides.save_bonus:
        working.ruling("save_bonus", f"{ruled:+} to the save")
    return bonus + ruled


def _for_lying_helpless(blow: Roll, rules: Rules, working: Working) -> int:
    """A VTT's totals have it already."""
    if is_plain(blow) or not any(e.helpless and e.fixes_dex for e in on_target(blow, rules)):
        return 0
    if not rules.saves.helpless_dexterity:
        working.under(rules, "saves.helpless_dexterity", "Helpless, but it keeps its Dexterity")
        return 0
    with suppress(MissingStatisticError):
        loss = _DEXTERITY_0 - (blow.target.need("dex", "") - 10) // 2
        working.under(rules, "saves.helpless_dexterity", f"Helpless, so Dexterity 0: {loss:+}")
        return loss
    working.warn("saves.helpless_dexterity", "Helpless, but its Dexterity is unknown: no penalty")
    return 0


def _share(saved: bool, terms: SavingThrow, blow: Blow, rules: Rules, working: Working) -> Share:
    if terms.success == "negates":
        return "none" if saved else "all"
    evasion = _evasion(blow, rules, working) if terms.kind == "reflex" else "none"
    if saved and evasion != "none":
        working.note("saves.evasion", "Evasion")
        return "none"
    if evasion == "improved":
        working.note("saves.evasion", "Improved evasion")
        return "half"
    return "half" if saved else "all"


def _evasion(blow: Blow, rules: Rules, working: Working) -> str:
    if gives_improved_evasion(blow, rules):
        return "improved"
    if (evasion := blow.target.evasion) == "none":
        return evasion
    if not rules.saves.evasion:
        working.under(rules, "saves.evasion", "Evasion is switched off")
        return "none"
    if not any(effect.helpless for effect in on_target(blow, rules)):
        return evasion
    is_lost = rules.saves.helpless_lose_evasion
    text = "Helpless, so no evasion" if is_lost else "Helpless, but it keeps its evasion"
    working.under(rules, "saves.helpless_lose_evasion", text)
    return "none" if is_lost else evasion

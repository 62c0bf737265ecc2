"""The keys of a pack that are about turns and effects.

Each rule is off unless a book says otherwise, as a journal's older packs never had it.
"""

from functools import partial
from typing import Annotated, Any, Literal

from attrs import field, frozen

from vtt_bridge.engine.effects import Terms
from vtt_bridge.engine.formula import Formula, parse_formula
from vtt_bridge.engine.statistics import STATISTICS
from vtt_bridge.engine.words import Word
from vtt_bridge.schema.bounds import Called, Count, Number, Parsed, Percent, Positive
from vtt_bridge.schema.values import sparse

_ByLevel = Annotated[
    Formula, Parsed(partial(parse_formula, names=("caster_level", *STATISTICS)), from_number=True)
]
_Recovery = Annotated[Literal["percent", "fortitude", "constitution"], Called("a way to stabilise")]
_Regrowth = Annotated[Literal["nonlethal", "stopped", "threshold"], Called("a way to regenerate")]


def pack_key(default: Any, title: str, description: str) -> Any:
    return field(default=default, metadata={"title": title, "description": description})


@sparse
@frozen(kw_only=True, slots=False)
class KnownEffect(Terms):
    """One that a pack defines, as `[effects.haste]`."""

    also: tuple[Word, ...] = ()  # its other names
    rounds: Positive | None = None
    amount: _ByLevel | None = None
    immune: tuple[Word, ...] = ()  # creature types, and entries of `immunities`
    feeds: Count = 0  # the temporary hit points that an attacker gains by it


@frozen(kw_only=True)
class DyingRules:
    enabled: bool = pack_key(False, "Dying", "The dying roll to stabilise at each of their turns.")
    roll: _Recovery = pack_key(
        "percent",
        "Roll",
        "A d100, a Fortitude save, or a Constitution check less the hit points below 0.",
    )
    chance: Percent = pack_key(10, "Chance", "The chance to stabilise, on a d100.")
    dc: Number = pack_key(10, "DC", "The DC of the save or the check.")
    loses: Count = pack_key(1, "Loss", "The hit points that a failed roll costs.")
    ongoing_fails: bool = pack_key(
        False, "Ongoing damage", "One who takes ongoing damage fails without a roll."
    )
    first_aid_dc: Number = pack_key(15, "First aid", "The DC to stabilise, or to end bleeding.")
    diehard_is_stable: bool = pack_key(
        True, "Diehard", "One who fights on without ferocity is stable at once."
    )
    ferocity_rolls: bool = pack_key(
        True, "Ferocity", "The ferocious roll as others do. Otherwise they always fail."
    )
    acting_costs: Count = pack_key(
        1, "Acting", "The hit points that the disabled lose by attacking."
    )


@frozen(kw_only=True)
class RegenerationRules:
    enabled: bool = pack_key(
        False, "Regeneration", "The bridge works it out. Otherwise a hit is held for you."
    )
    kind: _Regrowth = pack_key(
        "nonlethal",
        "How it works",
        "Ordinary damage is nonlethal; or it can't kill until the right damage has stopped it; or"
        " it is ignored below the massive damage threshold.",
    )
    fast_healing: bool = pack_key(False, "Fast healing", "It heals at the start of each turn.")
    nonlethal_first: bool = pack_key(
        False, "Nonlethal first", "Fast healing is spent on nonlethal damage first, not on both."
    )


@frozen(kw_only=True)
class ModifierRules:
    enabled: bool = pack_key(False, "Modifiers", "Effects and conditions change the numbers.")
    stack: tuple[Word, ...] = pack_key(
        ("dodge", "circumstance", "racial", "untyped"),
        "Types that stack",
        "Of any other type, only the best bonus and the worst penalty count.",
    )
    penalties_stack: bool = pack_key(False, "Penalties stack", "Penalties of every type add up.")
    not_against_touch: tuple[Word, ...] = pack_key(
        ("armour", "shield", "natural"), "Not against a touch", "Types that touch AC leaves out."
    )
    helpless_defence: Count = pack_key(
        0, "Helpless Defense", "The helpless have this AC plus size; 0 gives them Dexterity 0."
    )
    unseen_miss_chance: Percent = pack_key(50, "Unseen", "The miss chance against the invisible.")


@frozen(kw_only=True)
class PowerAttackRules:
    enabled: bool = pack_key(True, "Power Attack", "A penalty to attack buys melee damage.")
    one_handed: Count = pack_key(1, "One-handed", "The damage for each point of penalty.")
    two_handed: Count = pack_key(2, "Two-handed", "The same, in two hands.")
    sole_natural: Count = pack_key(1, "Sole natural attack", "The same, with 1½ times Strength.")
    secondary: Count = pack_key(1, "Off hand", "The same, with half of Strength.")
    light_weapons: bool = pack_key(False, "Light weapons", "A light weapon gains damage too.")
    touch: bool = pack_key(True, "Touch attacks", "A weapon's touch attack gains damage too.")


@frozen(kw_only=True)
class OngoingRules:
    enabled: bool = pack_key(False, "Ongoing damage", "It is taken at the start of each turn.")
    bleeding_adds_up: bool = pack_key(
        False, "Bleeding adds up", "Every wound bleeds. Otherwise only the worst does."
    )
    pools: bool = pack_key(
        False, "Pools", "Stoneskin and its kin absorb damage until they are spent."
    )


@frozen(kw_only=True)
class DrainRules:
    enabled: bool = pack_key(
        False,
        "Constitution and levels",
        "Losing them costs hit points, and kills at 0. Otherwise it is left to you.",
    )
    damage_lowers_score: bool = pack_key(
        True,
        "Damage lowers the score",
        "Otherwise each 2 full points of Constitution damage take 1 off the modifier.",
    )
    least_per_die: Count = pack_key(
        0, "Least per hit die", "Lost Constitution leaves this many maximum hit points a die."
    )
    level_hp: Count = pack_key(5, "Negative level", "The hit points that each one costs.")
    critical: Positive = pack_key(2, "On a critical", "What a hit drains is multiplied by this.")
    feeding_heals: bool = pack_key(
        False, "Feeding heals", "A drainer is healed, and only the rest is temporary hit points."
    )
    bloodless: tuple[Word, ...] = pack_key(
        ("undead", "construct"), "No Constitution", "Creature types for which 0 means none."
    )


@frozen(kw_only=True)
class RestRules:
    enabled: bool = pack_key(True, "Natural healing", "Rest heals hit points and Constitution.")
    per_die: Count = pack_key(1, "A night", "The hit points that it heals for each hit die.")
    con: Count = pack_key(1, "Constitution", "The Constitution damage that it heals.")
    bed: Positive = pack_key(2, "Bed rest", "A day in bed heals this many times as much.")
    breather: Count = pack_key(10, "After a fight", "The rounds that pass when a fight ends.")


@frozen(kw_only=True)
class InitiativeRules:
    flat_footed: bool = pack_key(
        True, "Flat-footed", "In the table's order, a creature is so until its first turn."
    )

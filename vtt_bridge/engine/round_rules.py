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
        "The roll to stabilise is a d100, a Fortitude save, or a Constitution check less the hit"
        " points below 0.",
    )
    chance: Percent = pack_key(10, "Chance", "The chance to stabilise, on a d100.")
    dc: Number = pack_key(10, "DC", "The DC to stabilise with a save or a check.")
    loses: Count = pack_key(1, "Loss", "The hit points that a failed roll costs.")
    ongoing_fails: bool = pack_key(
        False,
        "Ongoing damage",
        "A creature that takes ongoing damage fails to stabilise, without a roll.",
    )
    first_aid_dc: Number = pack_key(
        15, "First aid", "The DC of first aid, which stabilises and ends bleeding."
    )
    diehard_is_stable: bool = pack_key(
        True,
        "Diehard",
        "A creature that fights on below 0 is stable at once, unless it has ferocity.",
    )
    ferocity_rolls: bool = pack_key(
        True, "Ferocity", "A creature with ferocity rolls to stabilise. Otherwise it always fails."
    )
    acting_costs: Count = pack_key(
        1, "Acting", "The hit points that a disabled creature loses by attacking."
    )


@frozen(kw_only=True)
class RegenerationRules:
    enabled: bool = pack_key(
        False,
        "Regeneration",
        "The bridge works out regeneration. Otherwise a hit on a creature that has it waits for"
        " you.",
    )
    kind: _Regrowth = pack_key(
        "nonlethal",
        "How it works",
        "Ordinary damage becomes nonlethal (3.5), can't kill until the regeneration is stopped"
        " (Pathfinder), or is ignored below the massive damage threshold (d20 Modern).",
    )
    fast_healing: bool = pack_key(
        False, "Fast healing", "Fast healing works at the start of each turn."
    )
    nonlethal_first: bool = pack_key(
        False,
        "Nonlethal first",
        "Fast healing heals nonlethal damage first. Otherwise it heals as much of both kinds.",
    )


@frozen(kw_only=True)
class ModifierRules:
    enabled: bool = pack_key(
        False, "Modifiers", "Effects and conditions give their bonuses and penalties."
    )
    stack: tuple[Word, ...] = pack_key(
        ("dodge", "circumstance", "racial", "untyped"),
        "Types that stack",
        "Modifiers of these types add up. Of any other type, only the best bonus and the worst"
        " penalty count.",
    )
    penalties_stack: bool = pack_key(False, "Penalties stack", "Penalties of every type add up.")
    not_against_touch: tuple[Word, ...] = pack_key(
        ("armour", "shield", "natural"),
        "Not against a touch",
        "Types of bonus that don't count for touch AC.",
    )
    helpless_defence: Count = pack_key(
        0,
        "Helpless Defense",
        "A helpless creature has this AC plus its size modifier. 0 gives it Dexterity 0 instead.",
    )
    unseen_miss_chance: Percent = pack_key(50, "Unseen", "The miss chance against the invisible.")


@frozen(kw_only=True)
class PowerAttackRules:
    enabled: bool = pack_key(True, "Power Attack", "A penalty to attack buys melee damage.")
    one_handed: Count = pack_key(
        1, "One-handed", "The damage for each point of penalty, with a weapon in one hand."
    )
    two_handed: Count = pack_key(
        2, "Two-handed", "The damage for each point, with a weapon in two hands."
    )
    sole_natural: Count = pack_key(
        1,
        "Sole natural attack",
        "The damage for each point, with a natural attack that adds 1½ times Strength.",
    )
    secondary: Count = pack_key(
        1, "Off hand", "The damage for each point, with an attack that adds half of Strength."
    )
    light_weapons: bool = pack_key(False, "Light weapons", "A light weapon gains damage too.")
    touch: bool = pack_key(True, "Touch attacks", "A weapon's touch attack gains damage too.")


@frozen(kw_only=True)
class OngoingRules:
    enabled: bool = pack_key(
        False, "Ongoing damage", "A creature takes its ongoing damage at the start of each turn."
    )
    bleeding_adds_up: bool = pack_key(
        False, "Bleeding adds up", "Every wound bleeds. Otherwise only the worst does."
    )
    pools: bool = pack_key(
        False, "Pools", "Stoneskin and the like absorb damage until they are spent."
    )


@frozen(kw_only=True)
class DrainRules:
    enabled: bool = pack_key(
        False,
        "Constitution and levels",
        "Lost Constitution and levels cost hit points, and kill at 0. Otherwise they are left to"
        " you.",
    )
    damage_lowers_score: bool = pack_key(
        True,
        "Damage lowers the score",
        "Constitution damage lowers the score. Otherwise each 2 full points take 1 off the"
        " modifier.",
    )
    least_per_die: Count = pack_key(
        0,
        "Least per hit die",
        "Lost Constitution leaves at least this many maximum hit points for each hit die.",
    )
    level_hp: Count = pack_key(
        5, "Negative level", "The hit points that each negative level costs."
    )
    critical: Positive = pack_key(
        2, "On a critical", "A critical multiplies what the hit drains by this."
    )
    feeding_heals: bool = pack_key(
        False,
        "Feeding heals",
        "Draining heals the attacker, and only what is left over becomes temporary hit points.",
    )
    bloodless: tuple[Word, ...] = pack_key(
        ("undead", "construct"),
        "No Constitution",
        "Creature types for which a Constitution of 0 means that they have none.",
    )


@frozen(kw_only=True)
class RestRules:
    enabled: bool = pack_key(True, "Natural healing", "Rest heals hit points and Constitution.")
    per_die: Count = pack_key(
        1, "A night", "The hit points that a night's rest heals for each hit die."
    )
    con: Count = pack_key(1, "Constitution", "The Constitution damage that a night's rest heals.")
    bed: Positive = pack_key(
        2, "Bed rest", "A day in bed heals this many times as much as a night."
    )
    breather: Count = pack_key(10, "After a fight", "The rounds that pass when a fight ends.")


@frozen(kw_only=True)
class InitiativeRules:
    flat_footed: bool = pack_key(
        True,
        "Flat-footed",
        "When the console keeps the order, a creature is flat-footed until its first turn.",
    )

"""Every key that a pack can set, with its meaning and the value that it has if none does."""

from functools import cached_property, partial
from typing import Annotated, Literal

from attrs import field, frozen

from vtt_bridge.engine import round_rules as r
from vtt_bridge.engine.formula import Formula, parse_formula
from vtt_bridge.engine.round_rules import pack_key
from vtt_bridge.engine.statistics import STATISTICS
from vtt_bridge.engine.words import Against, Size, Source, Word, folded
from vtt_bridge.schema.bounds import Between, Called, Count, LongText, Number, Parsed, Percent

_formula = partial(parse_formula, names=(*STATISTICS,), dice=False)
_hit_points = partial(parse_formula, names=(*STATISTICS, "death_point"))
_of_levels = partial(parse_formula, names=("good", "average", "poor"), dice=False)

PackFormula = Annotated[Formula, Parsed(_formula, from_number=True)]
HitPoints = Annotated[Formula, Parsed(partial(_hit_points, dice=False), from_number=True)]
RolledHitPoints = Annotated[Formula, Parsed(_hit_points, from_number=True)]
LevelFormula = Annotated[Formula, Parsed(_of_levels, from_number=True)]
CriticalDice = Annotated[Literal["roll", "maximum", "extra_maximum"], Called("a way to roll")]
_FewDice = Annotated[int, Between(0, 20)]

_CONSTITUTION = _formula("con + 3 * threshold_feats")


@frozen(kw_only=True)
class BaseAttackRules:
    pooled: bool = pack_key(
        False,
        "Base attack by character level",
        "Levels are added up before base attack is worked out, and poor levels count as average.",
    )
    formula: LevelFormula = pack_key(
        _of_levels("good + 3 * (average + poor) / 4"),
        "Table",
        "The formula that gives base attack from the added-up levels.",
    )
    noncombatant_formula: LevelFormula = pack_key(
        _of_levels("good + 3 * average / 4 + poor / 2"),
        "Table for non-combatants",
        "The formula that gives a non-combatant's base attack.",
    )
    last_level: Count = pack_key(
        20, "Last level", "Above this level, the sheet's own base attack is used."
    )


@frozen(kw_only=True)
class AbilityRules:
    round_by_score: bool = pack_key(
        False,
        "Rounding by ability score",
        "When 1½ times or half the Strength bonus leaves a fraction, an odd score rounds it up.",
    )
    round_after_multiplier: bool = pack_key(
        False, "Round after multiplying", "A critical multiplies the fraction before it is rounded."
    )
    scale_penalty: bool = pack_key(
        False, "Scale a penalty", "Two hands or the off hand also scale a Strength penalty."
    )


@frozen(kw_only=True)
class CriticalRules:
    enabled: bool = pack_key(True, "Critical hits", "Attacks can threaten and score critical hits.")
    threat_on_minimum: bool = pack_key(
        True, "Threat on the minimum roll", "The lowest natural roll that hits can threaten."
    )
    threat_on_twenty: bool = pack_key(
        False, "A 20 always threatens", "A natural 20 threatens even when it is the minimum roll."
    )
    confirm: bool = pack_key(True, "Confirmation", "A threat needs a second roll to be a critical.")
    dice: CriticalDice = pack_key(
        "roll",
        "Dice",
        "A critical rolls its dice, takes their maximum, or takes the maximum of only the extra"
        " dice.",
    )
    multiplies_bonuses: bool = pack_key(
        True, "Multiplies bonuses", "A critical multiplies flat bonuses as well as the dice."
    )
    immune: tuple[Word, ...] = pack_key(
        (), "Immune types", "Creature types that take no criticals."
    )
    ghost_touch: bool = pack_key(
        False,
        "Ghost touch",
        "Against a ghost touch weapon, being incorporeal stops neither criticals nor precision"
        " damage.",
    )


@frozen(kw_only=True)
class PrecisionRules:
    follows_critical: bool = pack_key(
        True, "Follows criticals", "Whatever is immune to criticals takes no precision damage."
    )
    immune: tuple[Word, ...] = pack_key(
        (), "Immune types", "Other creature types that take no precision damage."
    )
    lost_to_concealment: bool = pack_key(
        True, "Lost to concealment", "Any miss chance cancels precision damage."
    )


@frozen(kw_only=True)
class EnhancementRules:
    silver: Count = pack_key(
        0, "Silver", "A weapon with this plus counts as silver. 0 means never."
    )
    cold_iron: Count = pack_key(
        0, "Cold iron", "A weapon with this plus counts as cold iron. 0 means never."
    )
    adamantine: Count = pack_key(
        0, "Adamantine", "A weapon with this plus counts as adamantine. 0 means never."
    )
    alignment: Count = pack_key(
        0, "Alignment", "A weapon with this plus counts as any alignment. 0 means never."
    )
    epic: Count = pack_key(6, "Epic", "A weapon with this plus counts as epic. 0 means never.")


@frozen(kw_only=True)
class WeaponRules:
    types: bool = pack_key(
        True, "Damage type by name", "The weapon's name in a line gives its damage type."
    )
    qualities: bool = pack_key(
        True,
        "Dice by name",
        "Flaming, holy, bane and the like add their dice if the line leaves them out.",
    )
    grip: bool = pack_key(
        True,
        "Grip by name",
        "A two-handed weapon or a sole natural attack has 1½ times Strength in its line.",
    )
    bite: tuple[Word, ...] = pack_key(
        ("bludgeoning", "piercing", "slashing"), "Bite", "The damage types of a bite."
    )
    claw: tuple[Word, ...] = pack_key(
        ("piercing", "slashing"),
        "Claw, rake and rend",
        "The damage types of a claw, a rake or a rend.",
    )
    talon: tuple[Word, ...] = pack_key(
        ("piercing", "slashing"), "Talon", "The damage types of a talon."
    )
    gun: tuple[Word, ...] = pack_key(("ballistic",), "Gun", "The damage types of a gun.")
    own_reduction: tuple[Word, ...] = pack_key(
        ("magic", "epic"),
        "From its own DR",
        "A creature with one of these kinds of DR has natural weapons that get past that kind."
        ' "any" means every kind.',
    )
    alignment_subtypes: bool = pack_key(
        True, "From its subtypes", "A creature's weapons count as its alignment subtypes."
    )
    mithral_is_silver: bool = pack_key(False, "Mithral is silver", "Mithral counts as silver.")


@frozen(kw_only=True)
class MassiveDamageRules:
    enabled: bool = pack_key(True, "Massive damage", "One big hit forces a Fortitude save.")
    by_the_book: bool = pack_key(
        False,
        "Use the book's rule",
        "The book's rule for massive damage is used in place of the house rule.",
    )
    threshold: PackFormula = pack_key(_formula("50"), "Threshold", "The damage that forces a save.")
    must_exceed: bool = pack_key(
        False, "Must exceed it", "Damage equal to the threshold forces no save."
    )
    constitution_threshold: PackFormula = pack_key(
        _CONSTITUTION,
        "Sniper's threshold",
        "Under a Sniper shot, damage over this forces a save too.",
    )
    constitution_against: tuple[Against, ...] = pack_key(
        (),
        "Sniper's threshold, unasked",
        "An attack against these armour classes always counts as a Sniper shot.",
    )
    constitution_can_raise: bool = pack_key(
        False,
        "Sniper's threshold can be higher",
        "A Sniper shot's threshold replaces the usual one even if it is higher.",
    )
    sources: tuple[Source, ...] = pack_key(
        ("weapon", "spell", "other"), "Sources", "The sources of damage that can force a save."
    )
    ignores: tuple[Word, ...] = pack_key(
        (),
        "Ignored damage",
        'Damage types that don\'t count towards the threshold. "energy" means all energy.',
    )
    exempt: tuple[Word, ...] = pack_key(
        (), "Exempt types", "Creature types that never have to save."
    )
    exempt_if_immune_to_criticals: bool = pack_key(
        False, "Exempt if immune to criticals", "Whatever is immune to criticals never has to save."
    )
    no_save_at: HitPoints = pack_key(
        _hit_points("death_point"),
        "No save at",
        "A hit that leaves these hit points, or fewer, forces no save.",
    )
    dc: Number = pack_key(15, "DC", "The save's DC at the threshold.")
    dc_step: Count = pack_key(
        0,
        "DC step",
        "The DC rises each time that the damage is this much further over the threshold. 0 means"
        " never.",
    )
    dc_rise: Number = pack_key(1, "DC rise", "How much the DC rises at each step.")
    save_bonus: Number = pack_key(0, "Save bonus", "Added to the target's Fortitude save.")
    failure: Annotated[Literal["death", "dying", "by_damage"], Called("a result of failing")] = (
        pack_key(
            "death",
            "A failed save",
            "A failed save kills, leaves the target dying, or depends on the size of the hit.",
        )
    )
    kills_over: PackFormula = pack_key(
        _formula("max_hp / 2"),
        "Kills over",
        "If a failed save depends on the size of the hit, more damage than this kills.",
    )
    dying_hp: RolledHitPoints = pack_key(
        _formula("-1"),
        "Hit points if dying",
        "The target's hit points after a failed save that doesn't kill.",
    )
    death_hp: HitPoints = pack_key(
        _hit_points("death_point"),
        "Hit points if killed",
        "The target's hit points after a failed save that kills.",
    )


@frozen(kw_only=True)
class NonlethalRules:
    adds_up: bool = pack_key(
        True,
        "Adds up",
        "Nonlethal damage is a running total. Otherwise each big hit forces a save.",
    )
    overflows: bool = pack_key(
        False, "Overflows", "Nonlethal damage beyond the maximum hit points is lethal."
    )
    threshold: PackFormula = pack_key(
        _CONSTITUTION,
        "Threshold",
        "If nonlethal damage doesn't add up, a hit of this much forces a save.",
    )
    dc: Number = pack_key(
        15,
        "DC",
        "The DC of the save against a nonlethal hit. A pass dazes, and a failure knocks out.",
    )
    unconscious_for: RolledHitPoints = pack_key(
        parse_formula("0"),
        "Knocked out for",
        "The rounds until a knocked-out creature wakes. 0 leaves that to you.",
    )
    minimum_damage: bool = pack_key(
        False,
        "Minimum damage",
        "When a hit deals only the minimum of 1 point, that point is nonlethal.",
    )
    immune: tuple[Word, ...] = pack_key(
        (), "Immune types", "Creature types that ignore nonlethal damage."
    )


@frozen(kw_only=True)
class DeathRules:
    hp: PackFormula = pack_key(
        _formula("-10"), "Death point", "A creature is dead at these hit points, or fewer."
    )
    at_zero: tuple[Word, ...] = pack_key((), "Dead at 0", "Creature types that are destroyed at 0.")


@frozen(kw_only=True)
class SaveRules:
    enabled: bool = pack_key(
        True,
        "Saving throws",
        "The bridge works out saving throws. Otherwise a hit that allows one waits for you.",
    )
    least_half: Count = pack_key(
        0, "Half is at least", "Half damage rounds down, but not below this."
    )
    evasion: bool = pack_key(True, "Evasion", "Evasion and improved evasion count.")
    helpless_dexterity: bool = pack_key(
        True, "Helpless Reflex", "The helpless make a Reflex save with Dexterity 0."
    )
    helpless_lose_evasion: bool = pack_key(True, "Helpless evasion", "The helpless lose evasion.")
    fortitude_immune: tuple[Word, ...] = pack_key(
        (),
        "Immune to Fortitude effects",
        "Creature types that ignore anything that allows a Fortitude save.",
    )
    spell_resistance: bool = pack_key(
        True, "Spell resistance", "A spell needs a caster level check against spell resistance."
    )


@frozen(kw_only=True)
class CoverRules:
    enabled: bool = pack_key(
        True, "Cover", "A degree of cover adds to armour class and Reflex saves."
    )
    partial_ac: Number = pack_key(2, "Partial, AC", "What partial or one-quarter cover adds to AC.")
    partial_reflex: Number = pack_key(
        1, "Partial, Reflex", "What partial or one-quarter cover adds to Reflex."
    )
    half_ac: Number = pack_key(4, "Half, AC", "What ordinary or one-half cover adds to AC.")
    half_reflex: Number = pack_key(
        2, "Half, Reflex", "What ordinary or one-half cover adds to Reflex."
    )
    three_quarters_ac: Number = pack_key(
        7, "Three-quarters, AC", "What three-quarters cover adds to AC."
    )
    three_quarters_reflex: Number = pack_key(
        3, "Three-quarters, Reflex", "What three-quarters cover adds to Reflex."
    )
    improved_ac: Number = pack_key(
        8, "Improved, AC", "What improved or nine-tenths cover adds to AC."
    )
    improved_reflex: Number = pack_key(
        4, "Improved, Reflex", "What improved or nine-tenths cover adds to Reflex."
    )
    improved_evasion: bool = pack_key(
        True, "Improved evasion", "Improved cover works as improved evasion does."
    )


# The next three are off unless a book says otherwise, as a journal's older packs never had them.
@frozen(kw_only=True)
class EnergyRules:
    enabled: bool = pack_key(
        False,
        "Positive and negative energy",
        "Positive energy heals the living, and negative energy hurts them.",
    )
    reversed: tuple[Word, ...] = pack_key(
        (), "Reversed for", "Creature types that positive energy hurts, and negative energy heals."
    )
    unaffected: tuple[Word, ...] = pack_key(
        (), "Unaffected", "Creature types that neither energy affects."
    )


@frozen(kw_only=True)
class IncorporealRules:
    enabled: bool = pack_key(
        False,
        "Incorporeal creatures",
        "Only magic hurts an incorporeal creature. Otherwise a hit on one waits for you.",
    )
    miss_chance: Percent = pack_key(
        0, "Miss chance", "The chance that an incorporeal creature ignores even magic."
    )
    halves: bool = pack_key(
        False, "Half damage", "Magic deals only half damage to an incorporeal creature."
    )
    in_full: tuple[Word, ...] = pack_key(
        (), "In full", "Damage types that always hurt an incorporeal creature in full."
    )
    channelling_in_full: bool = pack_key(
        False, "Channelling", "Channelled energy hurts an incorporeal creature in full."
    )


@frozen(kw_only=True)
class SwarmRules:
    enabled: bool = pack_key(
        False,
        "Swarms",
        "The bridge works out damage to a swarm. Otherwise a hit on one waits for you.",
    )
    halves: tuple[Word, ...] = pack_key(
        (), "Half from", "Weapon damage types that deal only half damage to a swarm."
    )
    ignores_weapons: tuple[Size, ...] = pack_key(
        (), "Ignores weapons", "A swarm of creatures of these sizes takes no weapon damage."
    )
    ignores_single_spells: bool = pack_key(
        True, "Ignores single spells", "A spell does nothing to a swarm unless it is an area."
    )
    area_percent: Count = pack_key(
        0,
        "Extra from an area",
        "The extra damage, in percent, that a swarm takes from an area that allows a save.",
    )
    unsaved_area_percent: Count = pack_key(
        0,
        "Extra without a save",
        "The extra damage, in percent, that a swarm takes from an area that allows no save.",
    )
    save_bonus: Number = pack_key(0, "Save bonus", "Added to a swarm's save against an area.")


@frozen(kw_only=True)
class FirearmRules:
    enabled: bool = pack_key(
        True, "Firearms", "The bridge applies the rules for bursts, autofire and explosives."
    )
    square_defence: Number = pack_key(
        10, "A square's Defense", "The Defense that autofire or a thrown explosive has to hit."
    )
    autofire_dc: Number = pack_key(
        15, "Autofire DC", "The DC of the Reflex save that negates autofire."
    )
    burst_penalty: Count = pack_key(4, "Burst penalty", "Taken off the attack roll of burst fire.")
    burst_dice: _FewDice = pack_key(
        2, "Burst dice", "How many of the weapon's dice burst fire adds."
    )
    double_tap_penalty: Count = pack_key(2, "Double tap penalty", "Taken off a double tap's roll.")
    double_tap_dice: _FewDice = pack_key(
        1, "Double tap dice", "How many of the weapon's dice a double tap adds."
    )


@frozen(kw_only=True)
class CoupDeGraceRules:
    forces_save: bool = pack_key(
        True, "Coup de grace", "A creature that survives a coup de grace has to save or die."
    )
    dc: Number = pack_key(10, "DC", "The Fortitude DC, before the damage is added.")


@frozen(kw_only=True)
class TableRules:
    critical: tuple[LongText, ...] = pack_key(
        (), "Critical table", "Entries to roll on a critical."
    )
    fumble: tuple[LongText, ...] = pack_key((), "Fumble table", "Entries to roll on a natural 1.")


@frozen(kw_only=True)
class Rules:
    """A pack's values for one creature."""

    base_attack: BaseAttackRules = field(metadata={"title": "Base attack"})
    ability: AbilityRules = field(metadata={"title": "Ability scores"})
    critical: CriticalRules = field(metadata={"title": "Critical hits"})
    precision: PrecisionRules = field(metadata={"title": "Precision damage"})
    enhancement: EnhancementRules = field(metadata={"title": "Magic weapons against DR"})
    weapons: WeaponRules = field(metadata={"title": "Printed weapons"})
    massive_damage: MassiveDamageRules = field(metadata={"title": "Massive damage"})
    nonlethal: NonlethalRules = field(metadata={"title": "Nonlethal damage"})
    death: DeathRules = field(metadata={"title": "Death"})
    saves: SaveRules = field(metadata={"title": "Saving throws"})
    cover: CoverRules = field(metadata={"title": "Cover"})
    energy: EnergyRules = field(metadata={"title": "Positive and negative energy"})
    incorporeal: IncorporealRules = field(metadata={"title": "Incorporeal creatures"})
    swarm: SwarmRules = field(metadata={"title": "Swarms"})
    firearms: FirearmRules = field(metadata={"title": "Firearms"})
    coup_de_grace: CoupDeGraceRules = field(metadata={"title": "Coup de grace"})
    dying: r.DyingRules = field(metadata={"title": "Dying"})
    regeneration: r.RegenerationRules = field(metadata={"title": "Regeneration and fast healing"})
    modifiers: r.ModifierRules = field(metadata={"title": "Modifiers"})
    power_attack: r.PowerAttackRules = field(metadata={"title": "Power Attack"})
    ongoing: r.OngoingRules = field(metadata={"title": "Ongoing damage and pools"})
    drain: r.DrainRules = field(metadata={"title": "Constitution and negative levels"})
    rest: r.RestRules = field(metadata={"title": "Rest"})
    initiative: r.InitiativeRules = field(metadata={"title": "Initiative"})
    tables: TableRules = field(metadata={"title": "Critical and fumble tables"})
    effects: dict[str, r.KnownEffect] = field(factory=dict, hash=False)  # by name

    # The role, size or type for which a key got its value, where it has several.
    chosen_for: dict[str, str] = field(factory=dict, eq=False)
    _book: "Rules | None" = field(default=None, eq=False)

    @property
    def book(self) -> "Rules":
        """The same creature's rules without the house's, to show what those changed."""
        return self._book or self

    def effect_named(self, name: str) -> tuple[str, r.KnownEffect] | None:
        """With the name that the pack has it under."""
        name = folded(name)
        if name in self.effects:
            return name, self.effects[name]
        return next((each for each in self.effects.items() if name in each[1].also), None)

    @cached_property
    def house_defence(self) -> str | None:
        """A section that takes damage off a hit, and that is not as the book has it."""
        sections = ("saves", "energy", "incorporeal", "swarm", "regeneration")
        return next((s for s in sections if getattr(self, s) != getattr(self.book, s)), None)

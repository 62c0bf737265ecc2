"""Every word of a table's own rules: what it means, and at which moments it has a meaning."""

from collections.abc import Iterable
from typing import NamedTuple

from vtt_bridge.engine.statistics import STATISTICS
from vtt_bridge.engine.words import (
    ALIGNMENTS,
    CREATURE_TYPES,
    ENERGY_TYPES,
    ROLES,
    SIZES,
    STATES,
    WEAPON_TYPES,
    SaveKind,
)

# In the order in which they come.
MOMENTS = {
    "attack": "an attack is rolled",
    "miss": "an attack misses",
    "fumble": "an attack is a natural 1",
    "hit": "an attack hits",
    "threat": "a hit threatens a critical",
    "critical": "a hit is a critical",
    "before_damage": "any damage is about to be dealt",
    "save": "a saving throw is rolled",
    "damaged": "damage has been taken",
    "heal": "healing is given",
    "turn": "a turn begins",
    "rest": "a night or a day is spent resting",
    "breather": "a fight ends for a PC",
    "death": "a creature would die",
}
ALWAYS = tuple(MOMENTS)
JUDGING = ALWAYS[:5]  # while an attack roll's verdict is open
BEFORE_THE_DAMAGE = ALWAYS[:7]
_OF_HEALING = ("heal", "rest", "breather")
BEFORE_THE_AMOUNT = (*BEFORE_THE_DAMAGE, *_OF_HEALING)
WITHOUT_AN_ATTACKER = ("turn", "rest", "breather")
_OF_A_BLOW = (*BEFORE_THE_DAMAGE, "damaged", "death")
_OF_ANY_ROLL = (*_OF_A_BLOW, "save", "heal")

AMOUNTS = frozenset({"damage", "healing"})  # whatever names one waits until it is known
ATTACKER = "attacker."


class Word(NamedTuple):
    meaning: str
    moments: tuple[str, ...] = ALWAYS


def _as_names(
    words: Iterable[str], form: str, moments: tuple[str, ...] = ALWAYS
) -> dict[str, Word]:
    return {word.replace(" ", "_"): Word(form.format(word), moments) for word in words}


# The target's or, after `attacker.`, the attacker's.
CREATURE_NUMBERS = {name: Word(meaning) for name, meaning in STATISTICS.items()} | {
    "hp_before": Word("hit points before this"),
    "death_point": Word("death point"),
    "bleeding": Word("bleeding"),
    "hit_dice_roll": Word("Hit Dice, rolled anew"),
}
CREATURE_KINDS = {
    **_as_names((*SIZES, *CREATURE_TYPES, *ROLES, *STATES), "{}"),
    "pc": Word("a PC"),
    "villain": Word("a villain"),
    "ordinary": Word("an ordinary"),
    "down": Word("down"),
    "helpless": Word("helpless"),
}
EVENT_NUMBERS = {
    "roll": Word("the natural roll", (*_OF_A_BLOW, "save")),
    "attack": Word("the attack bonus", _OF_A_BLOW),
    "attack_total": Word("the attack's total", _OF_A_BLOW),
    "threat": Word("the lowest roll that threatens", _OF_A_BLOW),
    "confirm_roll": Word("the natural roll to confirm", _OF_A_BLOW[4:]),
    "multiplier": Word("the critical multiplier", _OF_A_BLOW),
    "plus": Word("the weapon's plus", _OF_A_BLOW),
    "weapon_dice": Word("the number of the weapon's dice", _OF_A_BLOW),
    "weapon_die": Word("the sides of the weapon's die", _OF_A_BLOW),
    "damage": Word("the damage", (*_OF_A_BLOW, "turn")),
    "max_damage": Word("the most that the damage can roll", _OF_A_BLOW),
    "healing": Word("the healing", _OF_HEALING),
    "max_healing": Word("the most that the healing can roll", ("heal",)),
    "save": Word("the save's bonus", ("save",)),
    "dc": Word("the save's DC", ("save",)),
    "save_roll": Word("the save's natural roll", ("save", "damaged")),
    "margin": Word("the check's margin over its DC"),
    "round": Word("the round"),
}
DAMAGE_WORDS = tuple(sorted(WEAPON_TYPES | ENERGY_TYPES))
MATERIALS = ("magic", "silver", "cold iron", "adamantine", "epic", *ALIGNMENTS)
EVENT_KINDS = {
    **_as_names(("melee", "ranged"), "it is a {} attack", _OF_ANY_ROLL),
    "touch": Word("it is a touch attack", _OF_ANY_ROLL),
    "flat_footed": Word("the target is flat-footed", _OF_ANY_ROLL),
    "weapon": Word("it is a weapon's", (*_OF_A_BLOW, "save")),
    "spell": Word("it is a spell's", (*_OF_A_BLOW, "save")),
    "area": Word("it is an area", _OF_ANY_ROLL),
    "natural": Word("it is a natural weapon", _OF_ANY_ROLL),
    "one_handed": Word("the weapon is in one hand", _OF_ANY_ROLL),
    "two_handed": Word("the weapon is in two hands", _OF_ANY_ROLL),
    "off_hand": Word("the weapon is in the off hand", _OF_ANY_ROLL),
    **_as_names(DAMAGE_WORDS, "it deals {} damage", _OF_ANY_ROLL),
    "precision": Word("it deals precision damage", _OF_ANY_ROLL),
    "lethal": Word("it is lethal", _OF_ANY_ROLL),
    **_as_names(MATERIALS, "the weapon is {}", _OF_ANY_ROLL),
    "coup_de_grace": Word("it is a coup de grace", _OF_ANY_ROLL),
    "confirmed": Word("the threat is confirmed", ("threat",)),
    "critical": Word("it is a critical", _OF_A_BLOW[5:]),
    "saved": Word("the save is made", ("save", "damaged")),
    "fort_save": Word("it is a Fortitude save", ("save",)),
    "ref_save": Word("it is a Reflex save", ("save",)),
    "will_save": Word("it is a Will save", ("save",)),
    "massive": Word("it is against massive damage", ("save",)),
    "bed_rest": Word("it is a day in bed", ("rest",)),
}
OF_A_CREATURE = CREATURE_NUMBERS | CREATURE_KINDS
OF_THE_EVENT = EVENT_NUMBERS | EVENT_KINDS
QUESTIONS = {
    "has": "the target has {}",
    "attacker.has": "the attacker has {}",
    "named": "its name has “{}” in it",
}

# What `add` and `set` can change, beside a counter.
ON_A_CREATURE = {
    "hp": Word("hit points"),
    "temp_hp": Word("temporary hit points"),
    "nonlethal": Word("nonlethal damage"),
}
OF_THE_ROLL = ("roll", "attack", "ac", "threat", "confirm")
PLACES = {
    "roll": Word("the natural roll", (*JUDGING, "save")),
    "attack": Word("the attack bonus", JUDGING),
    "ac": Word("the target's AC", JUDGING),
    "threat": Word("the lowest roll that threatens", JUDGING),
    "confirm": Word("the bonus to confirm", JUDGING),
    "multiplier": Word("the critical multiplier", BEFORE_THE_DAMAGE),
    "damage": Word("the damage", (*BEFORE_THE_DAMAGE, "damaged")),
    **_as_names(DAMAGE_WORDS, "the extra {} damage", BEFORE_THE_DAMAGE),
    "damage_percent": Word("the percentage of the damage that counts", BEFORE_THE_DAMAGE),
    "dr": Word("the target's DR", BEFORE_THE_DAMAGE),
    "resistance": Word("the target's resistance to all energy", BEFORE_THE_DAMAGE),
    "precision": Word("precision damage", BEFORE_THE_DAMAGE),
    "save": Word("the save's bonus", ("save",)),
    "healing": Word("the healing", _OF_HEALING),
    **ON_A_CREATURE,
}
MISSES = ("miss", "fumble")
VERDICTS = {
    "miss": Word("a plain miss", JUDGING),
    "fumble": Word("a fumble", JUDGING),
    "hit": Word("a plain hit", (*JUDGING, "critical")),
    "threat": Word("a threat", JUDGING),
    "critical": Word("a critical", JUDGING),
}
_WITH_DICE = (*BEFORE_THE_DAMAGE, "heal")
WAYS_TO_ROLL = {
    "maximum": Word("count as their maximum", _WITH_DICE),
    "extra_maximum": Word("that a critical adds count as their maximum", BEFORE_THE_DAMAGE),
    "roll_once": Word("of a critical are rolled once, and multiplied", BEFORE_THE_DAMAGE),
    "explode": Word("are rolled again and added when they show their top face", _WITH_DICE),
    "reroll": Word("are rolled again", _WITH_DICE),
    "reroll_ones": Word("are rolled again, once, when they show a 1", _WITH_DICE),
    "reroll_low": Word("are rolled again, once, if below half the maximum", _WITH_DICE),
    "best_of_two": Word("are rolled twice, and the better counts", _WITH_DICE),
}
SAVES: dict[str, SaveKind] = {"fort": "fortitude", "ref": "reflex", "will": "will"}

SPELLINGS = {
    "armor": "armour",
    "natural_armor": "natural_armour",
    "level": "hit_dice",
    "str": "strength",
    "dexterity": "dex",
    "constitution": "con",
    "fortitude": "fort",
    "reflex": "ref",
    "bab": "base_attack",
}
# No counter can be called so.
RESERVED = frozenset(
    {*OF_A_CREATURE, *OF_THE_EVENT, *PLACES, *QUESTIONS, "attacker", "target"}
    | {"and", "or", "not", "if", "min", "max", "d", "true", "false"}
)

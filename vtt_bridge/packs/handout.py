"""A pack in plain language, for the players."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from vtt_bridge.engine.effect_tables import by_face
from vtt_bridge.engine.pack import SECTIONS, Pack
from vtt_bridge.engine.words import SIZES
from vtt_bridge.packs.describe import in_force
from vtt_bridge.packs.keys import KEYS, written

_BOOKS = {"srd35": "D&D 3.5", "modern": "d20 Modern", "pf1": "Pathfinder 1"}
_WHOM = {"pc": "PCs", "villain": "villains", "ordinary": "ordinaries"}
_TERMS = {
    "con": "Constitution",
    "death_point": "the death point",
    "hit_dice": "Hit Dice",
    "max_hp": "maximum hit points",
    "size": "sizes above Medium",
    "temp_hp": "temporary hit points",
    "threshold_feats": "Improved Damage Threshold feats",
    "good": "good levels",
    "average": "average levels",
    "poor": "poor levels",
    "min": "the lower of ",
    "max": "the higher of ",
}

# A sentence for each value, or one with a place for it. A value without one goes unsaid.
_SENTENCES: dict[str, str | dict[object, str]] = {
    "base_attack.pooled": {
        True: "Base attack comes from all your levels added up, not class by class.",
        False: "Base attack is added up class by class.",
    },
    "base_attack.formula": "It is {}, with fractions dropped.",
    "base_attack.noncombatant_formula": "For a non-combatant, it is {}.",
    "base_attack.last_level": "Past level {}, your sheet's figure stands.",
    "ability.round_by_score": {
        True: "When your grip leaves a fraction of Strength bonus, an odd score rounds it up.",
        False: "A fraction of Strength bonus rounds down.",
    },
    "ability.round_after_multiplier": {
        True: "On a critical, it is multiplied before it is rounded."
    },
    "ability.scale_penalty": {True: "Your grip scales a Strength penalty too."},
    "critical.enabled": {False: "There are no critical hits."},
    "critical.threat_on_minimum": {
        True: "Any hit in the weapon's threat range threatens a critical.",
        False: "The lowest roll that would hit never threatens a critical.",
    },
    "critical.threat_on_twenty": {True: "A natural 20 always threatens."},
    "critical.confirm": {
        True: "A second roll confirms it.",
        False: "A threat needs no confirming.",
    },
    "critical.dice": {
        "maximum": "On a critical, the weapon's dice all count as their maximum.",
        "extra_maximum": "On a critical, the extra dice count as their maximum.",
    },
    "critical.multiplies_bonuses": {False: "A critical multiplies the dice, but not the bonuses."},
    "critical.immune": "These take no criticals: {}.",
    "critical.ghost_touch": {True: "A ghost touch weapon finds an incorporeal creature's vitals."},
    "precision.follows_critical": {True: "What takes no criticals takes no sneak attack either."},
    "precision.immune": "These take no sneak attack or other precision damage: {}.",
    "precision.lost_to_concealment": {
        True: "Any concealment stops precision damage.",
        False: "Concealment does not stop precision damage.",
    },
    "enhancement.silver": "A +{} weapon counts as silver.",
    "enhancement.cold_iron": "A +{} weapon counts as cold iron.",
    "enhancement.adamantine": "A +{} weapon counts as adamantine.",
    "enhancement.alignment": "A +{} weapon counts as any alignment.",
    "enhancement.epic": "A +{} weapon counts as epic.",
    "weapons.types": {False: "A weapon's damage type counts only if its line says it."},
    "weapons.qualities": {False: "A magic weapon's extra dice count only if its line has them."},
    "weapons.grip": {False: "A weapon counts as two-handed only if its line says so."},
    "weapons.bite": "A bite is {}.",
    "weapons.claw": "A claw is {}.",
    "weapons.talon": "A talon is {}.",
    "weapons.gun": "A gun is {}.",
    "weapons.own_reduction": "Natural weapons count as what beats their owner's DR, if it is: {}.",
    "weapons.alignment_subtypes": {True: "A creature's weapons have its alignment subtypes."},
    "weapons.mithral_is_silver": {True: "Mithral counts as silver."},
    "massive_damage.enabled": {
        True: "One big hit forces a Fortitude save.",
        False: "There is no massive damage rule.",
    },
    "massive_damage.by_the_book": {},
    "massive_damage.threshold": "The threshold is {}.",
    "massive_damage.must_exceed": {
        True: "The damage has to be more than the threshold.",
        False: "Damage equal to the threshold is enough.",
    },
    "massive_damage.constitution_threshold": "The GM may rule that a sniper needs only beat {}.",
    "massive_damage.constitution_against": "So does any attack against armour class that is: {}.",
    "massive_damage.constitution_can_raise": {True: "That holds even where it is the higher."},
    "massive_damage.sources": "Damage counts if its source is: {}.",
    "massive_damage.ignores": "These kinds of damage don't count: {}.",
    "massive_damage.exempt": "These never save: {}.",
    "massive_damage.exempt_if_immune_to_criticals": {True: "What takes no criticals never saves."},
    "massive_damage.no_save_at": "There is no save if the hit leaves you at or below {}.",
    "massive_damage.dc": "The DC is {}.",
    "massive_damage.dc_step": "The DC rises for each full {} damage over the threshold.",
    "massive_damage.dc_rise": "It rises by {} each time.",
    "massive_damage.save_bonus": "The save has a bonus of {}.",
    "massive_damage.failure": {
        "death": "If you fail, you die.",
        "dying": "If you fail, you drop.",
        "by_damage": "If you fail, you drop, or die if the hit was big enough.",
    },
    "massive_damage.kills_over": "It kills if its damage is more than {}.",
    "massive_damage.dying_hp": "Dropping leaves you at {} hit points.",
    "massive_damage.death_hp": "Dying of it leaves you at {}.",
    "nonlethal.adds_up": {
        True: "It adds up: equal to your hit points, you are staggered; past them, unconscious.",
        False: "It doesn't add up. One big blow dazes you or, if you fail a save, knocks you out.",
    },
    "nonlethal.overflows": {True: "What takes it past your maximum hit points is lethal."},
    "nonlethal.threshold": "A big blow is at least {}.",
    "nonlethal.dc": "The Fortitude DC is {}.",
    "nonlethal.minimum_damage": {True: "A hit that would deal less than 1 deals 1 nonlethal."},
    "nonlethal.immune": "These ignore it: {}.",
    "death.hp": "You are dead at {} hit points.",
    "death.at_zero": "These are destroyed at 0: {}.",
    "tables.critical": "A critical rolls on this table:{}",
    "tables.fumble": "A natural 1 rolls on this table:{}",
}

# A key is worth a sentence only if, for somebody, this other one has such a value.
_ONLY_IF: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "base_attack.": ("base_attack.pooled", bool),
    "critical.": ("critical.enabled", bool),
    "massive_damage.": ("massive_damage.enabled", bool),
    "massive_damage.dc_rise": ("massive_damage.dc_step", bool),
    "massive_damage.kills_over": ("massive_damage.failure", lambda value: value == "by_damage"),
    "massive_damage.dying_hp": ("massive_damage.failure", lambda value: value != "death"),
    "massive_damage.death_hp": ("massive_damage.failure", lambda value: value != "dying"),
    "nonlethal.threshold": ("nonlethal.adds_up", lambda value: not value),
    "nonlethal.dc": ("nonlethal.adds_up", lambda value: not value),
}


def handout(pack: Pack) -> Iterator[str]:
    """Lines of Markdown."""
    yield f"# How we play: {pack.name}"
    yield f"\nThe game is {_BOOKS[pack.book_name]}.{' ★ marks a house rule.' * bool(pack.house)}"
    for name, section in SECTIONS.items():
        keys = [key for key in KEYS if key.startswith(f"{name}.") and _matters(key, pack)]
        if lines := [line for key in keys for line in _bullets(key, pack)]:
            yield f"\n## {section.metadata['title']}\n"
            yield from lines


def _values(key: str, pack: Pack, *, house: bool = True) -> dict[str | None, Any]:
    settings = pack.book + pack.house_in_force if house else pack.book
    return {whom: setting.value for whom, setting in in_force(key, settings).items()}


def _matters(key: str, pack: Pack) -> bool:
    return all(
        any(map(test, _values(other, pack).values()))
        for prefix, (other, test) in _ONLY_IF.items()
        if key.startswith(prefix) and key != other
    )


def _bullets(key: str, pack: Pack) -> Iterator[str]:
    values = _values(key, pack)
    star = "★ " * (values != _values(key, pack, house=False))
    groups: dict[str, list[str | None]] = {}
    for whom, value in values.items():
        groups.setdefault(_sentence(key, value), []).append(whom)
    for sentence, group in groups.items():
        if not sentence:
            continue
        if len(groups) == 1 or None in group:
            yield f"- {star}{sentence}"
        else:
            who = ", ".join(_WHOM.get(each or "", each or "") for each in group)
            who += " creatures" * (group[-1] in SIZES and not key.startswith("tables."))
            yield f"- {star}For {who}, {sentence[0].lower()}{sentence[1:]}"
    if star and not any(groups):
        yield f"- {star}{KEYS[key].metadata['title']}: none, unlike in the book."


def _sentence(key: str, value: Any) -> str:
    sentence = _SENTENCES[key]
    if isinstance(sentence, dict):
        return sentence.get(value, "")
    if not value:
        return ""
    if key.startswith("tables."):
        return sentence.format("".join(f"\n  - {line}" for line in _table_lines(value)))
    return sentence.format(_in_words(written(value)))


def _table_lines(entries: tuple[str, ...]) -> list[str]:
    is_numbered = by_face(entries) != list(entries)
    return list(entries) if is_numbered else [f"{n}: {e}" for n, e in enumerate(entries, start=1)]


def _in_words(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(value).replace("_", "-")
    text = re.sub(r"(min|max)\(([^(),]+), ([^(),]+)\)", r"\1\2 & \3", str(value))
    text = re.sub(r"\bmin|\bmax(?!_)|[a-z_]+", lambda name: _TERMS.get(name[0], name[0]), text)
    text = re.sub(r"^([a-z ]+) / 2$", r"half your \1", text.replace("&", "and"))
    return re.sub(r"^-(?=[A-Z])", "minus ", text.replace("*", "×"))

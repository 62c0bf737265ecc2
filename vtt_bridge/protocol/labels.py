"""What the GM knows a key of the protocol as: the label of its box, its switch or its rule."""

import re
from collections.abc import Iterable

from attrs import fields_dict

from vtt_bridge.engine.actions import Overrides
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.own.form import RULE
from vtt_bridge.engine.pack import EFFECTS, SECTIONS, Pack, is_of_attacks_on
from vtt_bridge.engine.words import called, capitalised, folded, spoken

# What a die is called, and its sides if it is one die.
DICE = {
    "attack": ("attack roll", 20),
    "confirm": ("confirmation", 20),
    "miss": ("miss chance", 100),
    "fortification": ("fortification", 100),
    "incorporeal": ("incorporeal chance", 100),
    "spell_resistance": ("caster level check", 20),
    "saving_throw": ("saving throw", 20),
    "coup_de_grace": ("save against death", 20),
    "stabilise": ("stabilising roll", 20),
    "first_aid": ("first aid", 20),
    "rule_check": ("house rule’s check", 20),
    "unconscious_for": ("rounds unconscious", 999),
    "table": ("table", 999),
    "dying_hp": ("hit points left", None),
    "healing": ("healing", None),
    "damage": ("damage", None),
}

# The kinds of hold that a GM can stop being asked about.
HOLDS = {
    "pc_death": "a PC’s death",
    "allows": "damage that allows a save",
    "special": "special defences",
    "dropped": "attacks on a dropped target",
    "cannot_act": "attacks by the dead or unconscious",
}
ALL_HOLDS = HOLDS | {"always": "every event", "missing": "a missing number"}

# As each stands in the middle of a sentence, where `called` has it otherwise or not at all.
_LABELS = {
    "ac": "armour class",
    "attacks": "attack lines",
    "dr": "damage reduction",
    "fights_on": "fights on below 0",
    "force_ac": "AC from force",
    "hit_dice": "hit dice",
    "hp": "hit points",
    "hp_formula": "dice for hit points",
    "max_hp": "maximum hit points",
    "never_ask": "don’t ask about",
    "noncombatant": "non-combatant",
    "ac_bonus": "AC bonus",
    "apply": "Watch only",
    "approval": "Ask me about",
    "confirm_bonus": "confirmation bonus",
    "forced_save_bonus": "Fortitude bonus",
    "power_attack": "Power Attack",
    "regeneration_except": "what it can’t regenerate",
    "rule_check": "house rule’s check",
    "rule_check_bonus": "bonus to the house rule’s check",
    "rules": "pack",
    "count": "how many",
    "creatures": "the list of creatures",
    "dc": "DC",
    "from_date": "from",
    "to_date": "to",
    "multiplier": "critical multiplier",
    "threat": "threat range",
}
_OF_AN_EFFECT = {"also": "other names", "loses_dex": "no Dexterity bonus to AC"}
_PLAIN = (
    "bonus",
    "book",
    "saves",
    "damage",
    "formula",
    "roll",
    "round",
    "time_zone",
    "armour_classes",
)
_KNOWN = {*_LABELS, *_PLAIN, *fields_dict(Creature), *fields_dict(Overrides)} - {"id", "seq"}


def label_of(path: str) -> str:
    """Empty for what has no box of its own, such as the event that a command is about."""
    if path.startswith("options."):
        return rule_title(path.removeprefix("options."))
    if path.startswith("totals."):
        return "initiative"
    steps = re.sub(r"\[\d+\]", "", path).split(".")
    for step, inner in zip(steps, [*steps[1:], ""], strict=True):
        if step in ("rolled", "called"):
            return DICE.get(re.sub(r"_\d+$", "", inner), ("roll",))[0]
        if step == "levels" and inner:
            return f"{inner} levels"
        if step in _KNOWN and inner != "dc":
            return _LABELS.get(step) or called(step)
    return ""


def silenced(kinds: Iterable[str]) -> str:
    """Of a `never_ask`."""
    holds = ", ".join(ALL_HOLDS.get(folded(kind).replace(" ", "_"), kind) for kind in kinds)
    return f"don’t ask about {holds}" if holds else "ask about every kind of hold"


def rule_title(path: str, pack: Pack | None = None) -> str:
    """As in "Massive damage, threshold for large". Empty for what is no rule.

    A path has lost the spelling of a table's own rule, which is taken from the pack that has it.
    """
    section, name, whom = [*path.split(".", 2), "", ""][:3]
    if section == RULE:
        rules = pack.written_rules if pack else ()
        return next((r.name for r in rules if r.key == f"{RULE}.{name}"), capitalised(name))
    if section == EFFECTS:
        return f"{name.capitalize()}, {_OF_AN_EFFECT.get(whom) or called(whom)}"
    if section not in SECTIONS or not (key := fields_dict(SECTIONS[section].type).get(name)):
        return ""
    lead, title = SECTIONS[section].metadata["title"], str(key.metadata["title"])
    if not title.startswith(lead):
        title = f"{lead}, {title if title[1:2].isupper() else title[0].lower() + title[1:]}"
    lead = "against" if is_of_attacks_on(path) else "for"
    return f"{title} {lead} {spoken(whom)}" if whom and whom != "any" else title

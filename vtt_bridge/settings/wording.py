"""Settings, options and calls, under the names that their controls have in the console."""

from collections.abc import Iterable
from typing import Any

from vtt_bridge.engine.effect_wording import terms_in_words
from vtt_bridge.engine.formula import Formula
from vtt_bridge.engine.pack import EFFECTS, Pack, Setting
from vtt_bridge.engine.round_rules import KnownEffect
from vtt_bridge.engine.words import capitalised, formula_in_words, spoken
from vtt_bridge.engine.working import Step
from vtt_bridge.protocol.commands import Patch
from vtt_bridge.protocol.labels import label_of, rule_title, silenced

# By key, and value in words. A call's is also the label of its button.
_NAMES = {
    ("approval", "never"): "Ask me about: nothing",
    ("approval", "pc death"): "Ask me about: PC deaths, and what the bridge can’t judge",
    ("approval", "always"): "Ask me about: everything",
    ("apply", "on"): "Watch only: off",
    ("apply", "off"): "Watch only: on",
    ("book", "none"): "Book: the pack’s own",
    ("saves", "auto"): "Saves: the bridge rolls them all",
    ("saves", "ask pcs"): "Saves: players roll their own",
    ("verdict", "miss"): "Miss",
    ("verdict", "hit"): "Hit",
    ("verdict", "critical"): "Critical",
    ("ac_bonus", "4"): "Cover +4",
    ("miss_chance", "20"): "Concealment 20%",
    ("miss_chance", "50"): "Concealment 50%",
    ("against", "flat-footed"): "Flat-footed",
    ("against", "touch"): "Touch",
    ("against", "normal"): "Against its full AC",
    ("attack_bonus", "2"): "Flanking +2",
    ("shots", "burst"): "Burst fire",
    ("shots", "double tap"): "Double tap",
    ("half", "on"): "Half",
    ("massive_damage", "constitution"): "Sniper shot",
    ("massive_damage", "skip"): "No massive damage",
    ("save", "pass"): "Waive the save",
    ("save", "fail"): "It fails the Fortitude save",
    ("saving_throw", "pass"): "Saved",
    ("saving_throw", "fail"): "Failed",
    ("check", "pass"): "It succeeds",
    ("check", "fail"): "It fails",
    ("rule_check", "pass"): "It passes the house rule’s check",
    ("rule_check", "fail"): "It fails the house rule’s check",
    ("riders", "off"): "Only its damage",
    ("cover", "partial"): "Partial cover",
    ("cover", "half"): "Cover",
    ("cover", "three quarters"): "Three-quarters cover",
    ("cover", "improved"): "Improved cover",
    ("helpless", "on"): "Helpless",
    ("helpless", "off"): "Not helpless",
    ("magical", "on"): "It is magical",
    ("magical", "off"): "It is not magical",
    ("area", "on"): "It is an area",
    ("area", "off"): "It is no area",
}
_FORMS = {
    "ac_bonus": "{:+g} to AC",
    "attack_bonus": "{:+g} to attack",
    "damage_bonus": "{:+g} to damage",
    "save_bonus": "{:+g} to the save",
    "forced_save_bonus": "{:+g} to Fortitude",
    "rule_check_bonus": "{:+g} to the house rule’s check",
    "miss_chance": "Concealment {:g}%",
    "power_attack": "Power Attack {:g}",
    "rules": "Pack: {}",  # a name, as its file spells it
}


def value_in_words(value: object) -> str:
    match value:
        case bool():
            return "on" if value else "off"
        case Formula():
            return formula_in_words(value)
        case list() | tuple():
            return ", ".join(map(value_in_words, value)) or "none"
    return "none" if value is None else spoken(str(value))


def keys_in_words(keys: Patch) -> str:
    return "; ".join(key_in_words(key, value) for key, value in keys.items()) or "none"


def key_in_words(key: str, value: Any) -> str:
    """Of a call, or of one of the table's settings."""
    if key == "never_ask":
        return capitalised(silenced(value))
    if key == "offers" and value:
        return "; ".join(map(capitalised, value))
    words = value_in_words(value)
    if name := _NAMES.get((key, words)):
        return name
    if key in _FORMS:
        return _FORMS[key].format(value)
    return f"{capitalised(label_of(key))}: {words}"


def option_in_words(option: Setting, pack: Pack) -> str:
    if option.section == EFFECTS:
        _, name, key = option.key.split(".")
        if does := terms_in_words(KnownEffect(**{key: option.value})):
            return f"{name.capitalize()}: {does}"
    return f"{rule_title(option.path, pack)}: {value_in_words(option.value)}"


def kept_options(options: Iterable[Setting], pack: Pack) -> list[Step]:
    """For a change of pack, whose values they go on winning over."""
    return [
        Step("options", f"Your change is kept, and wins over the pack: {words}", "setting")
        for words in (option_in_words(option, pack) for option in options)
    ]

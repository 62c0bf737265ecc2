"""Settings, options and overrides, in words for the GM's cards."""

from collections.abc import Iterable

from vtt_bridge.engine.pack import EFFECTS, SECTIONS, Setting
from vtt_bridge.engine.working import Step
from vtt_bridge.packs.keys import KEYS, written
from vtt_bridge.protocol.commands import Patch

_PHRASES = {
    ("apply", "on"): "results are applied",
    ("apply", "off"): "watch only",
    ("approval", "never"): "nothing waits for approval",
    ("approval", "pc_death"): "a PC's death, and what the bridge can't judge, wait for approval",
    ("approval", "always"): "everything waits for approval",
    ("book", "none"): "the pack's own book",
    ("saves", "auto"): "the bridge rolls saves",
    ("saves", "ask_pcs"): "players roll their own saves",
    ("massive_damage", "constitution"): "a sniper shot, at the Constitution threshold",
    ("massive_damage", "skip"): "no massive damage",
    ("half", "on"): "half damage",
    ("helpless", "on"): "the target is helpless",
    ("helpless", "off"): "the target is not helpless",
    ("area", "on"): "it is an area",
    ("area", "off"): "it is no area",
    ("magical", "on"): "it is magical",
    ("magical", "off"): "it is not magical",
    ("riders", "off"): "no riders",
    ("shots", "burst"): "burst fire",
    ("shots", "double_tap"): "a double tap",
}


def value_in_words(value: object) -> str:
    match value:
        case bool():
            return "on" if value else "off"
        case list() | tuple():
            return ", ".join(map(value_in_words, value)) or "none"
        case dict():
            return keys_in_words(value)
    return "none" if value is None else str(value)


def keys_in_words(keys: Patch) -> str:
    return "; ".join(key_in_words(key, value) for key, value in keys.items()) or "none"


def key_in_words(key: str, value: object) -> str:
    words = value_in_words(value)
    return _PHRASES.get((key, words)) or f"{key} {words}".replace("_", " ")


def option_in_words(option: Setting) -> str:
    if option.section == EFFECTS:
        _, name, key = option.key.split(".")
        words = value_in_words(written(option.value))
        return f"{name.capitalize()}, {key.replace('_', ' ')}: {words} ({option.path})"
    section = SECTIONS[option.section].metadata["title"]
    title = KEYS[option.key].metadata["title"]
    name = title if title.startswith(section) else f"{section}, {title[0].lower()}{title[1:]}"
    whom = f" for {option.only_for}" if option.only_for else ""
    return f"{name}{whom}: {value_in_words(written(option.value))} ({option.path})"


def kept_options(options: Iterable[Setting]) -> list[Step]:
    """For a change of pack, whose values they go on winning over."""
    return [
        Step("options", f"Your change is kept, and wins over the pack: {words}", "setting")
        for words in map(option_in_words, options)
    ]

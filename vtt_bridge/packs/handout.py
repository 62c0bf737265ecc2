"""A pack in plain language, for the players."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.effect_wording import terms_in_words
from vtt_bridge.engine.pack import SECTIONS, Pack, is_of_attacks_on
from vtt_bridge.engine.statistics import STATISTICS
from vtt_bridge.engine.table_faces import faces_of
from vtt_bridge.packs.describe import in_force
from vtt_bridge.packs.keys import KEYS, written
from vtt_bridge.packs.rule_wording import counter_in_words, rules_in_words
from vtt_bridge.packs.sentences import SENTENCES, whom_in_words
from vtt_bridge.schema.printable import printable

_BOOKS = {"srd35": "D&D 3.5", "modern": "d20 Modern", "pf1": "Pathfinder 1"}
_TERMS = STATISTICS | {
    "death_point": "the death point",
    "good": "good levels",
    "average": "average levels",
    "poor": "poor levels",
    "min": "the lower of ",
    "max": "the higher of ",
}
# A key is worth a sentence only if, for somebody, this other one has such a value.
_ONLY_IF: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "base_attack.": ("base_attack.pooled", bool),
    "critical.": ("critical.enabled", bool),
    **{
        f"{name}.": (f"{name}.enabled", bool)
        for name in (
            "saves",
            "cover",
            "energy",
            "incorporeal",
            "swarm",
            "firearms",
            "dying",
            "modifiers",
            "power_attack",
            "drain",
            "rest",
        )
    },
    "dying.chance": ("dying.roll", lambda value: value == "percent"),
    "dying.dc": ("dying.roll", lambda value: value != "percent"),
    "regeneration.kind": ("regeneration.enabled", bool),
    "coup_de_grace.": ("coup_de_grace.forces_save", bool),
    "massive_damage.": ("massive_damage.enabled", bool),
    "massive_damage.dc_rise": ("massive_damage.dc_step", bool),
    "massive_damage.kills_over": ("massive_damage.failure", lambda value: value == "by_damage"),
    "massive_damage.dying_hp": ("massive_damage.failure", lambda value: value != "death"),
    "massive_damage.death_hp": ("massive_damage.failure", lambda value: value != "dying"),
    "nonlethal.threshold": ("nonlethal.adds_up", lambda value: not value),
    "nonlethal.unconscious_for": ("nonlethal.adds_up", lambda value: not value),
    "nonlethal.dc": ("nonlethal.adds_up", lambda value: not value),
}


def handout(pack: Pack) -> Iterator[str]:
    """Lines of Markdown. An item comes with the lines of those under it."""
    return ("\n".join(map(printable, item.split("\n"))) for item in _items(pack))


def _items(pack: Pack) -> Iterator[str]:
    yield f"# How we play: {pack.name}"
    yield f"\nThe game is {_BOOKS[pack.book_name]}.{' ★ marks a house rule.' * bool(pack.house)}"
    yield from _own_rules(pack)
    for name, section in SECTIONS.items():
        if name == "firearms" and not pack.has_guns:
            continue
        keys = [key for key in KEYS if key.startswith(f"{name}.") and _matters(key, pack)]
        if lines := [line for key in keys for line in _bullets(key, pack)]:
            yield f"\n## {section.metadata['title']}\n"
            yield from lines
    rules = pack.rules_for(Creature(id=""))
    if own := {name: e for name, e in rules.effects.items() if e != rules.book.effects.get(name)}:
        yield "\n## Conditions and spells\n"
        for name, effect in sorted(own.items()):
            yield f"- ★ {name.capitalize()}: {terms_in_words(effect) or 'it changes no numbers'}."


def _own_rules(pack: Pack) -> Iterator[str]:
    if not pack.own:
        return
    rules = [rule for rule in pack.own.rules if not rule.secret]
    lines = [counter_in_words(each) for each in pack.own.counters.values() if not each.secret]
    for _, group in groupby(rules, key=lambda rule: rule.key):
        blocks = list(group)
        lines.append(f"{blocks[0].name}. {rules_in_words(blocks)}".replace(" \n", "\n"))
    if lines := list(filter(None, lines)):
        yield "\n## Our own rules\n"
        yield from (f"- ★ {line}" for line in lines)


def _values(key: str, pack: Pack, *, house: bool = True) -> dict[str | None, Any]:
    settings = pack.book + pack.house_in_force if house else pack.book
    return {whom: setting.value for whom, setting in in_force(key, settings).items()}


def _matters(key: str, pack: Pack, *, house: bool = True) -> bool:
    return all(
        any(map(test, _values(other, pack, house=house).values()))
        for prefix, (other, test) in _ONLY_IF.items()
        if key.startswith(prefix) and key not in (other, "dying.first_aid_dc")
    )


def _bullets(key: str, pack: Pack) -> Iterator[str]:
    """Only what the book would not say has a star."""
    values, book = _values(key, pack), _values(key, pack, house=False)
    is_in_the_book = _matters(key, pack, house=False)
    groups: dict[tuple[str, bool], list[str | None]] = {}
    for whom, value in values.items():
        sentence = _sentence(key, value)
        is_own = not _is_the_same(value, book.get(whom, book.get(None)))
        if is_own and not sentence and _sentence(key, book.get(whom, book.get(None))):
            sentence = f"{KEYS[key].metadata['title']}: none, unlike in the book."
        groups.setdefault((sentence, is_own or not is_in_the_book), []).append(whom)
    for (sentence, is_starred), group in groups.items():
        if sentence and (len(groups) == 1 or None in group):
            yield f"- {'★ ' * is_starred}{sentence}"
        elif sentence:
            who = whom_in_words([each for each in group if each])
            lead = "Against" if is_of_attacks_on(key) else "For"
            yield f"- {'★ ' * is_starred}{lead} {who}, {sentence[0].lower()}{sentence[1:]}"


def _is_the_same(value: object, other: object) -> bool:
    if isinstance(value, tuple) and isinstance(other, tuple):
        return set(value) == set(other)
    return str(value).replace(" ", "") == str(other).replace(" ", "")


def _sentence(key: str, value: Any) -> str:
    sentence = SENTENCES[key]
    if isinstance(sentence, dict):
        return sentence.get(value, "")
    if not value:
        return ""
    if key.startswith("tables."):
        return sentence.format("".join(f"\n  - {line}" for line in _table_lines(value)))
    return sentence.format(_in_words(written(value)))


def _table_lines(entries: tuple[str, ...]) -> list[str]:
    is_numbered = [text for *_, text in faces_of(entries)] != list(entries)
    return list(entries) if is_numbered else [f"{n}: {e}" for n, e in enumerate(entries, start=1)]


def _in_words(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(value).replace("_", "-")
    text = re.sub(r"(min|max)\(([^(),]+), ([^(),]+)\)", r"\1\2 & \3", str(value))
    text = re.sub(r"\bmin|\bmax(?!_)|[a-z_]+", lambda name: _TERMS.get(name[0], name[0]), text)
    text = re.sub(r"^([a-z ]+) / 2$", r"half your \1", text.replace("&", "and"))
    return re.sub(r"^-(?=[A-Za-z])", "minus ", text.replace("*", "×"))

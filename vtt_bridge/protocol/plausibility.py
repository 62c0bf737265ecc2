"""Values that the rules allow but that are surely slips, which a `careful` message is asked about.

Only the message is looked at, so the same one always gets the same question.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from typing import Any

from attrs import fields_dict

from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.dice import Cup
from vtt_bridge.engine.formula import Formula
from vtt_bridge.engine.pack import SECTIONS
from vtt_bridge.engine.words import ALIGNMENTS, CREATURE_TYPES, DAMAGE_TYPES, capitalised, spoken
from vtt_bridge.errors import DoubtError, InvalidError
from vtt_bridge.printed.defences import BYPASSES, IMMUNITIES
from vtt_bridge.printed.lines import largest_rolls
from vtt_bridge.protocol.commands import Add, Patch, Set
from vtt_bridge.protocol.events import Observe
from vtt_bridge.protocol.labels import label_of
from vtt_bridge.protocol.patches import is_a_list_edit
from vtt_bridge.schema.reader import read

Doubt = tuple[str, str]  # a path, and the question about it

_MOST_ASKED = 5
_NAMELESS = "This creature has no name. Is that meant?"

# Each range is wider than that of the published stat blocks.
_USUAL = {
    **dict.fromkeys(("ac", "touch_ac", "flat_footed_ac"), (-5, 65)),
    **dict.fromkeys(("fort", "ref", "will", "initiative", "base_attack"), (-10, 55)),
    **dict.fromkeys(("con", "dex", "strength", "spell_resistance"), (0, 65)),
    **dict.fromkeys(("fast_healing", "hit_dice"), (0, 99)),
    **dict.fromkeys(("channel_resistance", "force_ac", "threshold_feats"), (0, 20)),
    **dict.fromkeys(("armour", "shield"), (0, 20)),
    "natural_armour": (0, 50),
    "max_hp": (1, 3000),
}
_USUAL_IN_A_LINE = {
    "bonus": ("an attack bonus", -15, 80),
    "multiplier": ("a critical multiplier", 1, 6),
    "threat": ("a threat range from a roll", 9, 20),
    "dc": ("a DC", 5, 60),
}
_USUAL_IN_A_RULE = {
    **dict.fromkeys(("death.hp", "massive_damage.death_hp"), (-200, 0)),
    **dict.fromkeys(("massive_damage.dying_hp", "massive_damage.no_save_at"), (-10_000, 0)),
    **dict.fromkeys(("massive_damage.threshold", "nonlethal.threshold"), (1, 300)),
    "massive_damage.constitution_threshold": (1, 300),
    **dict.fromkeys(("massive_damage.dc", "nonlethal.dc", "dying.dc"), (5, 40)),
    **dict.fromkeys(("dying.first_aid_dc", "firearms.autofire_dc"), (5, 40)),
    **dict.fromkeys(("coup_de_grace.dc", "firearms.square_defence"), (0, 40)),
    **dict.fromkeys(("massive_damage.save_bonus", "massive_damage.dc_rise"), (-10, 10)),
    **dict.fromkeys(("drain.critical", "rest.bed"), (1, 5)),
    **dict.fromkeys(("power_attack.one_handed", "power_attack.two_handed"), (0, 5)),
    **{f"cover.{key}": (0, 15) for key in fields_dict(SECTIONS["cover"].type)},
}
# A rule's formula is tried on this creature.
_ANYONE = {"con": 14, "hit_dice": 5, "max_hp": 40, "death_point": -10}

# Subtypes and immunities are open lists, so only a word that is nearly one of these is doubted.
_SUBTYPES = {
    *CREATURE_TYPES,
    *ALIGNMENTS,
    *("air", "aquatic", "cold", "earth", "fire", "water", "extraplanar", "native", "shapechanger"),
    *("angel", "archon", "daemon", "demodand", "demon", "devil", "dwarf", "elf", "gnoll", "gnome"),
    *("goblin", "goblinoid", "halfling", "human", "orc", "reptilian", "sasquatch"),
}
_HARMS = DAMAGE_TYPES | {"precision"}
_WAYS_PAST = {*BYPASSES, *_HARMS, "nonmagical", "magical", "spell", "weapon"}
_WORDS_OF_A_RULE = {
    **dict.fromkeys(("immune", "exempt", "at_zero", "fortitude_immune"), ("creature", _SUBTYPES)),
    **dict.fromkeys(("reversed", "unaffected", "bloodless"), ("creature", _SUBTYPES)),
    **dict.fromkeys(("ignores", "in_full", "halves"), ("damage", _HARMS)),
    **dict.fromkeys(("bite", "claw", "talon", "gun"), ("damage", _HARMS)),
}


def ask_about(doubts: Iterable[Doubt]) -> None:
    """All in one question, as the answer is for the whole message."""
    found: list[Doubt] = []
    with suppress(InvalidError):  # what is plainly wrong is refused as it is without `careful`
        found = list(doubts)
    if found:
        questions = dict.fromkeys(question for _, question in found)
        raise DoubtError(found[0][0], " ".join(islice(questions, _MOST_ASKED)))


def doubts_of(typed: object) -> Iterator[Doubt]:
    match typed:
        case Set():
            for path, value in typed.options.items():
                yield from _of_a_rule(path, _new(value))
            traits = {key: _new(own) for key, own in (typed.traits or {}).items()}
            yield from _of_keys(traits, "traits")
        case Add():
            yield from _of_keys({"name": ""} | typed.creature, "creature")
        case Observe():
            yield from doubts_of_a_sheet(typed.target, "target")
            cleared = {"name": ""} if "name" in (typed.clear or ()) else {}
            yield from _of_keys(cleared | (typed.changes or {}), "changes")
            yield from _over_the_maximum("changes.hp", typed.changes or {}, typed.was or {})


def _new(value: Any) -> Any:
    return value.get("add", []) if is_a_list_edit(value) else value


def _of_keys(keys: Patch, path: str) -> Iterator[Doubt]:
    sheet = read(
        {key: own for key, own in keys.items() if own is not None} | {"id": path}, Creature
    )
    if keys.get("name") == "":
        yield f"{path}.name", _NAMELESS
    yield from doubts_of_a_sheet(sheet, path)


def doubts_of_a_sheet(sheet: Creature, path: str) -> Iterator[Doubt]:
    return ((f"{path}.{key}", question) for key, question in _of_a_creature(sheet))


def _of_a_creature(sheet: Creature) -> Iterator[Doubt]:
    if sheet.name.isspace():
        yield "name", _NAMELESS
    if sheet.type not in CREATURE_TYPES:
        yield "type", _unknown(sheet.type, "creature type", _nearly(sheet.type, CREATURE_TYPES))
    ways = [word for each in sheet.dr for way in each.bypassed_by for word in sorted(way)]
    harms = sheet.regeneration.get("except", ()) if sheet.regeneration else ()
    yield from _misspelt("subtypes", sheet.subtypes, "subtype", _SUBTYPES)
    yield from _misspelt("immunities", sheet.immunities, "immunity", IMMUNITIES | _HARMS)
    for key in ("resistances", "vulnerabilities"):
        for kind in getattr(sheet, key):
            if kind not in _HARMS:
                yield key, _unknown(kind, "damage type", _nearly(kind, _HARMS))
    yield from _misspelt("dr", ways, "way past damage reduction", _WAYS_PAST)
    yield from _misspelt("regeneration", harms, "kind of damage", _WAYS_PAST)
    yield from _over_the_maximum("hp", vars(sheet), {})
    for key, usual in _USUAL.items():
        yield from _unusual(key, getattr(sheet, key), *usual)
    for line in sheet.attacks:
        yield from _of_a_line(line)


def _over_the_maximum(path: str, keys: Patch, shown: Patch) -> Iterator[Doubt]:
    """`shown` is what the sender's sheet had before its edit."""
    hp, most = keys.get("hp"), (shown | keys).get("max_hp")
    if isinstance(hp, int) and isinstance(most, int) and hp > most:
        yield path, f"{hp} hit points are over its maximum of {most}. Is that meant?"


def _of_a_line(line: str) -> Iterator[Doubt]:
    with suppress(InvalidError):  # a line that can't be read is refused when it is used
        for roll in largest_rolls(line):
            numbers = roll | (roll.get("saving_throw") or {})
            for key, (noun, least, most) in _USUAL_IN_A_LINE.items():
                if not least <= (number := numbers.get(key, least)) <= most:
                    yield "attacks", f'"{line}" has {noun} of {number}. Is that meant?'


def _of_a_rule(path: str, sent: Any) -> Iterator[Doubt]:
    section, name = [*path.split("."), ""][:2]
    key = section in SECTIONS and fields_dict(SECTIONS[section].type).get(name)
    if sent is None or not key:
        return
    value, path = read(sent, key.type), f"options.{path}"
    if isinstance(value, tuple) and name in _WORDS_OF_A_RULE:
        noun, known = _WORDS_OF_A_RULE[name]
        yield from _misspelt(path, value, f"{noun} type", known)
    elif usual := _USUAL_IN_A_RULE.get(f"{section}.{name}"):
        if isinstance(value, Formula):
            value = value.roll(Cup(lambda _: 1), "", lambda word: _ANYONE.get(word, 0))
        yield from _unusual(path, value, *usual, shown=sent)


def _unusual(
    path: str, number: object, least: int, most: int, shown: object = None
) -> Iterator[Doubt]:
    if type(number) is not int or least <= number <= most:
        return
    label, has_slipped = label_of(path), least <= -number <= most and shown in (None, number)
    usual = f"{most} or less" if number > most else f"{least} or more"
    question = f"Did you mean {-number}?" if has_slipped else "Is that meant?"
    value = number if shown is None else shown
    yield path, f"{capitalised(label)} is {value}, but is usually {usual}. {question}"


def _misspelt(
    path: str, words: Iterable[str], noun: str, known: Collection[str]
) -> Iterator[Doubt]:
    for word in words:
        if word not in known and (likely := _nearly(word, known)):
            yield path, _unknown(word, noun, likely)


def _nearly(word: str, known: Collection[str]) -> str | None:
    """A longer phrase, such as "augmented humanoid", is no slip of the word that it has."""
    alike = [each for each in known if abs(len(each) - len(word)) <= 2]
    return next(iter(get_close_matches(word, alike, n=1, cutoff=0.75)), None)


def _unknown(word: str, noun: str, likely: str | None) -> str:
    question = f"Did you mean {spoken(likely)}?" if likely else "Is that meant?"
    return f'"{word}" is no {noun} that the books know. {question}'

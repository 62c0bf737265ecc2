"""One stat block's fields as a creature's keys, with a sentence for all that is left unread."""

import re
from contextlib import suppress
from typing import NamedTuple

from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.formula import parse_formula
from vtt_bridge.engine.words import alignment_of, called, spelled
from vtt_bridge.errors import InvalidError
from vtt_bridge.printed.attacks import Attacks
from vtt_bridge.printed.blocks import Block
from vtt_bridge.printed.classes import levels_of
from vtt_bridge.printed.defences import WORRYING, Defences, combined
from vtt_bridge.printed.fields import KIND, NUMBERS
from vtt_bridge.printed.header import read_header
from vtt_bridge.printed.text import DICE, Keys, masked, split
from vtt_bridge.schema.reader import read

_NUMBER = re.compile(r"(?i)(?:([+-]? ?\d{1,9})(?!\d)|-+|none|n/a)\*?")
_NUMBER_GOES_ON = re.compile(r"\.\d| \d{3}\b|-$")  # "1.200", "1 200" and "1-"
_HIT_POINTS = re.compile(r"(?i)(\d{1,9})(?: ?(?:/|of) ?(\d{1,9}))?(?: each| hp| hit points)?")
_HIT_DICE = re.compile(
    r"(?i)(?:(?:(?:\d{1,2}/\d{1,2} ?|\d{0,4})d\d{1,3}|\d{1,5}(?![\d/]| ?h[pd]))"
    r"(?: \([a-z ]+\))?(?:[ +-]*+(?:plus )?)){1,20}+"
)
_A_DEFENCE = re.compile(r"(?i)(?:damage reduction|\bdr|regeneration|resistance) \d|immunity to")
_ROWS_THAT_MATTER = "init|armor|attack|special|saves|abilities|feats"
_OLD_TYPES = {"human": "humanoid", "beast": "magical beast"}
_EXPECTED = ("max_hp", "ac", "fort", "ref", "will", "con", "type")
_NEVER_MASSIVE = ("construct", "elemental", "ooze", "plant", "undead")
_MOST_OF_ONE_LINE = 12  # kinds of field; with more, it is a whole block and should lack nothing
_MOST_SENTENCES = 20
_LONGEST_QUOTE = 160


class Reading(NamedTuple):
    keys: Keys | None  # None if the text gives no creature
    unread: list[str]


def read_block(block: Block) -> Reading:
    return _Reader(block).reading()


class _Reader:
    def __init__(self, block: Block):
        self._block = block
        self._header = read_header(block.header, has_a_kind=bool(block.values("kind")))
        self._name = block.name or self._header.name
        self._keys: Keys = {"name": self._name} if self._name else {}
        self._said: list[str] = []
        self._attacks = Attacks(block)
        self._defences = Defences(is_pathfinder=block.is_pathfinder)

    def reading(self) -> Reading:
        if len(re.findall(r"\d hp\)", self._block.first("hit_dice") or "")) > 1:
            self._say("several creatures stand side by side here. Paste one column at a time")
            return Reading(None, self._sentences())
        self._read_fields()
        self._read_alignment()
        self._gather()
        self._read_threshold()
        self._read_levels()
        keys = self._checked()
        if len({field.key for field in self._block.fields}) > _MOST_OF_ONE_LINE:
            for key in (key for key in _EXPECTED if key not in keys):
                self._say(f"its {called(key)} was not found")
        return Reading(keys, self._sentences()) if keys.keys() - {"name"} else Reading(None, [])

    def _read_fields(self) -> None:
        self._read_list(self._header.rest)
        for field in self._block.fields:
            if field.key in NUMBERS:
                self._read_list(self._read_number(field.key, field.value))
            elif field.key in ("kind", "qualities"):
                self._read_list(field.value)
            elif field.key == "feats" and re.search(r"(?i)\bdie ?hard", field.value):
                self._keys["fights_on"] = True
            elif field.key == "ragged" and re.search(_ROWS_THAT_MATTER, field.value):
                self._say(f"the row {_quote(field.value)} has no cell for each creature")
            elif field.key == "other" and (stray := _A_DEFENCE.search(masked(field.value))):
                self._defences.unread.append(field.value[stray.start() :])
            if field.key in ("ac", "gear"):  # magic armour
                for armour in re.findall(
                    r"(?i)(?:light|moderate|heavy) fortification", field.value
                ):
                    self._defences.read(armour)
            is_amid = field is not self._block.fields[-1] and field.key in (*NUMBERS, "qualities")
            if is_amid and WORRYING.search(field.unlabelled.casefold()):
                self._defences.unread.append(field.unlabelled)

    def _read_number(self, key: str, text: str) -> str:
        """Gives what follows it."""
        if key == "hit_dice":
            return self._read_hit_dice(text)
        found = (_HIT_POINTS if key == "hp" else _NUMBER).match(text)
        if not found or _NUMBER_GOES_ON.match(text, found.end()):
            self._say(f"its {called(key)} was not understood: {_quote(text)}")
            return ""
        rest = text[found.end() :].strip()
        if key == "hp":
            self._set("max_hp", int(found[2] or found[1]))
            now = re.search(r"\(currently (-?\d{1,6})\)", rest)
            self._keys.setdefault("hp", int(now[1] if now else found[1]))
            if dice := re.match(rf"(?i)\((?:(\d{{1,4}}) hd[;,] )?(\d*/?{DICE}[^()]*)\)", rest):
                self._read_hit_dice(dice[2])
                self._keys |= {"hit_dice": int(dice[1])} if dice[1] else {}
        elif found[1] or key in ("con", "massive"):
            self._set(key, int(found[1].replace(" ", "")) if found[1] else None)
        if re.match(r"(?:\([^()]*\))?,? ?or \d", rest):
            self._say(f"its {called(key)} is {_quote(text)}, of which the first was taken")
        return re.sub(r"^(?:/?[+-]\d+| ?\([^()]*+\))*+", "", rest)

    def _read_hit_dice(self, text: str) -> str:
        found = _HIT_DICE.match(text)
        printed = found[0] if found else ""
        formula = re.sub(r"\(.*?\)| ", "", printed.replace("plus", "+")).replace("++", "+")
        formula = re.sub(r"1/(\d+)(d\d+)", r"1\2/\1", formula).rstrip("+-")
        counts = re.findall(r"(?i)(\d*)d\d", formula)
        if counts:
            self._set("hit_dice", sum(int(count or 1) for count in counts))
            with suppress(ValueError):  # it only serves to roll hit points
                self._keys["hp_formula"] = str(parse_formula(formula))
        elif formula.isdigit():
            self._set("hit_dice", int(formula))
        rest = text[len(printed) :]
        if total := re.search(r"(?i)\((\d{1,9}) ?(?:hp|hit points)\b[^()]*\)", rest):
            self._set("max_hp", int(total[1]))
            self._keys.setdefault("hp", int(total[1]))
        return rest[total.end() :] if total else rest

    def _read_list(self, text: str) -> None:
        """Defences, among which d20 Modern and GMs put special attacks, a size and a type."""
        if not re.search(r"[^\W\d]", text):
            return
        for item in split(text):
            kind = KIND.fullmatch(item.rstrip("."))
            if kind and (kind["size"] or kind["type"]):
                self._read_kind(kind)
            elif re.search(DICE, item) and not re.search(r"(?i)regenerat|dragon blood", item):
                self._attacks.read_special(item.rstrip("."))
        self._defences.read(text)

    def _read_kind(self, kind: re.Match[str]) -> None:
        if kind["size"]:
            self._keys.setdefault("size", kind["size"].lower())
        if kind["type"] and (name := kind["type"].lower()) != "swarm":
            self._keys.setdefault("type", _OLD_TYPES.get(name, name))
        words = split(kind["subtypes"] or "")[:20]
        subtypes = [spelled(word).partition(" of ")[0] for word in words if word.strip("_- ")]
        self._keys = combined(self._keys, {"subtypes": subtypes})

    def _read_alignment(self) -> None:
        """d20 Modern lists allegiances, such as "chaos, evil, master"."""
        text = (self._block.first("alignment") or self._header.alignment).casefold()
        text = re.sub(r"\(.*|\b(?:always|usually|often)\b", "", text).strip(" .")
        if re.search(r"\b(?:any|or)\b", text):
            return
        words = set(map(spelled, re.findall("[a-z]+", text)))
        order, morals = (words & axis for axis in ({"lawful", "chaotic"}, {"good", "evil"}))
        if order or morals:
            text = " ".join([*(order or ["neutral"]), *(morals or ["neutral"])])
        with suppress(ValueError):
            self._keys["alignment"] = alignment_of(text)

    def _gather(self) -> None:
        defences, attacks = self._defences, self._attacks
        for item in self._block.values("special_attacks"):
            if re.search(r"(?i)(?:^|, )ferocity\b", item):  # 3.5 lists it there
                defences.add({"fights_on": True})
        doubts = [_clipped(item) for item in defences.doubts]
        found = {"special": doubts, "attacks": attacks.lines}
        keys = self._keys = combined(combined(self._keys, defences.keys), found)
        if keys.get("type") in keys.get("subtypes", ()):
            keys["subtypes"].remove(keys["type"])
        for item in defences.doubts:
            self._say(f"{_quote(item)} is left to you, so the bridge asks about each hit")
        for item in defences.unread:
            self._say(f"{_quote(item)} is not applied")
        for item in attacks.unread:
            self._say(f"{_quote(item)} could not be made into an attack")
        for kind in {"fire", "cold"}.intersection(keys.get("subtypes", ())):
            if kind not in keys.get("immunities", ()):
                self._say(f"it has the {kind} subtype, but lists no immunity to {kind}")

    def _read_threshold(self) -> None:
        """d20 Modern's "Mas" is Constitution, and 3 for each Improved Damage Threshold."""
        keys, feats = self._keys, " ".join(self._block.values("feats", "qualities", *NUMBERS))
        taken = re.findall(r"(?i)improved damage threshold(?: ?[(\[]?x?(\d)\b)?", feats)
        count, con = sum(int(times or 1) for times in taken), keys.get("con")
        if "massive" in keys and (massive := keys.pop("massive")) != con and con is not None:
            if massive is None and keys.get("type") not in _NEVER_MASSIVE:
                self._keys = keys = combined(keys, {"immunities": ["massive_damage"]})
            elif massive and massive > con and (massive - con) % 3 == 0:
                count = (massive - con) // 3
            elif massive:
                self._say(f"Mas {massive} does not follow from Constitution {con}, and is not used")
        if count:
            keys["threshold_feats"] = count

    def _read_levels(self) -> None:
        keys = self._keys
        if (classes := self._header.classes) and "base_attack" in keys:
            kind, hit_dice = keys.get("type", ""), keys.get("hit_dice", 0)
            if levels := levels_of(classes, hit_dice, kind, keys["base_attack"]):
                keys["levels"] = levels
            else:
                self._say("its class levels do not add up to its base attack, and are left out")

    def _set(self, key: str, value: int | None) -> None:
        if (first := self._keys.setdefault(key, value)) != value:
            self._say(
                f"its {called(key)} is both {first} and {value}, of which the first was taken"
            )

    def _checked(self) -> Keys:
        """Without any key that a creature can't have, such as 0 hit points at most."""
        keys = {key: value for key, value in self._keys.items() if value != []}
        with suppress(InvalidError):
            read({"id": "block"} | keys, Creature)
            return keys
        for key in list(keys):
            try:
                read({"id": "block", key: keys[key]}, Creature)
            except InvalidError as error:
                del keys[key]
                self._say(f"its {called(key)} is left out ({error})")
        return keys

    def _say(self, text: str) -> None:
        self._said.append(f"{self._name or 'The creature'}: {text}.")

    def _sentences(self) -> list[str]:
        said = list(dict.fromkeys(self._said))
        if (more := len(said) - _MOST_SENTENCES) > 1:
            said[_MOST_SENTENCES:] = [f"{more} more things in this block were not understood."]
        return said


def _clipped(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"


def _quote(text: str) -> str:
    return f"“{_clipped(text)}”"

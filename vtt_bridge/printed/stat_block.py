"""One stat block's fields as a creature's keys, with a sentence for all that is left unread."""

import re
from contextlib import suppress
from typing import NamedTuple

from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.words import called
from vtt_bridge.errors import InvalidError
from vtt_bridge.printed.armour import Armour
from vtt_bridge.printed.attacks import Attacks
from vtt_bridge.printed.blocks import Block
from vtt_bridge.printed.bodies import is_overruled, is_worked_out, without_the_worked_out
from vtt_bridge.printed.classes import levels_of
from vtt_bridge.printed.defences import WORRYING, Defences, combined
from vtt_bridge.printed.feats import feats_in
from vtt_bridge.printed.fields import NUMBERS, Field
from vtt_bridge.printed.header import read_header
from vtt_bridge.printed.kind import alignment_in, kind_in
from vtt_bridge.printed.numbers import Numbers
from vtt_bridge.printed.regeneration import exceptions_in
from vtt_bridge.printed.text import DICE, Keys, cited, clipped, masked, split
from vtt_bridge.schema.bounds import LONGEST_LIST
from vtt_bridge.schema.faults import reason_of
from vtt_bridge.schema.reader import read

_A_DEFENCE = re.compile(r"(?i)(?:damage reduction|\bdr|regeneration|resistance) \d|immunity to")
_AMID_NUMBERS = (*NUMBERS, "qualities", "melee", "ranged", "attack", "full_attack")
_FORTIFIED = re.compile(r"(?i)(?:light|moderate|heavy) fortification")
_DIEHARD = re.compile(r"(?i)\bdie ?hard")
_ROWS_THAT_MATTER = "init|armor|attack|special|saves|abilities|feats"
_EXPECTED = ("max_hp", "ac", "fort", "ref", "will", "con", "type")
_NEVER_MASSIVE = ("construct", "elemental", "ooze", "plant", "undead")
_MOST_OF_ONE_LINE = 12  # kinds of field; with more, it is a whole block and should lack nothing
_MOST_SENTENCES = 20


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
        self._is_whole = len({field.key for field in block.fields}) > _MOST_OF_ONE_LINE
        self._numbers = Numbers()
        self._attacks = Attacks(block)
        self._defences = Defences(is_pathfinder=block.is_pathfinder)

    def reading(self) -> Reading:
        if len(re.findall(r"\d hp\)", self._block.first("hit_dice") or "")) > 1:
            self._say("several creatures stand side by side here. Paste one column at a time")
            return Reading(None, self._sentences())
        self._read_fields()
        self._gather()
        self._name_the_unread()
        self._keys = without_the_worked_out(self._keys)
        self._read_threshold()
        self._read_levels()
        self._read_regeneration()
        self._read_armour_and_feats()
        keys = self._checked()
        if self._is_whole:
            for key in (key for key in _EXPECTED if key not in keys):
                self._say(f"its {called(key)} was not found")
        return Reading(keys, self._sentences()) if keys.keys() - {"name"} else Reading(None, [])

    def _read_fields(self) -> None:
        self._read_list(self._header.rest)
        for field in self._block.fields:
            if field.key in NUMBERS:
                self._read_list(self._numbers.read(field.key, field.value))
            elif field.key in ("kind", "qualities") or (
                field.key == "other" and not self._is_whole
            ):
                self._read_list(field.value)
            elif field.key == "feats" and _DIEHARD.search(field.value):
                self._keys["fights_on"] = True
            elif field.key == "ragged" and re.search(_ROWS_THAT_MATTER, field.value):
                self._say(f"the row {cited(field.value)} has no cell for each creature")
            elif field.key in ("other", "ignored") and _A_DEFENCE.search(masked(field.value)):
                self._defences.unread.append(field.value)
            if field.key in ("ac", "gear"):
                for armour in _FORTIFIED.findall(field.value):
                    self._defences.read(armour)
            self._read_unlabelled(field)

    def _read_unlabelled(self, field: Field) -> None:
        """In a GM's own notes any line may matter. In a whole block, most are spells or prose."""
        is_amid = field is not self._block.fields[-1] and field.key in _AMID_NUMBERS
        if not self._is_whole:
            self._read_list(field.unlabelled.replace("\n", ";"))
        elif is_amid and WORRYING.search(field.unlabelled.casefold()):
            self._defences.unread.append(field.unlabelled)
        elif is_amid and re.search(rf"\({DICE}", field.unlabelled):
            self._attacks.read_stray(field.unlabelled.strip().partition("\n")[0])

    def _read_list(self, text: str) -> None:
        """Defences, among which d20 Modern and GMs put special attacks, a size and a type."""
        if not re.search(r"[^\W\d]", text):
            return
        for item in split(text):
            if kind := kind_in(item):
                self._keys = combined(kind, self._keys)
            elif re.search(DICE, item) and not re.search(r"(?i)regenerat|dragon blood", item):
                self._attacks.read_stray(item.rstrip("."))
        self._defences.read(text)

    def _gather(self) -> None:
        defences, attacks = self._defences, self._attacks
        for item in self._block.values("special_attacks"):
            if re.search(r"(?i)(?:^|, )ferocity\b", item):  # 3.5 lists it there
                defences.read("ferocity")
        doubts = [clipped(item) for item in defences.doubts]
        found = {"special": doubts, "attacks": attacks.lines}
        alignment = alignment_in(self._block.first("alignment") or self._header.alignment)
        for more in (alignment, self._numbers.keys, defences.keys, found):
            keys = self._keys = combined(self._keys, more)
        if keys.get("type") in keys.get("subtypes", ()):
            keys["subtypes"].remove(keys["type"])
        if any(_DIEHARD.search(each.value + each.unlabelled) for each in self._block.fields):
            keys.pop("ferocity", None)  # it fights on as well, and is stable too

    def _name_the_unread(self) -> None:
        keys, defences, attacks = self._keys, self._defences, self._attacks
        for fault in self._numbers.faults:
            self._say(fault)
        for items, fate in (
            (defences.doubts, "is left to you, so the bridge asks about each hit"),
            (defences.unread, "is not applied"),
        ):
            for item in (each for each in items if not is_worked_out(each, keys)):
                self._say(f"{cited(item)} {fate}")
        for item in (each for each in keys.get("special", ()) if is_overruled(each, keys)):
            self._say(f"{cited(item)} gives way to the book's rule for a swarm of its size")
        for item in attacks.unread:
            self._say(f"{cited(item)} could not be made into an attack")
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

    def _read_regeneration(self) -> None:
        regeneration = self._keys.get("regeneration")
        if regeneration and (ways := exceptions_in(self._block.description)) is not None:
            regeneration.setdefault("except", ways)

    def _read_armour_and_feats(self) -> None:
        keys, values = self._keys, self._block.values
        armour = Armour(values("ac", "touch_ac", "flat_footed_ac"))
        for key, bonus in armour.bonuses(keys.get("ac"), keys.get("touch_ac")).items():
            keys[key] = bonus or keys.get(key, 0)
        names = [*armour.worn(values("gear")), *feats_in(values("feats"))]
        keys["features"] = list(dict.fromkeys(names))[:LONGEST_LIST]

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
                self._say(f"its {called(key)} is left out ({reason_of(error)})")
        return keys

    def _say(self, text: str) -> None:
        self._said.append(f"{self._name or 'The creature'}: {text}.")

    def _sentences(self) -> list[str]:
        said = list(dict.fromkeys(self._said))
        if (more := len(said) - _MOST_SENTENCES) > 1:
            said[_MOST_SENTENCES:] = [f"{more} more things in this block were not understood."]
        return said

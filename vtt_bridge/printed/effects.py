"""What a hit does, as a line lists it: `1d8+4/19–20 plus 1d6 cold and grab, Reflex DC 17 half`."""

import re

from vtt_bridge.engine.formula import parse_formula
from vtt_bridge.engine.weapon_qualities import ALIGNED, ENERGY
from vtt_bridge.engine.weapon_table import listed_weapon
from vtt_bridge.engine.words import DAMAGE_TYPES, WEAPON_TYPES, spelled
from vtt_bridge.errors import suggestion
from vtt_bridge.printed.casting import Casting, without_casting
from vtt_bridge.printed.explosives import explosive_in, with_the_books_damage, with_the_books_save
from vtt_bridge.printed.inflictions import Mention, inflictions, is_a_condition
from vtt_bridge.printed.saves import MORE_OF_A_SAVE, OF_A_SAVE, SAVE_BEGINS, Save, place_saves
from vtt_bridge.printed.text import DICE, Keys, UnreadableError
from vtt_bridge.printed.weapon_names import AUTOFIRE, GRIP, foe_in, strength_by

_TERM = rf"(?:{DICE}|[0-9]{{1,9}})"
_AMOUNT = re.compile(rf"(?i)\+? ?({_TERM}(?: *+[+-] *+{_TERM})*+)\*?(?=[ /]|$)")
_CRITICAL = re.compile(
    r"(?i)/[ _]*+(?:(?P<threat>[0-9]{1,2}) *+- *+20|20(?![0-9])|x *+(?P<multiplier>[0-9]{1,2}))"
)
_ONLY_A_CRITICAL = re.compile(r"(?i)(?:crit(?:ical)?:? ?)?((?:1\d-20|x\d)(?: ?/? ?x\d)?)")
_SEPARATOR = re.compile(rf"(?i)[,;] *+(?:plus |and )?|(?<![a-z])(?:plus|and) |^plus |{SAVE_BEGINS}")
_NO_SAVE = re.compile(r"(?i)no (?:save|saving throw)|(?:save|saving throw):? none")
_FILLER = re.compile(r"(?i)\b(?:points? of|damage|dmg|hp|extra|additional)\b|[*.]")
_ON_A_CRITICAL = re.compile(r"(?i)\bon (?:a )?(?:confirmed )?crit(?:ical)?(?: hit)?s?$")
_NOT_HIT_POINTS = re.compile(
    r"(?i)(?:temporary )?(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?"
    r"|wis(?:dom)?|cha(?:risma)?|bleed|rounds?|minutes?|hours?|days?|negative levels?"
    r"|power points?)\b"
)
# Where and how often it can be used, and how to cut one's way out of it.
CIRCUMSTANCE = re.compile(
    r"(?i)[\d -]*+(?:ft|foot|feet)\b.*|(?:usable|once|every|at will|free action)\b.*"
    r"|\d+ ?(?:rounds ?)?/ ?(?:day|\d+ minutes)|(?:ac|hp|hardness|dr) \d.*"
    r"|(?:small|medium|large) creatures"
)
_TYPES = {
    **ENERGY,
    **dict.fromkeys(("", "falling", "vicious", "bane", "lethal", "physical"), "untyped"),
    **dict.fromkeys(ALIGNED, "divine"),
    "elec": "electricity",
    "elect": "electricity",
    "sneak": "precision",
}


class Effects:
    """Whatever isn't hit point damage or a save against it is a rider."""

    def __init__(self, text: str, start: int, name: str, casting: Casting, *, is_attack: bool):
        self.keys: Keys = {"damage": [], "riders": [], "properties": []}
        self.weapon = ""  # d20 Modern names it here, after a comma
        self.casting = casting
        self.is_autofire = False
        self._name = name
        self._is_attack = is_attack
        self._saves: list[Save] = []
        self._mentions: list[Mention] = []
        self._extra: list[Keys] = []
        self._last = ""  # "damage", "rider" or "save"

        text, separator = without_casting(text), ""
        for cut in (*_SEPARATOR.finditer(text, start), None):
            effect = text[start : cut.start() if cut else None]
            if effect.strip(" .") not in ("", "0"):
                at = start + len(effect) - len(effect.lstrip())
                self._read(effect.strip(), at, separator.strip().casefold())
            if cut:
                start, separator = cut.end(), cut[0]
        self._complete(name or self.weapon)

    def _complete(self, name: str) -> None:
        self.is_autofire |= bool(re.search(AUTOFIRE, f"{name} {self.weapon}"))
        with_the_books_damage(self.keys, name)
        saved_against = "autofire" if self.is_autofire else name
        place_saves(self.keys, self._saves, saved_against, is_attack=self._is_attack)
        with_the_books_save(self.keys, name)
        if inflicts := inflictions(self.keys, self._mentions, self._saves, name):
            self.keys["inflicts"] = inflicts
        self.keys |= self.casting.keys
        self.keys["properties"] += self.casting.properties(name)

    def _read(self, effect: str, at: int, separator: str) -> None:
        parts = self.keys["damage"]
        is_way_out = bool(parts) and re.fullmatch(r"(?i)\d+ hp", effect)
        if is_way_out or CIRCUMSTANCE.fullmatch(effect) or _NO_SAVE.fullmatch(effect):
            if self._last == "rider" and is_a_condition(effect):  # "1 Con, every round"
                self._mention(effect, separator)
            return
        if (grip := GRIP.match(effect)) and re.match(r" +\d", effect[grip.end() :]):
            effect = f"{effect[grip.end() :].strip()} {grip[0]}"
        if parts and (critical := _ONLY_A_CRITICAL.fullmatch(effect)):
            self._without_criticals(re.sub(r"^|(?<=0) ?/? ?(?=x)", "/", critical[1]))
        elif self._is_of_a_save(effect):
            self._read_save(effect)
        elif re.fullmatch(AUTOFIRE, effect):
            self.is_autofire = True
        elif GRIP.fullmatch(effect) and parts:
            parts[0]["strength"] = strength_by(effect)
        else:
            self._read_harm(effect, at, separator)

    def _read_harm(self, effect: str, at: int, separator: str) -> None:
        parts, after_a_comma = self.keys["damage"], separator == ","
        if (kind := _word(effect)) in WEAPON_TYPES and parts and parts[-1]["type"] != "untyped":
            self.keys["properties"].append(kind)  # "1d8 bludgeoning and piercing"
        elif kind in DAMAGE_TYPES and after_a_comma and parts and parts[-1]["type"] == "untyped":
            parts[-1]["type"] = kind
        elif self._is_the_weapon(effect, after_a_comma=after_a_comma):
            self.weapon = effect
        elif not self._read_part(effect, at, after_a_comma=after_a_comma):
            self.keys["riders"].append(self._without_criticals(effect))
            self._mention(self.keys["riders"][-1], separator)
            self._last = "rider"
        elif parts[-1]["type"] != "precision":
            goes_on = self._last == "damage" and "plus" not in separator
            self._extra = [*(self._extra if goes_on else ()), *parts[1:][-1:]]
            self._last = "damage"

    def _mention(self, text: str, separator: str) -> None:
        self._mentions.append(Mention(text, separator in (",", ";"), len(self._saves)))

    def _is_the_weapon(self, effect: str, *, after_a_comma: bool) -> bool:
        if not self.keys["damage"]:
            return not self._is_attack and _is_weapon(effect)  # "rend (2 claws, 1d6+7)"
        weapon = listed_weapon(effect)
        if not (weapon and after_a_comma) or self.weapon or _AMOUNT.match(effect):
            return False
        is_unnamed = self._is_attack and not self._name
        return weapon.types == "gun" or (is_unnamed and bool(weapon.types or explosive_in(effect)))

    def _is_of_a_save(self, effect: str) -> bool:
        goes_on = self._last == "save" and MORE_OF_A_SAVE.match(effect)
        return bool(goes_on or (OF_A_SAVE.search(effect) and not re.match(DICE, effect)))

    def _read_save(self, words: str) -> None:
        if self._last == "save":
            self._saves[-1] = self._saves[-1]._replace(text=f"{self._saves[-1].text} {words}")
            return
        parts = [part for part in self.keys["damage"] if part["type"] != "precision"]
        rider = "".join(self.keys["riders"][-1:])
        self._saves.append(Save(words, parts, self._extra, rider, self._last == "rider"))
        self._last = "save"

    def _read_part(self, effect: str, at: int, *, after_a_comma: bool) -> bool:
        amount = _AMOUNT.match(effect)
        if not amount:
            if re.match(r"(?i)[0-9/-]|d[0-9]", effect):
                raise UnreadableError(at, "expected damage such as 1d8+3")
            return False
        try:
            parse_formula(amount[1])
        except ValueError as error:
            raise UnreadableError(at, str(error)) from None

        words = _FILLER.sub("", self._without_criticals(effect[amount.end() :])).strip(" _")
        is_first = not (self.keys["damage"] or (self.keys["riders"] and self._is_attack))
        if not (part := self._part(words, is_first=is_first)):
            if _NOT_HIT_POINTS.match(words) or (not is_first and words[:1].isalpha()):
                return False
            hint = suggestion(words.casefold(), DAMAGE_TYPES)
            problem = f"expected a threat range, a multiplier such as /x3, or a damage type{hint}"
            raise UnreadableError(at + amount.end(), problem)

        kind = part["type"]
        if kind not in ("untyped", "nonlethal") and amount[1].lower().count("d") > 1:
            raise UnreadableError(at, f"which dice are {kind}? Write it as 1d8+3 plus 1d6 {kind}")
        if after_a_comma and self.keys["damage"] and not words:
            raise UnreadableError(at, "this is a choice of damage; keep the one that is meant")
        self.keys["damage"].append({"formula": amount[1], **part})
        return True

    def _part(self, words: str, *, is_first: bool) -> Keys | None:
        part: Keys = {"on_crit": "multiply" if is_first else "once"}
        words, on_a_critical = _ON_A_CRITICAL.subn("", words)
        if on_a_critical:
            part["on_crit"] = "only"
        if grip := GRIP.search(words):
            part["strength"], words = strength_by(grip[0]), GRIP.sub("", words)
        if not is_first and (against := re.search(r"(?i)\b(?:vs|versus|against) (.+)", words)):
            if not (foe := foe_in(against[1])):
                return None
            part["only_against"], words = foe, words[: against.start()]

        word = _word(words)
        if word in ALIGNED and not is_first:
            self.keys["properties"].append(ALIGNED[word][0])
            return {"type": "untyped", "only_against": [ALIGNED[word][1]]} | part
        if word == "falling":
            self.keys["properties"].append("nonmagical")
        kind = _TYPES.get(word, word)
        if kind in DAMAGE_TYPES or kind == "precision":
            return {"type": kind} | part
        if is_first and _is_weapon(words):  # "1d6+3 bite"
            self.weapon = words
            return {"type": "untyped"} | part
        return None

    def _without_criticals(self, text: str) -> str:
        for critical in _CRITICAL.finditer(text):
            self.keys.update({key: int(n) for key, n in critical.groupdict().items() if n})
        return _CRITICAL.sub("", text).strip()


def is_effect(text: str) -> bool:
    """Tells the end of d20 Modern's brackets from the name of a weapon."""
    text = without_casting(f",{text}")[1:].strip()
    is_amount = re.match(rf"(?i){DICE}|plus |and |{AUTOFIRE}$|$", text)
    return bool(is_amount or OF_A_SAVE.search(text) or GRIP.fullmatch(text)) or (
        _word(text) in DAMAGE_TYPES
    )


def _is_weapon(text: str) -> bool:
    return bool(re.fullmatch(r"(?i)(?:\d+ )?[a-z ]+", text) and listed_weapon(text))


def _word(text: str) -> str:
    return spelled(text) if text.strip("_- ") else ""

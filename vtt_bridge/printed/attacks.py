"""A stat block's attacks and damaging special attacks, each as a line that can be played."""

import re

from vtt_bridge.engine.weapon_table import listed_weapon
from vtt_bridge.engine.words import ENERGY_TYPES, WEAPON_TYPES, capitalised
from vtt_bridge.errors import InvalidError
from vtt_bridge.printed.blocks import Block
from vtt_bridge.printed.completion import blood_drain, completed
from vtt_bridge.printed.lines import largest_rolls
from vtt_bridge.printed.prose import paragraph_on, save_in
from vtt_bridge.printed.text import DICE, Keys, one_of, split
from vtt_bridge.schema.bounds import LONGEST_LINE

_MOST_LINES = 30
_NONE = re.compile(r"(?i)[-. ]*|none|see text")
_WITH_A_BONUS = re.compile(  # "rake (2 claws +7, 1d4+3)"
    rf"([a-z ]+?) \((?:(\d) )?(?:[a-z ]+,? ?)?([+-]\d+)(?: melee)?[,;] \(?({DICE}[^()]*)\)?\)",
    re.IGNORECASE,
)
_SNEAK_ATTACK = re.compile(rf"(?i)sneak attack \(?\+?({DICE})\)?")
_FOR_HIT_POINTS = re.compile(
    rf"(?i){DICE}(?:[+-]\d+)?+(?! ?(?:rounds?|minutes?|hours?|days?|(?:points? of )?"
    r"(?:str|dex|con(?!e)|int|wis|cha|bleed|negative level)))"
)
_SENTENCE = re.compile(r"(?:[^\d( ]+ ){5}[^\d(+]")
_NO_ATTACK = re.compile(r"(?i)(?:mythic power|rage powers|rogue talents|bleed|blood drain)\b")
_A_DRAIN = re.compile(r"(?:bleed|(?:blood|con|energy) drain)\b")
_USUALLY_HURTS = re.compile(
    r"(?i)breath weapon|constrict|crush$|death throes|powerful charge|rake|rend$|swallow whole"
    r"|tail sweep|trample|swarm|.*\b(?:acid|burn|ray|rays|shock|spikes|explosion|lance)$"
)
_KIND = one_of((ENERGY_TYPES - {"energy"}) | WEAPON_TYPES | {"nonlethal"})
_DAMAGE_IN_PROSE = re.compile(
    rf"({DICE}(?:[+-]\d+)?) (?:points? of )?(?:({_KIND})(?: energy)? )?damage"
    rf"|damage ({DICE}(?:[+-]\d+)?)(?: ({_KIND})|(?=[.,]))"
)


class Attacks:
    def __init__(self, block: Block):
        self.lines: list[str] = []
        self.unread: list[str] = []
        self._prose = block.description
        for key in ("full_attack", "attack", "melee", "ranged"):
            lines = "\n".join(block.values(key)[: 1 if key.endswith("attack") else 8])
            for line in lines.replace(" and\n", " and ").split("\n"):
                self._read_line(line.removesuffix(" or").rstrip(" ."), is_ranged=key == "ranged")
        specials = [
            item.rstrip(".")
            for text in block.values("special_attacks")
            for item in split(text, r"[,;]|(?<=#)\.? (?=[a-z]+ #|mythic)")
        ]
        for item in specials:
            self._read_special(item)
        self._complete_riders(specials)

    def read_stray(self, item: str) -> None:
        """Dice that stand under no label of attacks. A weapon's would hit without a roll."""
        first = next(iter(_rolls(item)), {})
        name = first.get("name", "")
        is_a_weapons = not name or listed_weapon(name) or re.match(r"(?i)dmg|damage", name)
        if first.get("type") == "damage" and is_a_weapons and not _USUALLY_HURTS.match(name):
            self.unread.append(item)
        else:
            self._read_special(item)

    def _complete_riders(self, specials: list[str]) -> None:
        """A drain that no line carries would otherwise go unmentioned."""
        for at, line in enumerate(self.lines):
            if (whole := completed(line, specials, self._prose)) != line and _rolls(whole):
                self.lines[at] = whole
        carried = " ".join(self.lines).casefold().replace("constitution", "con")
        for item in specials:
            drain = _A_DRAIN.match(item.casefold().replace("constitution", "con"))
            if drain and drain[0] not in carried and item not in self.unread:
                self.unread.append(item)

    def _read_special(self, item: str) -> None:
        if sneak := _SNEAK_ATTACK.fullmatch(item):
            self._with_sneak_attack(item, sneak[1])
        elif line := blood_drain(item, self._prose):
            self._keep(line, item)
        elif not re.search(DICE, item):
            self._read_prose(item)
        elif _NO_ATTACK.match(item) or not _FOR_HIT_POINTS.search(item):
            return
        elif found := _WITH_A_BONUS.fullmatch(item):
            name = f"{found[2]} {found[1]}s" if found[2] else found[1]
            aimed = "Rend" if found[1].casefold() == "rend" else f"{name} {found[3]}"
            self._keep(f"{aimed} ({found[4]})", item)
        elif item.casefold().startswith("rake"):  # it needs an attack roll
            self._read_prose(item)
        elif _SENTENCE.match(item):
            self.unread.append(item)
        else:
            self._keep(capitalised(item) + self._save_of_trample(item), item)

    def _save_of_trample(self, item: str) -> str:
        """3.5 prints its damage with the special attacks, and its DC in the description."""
        is_bare = re.fullmatch(rf"(?i)trample {DICE}(?:[+-]\d+)?", item)
        save = save_in(paragraph_on("trample", self._prose)) if is_bare else ""
        return f", {save}" if save else ""

    def _read_line(self, line: str, *, is_ranged: bool) -> None:
        """One that can't be read whole keeps those of its alternatives that can."""
        if _NONE.fullmatch(line):
            return
        for each in [line] if _rolls(line) else split(line, r"[,;]? or ")[:_MOST_LINES]:
            is_shown = not is_ranged or all(roll.get("ranged") for roll in _rolls(each))
            self._keep(each if is_shown else f"Ranged {each}", each)

    def _with_sneak_attack(self, item: str, dice: str) -> None:
        weapons = [line for line in self.lines if all("bonus" in roll for roll in _rolls(line))]
        for line in weapons:
            self._keep(re.sub(rf"(\({DICE}[^(),;]*)", rf"\1 plus {dice} sneak attack", line), item)
        if not weapons:
            self.unread.append(item)

    def _read_prose(self, item: str) -> None:
        """Its paragraph is trusted only if that has one roll of damage, and no attack roll."""
        name = re.split(r" ?[(\d]", item)[0]
        text = "" if "(" in item else paragraph_on(name, self._prose)
        rolls = {" ".join(filter(None, each)) for each in _DAMAGE_IN_PROSE.findall(text)}
        bonus = re.match(r"Attack bonus ([+-]\d+) melee", text)
        is_aimed = re.search(r"(?i)attack (?:bonus|roll)|touch attack|ranged", text)
        usually_hurts = _USUALLY_HURTS.match(name)
        if len(rolls) == 1 and bonus:
            self._keep(f"2 {name.casefold()}s {bonus[1]} ({rolls.pop()})", item)
        elif len(rolls) == 1 and usually_hurts and not (is_aimed or _has_more_damage(text)):
            effects = ", ".join(filter(None, [*rolls, save_in(text)]))
            self._keep(f"{capitalised(name)} ({effects})", item)
        elif rolls or (usually_hurts and (not text or _FOR_HIT_POINTS.search(text))):
            self.unread.append(item)

    def _keep(self, line: str, printed: str) -> None:
        if len(self.lines) == _MOST_LINES or not _rolls(line):
            self.unread.append(printed)
        elif line.casefold() not in map(str.casefold, self.lines):
            self.lines.append(line)


def _rolls(line: str) -> list[Keys]:
    """Nothing if it can't be read."""
    try:
        return largest_rolls(line) if len(line) <= LONGEST_LINE else []
    except InvalidError:
        return []


def _has_more_damage(prose: str) -> bool:
    return len(_FOR_HIT_POINTS.findall(prose)) > 1 or bool(re.search(r"plus \d+ points", prose))

"""Attacks as stat blocks print them.

3.5         2 claws +7 melee (1d6+5) and bite +2 melee (1d8+2/19–20/×3 plus poison)
d20 Modern  +11/+6 melee (1d4+2, knife) or +12 ranged (2d6, Glock 17)
Pathfinder  mwk longsword +8/+3 (1d8+4/19–20 plus 1d6 fire)
"""

import re
from collections.abc import Iterator

from attrs import frozen

from vtt_bridge.engine.words import capitalised
from vtt_bridge.printed.casting import casting_in
from vtt_bridge.printed.effects import Effects, is_effect
from vtt_bridge.printed.text import DICE, Keys, UnreadableError, masked
from vtt_bridge.printed.weapon_names import (
    GRIP,
    as_autofire,
    counted_name,
    strength_by,
    with_attack_name,
    with_damage_name,
)

EXPECTED_BRACKETS = "expected an attack with its damage in brackets, such as 'Longsword +7 (1d8+3)'"

# AK-47 and C-4 are names.
_A_MODEL = r"(?:(?<=\b[cgm])|(?<=\b(?:ak|ar|hk|mp))|(?<=\b(?:mac|psg|rpg|tec)))-[0-9]"
_BONUS = rf"(?!{_A_MODEL})[+-][ ]?[0-9]{{1,3}}(?![0-9]|d[0-9])"
_MANNER = r"(?:melee|ranged|touch|incorporeal|each|autofire|(?:two|one|off)[ -]?hand(?:ed)?)\b"
_ATTACK = re.compile(
    rf"""
    (?: (?P<crowd> swarm | troop ) (?: [ ]attack )? (?= [ ]*+\( )
      | (?P<name> (?: [^(),;] | ,(?= [ ] (?:two|one|off) [ -]?hand )
                    | \( (?! [0-9]*+d[0-9] ) [^()]*+ \) )*? )   # longbow (+4 Str bonus)
        (?P<bonuses> {_BONUS} (?: [ ]?/[ _]? {_BONUS} )*+ ) \*?
        (?P<manner> (?: [ ]*+ {_MANNER} \*? )++
                  | (?= [ ]*+ (?: [(,;] | \.?$ | (?:and|or)[ ] ) ) )
    )
    [* ]*+ (?: (?:,[ ]*+)? \( (?P<brackets> (?: [^()] | \( [^()]*+ \) )*+ ) \) )? [* ]*+
    (?P<after> \( [^()]*+ \)
             | (?: plus | vs\.? | against )[ ] [a-z ]+? (?= [,;.] | [ ]or[ ] | $ ) )?
    [ ]*+
    """,
    re.VERBOSE | re.IGNORECASE,
)
_HEADING = r"(?:(?P<heading>(?:full )?(?:attack|atk)|melee|ranged):? +(?!touch|[+-]\d+ ?\())?"
_START = re.compile(rf"(?i) *+{_HEADING}")
# A scraped page glues "or" to the next word: "orspear". An orc's axe is not that.
# A PDF loses the comma at a line's end.
_SEPARATOR = re.compile(
    r"(?i)[,;. ]*+$|(?:[,;] *+(?:(?P<or>or) +|and +)?|and +|(?P<glued>or)(?!c\b) *+"
    rf"|(?<=\) )(?=[\w+-])){_HEADING}"
)
_HAS_A_BONUS = re.compile(rf"(?i)(?<![0-9]){_BONUS}(?= *+(?:[#(/,;.*0-9]|$|{_MANNER}|and |or ))")
_AN_AMOUNT = re.compile(rf"(?i)(?:{DICE}|^ *+[0-9]+)(?: *+[+-] *+[0-9]+)++")
_COUNT = re.compile(rf"(?i)(?:([1-9][0-9]{{0,2}})|{DICE}(?:\+[0-9]+)?) +(?=\D)(?!mm\b)")
_CHOICE = re.compile(rf"(?i) or (?={DICE})")


@frozen(kw_only=True)
class Printed:
    """One attack of a line, or its damage or healing."""

    text: str
    type: str
    keys: Keys  # the event's, apart from `bonus`
    count: int = 1  # the 2 of "2 claws"
    bonuses: tuple[int, ...] = ()
    alternative: bool = False  # it follows an "or"

    def rolls(self) -> list[Keys]:
        each = [{"bonus": bonus} for bonus in self.bonuses] or [{}]
        return [{"type": self.type, **bonus, **self.keys} for bonus in each] * self.count


def has_attacks(text: str) -> bool:
    is_crowd = re.match(rf"(?i) *+{_HEADING}(?:swarm|troop)(?: attack)? *+\(", text)
    return bool(is_crowd or _HAS_A_BONUS.search(_AN_AMOUNT.sub("", masked(text))))


def read_attacks(text: str) -> list[Printed]:
    found = list(_matches(text))
    starts = [alternative for _, alternative, _ in found[1:]]
    return [
        _printed(attack, heading, alternative=alternative, is_alone=first and last)
        for (attack, alternative, heading), first, last in zip(
            found, [True, *starts], [*starts, True], strict=True
        )
    ]


def _matches(text: str) -> Iterator[tuple[re.Match[str], bool, str]]:
    """Each attack, whether it begins another routine, and the heading that it stands under."""
    separator, heading, alternative = _START.match(text), "", False
    while separator:
        attack = _ATTACK.match(text, separator.end())
        if not attack:
            problem = "expected an attack such as 'Longsword +7 melee (1d8+3/19-20)'"
            raise UnreadableError(separator.end(), problem)
        heading = (separator["heading"] or heading).lower()
        yield attack, alternative, heading
        separator = _SEPARATOR.match(text, attack.end())
        if not separator:
            problem = "expected damage in brackets, 'and', 'or', or the end"
            raise UnreadableError(attack.end(), problem)
        if separator.end() == len(text):
            return
        alternative = any(separator.group("or", "glued", "heading"))


def _printed(attack: re.Match[str], heading: str, *, alternative: bool, is_alone: bool) -> Printed:
    name, effects = _name_and_effects(attack)
    keys = effects.keys
    is_bare = attack["brackets"] is None and not attack["manner"]
    is_a_plus = is_bare and re.match(r", \+", attack.string[attack.end() :])  # "Sword +1, +9"
    if is_a_plus or (is_bare and re.search(rf"(?i)^[\d ]*$|\b{DICE}$", name)):
        raise UnreadableError(attack.start(), EXPECTED_BRACKETS)
    bonuses = tuple(int(n.replace(" ", "")) for n in re.findall(_BONUS, attack["bonuses"] or ""))
    name, count = counted_name(name)
    if counted := _COUNT.match(name):
        name, count = name[counted.end() :], int(counted[1] or 1)
    is_alone = is_alone and not counted and count == len(bonuses) == 1
    if len(bonuses) >= count and len(set(bonuses[:count])) == 1:
        count = 1  # "2 flails +13/+13" lists both
    keys["name"] = capitalised(name)

    text = attack[0].strip()
    if not bonuses:
        keys = with_damage_name(keys, name, effects.casting)
        return Printed(text=text, type="damage", keys=keys, alternative=alternative)
    manner = attack["manner"].lower()
    if "touch" in manner:
        keys["against"] = "touch"
    if reach := re.search("melee|ranged", manner + heading):
        keys["ranged"] = reach[0] == "ranged"
    if GRIP.search(manner) and keys["damage"]:
        keys["damage"][0]["strength"] = strength_by(manner)
    keys = with_attack_name(keys, name, effects.casting, is_alone=is_alone)
    is_autofire = effects.is_autofire or "autofire" in manner
    return Printed(
        text=text,
        type="attack",
        keys=as_autofire(keys, is_aimed=True) if is_autofire else keys,
        count=count,
        bonuses=bonuses,
        alternative=alternative,
    )


def _name_and_effects(attack: re.Match[str]) -> tuple[str, Effects]:
    name = (attack["name"] or attack["crowd"] or "").strip()
    casting = casting_in(attack[0])
    if attack["brackets"] is None:
        return name, Effects("", 0, name, casting, is_attack=True)
    text, (start, end) = attack.string, attack.span("brackets")
    if choice := _CHOICE.search(text, start, end):
        problem = "this is a choice of damage; keep the one that is meant"
        raise UnreadableError(choice.end(), problem)
    if not name and (comma := text.rfind(",", start, end)) >= 0:
        last = text[comma + 1 : end]
        name, end = ("", end) if is_effect(last) else (last.strip(), comma)

    # What follows the brackets is read as if it were in them.
    text = re.sub(r"[()\[\]]", " ", f"{text[:end]}; {attack['after'] or ''}")
    effects = Effects(text, start, name, casting, is_attack=True)
    return name or effects.weapon, effects

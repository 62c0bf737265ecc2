"""The riders that change hit points: bleeding, lost Constitution and negative levels.

One that leaves any doubt stays a plain rider, which the GM's card names.
"""

import re
from typing import NamedTuple

from vtt_bridge.printed.saves import Save, terms_in
from vtt_bridge.printed.text import Keys

NUMBER_WORDS = {"a": "1", "one": "1", "two": "2", "three": "3", "four": "4"}
AMOUNT = r"(?:[1-9][0-9]?)?d[1-9][0-9]?(?: ?[+-] ?[0-9]{1,2})?|[1-9][0-9]?"

_SO_MANY = rf"\+?(?P<amount>{AMOUNT}|{'|'.join(NUMBER_WORDS)})"
_POINTS = rf"{_SO_MANY}(?: points?(?: of)?)?"
_CON = r"con(?:stitution)?"
_LEVELS = rf"{_SO_MANY} (?:negative )?levels?"
_DRAIN = r"(?:energy|level) drain"
_DRAINED = "negative levels"
_FORMS = [
    (name, re.compile(form))
    for name, form in (
        ("bleed", rf"{_POINTS} bleed(?:ing)?(?: damage| dmg)?"),
        ("bleed", rf"bleed:? {_SO_MANY}"),
        ("Constitution damage", rf"{_POINTS} (?:temporary )?{_CON}(?: damage| dmg)?"),
        ("Constitution damage", rf"{_CON} damage:? {_SO_MANY}"),
        ("Constitution drain", rf"{_POINTS} (?:permanent )?{_CON} drain"),
        ("Constitution drain", rf"{_CON} drain:? {_SO_MANY}"),
        (_DRAINED, rf"{_DRAIN}(?::? {_LEVELS})?"),
        (_DRAINED, rf"{_DRAIN} {_SO_MANY}"),
        (_DRAINED, rf"{_SO_MANY} negative levels?"),
    )
]
_AFFLICTION = re.compile(r"(?i)poison|venom|toxi|disease|fever|\brot\b|curse")
_HAS_ITS_OWN_DC = re.compile(rf"(?i){_AFFLICTION.pattern}|paraly|{_DRAIN}|\blevels?\b")
_A_CONDITION = re.compile(
    r"(?i)(?:if|unless|only|except|when|while|but|or|see|on|vs|versus|against|per|each|every|for"
    r"|to|after|until|with|once|usable|special|max(?:imum)?|cumulative|stacks|crit\w*)\b"
    r"|\d+ ?(?:rounds?|/ ?day)"
)
_TO_REMOVE = re.compile(r"(?i) to (?:remove|recover)\b.*")


class Mention(NamedTuple):
    """A rider, as it stands in a line."""

    text: str
    follows_a_comma: bool
    saves_before: int  # how many of the line's stand before it


def is_a_condition(words: str) -> bool:
    """On a rider, which then doesn't come with every hit."""
    return bool(_A_CONDITION.match(words))


def inflictions(keys: Keys, mentions: list[Mention], saves: list[Save], name: str) -> list[Keys]:
    """`keys` has its saves placed. Nothing says what a save against the damage does to a rider."""
    if keys.keys() & {"saving_throw", "allows"} or any(is_a_condition(m.text) for m in mentions):
        return []
    found, at, is_after_a_plain_one = [], 0, False
    while at < len(mentions):
        own = mentions[at : at + 1 + _goes_on(mentions[at:])]
        rider = _named([each.text for each in own])
        before = " ".join([name, *(each.text for each in mentions[:at])])
        # "poison (DC 14, 1d6 Con)" and "attach, 1d4 Con" only say what the other one does.
        if (own[0].follows_a_comma and is_after_a_plain_one) or _is_an_afflictions(rider, before):
            rider = None
        if rider and (rider := _with_its_save(rider, saves[own[0].saves_before :])):
            found.append(rider)
        at, is_after_a_plain_one = at + len(own), not rider
    return found


def of_a_wounding_weapon(inflicts: list[Keys]) -> list[Keys]:
    """The word means another thing in each book, so it counts only if the line spells it out."""
    meanings = {"bleed": "wounding", "Constitution damage": "Constitution damage"}
    return [
        each | {"name": meanings[each["name"]], "riders": [*each["riders"], "wounding"]}
        if each["name"] in meanings and each["amount"] == "1"
        else each
        for each in inflicts
    ]


def _goes_on(mentions: list[Mention]) -> bool:
    """A comma or a bracket may have cut "energy drain (2 levels)" in two."""
    words = [_words(each.text) for each in mentions[:2]]
    return bool(re.fullmatch(rf"{_DRAIN};{_LEVELS}", ";".join(words)))


def _named(texts: list[str]) -> Keys | None:
    words = _words(" ".join(texts))
    for name, form in _FORMS:
        if found := form.fullmatch(words):
            amount = NUMBER_WORDS.get(found["amount"], found["amount"])
            so_many = {"amount": amount.replace(" ", "")} if amount else {}
            return {"name": name, **so_many, "riders": texts}
    return None


def _is_an_afflictions(rider: Keys | None, before: str) -> bool:
    return bool(rider and rider["name"].startswith("Con") and _AFFLICTION.search(before))


def _with_its_save(rider: Keys, later: list[Save]) -> Keys | None:
    """None unless each save that follows it is either its own, and clear, or surely another's."""
    own = [save for save in later if save.is_by_the_rider and save.rider in rider["riders"]]
    others = [save for save in later if save not in own]
    is_apart = all(save.is_by_the_rider and _HAS_ITS_OWN_DC.search(save.rider) for save in others)
    if len(own) > 1 or not is_apart:
        return None
    if not own:
        return rider
    is_drained, text = rider["name"] == _DRAINED, own[0].text
    rider = rider | {"riders": [*rider["riders"], text]}
    kind, dc, success = terms_in(_TO_REMOVE.sub("", text) if is_drained else text)
    if dc and kind in (None, "fortitude") and rider["name"] != "bleed":
        if is_drained and not success:
            return rider  # the DC is for getting the level back, a day later
        kind, success = "fortitude", success or "negates"
    if not (kind and dc and success == "negates"):
        return None
    return rider | {"saving_throw": {"kind": kind, "dc": dc, "success": success}}


def _words(text: str) -> str:
    return " ".join(text.casefold().split()).rstrip(".")

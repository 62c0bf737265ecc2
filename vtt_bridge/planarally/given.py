"""What `!stats` gives a token: a creature of the table's library, or what the table reads."""

import re

from attrs import frozen

from vtt_bridge.errors import InvalidError
from vtt_bridge.planarally.commands import MistypedError
from vtt_bridge.planarally.link import Link
from vtt_bridge.planarally.names import folded
from vtt_bridge.planarally.sheet import SheetError, Texts, texts_in, with_data
from vtt_bridge.protocol.frames import Message
from vtt_bridge.schema.bounds import LARGEST_NUMBER, LONGEST_TEXT

_MOST_SUGGESTED = 5
_UNSAID_IN_THE_LIBRARY = {"size": "medium", "type": "humanoid"}
_LINES = re.compile(r"(?i)(?:^|;) *attacks:? ([^;\n]+|[^|\n]*\|.*)\Z")


@frozen
class Given:
    texts: Texts  # with the maximum of hit points as "hp"
    unread: list[str]
    library_name: str = ""


async def given_by(line: str, link: Link, *, may_use_the_library: bool) -> Given:
    """Even whether the library has a name is a secret."""
    similar = []
    if may_use_the_library and len(line) <= LONGEST_TEXT:
        found = await link.query("library", name=line, limit=_MOST_SUGGESTED)
        similar = [each["name"] for each in found["creatures"]]
        if similar and folded(similar[0]) == folded(line):
            keys = _UNSAID_IN_THE_LIBRARY | found["creatures"][0]
            return Given(_texts(keys), found["unread_each"][0], similar[0])

    lines, rest = await _lines_in(line, link)
    answer = await link.query("stat_block", text=rest) if rest else {"creatures": [], "unread": []}
    if (count := len(answer["creatures"])) > 1:
        raise InvalidError(f"That describes {count} creatures. Give a token just one.")
    keys = answer["creatures"][0] if count else {}
    keys.pop("role", None)  # or anybody could make a monster a PC, whose numbers all can see
    if lines:
        keys["attacks"] = [*keys.get("attacks", ()), *lines]
    if texts := _texts(keys):
        return Given(texts, answer["unread"])
    if similar:
        raise InvalidError(f"The library has {', '.join(similar)}. Send it again with one in full.")
    problem = (
        " ".join(["That is no name in the library, and gives no number.", *answer["unread"]])
        if may_use_the_library
        else "That gives no number, and the library is closed while a player is connected."
    )
    raise MistypedError(f"{problem} For example:", "stats")


async def _lines_in(text: str, link: Link) -> tuple[list[str], str]:
    """Those that end it, and the rest. A stat block's reader knows no bars, cures or effects."""
    if not (found := _LINES.search(text)):
        return [], text
    lines = [line.strip() for line in found[1].split("|") if line.strip()]
    if not (faults := (await link.query("actions", lines=lines))["faults"]):
        return lines, text[: found.start()]
    if len(lines) > 1:
        raise InvalidError(" ".join(["Nothing was changed.", *faults]))
    return [], text


def _texts(keys: Message) -> Texts:
    texts = texts_in(keys)
    try:
        with_data({"id": "stats"}, texts)
    except SheetError as error:
        raise InvalidError(f"{error}.") from None
    maximum = keys.get("max_hp", keys.get("hp"))
    if maximum is None:
        return texts
    if not 0 < maximum <= LARGEST_NUMBER:
        raise InvalidError(f"HP is a number from 1 to {LARGEST_NUMBER:,}.")
    if keys.get("hp", maximum) != maximum:
        raise InvalidError("Give just the maximum of its HP, and then edit the tracker.")
    return {"hp": str(maximum)} | texts

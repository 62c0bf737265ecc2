"""Where each creature of a text begins, and which of the text is prose about it."""

import re
from collections.abc import Iterator

from attrs import Factory, define

from vtt_bridge.printed.fields import Field, fields_in

_CORE = ("initiative", "hit_dice", "hp", "ac")
_NEAR = 900  # characters within which a block has its armour class and its hit points
_AFTER_A_NAME = re.compile(r"(?:\A|\n)(?:[^\n,;.:]{1,40}[:,] |(?:[A-Z\d][\w'’-]* ){1,4})?\Z")
_BOOK = re.compile(r"\b(?:(CM[BD])|Grapple:|Grap|Grp)\s")
_LONGEST_PROSE = 20_000


@define
class Block:
    header: str = ""  # the text before its first field, which ends with its name
    fields: list[Field] = Factory(list)
    prose: str = ""
    name: str = ""  # if it is known without the header
    is_pathfinder: bool | None = None

    def first(self, key: str) -> str | None:
        return next((field.value for field in self.fields if field.key == key), None)

    def values(self, *keys: str) -> list[str]:
        return [field.value for field in self.fields if field.key in keys]


def blocks_in(text: str) -> list[Block]:
    fields = fields_in(text)
    if not fields and len(text) < _NEAR:  # "undead, vulnerable to fire"
        fields = [Field("qualities", 0, len(text), " ".join(text.split()), "")]
    found, end = [], 0
    runs = list(_runs(text, fields))
    for (own, prose), following in zip(runs, [*runs[1:], None], strict=False):
        start, stop = own[0].start, following[0][0].start if following else len(text)
        about = text[prose : min(stop, prose + _LONGEST_PROSE)].partition("\f")[0] if prose else ""
        if len(runs) == 1 or any(field.key in ("ac", "fort") for field in own):
            header, book = text[max(end, start - 600) : start], _BOOK.search(text, start, stop)
            found.append(Block(header, own, about, is_pathfinder=book and bool(book[1])))
            end = max(start, text.rfind("\n", start, own[-1].start))
    return found


def _runs(text: str, fields: list[Field]) -> Iterator[tuple[list[Field], int]]:
    """Each creature's own fields, and where its prose begins."""
    own: list[Field] = []
    keys: set[str] = set()
    skipping, prose = "", 0
    for at, field in enumerate(fields):
        may_begin = field.key == "kind" or field.key in _CORE
        if may_begin and _begins_a_block(text, fields[at : at + 25], keys, skipping):
            if own:
                yield own, prose
            own, keys, skipping, prose = [], set(), "", 0
        if field.key in ("prose", "end") and skipping != "prose":
            skipping, prose = "prose", field.start
        elif field.key == "tactics" and not skipping:
            skipping = "tactics"  # whose numbers are those of another day
        elif skipping == "tactics" and _ends_tactics(fields[at : at + 4]):
            skipping = ""
        if not skipping:
            own.append(field)
            keys.add(field.key)
    if own:
        yield own, prose


def _begins_a_block(text: str, ahead: list[Field], keys: set[str], skipping: str) -> bool:
    field = ahead[0]
    near = [each for each in ahead if each.start < field.start + _NEAR]
    coming = {each.key for each in near}
    is_whole = "ac" in coming and not coming.isdisjoint(("hp", "hit_dice"))
    if field.key == "kind":
        if len(near) < 2 or near[1].key not in _CORE:
            return False
        if keys.isdisjoint(_CORE):  # a page's introduction, or the start of a GM's own line
            return bool(skipping) or (is_whole and near[1].key in ("initiative", "hit_dice"))
        return is_whole and ("kind" in keys or "ac" in keys or bool(skipping))
    if not is_whole or skipping == "tactics" or not (skipping or field.key in keys):
        return False
    is_first_on_its_line = _AFTER_A_NAME.search(text, max(field.start - 60, 0), field.start)
    return field.key in ("initiative", "hit_dice") or bool(is_first_on_its_line)


def _ends_tactics(ahead: list[Field]) -> bool:
    keys = [field.key for field in ahead]
    return keys[:2] == ["statistics", "strength"] or keys == [
        *("strength", "dex", "con", "base_attack")
    ]

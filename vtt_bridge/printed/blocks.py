"""Where each creature of a text begins, and which of the text is prose about it."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise

from attrs import Factory, define

from vtt_bridge.printed.fields import Field, fields_in
from vtt_bridge.printed.layout import END_OF_BLOCK

_CORE = ("initiative", "hit_dice", "hp", "ac")
_NEAR = 900  # characters within which a block has its armour class and its hit points
_A_NAME = re.compile(r"(?:[^a-z\n][^\n:]{0,50}(?P<colon>:)|[A-Z]\S*(?: \S+){0,3} ?[,-]) ")
_CAPITALS = re.compile(r"(?:[A-Z\d][\w'’-]* ){0,4}")
_A_NAME_ABOVE = re.compile(r"\n\n[^\n]{1,60}\n\Z")
_BOOK = re.compile(r"\b(?:(CM[BD])|Grapple:|Grap|Grp)\s")
_FIELDS_AHEAD = 25
_LONGEST_PROSE = 20_000


@define
class Block:
    header: str = ""  # the text before its first field, which ends with its name
    fields: list[Field] = Factory(list)
    prose: str = ""
    name: str = ""  # if it is known without the header
    is_pathfinder: bool | None = None

    @property
    def description(self) -> str:
        """Its own prose. d20 Modern's comes first, so what follows a block is the next one's."""
        return "" if self.first("massive") else self.prose

    def first(self, key: str) -> str | None:
        return next((field.value for field in self.fields if field.key == key), None)

    def values(self, *keys: str) -> list[str]:
        return [field.value for field in self.fields if field.key in keys]


def blocks_in(text: str) -> Iterator[tuple[Block, int]]:
    """Each with how far into the text it goes."""
    end, runs = 0, _runs(text, fields_in(text))
    first = next(runs, None)
    if not first and len(text) < _NEAR:  # "undead, vulnerable to fire"
        first = [Field("qualities", 0, len(text), " ".join(text.split()), "")], 0
    for run, following in pairwise(chain([first], runs, [None])):
        if not run:
            return
        own, prose = run
        start, stop = own[0].start, following[0][0].start if following else len(text)
        keys = {field.key for field in own}
        is_named = "hp" in keys and ":" in _before(text, start)
        if keys & {"ac", "fort"} or is_named or (run is first and not following):
            if following:
                own[-1] = _without_a_header(own[-1], stop)
            about = text[prose or stop : min(stop, prose + _LONGEST_PROSE)]
            about = about.partition(END_OF_BLOCK)[0]
            header, book = text[max(end, start - 600) : start], _BOOK.search(text, start, stop)
            yield Block(header, own, about, is_pathfinder=book and bool(book[1])), stop
            end = max(start, text.rfind("\n", start, own[-1].start))


def _without_a_header(last: Field, stop: int) -> Field:
    """The next creature's line, and its name if that has a line to itself, are not this one's."""
    if last.end + len(last.unlabelled) < stop:
        return last
    return last._replace(unlabelled=re.sub(r"\n[^\n]*+\n?\Z", "", last.unlabelled))


def _runs(text: str, fields: Iterator[Field]) -> Iterator[tuple[list[Field], int]]:
    """Each creature's own fields, and where its prose begins."""
    own: list[Field] = []
    keys: set[str] = set()
    skipping, prose, last = "", 0, 0
    ahead = list(islice(fields, _FIELDS_AHEAD))
    while ahead:
        field = ahead[0]
        if _begins_a_block(ahead, keys, skipping) or (
            (keys & {"ac", "hp"} or skipping == "prose")
            and skipping != "tactics"
            and text.find("\n", last, field.start) >= 0
            and _begins_a_note(text, ahead, keys, (own or ahead)[0], in_prose=bool(skipping))
        ):
            if own:
                yield own, prose
            own, keys, skipping, prose = [], set(), "", 0
        if field.key in ("prose", "end") and skipping != "prose":
            skipping, prose = "prose", field.start
        elif field.key == "tactics" and not skipping:
            skipping = "tactics"  # whose numbers are those of another day
        elif skipping == "tactics" and _ends_tactics(ahead[:4]):
            skipping = ""
        if not skipping:
            own.append(field)
            keys.add(field.key)
        ahead, last = [*ahead[1:], *islice(fields, 1)], field.start
    if own:
        yield own, prose


def _begins_a_block(ahead: list[Field], keys: set[str], skipping: str) -> bool:
    """A book's block begins with its size and type, or else its initiative or hit dice."""
    field = ahead[0]
    if field.key not in ("kind", "initiative", "hit_dice"):
        return False
    is_whole = _is_whole(ahead, field.start + _NEAR)
    if field.key != "kind":
        return is_whole and skipping != "tactics" and bool(skipping or field.key in keys)
    if len(ahead) < 2 or ahead[1].key not in _CORE or ahead[1].start > field.start + _NEAR:
        return False
    if keys.isdisjoint(_CORE):  # a page's introduction, or the start of a GM's own line
        return bool(skipping) or (is_whole and ahead[1].key in ("initiative", "hit_dice"))
    return is_whole and ("kind" in keys or "ac" in keys or bool(skipping))


def _begins_a_note(
    text: str, ahead: list[Field], keys: set[str], former: Field, *, in_prose: bool
) -> bool:
    """A GM's own creature has a line or a paragraph. `ahead` begins with its line's first field."""
    start = ahead[0].start
    before = _before(text, start)
    named = _A_NAME.match(before)
    if not (named or _CAPITALS.fullmatch(before)):
        return False
    line_end, paragraph_end = (_found(text, mark, start) for mark in ("\n", "\n\n"))
    if _is_whole(ahead, line_end) and (before or not in_prose):
        return True
    if named and named["colon"] and ":" in _before(text, former.start):
        return any(each.key in _CORE and each.start < line_end for each in ahead)
    is_apart = _A_NAME_ABOVE.search(text, max(start - 130, 0), start - len(before))
    if is_apart and (in_prose or keys >= {"ac", "hp"}):
        return _is_whole(ahead, paragraph_end)
    is_again = ahead[0].key in ("ac", "hp") and ahead[0].key in keys
    return is_again and not in_prose and _is_whole(ahead, start + _NEAR)


def _is_whole(ahead: list[Field], end: int) -> bool:
    keys = {field.key for field in ahead if field.start < end}
    return "ac" in keys and not keys.isdisjoint(("hp", "hit_dice"))


def _before(text: str, at: int) -> str:
    return text[max(at - 200, 0) : at].rpartition("\n")[2]


def _found(text: str, mark: str, start: int) -> int:
    at = text.find(mark, start, start + _NEAR)
    return at if at >= 0 else start + _NEAR


def _ends_tactics(ahead: list[Field]) -> bool:
    keys = [field.key for field in ahead]
    is_headed = keys[:2] == ["statistics", "strength"]
    return is_headed or keys == ["strength", "dex", "con", "base_attack"]

"""What stands above a stat block: its name, its classes and its alignment."""

import re
from typing import NamedTuple

from vtt_bridge.printed.classes import Class, classes_in
from vtt_bridge.printed.defences import WORRYING, Defences
from vtt_bridge.printed.kind import kind_in
from vtt_bridge.printed.layout import END_OF_BLOCK

_ALIGNMENT = re.compile(
    r"(?:^|(?<=\s))(?:(?:Always|Usually|Often) )?([LNC][GNE]|N|Any(?: [a-z-]+)*)"
    r"(?: \([^()]*\))?(?P<others>(?: or [LNC][GNE]?)*)\s*\Z"
)
_RATING = re.compile(r"[\s:;,(-]*+\bCR:?\s?(?:\d+(?:/\d+)?|-)(?:\s?/\s?MR \d+)?\)?[;,.]?")
_NO_NAME = re.compile(
    r"(?im)\bxp:? ?\d+(?: each)?|\b\d+ xp\b|^source\b.*|\b(?:size(?:/| and ))?type:|^size:|^name:"
)
_OF_A_CLASS_LINE = re.compile(r"^(?:[a-z]|Male\b|Female\b)|\d$|\d \(")
_LONGEST_NAME = 120


class Header(NamedTuple):
    name: str
    classes: list[Class]
    alignment: str
    rest: str  # what a GM's own line has between its name and its first number


def read_header(text: str, *, has_a_kind: bool) -> Header:
    alignment = ""
    if found := _ALIGNMENT.search(text):
        is_one = not (found["others"] or found[1].startswith("Any"))
        text, alignment = text[: found.start()], found[1] if is_one else ""
    text = text.rpartition(END_OF_BLOCK)[2]
    ratings = list(_RATING.finditer(text))
    if ratings and text.count("\n", ratings[-1].end()) < 12:
        name, below = _last_phrase(text[: ratings[-1].start()]), text[ratings[-1].end() :]
        lines = _NO_NAME.sub("", below).strip().split("\n")[-2:]
        classes = classes_in(" ".join(lines)) or classes_in(lines[-1], is_certain=True)
        rest = "" if has_a_kind else below.rpartition("\n")[2]
        return Header(name, classes or classes_in(name), alignment, rest)

    *above, own_line = _NO_NAME.sub("", text).split("\n")
    if own_line.strip():
        name, _, rest = re.sub("[,;]", ":", own_line, count=":" not in own_line).partition(":")
        if ":" not in own_line and _is_a_statistic(name):
            name, rest = "".join(above[-1:]), own_line
        return Header(_name(name), classes_in(own_line), alignment, rest)
    *_, upper, last = ["", "", *filter(str.strip, above)]
    if not has_a_kind and _is_a_statistic(last):
        return Header(_name(upper), [], alignment, last)
    classes = classes_in(last, is_certain=last.startswith(("Male ", "Female ")))
    has_a_class_line = _name(upper) and classes and _OF_A_CLASS_LINE.search(last)
    return Header(_name(upper if has_a_class_line else last), classes, alignment, "")


def _is_a_statistic(text: str) -> bool:
    """A type alone may be a name, as "Giant" is."""
    kind = kind_in(text)
    is_a_kind = kind.keys() - {"type"} or (kind and text.islower())
    defences = Defences()
    defences.read(text)
    return bool(is_a_kind or defences.keys or defences.doubts or WORRYING.match(text))


def _last_phrase(text: str) -> str:
    """d20 Modern's names are long, and may run over a line's end."""
    *above, name = _NO_NAME.sub("", text).strip().split("\n")
    while above and (name.count(")") > name.count("(") or re.match(r"\d|Hero|Ordinary", name)):
        name = f"{above.pop()} {name}"
    return _name(re.split(r"(?<=[a-z]{3}|[\d) ]{3})\. ", name)[-1])


def _name(text: str) -> str:
    name = " ".join(text.split()).strip(" :;,-")
    is_prose = len(name) > _LONGEST_NAME or (name.endswith(".") and name.count(" ") > 3)
    return "" if is_prose else name.title() if name.isupper() and len(name) > 3 else name

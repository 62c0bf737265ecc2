"""A pack's text as its statements, comments and all. It need not be valid TOML."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress

from attrs import define, field

_CURLED = str.maketrans("“”„‘’", '"""\'\'')  # noqa: RUF001
_TOKEN = re.compile(
    r""""{3}[\s\S]*?"{3}|'{3}[\s\S]*?'{3}|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#.*|[][{}\n]"""
)
_PART = r"""[\w-]++|"[^"\n]*+"|'[^'\n]*+'"""
_KEY = rf"[ \t]*+(?:{_PART})(?:[ \t]*+\.[ \t]*+(?:{_PART}))*+"
_HEADER = re.compile(rf"[ \t]*+\[\[?({_KEY})")
_ASSIGNMENT = re.compile(rf"({_KEY})[ \t]*+=[ \t]*+")
_CURLED_STRING = re.compile(r"=[ \t\[]*+[“”„‘]")  # noqa: RUF001

KeyPath = tuple[str, ...]


@define(eq=False)
class Statement:
    text: str  # its whole lines
    line: int = 0  # from 1
    path: KeyPath = ()  # from the top of the pack; empty for a comment or a blank line
    value: str = ""  # all that follows its "="

    @property
    def word(self) -> str:
        """Its value, if that is one in quotes."""
        with suppress(ValueError, RecursionError):
            if self.value.startswith(('"', "'")):  # it may have escapes
                return str(tomllib.loads("word = " + self.value.partition("\n")[0])["word"])
        found = re.match(r""""([^"]*)"|'([^']*)'|[“”„‘](.*)[”“’]""", self.value)  # noqa: RUF001
        return "".join(found.groups("")) if found else ""


@define(eq=False)
class Section:
    """What is above the first header has no path. A `[[rule]]` has its `[rule.…]`s in it."""

    path: KeyPath = ()
    statements: list[Statement] = field(factory=list)  # its header first

    @property
    def is_rule(self) -> bool:
        return self.path == ("rule",)

    @property
    def rule_name(self) -> str:
        return next((s.word for s in self.statements if s.path == ("rule", "name")), "")


def outline(text: str) -> list[Section]:
    sections, above, line = [Section()], KeyPath(), 1
    for plain, written in _statements(text if text.endswith("\n") or not text else f"{text}\n"):
        statement = Statement(written, line)
        if header := _HEADER.match(plain):
            statement.path = above = _parts(header[1])
            if not (sections[-1].is_rule and above[0] == "rule" and above[1:]):
                sections.append(Section(above))
        elif key := _ASSIGNMENT.match(plain):
            statement.path, statement.value = above + _parts(key[1]), written[key.end() :]
        sections[-1].statements.append(statement)
        line += written.count("\n")
    return sections


def spelled(path: KeyPath) -> str:
    """As a key of TOML."""
    return ".".join(
        part
        if re.fullmatch(r"[A-Za-z0-9_-]+", part)
        else f"'{part}'"
        if '"' in part
        else f'"{part}"'
        for part in path
    )


def _statements(text: str) -> Iterator[tuple[str, str]]:
    """Each with straight quotes, and as it was written."""
    plain = text.translate(_CURLED) if _CURLED_STRING.search(text) else text
    start = depth = 0
    for token in _TOKEN.finditer(plain):
        depth = max(0, depth + (token[0] in ("[", "{")) - (token[0] in ("]", "}")))
        if token[0] == "\n" and not depth:
            yield plain[start : token.end()], text[start : token.end()]
            start = token.end()
    if text[start:]:
        yield plain[start:], text[start:]


def _parts(key: str) -> KeyPath:
    return tuple(part[1:-1] if part[0] in "\"'" else part for part in re.findall(_PART, key))

"""One pack file, as people's editors save it."""

import json
import re
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from attrs import fields_dict, frozen

from vtt_bridge import shipped
from vtt_bridge.engine.own.form import COUNTERS, RULE
from vtt_bridge.engine.pack import EFFECTS, SECTIONS, Setting
from vtt_bridge.errors import InvalidError, quoted, suggestion
from vtt_bridge.packs.keys import dotted, read_settings
from vtt_bridge.packs.own_rules import KEYS_OF_A_RULE, rule_values
from vtt_bridge.schema.bounds import Called, Text
from vtt_bridge.schema.reader import read

_Book = Literal["srd35", "modern", "pf1"]
Book = Annotated[_Book, Called("a book")]

BOOKS: tuple[str, ...] = get_args(_Book)
SHIPPED = ("koth", "alternity", *BOOKS)
LARGEST_FILE = 256 * 1024
MOST_DOTS = 16

ENDINGS = (".toml", ".toml.txt")  # Notepad adds the .txt, and Windows hides it

_TABLES = (*SECTIONS, EFFECTS)
_SECTIONS = (*_TABLES, COUNTERS, RULE)

# TextEdit curls quotes and lengthens dashes as they are typed.
_STRAIGHTENED = str.maketrans("“”„‘’–—−\N{NO-BREAK SPACE}", '"""\'\'--- ')  # noqa: RUF001

# The time and memory that tomllib takes grow with the square of a key's dots.
_KEY_PART = r"""(?:[A-Za-z0-9_-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_ENDLESS_KEY = re.compile(rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{{MOST_DOTS + 1}}}")


@frozen(kw_only=True)
class Header:
    description: Text = ""
    extends: Text | None = None
    book: Book | None = None


@frozen
class PackFile:
    path: Path
    header: Header
    settings: tuple[Setting, ...]
    borrowed: dict[str, str]  # the pack that each section says it is `from`

    @property
    def is_book(self) -> bool:
        return self.path.parent == shipped.RULES and self.path.stem in BOOKS


def name_of(path: Path) -> str:
    return re.sub(r"(?i)(\.toml)?(\.txt)?$", "", path.name, count=1)


def content_of(path: Path) -> bytes | None:
    """Enough of a file to tell that it is too large, or None if it can't be read."""
    try:
        if not path.is_file():  # opening a pipe would wait for ever
            return None
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError:
        return None


@lru_cache(maxsize=64)
def parsed(path: Path, content: bytes | None) -> PackFile:
    try:
        document = _document(content)
        header = {key: document.pop(key) for key in fields_dict(Header) if key in document}
        rules = dict(rule_values(document.pop(RULE, [])))
        for key in document:
            if key in KEYS_OF_A_RULE:
                raise InvalidError(
                    f"{key}: this is a key of a rule; begin the rule with the line [[rule]]"
                )
            if key not in _SECTIONS and (
                hint := suggestion(key, [*fields_dict(Header), *_SECTIONS])
            ):
                shown = quoted(key).strip("'")
                raise InvalidError(f"{shown}: unknown key{hint}")
        values = dict(dotted(_with_counters_declared(document))) | rules
        lent = [section for section in _TABLES if f"{section}.from" in values]
        borrowed = {s: read(values.pop(f"{s}.from"), Text, f"{s}.from") for s in lent}
        return PackFile(path, read(header, Header), read_settings(values, path), borrowed)
    except InvalidError as error:
        raise InvalidError(f"{path}: {error}") from None


def _with_counters_declared(document: dict[str, Any]) -> dict[str, Any]:
    """A section without keys declares one too."""
    if not isinstance(counters := document.get(COUNTERS), dict):
        return document
    return document | {
        COUNTERS: {name: {"min": 0} if keys == {} else keys for name, keys in counters.items()}
    }


def _document(content: bytes | None) -> dict[str, Any]:
    if content is None:
        raise InvalidError("this file cannot be read")
    if len(content) > LARGEST_FILE:
        raise InvalidError(f"a pack is at most {LARGEST_FILE // 1024} KiB")
    if content.startswith(rb"{\rtf"):
        raise InvalidError("this is rich text; in TextEdit, choose Format, Make Plain Text")
    try:
        text = re.sub(r"\r\n?", "\n", content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError:
        raise InvalidError("this is not UTF-8 text; use Save As, and choose UTF-8") from None
    try:
        return _toml(text)
    except InvalidError:
        return _toml(text.translate(_STRAIGHTENED))


def _fix_for(line: str, fault: str) -> str:
    if line.startswith("```"):
        return "; remove the lines of ``` that came with it when it was copied"
    if line.count('"') % 2 or "Unterminated string" in fault:
        return "; a closing quote is missing"
    if "Expected newline" in fault and re.search(r'=\s*"[^"]*"\s*,', line):
        return '; a list goes in brackets, as in ["pc", "villain"]'
    is_bare = "Invalid value" in fault or "Expected newline" in fault
    return '; words and formulas go in "quotes", and flags are true or false' * is_bare


def _toml(text: str) -> dict[str, Any]:
    if key := _ENDLESS_KEY.search(text):
        raise InvalidError(f"{quoted(key[0])}: a key has at most {MOST_DOTS} dots")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        number = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(number[1]) - 1] if number else text.rstrip().split("\n")[-1]
        hint = _fix_for(line, str(error))
        raise InvalidError(f"not valid TOML: {error}: {line.strip()[:60]!r}{hint}") from None

"""Pasted text without the marks of where it came from: a PDF, a web page's table, or Markdown."""

import re
import unicodedata

from vtt_bridge.engine.words import PLAIN_PUNCTUATION

END_OF_BLOCK = "\f"  # what follows is not about the creature before it

_MENDS = [
    (re.compile(pattern), mended)
    for pattern, mended in {
        r"\r\n?|[\v\f\x85\u2028\u2029]": "\n",
        r"\xad\n?|[\x00-\x08\x0e-\x1f\u200b-\u200f\ufeff]": "",
        r"\[([^][\n]{0,80}+)\]\((?:/|https?:)[^()\s]{0,300}+\)": r"\1",
        r"(?m)\*\*|__|^#{1,6} |^>+ ?|^[-=_|: ]{4,}+$\n?|^\| ?| ?\|$": "",
        r" ?\| ?": "\t",
        r" {2,}+": " ",
        r"(?m)^ | $": "",
        r"(?<=\d),(?=\d{3}\b)": "",
        r"\b([Ff]) (?=(?:lat|ire|ly|laming|lail|ist|lank)\b|lat-)|(?<=\bRe)(f) (?=lex)": r"\1\2",
        r"(?i)(?<=flat)-?\s{0,2}(?=footed)": "-",
        r"(?<=[a-z]{2})(?<!two)(?<!mind)(?<!half)(?<!low)(?<!spell)(?<!cold)-\n(?=[a-z])": "",
        r"(?<=[a-z\d][-/])\n(?=[a-z\d])|(?<=\d)\n(?=/)": "",
    }.items()
]
_HIT_DICE_ROW = re.compile(r"(?i)hit dice:?\t[^\t]+\t[^\t]")
_ROW = re.compile(r"[A-Z][\w /]{1,30}:? ?\t")


def tidied(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).replace("⁄", "/").translate(PLAIN_PUNCTUATION)
    for pattern, mended in _MENDS:
        text = pattern.sub(mended, text)
    return "\n".join(_columns_in_turn(text.split("\n"))).replace("\t", " ")


def _columns_in_turn(lines: list[str]) -> list[str]:
    """A 3.5 table has creatures side by side, under a row of names and a row of types."""
    done: list[str] = []
    at = 0
    while at < len(lines):
        if not _HIT_DICE_ROW.match(lines[at]):
            done.append(lines[at])
            at += 1
            continue
        rows: list[str] = []
        while len(rows) < 2 and done and "\t" in done[-1]:
            rows.insert(0, done.pop())
        width, first = lines[at].rstrip("\t").count("\t"), at
        while at < len(lines) and (at == first or not _HIT_DICE_ROW.match(lines[at])):
            if _ROW.match(lines[at]) or at == first:
                rows.append(lines[at])
            elif lines[at] and "\t" in "".join(lines[at : at + 2]):  # a cell of several lines
                rows[-1] += f" {lines[at]}"
            else:
                break
            at += 1
        done += _columns([row.rstrip("\t").split("\t") for row in rows], min(width, 20))
    return done


def _columns(rows: list[list[str]], width: int) -> list[str]:
    blocks = []
    for column in range(width):
        blocks.append("")
        for cells in rows:
            if len(cells) >= width + cells[0].endswith(":"):
                blocks.append(" ".join([*cells[:-width], cells[column - width]]).strip())
            elif len(cells) == 2:  # one cell for all
                blocks.append(" ".join(cells))
        blocks.append(END_OF_BLOCK)
    return blocks

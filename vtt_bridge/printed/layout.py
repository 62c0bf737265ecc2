"""Pasted text without the marks of where it came from: a PDF, a web page's table, or Markdown."""

import re
import unicodedata

from vtt_bridge.engine.words import PLAIN_PUNCTUATION

END_OF_BLOCK = "\f"  # what follows is not about the creature before it
RAGGED_ROW = "\v"  # before the label of a row that has no cell for each column

_MENDS = [
    (re.compile(pattern), mended)
    for pattern, mended in {
        r"\r\n?|[\v\f\x85\u2028\u2029]": "\n",
        r"\xad\n?|[\x00-\x08\x0e-\x1f\u200b-\u200f\ufeff]": "",
        r"\[([^][\n]{0,80}+)\]\((?:/|https?:)[^()\s]{0,300}+\)": r"\1",
        r"(?m)\*\*|__|^#{1,6} |^>+ ?|^[-=_|: ]{4,}+$\n?|^\| ?| ?\|$": "",
        r"\u2044": "/",  # of "½"
        r" ?\| ?": "\t",
        r" {2,}+": " ",
        r"(?m)^ | $": "",
        r"(?<=\d),(?=\d{3}\b)": "",
        r"\b([Ff]) (?=(?:lat|ire|ly|laming|lail|ist|lank)\b|lat-)|(?<=\bRe)(f) (?=lex)": r"\1\2",
        r"(?i)(?<=flat)-?\s{0,2}(?=footed)": "-",
        r"-(?<=[a-z]{2}-)(?<!two-)(?<!mind-|half-|cold-)(?<!low-)(?<!spell-)\n(?=[a-z])": "",
        r"\n(?:(?<=[a-z\d][-/]\n)(?=[a-z\d])|(?<=\d\n)(?=/))": "",
    }.items()
]
_HIT_DICE_ROW = re.compile(r"(?i)hit dice[ :]*+\t?+[^\t]++\t++[^\t]")
_ROW = re.compile(r"([A-Z][\w /]{1,30}?) ?(?::|(?=\t))(.*\t.*)")
_MOST_COLUMNS = 10


def tidied(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).translate(PLAIN_PUNCTUATION)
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
        rows: list[tuple[str, str]] = []  # each with its label
        while len(rows) < 3 and done and "\t" in done[-1] and not done[-1].endswith("."):
            above = done.pop()
            rows.insert(0, ("", above.rpartition(":")[2]))
        first, width = at, len(_cells(lines[at][len("hit dice") :].lstrip(" :")))
        while at < len(lines) and (at == first or not _HIT_DICE_ROW.match(lines[at])):
            if row := _ROW.match(lines[at]):
                rows.append((f"{row[1]}: ", row[2]))
            elif rows and lines[at] and "\t" in "".join(lines[at : at + 2]):
                rows.append((rows[-1][0], f"{rows.pop()[1]} {lines[at]}"))  # a cell of two lines
            elif at > first:
                break
            at += 1
        done += _columns(rows, min(width, _MOST_COLUMNS))
    return done


def _columns(rows: list[tuple[str, str]], width: int) -> list[str]:
    blocks = [[""] for _ in range(width)]
    for label, row in rows:
        cells = _cells(row)
        for column, block in enumerate(blocks):
            if len(cells) in (1, width):
                block.append(label + cells[column % len(cells)])
            elif cells and label:
                block.append(RAGGED_ROW + label.rstrip(": ").lower())
    return [line for block in blocks for line in (*block, END_OF_BLOCK)]


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in row.split("\t") if cell.strip()]

"""What every reader of printed text needs."""

import re
from collections.abc import Iterable
from typing import Any

from vtt_bridge.engine.words import PLAIN_PUNCTUATION

Keys = dict[str, Any]  # of a creature or an event, as a message has them

DICE = r"[0-9]{0,9}d[0-9]{1,9}"

# Not after these words does a defence count: "summoned creatures gain DR 2/good".
NOT_IN_A_SENTENCE = "".join(
    rf"(?<!\b{word} )"
    for word in (
        "gain",
        "gains",
        "grant",
        "grants",
        "has",
        "have",
        "is",
        "are",
        "not",
        "with",
        "of",
    )
)

_BRACKETS = re.compile(r"\([^()]{0,500}+\)")
_LONGEST_QUOTE = 160


class UnreadableError(Exception):
    def __init__(self, at: int, problem: str):
        self.at = at
        self.problem = problem


def plain(text: str) -> str:
    """One character for one, so that a position still points into what was sent."""
    return re.sub(r"\s", " ", text.translate(PLAIN_PUNCTUATION))


def masked(text: str) -> str:
    """With each pair of brackets, and what is in it, struck out by as many `#`."""
    for _ in range(2):  # brackets within brackets
        text = _BRACKETS.sub(lambda found: "#" * len(found[0]), text)
    return text


def blanked(pattern: re.Pattern[str], text: str) -> str:
    """With a space for each character of what is found, so that positions hold."""
    return pattern.sub(lambda found: " " * len(found[0]), text)


def split(text: str, separator: str = "[,;]") -> list[str]:
    """The items of a list. A separator within brackets is none."""
    cuts = [end for found in re.finditer(separator, masked(text)) for end in found.span()]
    spans = zip([0, *cuts[1::2]], [*cuts[::2], len(text)], strict=True)
    return [item for start, end in spans if (item := text[start:end].strip())]


def clipped(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"


def cited(text: str) -> str:
    return f"“{clipped(text)}”"


def one_of(words: Iterable[str]) -> str:
    """A pattern for any of `words`, of which the longest is tried first."""
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=lambda word: (-len(word), word))))})"

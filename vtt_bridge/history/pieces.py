"""A recap cut into pieces that each fit one Discord message."""

import re
from collections.abc import Iterable, Iterator

LONGEST_PIECE = 2000

_FIGHT, _ROUND, _EVENT = "## ", "**Round ", "- "
_LONGEST_LINE = 1400  # which leaves room for the two headings that may stand over it
_LETTER = re.compile(r"\\?.")  # an escape stays with what it escapes


def discord_pieces(recap: Iterable[str]) -> Iterator[str]:
    """`recap` comes in whole lines."""
    held: list[str] = []
    for line in (short for text in recap for each in text.splitlines() for short in _wrapped(each)):
        held.append(line)
        while line and _length("\n".join(held)) > LONGEST_PIECE:
            cut = _best_cut(held)
            yield "\n".join(held[:cut]).rstrip()
            del held[:cut]
    if held:
        yield "\n".join(held)


def _length(text: str) -> int:
    """Discord's message box may count an emoji as two."""
    return len(text.encode("utf-16-le")) // 2


def _best_cut(lines: list[str]) -> int:
    """Before the last fight, else the last event, else the last line; never after a heading."""
    cuts, previous = [], ""
    for at, line in enumerate(lines):
        if line and previous and not previous.startswith((_FIGHT, _ROUND)):
            cuts.append((line.startswith(_FIGHT), line.startswith((_ROUND, _EVENT)), at))
        previous = line or previous
    return max(cuts)[-1]


def _wrapped(line: str) -> Iterator[str]:
    """Only a crowd of targets, or a very long entry of a table, needs this."""
    while _length(line) > _LONGEST_LINE:
        head = ""
        for letter in _LETTER.findall(line):
            if _length(head + letter) > _LONGEST_LINE:
                break
            head += letter
        if (space := head.rfind(" ")) > len(head) // 2:
            head = head[:space]
        yield head
        line = f"… {line.removeprefix(head).lstrip()}"
    yield line

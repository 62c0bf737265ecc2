"""The names in a block's list of feats."""

import re

from vtt_bridge.printed.text import split

# The books' superscripts, for a bonus feat, a mythic one or another book's, are pasted as letters.
_MARKS = re.compile(r"^and |(?:(?<=[a-z)]) ?(?:B|M|APG|ACG|ARG|UC|UM)|[*.†])+(?= \(|$)")
_A_NAME = re.compile(r"[^\W\d_].{2,99}")


def feats_in(lists: list[str]) -> list[str]:
    items = (_MARKS.sub("", item) for text in lists for item in split(text))
    names = (re.sub(r"^Imp\. ", "Improved ", item) for item in items)
    return [name for name in names if _A_NAME.fullmatch(name) and name.casefold() != "none"]

"""One id can be written in several Unicode forms: "ë" is one character, or an "e" and two dots.

A table keeps the form that it met first, as its client finds tokens by that. Nothing stored is
rewritten, so where an earlier release made two creatures of two forms, each keeps its own.
"""

from collections.abc import Collection
from functools import cached_property
from unicodedata import normalize

from attrs import define

from vtt_bridge.journal.log import Log

_BEYOND_ASCII = """
    SELECT creature FROM names
    WHERE table_id = ? AND length(creature) < length(CAST(creature AS BLOB))
"""


def composed(text: str) -> str:
    """The same for every form of a text."""
    return normalize("NFC", text)


@define
class Spellings:
    """For one message, within which a new id keeps its first form too."""

    log: Log
    with_traits: Collection[str] = ()  # these may not have been seen yet

    def known(self, sent: str) -> str:
        if sent.isascii() or sent in self.with_traits or self.log.latest_moment(sent):
            return sent
        return self._by_composed.setdefault(composed(sent), sent)

    @cached_property
    def _by_composed(self) -> dict[str, str]:
        seen = (key for (key,) in self.log.rows(_BEYOND_ASCII))
        return {composed(key): key for key in (*self.with_traits, *seen)}

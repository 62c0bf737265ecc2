"""A save whose kind and DC a VTT knows, but whose effect it has only in words: `Will half`."""

import re

from attrs import frozen

from vtt_bridge.engine.words import SaveKind
from vtt_bridge.printed.saves import HALF, usual_save, with_objects
from vtt_bridge.printed.text import Keys
from vtt_bridge.schema.bounds import Number, Text

_RESULTS = {
    "half": re.compile(rf"\b(?:{HALF}|1/2)\b|½"),
    "negates": re.compile(r"\bneg(?:ates?)?\b"),
    "other": re.compile(r"\b(?:partial|disbelief|none|or|and|then|if|unless|only)\b"),
}
_TWICE = re.compile(r"\b(\w+ half)(?: \(harmless\))? or \1\b")  # as a mass cure has it


@frozen(kw_only=True)
class DescribedSave:
    kind: SaveKind
    dc: Number
    typed: Text

    def __str__(self) -> str:
        return f"{self.typed.strip() or self.kind.title()}, DC {self.dc}"

    def success(self, name: str, *, of_a_cure: bool) -> str | None:
        """None unless the words, or the books' rule for that name, leave no doubt."""
        words = _TWICE.sub(r"\1", self.typed.casefold())
        said = [result for result, pattern in _RESULTS.items() if pattern.search(words)]
        usual = usual_save(name.casefold())
        # Heal's "negates" is for the willing. The undead save for half.
        if usual and usual[0] == self.kind and (of_a_cure or not said):
            return usual[1]
        return said[0] if len(said) == 1 and said[0] != "other" else None

    def as_keys(self, name: str, success: str) -> Keys:
        return with_objects({"kind": self.kind, "dc": self.dc, "success": success}, name.casefold())

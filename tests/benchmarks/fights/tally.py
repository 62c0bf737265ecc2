"""Counts each thing that changes hit points, or could, by what it asked of the GM."""

import re
from collections import Counter

SETTLED, HELD, WARNED, INEXPRESSIBLE = KINDS = ("Settled", "Held", "Warned", "Inexpressible")
PC_DEATH = "PC deaths"


class Tally:
    def __init__(self):
        self.counts = Counter()
        self.left = Counter()  # to the GM, by kind and reason
        self.harmless = 0  # of the settled: misses, and all else that changed no creature

    def add(self, other):
        self.counts += other.counts
        self.left += other.left
        self.harmless += other.harmless

    @property
    def total(self):
        return sum(self.counts[kind] for kind in KINDS)

    @property
    def share(self):
        return self.counts[SETTLED] / self.total

    @property
    def share_without_the_harmless(self):
        return (self.counts[SETTLED] - self.harmless) / (self.total - self.harmless)

    def leave(self, kind, why):
        self.counts[kind] += 1
        self.left[kind, why] += 1

    def count(self, outcome):
        """Each part of an event, as it first came back."""
        event, changed = outcome["event"], {each["creature"] for each in outcome["updates"]}
        for part in outcome["parts"]:
            target = part["target"]
            holds = {each["kind"] for each in part.get("holds", event["holds"])}
            warnings = [
                step["text"]
                for step in outcome["steps"]
                if step["kind"] == "warning" and step.get("part") in (None, target)
            ]
            if holds - {"pc_death"}:
                self.leave(HELD, " and ".join(sorted(holds - {"pc_death"})))
            elif unapplied := [text for text in warnings if text.startswith("Not applied")]:
                self.leave(INEXPRESSIBLE, _without_numbers(unapplied[0]))
            elif warnings:
                self.leave(WARNED, _without_numbers(warnings[0]))
            elif holds:
                self.counts[PC_DEATH] += 1
            elif event["type"] != "turn" or target in changed:  # an idle turn would pad the count
                self.counts[SETTLED] += 1
                self.harmless += target not in changed and not outcome.get("effects")


def _without_numbers(text):
    return re.sub(r"\b\d+\b", "N", text)

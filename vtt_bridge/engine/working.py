"""The steps by which a result was reached, in words for the GM."""

from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, Literal

from attrs import frozen

from vtt_bridge.engine.rules import Rules

if TYPE_CHECKING:
    from vtt_bridge.engine.own.scene import Scene

StepKind = Literal["working", "house", "ruling", "setting", "hold", "warning"]


@frozen(slots=False)
class Step:
    rule: str
    text: str
    kind: StepKind = "working"


class Working:
    # Only the working of an event under a table's own rules has these: see `own/moments.py`.
    own: "Scene | None" = None
    at_a_save: Callable[[str, str, int, int, int], tuple[int, int]] | None = None

    def __init__(self) -> None:
        self.steps: list[Step] = []

    def note(self, rule: str, text: str) -> None:
        self.steps.append(Step(rule, text))

    def house(self, rule: str, text: str) -> None:
        """A house rule changed what the book would have given."""
        self.steps.append(Step(rule, text, "house"))

    def under(self, rules: Rules, key: str, text: str) -> None:
        """What follows from one key of the pack, which is a house rule unless the book has it."""
        value = attrgetter(key)
        self.steps.append(
            Step(key, text, "working" if value(rules) == value(rules.book) else "house")
        )

    def ruling(self, override: str, text: str) -> None:
        """The GM overrode the dice or the rules."""
        self.steps.append(Step(f"overrides.{override}", text, "ruling"))

    def warn(self, rule: str, text: str) -> None:
        """Something that the GM has to judge."""
        self.steps.append(Step(rule, text, "warning"))


def d20_terms(natural: int, bonus: int) -> str:
    return f"{natural} {'-' if bonus < 0 else '+'} {abs(bonus)}"


def d20_sum(natural: int, bonus: int) -> str:
    return f"{d20_terms(natural, bonus)} = {natural + bonus}"


def save_verdict(natural: int, bonus: int, *, saved: bool) -> str:
    how = f"natural {natural}" if natural in (1, 20) else d20_terms(natural, bonus)
    return f"{'saved' if saved else 'failed'} with {natural + bonus} ({how})"

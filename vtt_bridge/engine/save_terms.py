"""The save that a blow or an effect allows, as it is printed."""

from typing import Annotated, Literal

from attrs import frozen

from vtt_bridge.engine.words import MODIFIERS, SaveKind
from vtt_bridge.schema.bounds import Called, Number
from vtt_bridge.schema.values import sparse


@sparse
@frozen(kw_only=True, slots=False)
class SavingThrow:
    kind: SaveKind
    dc: Number
    success: Annotated[Literal["half", "negates"], Called("what a save does")] = "half"
    objects: bool = False  # it works on objects, and so on the undead and constructs

    @property
    def modifier(self) -> str:
        """The creature's key for it."""
        return MODIFIERS[self.kind]

    def __str__(self) -> str:
        return f"{self.kind.title()} DC {self.dc} {self.success}"

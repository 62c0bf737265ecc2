"""One part of a hit's damage, or of what an effect deals each turn."""

from typing import Annotated, Literal

from attrs import frozen

from vtt_bridge.engine.formula import MOST_SIDES, DiceFormula, Formula
from vtt_bridge.engine.words import Word
from vtt_bridge.schema.bounds import Between, Called, Number
from vtt_bridge.schema.values import sparse

OnCritical = Annotated[Literal["multiply", "once", "only", "burst"], Called("an on_crit")]


@sparse
@frozen(kw_only=True, slots=False)
class Face:
    """One die of a total that a VTT has rolled, for a house rule that explodes or rerolls it."""

    sides: Annotated[int, Between(1, MOST_SIDES)]
    face: Annotated[int, Between(1, MOST_SIDES)]


@sparse
@frozen(kw_only=True, slots=False)
class DamagePart:
    formula: DiceFormula | None = None
    total: Number | None = None
    crit_total: Number | None = None
    faces: tuple[Face, ...] = ()  # of `total`
    crit_faces: tuple[Face, ...] = ()
    type: Word = "untyped"
    on_crit: OnCritical = "multiply"
    only_against: tuple[Word, ...] = ()
    precision: bool = False
    strength: Annotated[float, Between(0, 10)] = 0
    save: bool = False  # the saving throw is against the parts that say so, if any does

    def __attrs_post_init__(self) -> None:
        if self.formula is None and self.total is None:
            raise ValueError("a damage part needs a 'formula', a 'total' or both")

    @property
    def once(self) -> int | Formula:
        """The VTT's number if it has one."""
        return self.formula if self.total is None and self.formula else self.total or 0

    @property
    def greatest(self) -> int:
        return self.formula.greatest if self.formula else self.total or 0

    @property
    def is_precision(self) -> bool:
        return self.precision or self.type == "precision"

    @property
    def is_multiplied(self) -> bool:
        """By a critical."""
        return self.on_crit == "multiply" and not self.is_precision

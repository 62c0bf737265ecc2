"""What happened to a creature, said so that it can be applied again to other numbers."""

from typing import Any

from attrs import field

from vtt_bridge.engine.effects import Effect
from vtt_bridge.engine.pools import Absorbed
from vtt_bridge.engine.words import State
from vtt_bridge.engine.wounds import Heals
from vtt_bridge.schema.values import value


@value
class Wound:
    """Damage, after defences."""

    lethal: int
    nonlethal: int
    past_regeneration: int = 0  # of the lethal damage
    absorbed: Absorbed = ()


@value
class Cure:
    """Healing, before the maximum stops it."""

    amount: int
    heals: Heals = "both"


@value
class FailedSave:
    hp: int | None  # the most that it leaves
    state: State | None
    effect: Effect | None = None


@value
class Edit:
    """A hand edit, or a VTT's sheet that differed from ours. Its numbers are differences."""

    keys: dict[str, Any] = field(factory=dict)  # the new values of the sheet's other keys
    hp: int = 0
    temp_hp: int = 0
    nonlethal: int = 0
    ceiling: int = 0  # the hit points that it left, if they were past the maximum
    state: State | None = None  # set by hand,
    overruled: State | None = None  # where the numbers meant this


@value
class Gain:
    effect: Effect


@value
class End:
    """Of every effect of that name or, with an amount, of so much of a loss."""

    name: str
    amount: int | None = None


@value
class Countdown:
    """A creature's turn has begun."""

    of: str
    rounds: tuple[int, int] | None  # the last that was seen, and this one


@value
class TimePassed:
    rounds: int
    is_a_rest: bool


@value
class Ongoing:
    """A turn's damage, by the source of each effect. It is taken from those that stand."""

    wounds: tuple[tuple[str, Wound], ...]


@value
class Stabilising:
    """A roll to stabilise, which counts only for the dying."""

    passed: bool


@value
class FirstAid:
    """That has worked."""


@value
class Exertion:
    """An attack, which costs the disabled a hit point."""


@value
class Spared:
    """A house rule's doing, for one who is worse off. It can undo a death by its own event."""

    hp: int | None  # the least that it leaves
    state: State | None = None


@value
class Counting:
    counter: str
    amount: int
    adds: bool  # or sets
    start: int
    least: int
    most: int
    secret: bool = False
    is_a_cost: bool = False


Change = (
    Wound | Cure | FailedSave | Edit
    | Gain | End | Countdown | TimePassed | Ongoing | Stabilising | FirstAid | Exertion
    | Spared | Counting
)  # fmt: skip

"""What a GM orders. A patch is checked once it has been merged."""

from typing import Annotated, Any, Literal

from attrs import field, frozen

from vtt_bridge.engine.actions import D100
from vtt_bridge.engine.creature import Creature, Unstated
from vtt_bridge.engine.words import HoldKind
from vtt_bridge.protocol.acting import Act
from vtt_bridge.protocol.initiative import Initiative
from vtt_bridge.schema.bounds import LONGEST_LIST, Between, Called, Id, Length, Number, Seq, Text

Patch = dict[Text, Any]


@frozen(kw_only=True)
class StopAsking:
    kind: HoldKind
    creature: Id | None = None


@frozen(kw_only=True)
class OwnPack:
    name: Text
    text: Annotated[str, Length(0, 100_000)]
    revision: Seq | None = None  # of the text that was edited, which alone it may replace


@frozen(kw_only=True)
class Set:
    id: Id
    settings: Patch = field(factory=dict)
    options: Patch = field(factory=dict)
    next: Patch | Literal[Unstated.UNSTATED] | None = Unstated.UNSTATED
    arm: Patch = field(factory=dict)  # merged into the calls that are armed by now
    creature: Id | None = None
    traits: Patch | None = None
    stop_asking: StopAsking | None = None
    sheet: Creature | None = None  # only stored, for the `sheet` query
    pack: OwnPack | None = None
    delete_pack: Text | None = None

    def __attrs_post_init__(self) -> None:
        if self.traits is not None and self.creature is None:
            raise ValueError("creature: this key is required with 'traits'")
        if self.creature is not None and self.traits is None:
            raise ValueError("traits: this key is required with 'creature'")


@frozen(kw_only=True)
class AboutEvent:
    id: Id
    of: Id
    part: Id | None = None


@frozen(kw_only=True)
class Revision(AboutEvent):
    overrides: Patch = field(factory=dict)
    rolled: Patch = field(factory=dict)
    target: Creature | None = None
    secret: bool = False
    numbers: Patch = field(factory=dict)  # that the target's sheet lacks


@frozen(kw_only=True)
class Approve(Revision):
    # Those from which the GM's card showed a PC dying; None if it showed no death.
    shown_hp: Number | Literal[Unstated.UNSTATED] | None = Unstated.UNSTATED
    shown_hps: dict[Id, Number | None] = field(factory=dict)  # the same, by target


class Amend(Revision):
    pass


@frozen(kw_only=True)
class AnswerSave(AboutEvent):
    roll: D100 | None = None  # a d20, but for 3.5's roll to stabilise
    modifier: Number | None = None  # that a VTT added to the die, if it rolled the whole save


class Undo(AboutEvent):
    pass


class Retract(AboutEvent):
    pass


class Withdraw(AboutEvent):
    pass


@frozen(kw_only=True)
class Batch:
    id: Id
    events: tuple[Patch, ...]
    until_down: bool = False  # no more is played on one who has fallen, or by one

    def __attrs_post_init__(self) -> None:
        if not self.events:
            raise ValueError("events: a batch needs at least one")


@frozen(kw_only=True)
class Add:
    id: Annotated[str, Length(1, 252)]  # its creatures' ids are up to four characters longer
    creature: Patch
    count: Annotated[int, Between(1, LONGEST_LIST)] = 1
    hit_points: Annotated[Literal["average", "rolled"], Called("a kind of hit points")] = "average"

    def __attrs_post_init__(self) -> None:
        if "id" in self.creature:
            raise ValueError("creature.id: leave this out, as the bridge gives each its own")


@frozen(kw_only=True)
class Remove:
    id: Id
    creatures: tuple[Id, ...]

    def __attrs_post_init__(self) -> None:
        if not self.creatures:
            raise ValueError("creatures: name at least one to remove")


Command = Act | Batch | Add | Remove | Set | Initiative | AboutEvent

COMMANDS: dict[str, type[Command]] = {
    "act": Act,
    "batch": Batch,
    "add": Add,
    "remove": Remove,
    "set": Set,
    "initiative": Initiative,
    "approve": Approve,
    "amend": Amend,
    "save": AnswerSave,
    "undo": Undo,
    "retract": Retract,
    "withdraw": Withdraw,
}

"""What a VTT reports. Each is one of the engine's actions, with its place in the game."""

from typing import Annotated, Any

from attrs import field, frozen

from vtt_bridge.engine.actions import Action, Affecting, Aiding, Blow, Healing, Resting, TurnStart
from vtt_bridge.engine.words import Source
from vtt_bridge.schema.bounds import Between, Count, Id, Seq, Text
from vtt_bridge.schema.values import sparse

PROTOCOL = 1
SEAT_TAKEN = 4409  # a close code


@frozen(kw_only=True, slots=False)
class Hello:
    protocol: Annotated[int, Between(0, 1000)]
    key: Text
    since: Seq | None = None
    seat: Id | None = None
    seats: bool = False


@frozen(kw_only=True, slots=False)
class _Reported:
    id: Id
    secret: bool = False
    group: Id | None = None
    encounter: Id | None = None
    round: Count | None = None


@sparse
@frozen(kw_only=True, slots=False)
class Attack(Blow, _Reported):
    type: str = field(default="attack", init=False)


@sparse
@frozen(kw_only=True, slots=False)
class Damage(Blow, _Reported):
    type: str = field(default="damage", init=False)

    source: Source = "other"


@sparse
@frozen(kw_only=True, slots=False)
class Heal(Healing, _Reported):
    type: str = field(default="heal", init=False)


@sparse
@frozen(kw_only=True, slots=False)
class Turn(TurnStart, _Reported):
    type: str = field(default="turn", init=False)


@sparse
@frozen(kw_only=True, slots=False)
class Affect(Affecting, _Reported):
    type: str = field(default="effect", init=False)


@sparse
@frozen(kw_only=True, slots=False)
class Aid(Aiding, _Reported):
    type: str = field(default="first_aid", init=False)


@sparse
@frozen(kw_only=True, slots=False)
class Rest(Resting, _Reported):
    type: str = field(default="rest", init=False)


@sparse
@frozen(kw_only=True, slots=False)
class Observe(Action, _Reported):
    type: str = field(default="observe", init=False)

    marked: bool = False  # `state` is read from a token's markers, which may be out of date
    changes: dict[Text, Any] | None = None  # with `clear`, an edit of only these keys
    clear: tuple[Text, ...] | None = None
    was: dict[Text, Any] | None = None  # what its sender showed, which may be out of date
    standing: bool = False  # it edits the creature with its traits, and may change those


@frozen(kw_only=True, slots=False)
class Listing(Observe):
    """What an `add` or a `remove` is to one of its creatures. No client sends one."""


@sparse
@frozen(kw_only=True, slots=False)
class Added(Listing):
    type: str = field(default="add", init=False)


@sparse
@frozen(kw_only=True, slots=False)
class Removed(Listing):
    type: str = field(default="remove", init=False)


Playable = Attack | Damage | Heal | Turn | Affect | Aid | Rest
Event = Playable | Observe

PLAYABLE: dict[str, type[Playable]] = {
    "attack": Attack,
    "damage": Damage,
    "heal": Heal,
    "turn": Turn,
    "effect": Affect,
    "first_aid": Aid,
    "rest": Rest,
}
EVENTS: dict[str, type[Event]] = {**PLAYABLE, "observe": Observe}
LISTINGS: dict[str, type[Listing]] = {"add": Added, "remove": Removed}

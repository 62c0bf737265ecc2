"""All that is known of one event. Each entry about the event stores it anew."""

from typing import Any, Literal, TypeVar

from attrs import field, frozen

from vtt_bridge.engine.actions import Action
from vtt_bridge.engine.changes import Change
from vtt_bridge.engine.dice import Faces
from vtt_bridge.engine.resolution import Resolution
from vtt_bridge.engine.words import HoldKind
from vtt_bridge.protocol.events import Event
from vtt_bridge.schema.values import copy_with
from vtt_bridge.table.traits import with_traits

A = TypeVar("A", bound=Action)

Traits = dict[str, dict[str, Any]]
Status = Literal["applied", "watched", "held", "save", "undone"]


@frozen(slots=False)
class Hold:
    kind: HoldKind
    text: str


@frozen(kw_only=True, slots=False)
class Version:
    """One judgement of an event, with all that it takes to reach it again."""

    event: Event  # its creatures as they then stood, without their traits
    traits: Traits = field(factory=dict)
    dice: dict[str, Faces] = field(factory=dict)
    resolution: Resolution

    @property
    def awaits_save(self) -> bool:
        return self.resolution.save is not None and self.resolution.save.saved is None


@frozen(kw_only=True, slots=False)
class Case:
    pack: str  # the digest of the rules that it first had
    watched: bool = False
    standing: Version | None = None
    changes: tuple[Change, ...] = ()  # what the standing version did: its hit, and then its save
    held: Version | None = None
    holds: tuple[Hold, ...] = ()

    @property
    def latest(self) -> Version | None:
        return self.held or self.standing

    @property
    def status(self) -> Status:
        if self.held:
            return "held"
        if not self.standing:
            return "undone"
        if self.standing.awaits_save:
            return "save"
        return "watched" if self.watched else "applied"


def dressed(action: A, traits: Traits) -> A:
    """The action as the engine sees it: between creatures that have their traits."""
    if not traits:
        return action
    target, attacker = action.target, action.attacker
    return copy_with(
        action,
        target=with_traits(target, traits.get(target.id)),
        attacker=attacker and with_traits(attacker, traits.get(attacker.id)),
    )

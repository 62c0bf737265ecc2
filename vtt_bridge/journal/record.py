"""All that is known of one event. Each entry about the event stores its record anew."""

from typing import Any, Literal

from attrs import field, frozen

from vtt_bridge.engine.actions import Roll
from vtt_bridge.engine.changes import Change, FailedSave, Spared, Stabilising
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.dice import Faces
from vtt_bridge.engine.result import Resolution
from vtt_bridge.engine.words import HoldKind
from vtt_bridge.engine.working import Step
from vtt_bridge.protocol.events import Event, Observe
from vtt_bridge.protocol.traits import Traits, between_traits
from vtt_bridge.schema.values import copy_with, value

KeptDice = dict[str, Faces]
Status = Literal["applied", "watched", "held", "save", "undone"]

_OF_A_ROLL = (FailedSave, Stabilising)  # which a player may make later
_RULED_BY = {"save": "save", "stabilise": "check", "rule_check": "rule_check"}


@frozen(slots=False)
class Hold:
    kind: HoldKind
    text: str


@value
class Version:
    """One judgement of an event on one target, with all that it takes to reach it again."""

    event: Event  # its creatures as they then stood, without their traits
    resolution: Resolution
    seq: int  # of the entry from which it counts
    places: tuple[int, ...] = ()  # the same for each of its changes, as a save may come later
    traits: Traits = field(factory=dict)
    dice: KeptDice = field(factory=dict)  # those that are this target's alone
    notes: tuple[Step, ...] = ()  # what the table added to the engine's working
    amended: bool = False
    lacks: dict[str, str] | None = None  # the missing number, if it could not be judged

    @property
    def action(self) -> Event:
        return between_traits(self.event, self.traits) if self.traits else self.event

    @property
    def is_public(self) -> bool:
        """Whether the players get a card for it, once it stands."""
        return not (self.event.secret or isinstance(self.event, Observe))

    @property
    def working(self) -> list[Step]:
        steps = list(self.resolution.steps)
        if throw := self.resolution.open_throw:
            steps.append(Step(throw.die, f"{throw.terms}; yet to be rolled, and the damage waits"))
        if save := self.resolution.open_save:
            steps.append(Step(save.rule, save.describe(f"yet to be rolled, and {save.stakes}")))
        if self.resolution.open_check:
            steps.append(Step("dying.roll", "The roll to stabilise is yet to be made"))
        return [*steps, *self.notes]

    @property
    def changes_by_place(self) -> dict[int, tuple[Change, ...]]:
        found: dict[int, tuple[Change, ...]] = {self.seq: ()}
        for place, change in zip(self.places, self.resolution.changes, strict=True):
            found[place] = (*found.get(place, ()), change)
        return found

    @property
    def places_by_creature(self) -> dict[str, dict[int, tuple[Change, ...]]]:
        """Its target's first."""
        asides = {key: {self.seq: changes} for key, changes in self.resolution.asides}
        return {self.event.target.id: self.changes_by_place, **asides}

    def creature(self, creature_id: str) -> Creature | None:
        """Its target or its attacker."""
        action = self.action
        return next(
            (c for c in (action.target, action.attacker) if c and c.id == creature_id), None
        )

    def in_place_of(self, old: "Version | None") -> "Version":
        """An amendment keeps its place, but a moved hit and a save that newly fails fall now."""
        seq = failed_at = self.seq
        if old and old.keeps_its_place_for(self.event):
            seq = old.seq
            pairs = zip(old.places, old.resolution.changes, strict=True)
            failed_at = next((at for at, c in pairs if isinstance(c, _OF_A_ROLL)), failed_at)
        places: list[int] = []
        for change in self.resolution.changes:  # one is spared from all that came before
            at = max(places, default=seq) if isinstance(change, Spared) else seq
            places.append(failed_at if isinstance(change, _OF_A_ROLL) else at)
        return copy_with(self, seq=seq, places=tuple(places))

    def keeps_its_place_for(self, event: Event) -> bool:
        """One that waits for a saving throw has none yet."""
        return self.event.target.id == event.target.id and not self.resolution.open_throw

    def lacks_only_the_save_of(self, event: Event) -> bool:
        """Whether a save is open, and `event` brings nothing new but that save."""
        die, own = self.resolution.open_die, self.event
        if not (die and isinstance(event, Roll) and isinstance(own, Roll)):
            return False
        if die != "save" and event.target.id == own.target.id:  # it meets the present
            event = copy_with(event, target=own.target, was_down=own.was_down, had=own.had)  # type: ignore[call-arg]
        unrolled: dict[str, Any] = {die: None}
        unruled: dict[str, Any] = {_RULED_BY.get(die, "saving_throw"): None}
        rolled = copy_with(event.rolled, **unrolled)
        return (
            copy_with(event, rolled=rolled, overrides=copy_with(event.overrides, **unruled)) == own
        )


@value
class Part:
    """An event as it concerns one target. With holds and nothing `held`, its undo is what waits."""

    standing: Version | None = None
    held: Version | None = None
    holds: tuple[Hold, ...] = ()
    shows_death: bool = False  # whether the card of what waits had a PC die
    undone: Version | None = None  # kept of one among several, whose card still has its row

    @property
    def latest(self) -> Version | None:
        return self.held or self.standing

    @property
    def last(self) -> Version:
        """Of one among several."""
        version = self.held or self.standing or self.undone
        assert version
        return version

    @property
    def targets(self) -> list[str]:
        """Two, while its move is held."""
        return [each.event.target.id for each in (self.held, self.standing, self.undone) if each]

    @property
    def holds_a_correction(self) -> bool:
        """An amendment or an undo, which can be withdrawn. A failed save can't."""
        if not (self.standing and self.holds):
            return False
        return not (self.held and self.standing.lacks_only_the_save_of(self.held.event))


@value
class Record:
    id: str
    pack: str  # the digest of the rules that it first had
    watched: bool = False
    dice: KeptDice = field(factory=dict)  # rolled once for all its targets
    parts: tuple[Part, ...] = ()

    @property
    def has_targets(self) -> bool:
        """Whether it came with `targets`, however many."""
        version = self.parts[0].latest or self.parts[0].undone
        return bool(version and isinstance(version.event, Roll) and version.event.is_part)

    @property
    def remains(self) -> bool:
        """Whether any part has not been undone."""
        return any(part.latest for part in self.parts)

    def status_of(self, part: Part) -> Status:
        if part.holds:
            return "held"
        if not part.standing:
            return "undone"
        if part.standing.resolution.open_die:
            return "save"
        return "watched" if self.watched else "applied"

    def only_watches(self, version: Version) -> bool:
        """A hand edit has happened already, so it counts even while the table watches."""
        return self.watched and not isinstance(version.event, Observe)


def shared_and_own(dice: KeptDice) -> tuple[KeptDice, KeptDice]:
    shared: KeptDice = {}
    own: KeptDice = {}
    for name, faces in dice.items():
        (shared if name.startswith(("damage.", "healing.", "amount.")) else own)[name] = faces
    return shared, own

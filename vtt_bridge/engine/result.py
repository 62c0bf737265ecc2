"""What an action came to."""

from vtt_bridge.engine.changes import Change, Cure
from vtt_bridge.engine.creature import Vitals
from vtt_bridge.engine.own.terms import Offer
from vtt_bridge.engine.saves import Save
from vtt_bridge.engine.saving_throws import Throw
from vtt_bridge.engine.strike import Strike
from vtt_bridge.engine.working import Step
from vtt_bridge.schema.values import value

# The dice that a player may roll.
SAVES = frozenset({"saving_throw", "coup_de_grace", "save", "stabilise", "rule_check"})

Aside = tuple[str, tuple[Change, ...]]  # what befalls another than the target, by its id


@value
class Check:
    """A roll to stabilise, or first aid. It is open until `passed` is known."""

    die: str
    sides: int
    dc: int  # or the chance, on a d100
    bonus: int = 0
    natural: int | None = None
    passed: bool | None = None


@value
class Resolution:
    before: Vitals
    after: Vitals
    changes: tuple[Change, ...] = ()  # what took it from the one to the other
    strike: Strike = Strike()
    rolled: int = 0  # damage before any defence, or healing before the maximum stops it
    resisted: bool = False
    throw: Throw | None = None
    damage: int = 0
    coup: Throw | None = None
    save: Save | None = None  # the one that the damage forces
    before_save: Vitals | None = None  # once that is rolled
    entry: str = ""  # from a critical or fumble table
    steps: tuple[Step, ...] = ()
    check: Check | None = None
    regained: int = 0  # at a turn, which may cost hit points too
    asides: tuple[Aside, ...] = ()
    applied: frozenset[str] = frozenset()  # the names of a table's own rules that did something
    told: tuple[str, ...] = ()  # what players may know of those
    offers: tuple[Offer, ...] = ()

    @property
    def open_throw(self) -> Throw | None:
        """While there is one, nothing has happened yet."""
        last = self.coup or self.throw
        return last if last and last.saved is None else None

    @property
    def open_save(self) -> Save | None:
        return self.save if self.save and self.save.saved is None else None

    @property
    def open_check(self) -> Check | None:
        return self.check if self.check and self.check.passed is None else None

    @property
    def open_die(self) -> str | None:
        """Which of `SAVES` it waits for."""
        roll = self.open_throw or self.open_check
        return roll.die if roll else "save" if self.open_save else None

    @property
    def heals(self) -> bool:
        return bool(self.changes) and isinstance(self.changes[0], Cure)

    def sides_of(self, die: str) -> int:
        """For one of `SAVES`."""
        return self.check.sides if self.check and self.check.die == die else 20

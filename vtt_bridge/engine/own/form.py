"""A rule as a pack writes it, once it has been read. `packs/own_rules.py` reads one."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from attrs import field, frozen

from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.effects import Infliction
from vtt_bridge.engine.formula import Formula
from vtt_bridge.engine.own.vocabulary import (
    AMOUNTS,
    ATTACKER,
    BEFORE_THE_AMOUNT,
    ON_A_CREATURE,
    PLACES,
    WITHOUT_AN_ATTACKER,
)
from vtt_bridge.engine.words import State, capitalised, folded

RULE, COUNTERS = "rule", "counters"  # sections, whose keys have a third part
COUNTER_NAME = r"[^\W\d]{1,40}"


def key_of_rule(name: str) -> str:
    return re.sub(r"\s*\.[\s.]*", " ", folded(name)).strip()


def is_among(creature: Creature | None, kinds: tuple[str, ...]) -> bool:
    """Of roles, types and sizes. Where none is named, anyone is."""
    if not (kinds and creature):
        return not kinds
    return creature.role in kinds or creature.size in kinds or bool(creature.counts_as(kinds))


@frozen
class Adjustment:
    """One key of an `add`, a `set` or a `cost`."""

    place: str
    amount: Formula
    adds: bool
    on_attacker: bool

    @property
    def key(self) -> str:
        """As a fault names it."""
        return f"{'add' if self.adds else 'set'}.{self.place}"

    @property
    def formulas(self) -> tuple[Formula, ...]:
        return (self.amount,)

    @property
    def is_of_a_creature(self) -> bool:
        """Its health or a counter, and not a number of the event."""
        return self.place in ON_A_CREATURE or self.place not in PLACES

    @property
    def waits(self) -> bool:
        """For the damage or the healing. Only what is added to damage can come before it."""
        is_on_the_result = self.place == "healing" or (self.place == "damage" and not self.adds)
        return is_on_the_result or bool(self.amount.names & AMOUNTS)


@frozen
class Inflicted:
    terms: Infliction
    amount: Formula | None  # where these are formulas of the rule's
    rounds: Formula | None
    on_attacker: bool

    @property
    def formulas(self) -> tuple[Formula, ...]:
        return tuple(each for each in (self.amount, self.rounds) if each)

    @property
    def waits(self) -> bool:
        return any(formula.names & AMOUNTS for formula in self.formulas)


@frozen
class Entry:
    low: int
    high: int
    then: "Then"


@frozen
class Table:
    by_type: tuple[tuple[str, tuple[Entry, ...]], ...]  # of damage, and last "any"
    dice: Formula | None
    draws: Formula | None

    @property
    def is_only_words(self) -> bool:
        thens = (entry.then for _, entries in self.by_type for entry in entries)
        return all(
            then == Then(number=then.number, on_attacker=then.on_attacker, say=then.say)
            for then in thens
        )


@frozen
class Check:
    roll: Formula  # the whole roll if it has dice, and otherwise what is added to a d20
    dc: Formula
    passed: tuple["Then", ...]
    failed: tuple["Then", ...]

    @property
    def word(self) -> str:
        """If its roll is one name, such as `attack` or `fort`."""
        return next(iter(self.roll.names)) if self.roll.isidentifier() and self.roll.names else ""


@frozen(kw_only=True, slots=False)
class Then:
    """What follows from a rule, from a check's pass or fail, or from an entry of a table."""

    number: int  # among all that share its rule's name, which names its dice
    path: str = field(default="", eq=False)  # as in "fail.", for a fault
    on_attacker: bool = False
    condition: Formula | None = None
    adjustments: tuple[Adjustment, ...] = ()
    verdict: str | None = None
    dice: str | None = None
    weapon_only: bool = False
    state: State | None = None
    effects: tuple[Inflicted, ...] = ()
    ends: tuple[str, ...] = ()
    say: str = ""
    table: Table | None = None
    check: Check | None = None
    stop: bool = False

    @property
    def pieces(self) -> tuple[Adjustment | Inflicted, ...]:
        return (*self.adjustments, *self.effects)

    def with_all_inside(self) -> Iterator["Then"]:
        yield self
        inside = (*self.check.passed, *self.check.failed) if self.check else ()
        tables = self.table.by_type if self.table else ()
        for each in (*inside, *(entry.then for _, entries in tables for entry in entries)):
            yield from each.with_all_inside()

    def deciding(self) -> Iterator[tuple[str, Formula]]:
        """The formulas on which the rest depends, each with its key."""
        check, table = self.check, self.table
        pairs = {
            "if": self.condition,
            "check": check and check.roll,
            "dc": check and check.dc,
            "table_dice": table and table.dice,
            "draws": table and table.draws,
        }
        return ((key, each) for key, each in pairs.items() if isinstance(each, Formula))

    def formulas(self) -> Iterator[tuple[str, Formula]]:
        yield from self.deciding()
        for each in self.adjustments:
            yield each.key, each.amount
        yield from (("effect", formula) for each in self.effects for formula in each.formulas)


@frozen(kw_only=True, slots=False, cache_hash=True)
class OwnRule:
    name: str
    when: tuple[str, ...]
    attacker: tuple[str, ...]
    target: tuple[str, ...]
    offer: str | None
    costs: tuple[Adjustment, ...]
    secret: bool
    description: str
    then: Then
    written: dict[str, Any] = field(eq=False, repr=False)  # as the journal keeps it

    @cached_property
    def key(self) -> str:
        """Of its switch, and of its steps on a card."""
        return f"{RULE}.{key_of_rule(self.name)}"

    @cached_property
    def is_late(self) -> bool:
        """Whether it can't be decided before the damage or the healing is known."""
        formulas = [each.amount for each in self.costs]
        formulas += [each for then in self.then.with_all_inside() for _, each in then.deciding()]
        return any(formula.names & AMOUNTS for formula in formulas)

    @cached_property
    def names(self) -> frozenset[str]:
        """All that its formulas read."""
        formulas = [each for then in self.then.with_all_inside() for _, each in then.formulas()]
        return frozenset().union(*(f.names for f in (*formulas, *(c.amount for c in self.costs))))

    @property
    def can_have_an_attacker(self) -> bool:
        return any(moment not in WITHOUT_AN_ATTACKER for moment in self.when)

    @property
    def changes_the_attacker(self) -> bool:
        return any(
            any(each.on_attacker and each.is_of_a_creature for each in then.adjustments)
            or (then.on_attacker and bool(then.state or then.effects or then.ends))
            for then in self.then.with_all_inside()
        )

    @property
    def offer_label(self) -> str:
        return f"{self.name}: {self.offer}" if self.offer else self.name

    def waits_at(self, moment: str) -> bool:
        return self.is_late and moment in BEFORE_THE_AMOUNT


def names_read(rules: Iterable[OwnRule]) -> set[str]:
    """Of the target or of the attacker."""
    return {name.removeprefix(ATTACKER) for rule in rules for name in rule.names}


@frozen(kw_only=True)
class Counter:
    name: str
    whose: tuple[str, ...] = ()
    start: Formula | None = None
    min: int = 0
    max: Formula | None = None
    secret: bool = False

    @property
    def label(self) -> str:
        return counter_label(self.name)


def counter_label(name: str) -> str:
    return capitalised(name.replace("_", " "))


@frozen(slots=False)
class OwnRules:
    """Those of a pack that are switched on, in its order, and all its counters."""

    rules: tuple[OwnRule, ...]
    counters: dict[str, Counter]

    @cached_property
    def by_moment(self) -> dict[str, list[OwnRule]]:
        found: dict[str, list[OwnRule]] = {}
        for rule in self.rules:
            for moment in rule.when:
                found.setdefault(moment, []).append(rule)
        return found

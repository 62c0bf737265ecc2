"""One event on one target, as a table's own rules see it and change it."""

from collections.abc import Container
from functools import cached_property
from typing import Any

from attrs import define

from vtt_bridge.engine.actions import Blow, Healing, Roll
from vtt_bridge.engine.applying import all_applied
from vtt_bridge.engine.changes import Change
from vtt_bridge.engine.creature import Creature, Vitals
from vtt_bridge.engine.dice import Dice
from vtt_bridge.engine.energy import as_blow
from vtt_bridge.engine.own.form import OwnRules
from vtt_bridge.engine.own.ledger import Ledger
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.states import vitals_of
from vtt_bridge.engine.weapons import as_wielded
from vtt_bridge.engine.working import Working
from vtt_bridge.schema.values import copy_with


@define(slots=False)
class Scene:
    action: Roll
    pack: Pack
    own: OwnRules
    dice: Dice
    working: Working
    awaited: Container[str]
    vitals: Vitals  # the target's, without the ledger's changes
    ledger: Ledger
    is_supposed: bool = False  # for the odds, which need no words

    @cached_property
    def rules(self) -> Rules:
        return self.pack.rules_for(self.action.target)

    @cached_property
    def blow(self) -> Blow | None:
        """As it is wielded. Healing counts as one, for its energy and its dice."""
        action = self.action
        blow = as_blow(action) if isinstance(action, Healing) else action
        return as_wielded(blow, self.pack, Working()) if isinstance(blow, Blow) else None

    @cached_property
    def was_dead(self) -> bool:
        return vitals_of(self.action.target, self.rules).state == "dead"

    @property
    def is_on_itself(self) -> bool:
        return bool(self.action.attacker and self.action.attacker.id == self.action.target.id)

    @property
    def first_attacker(self) -> Creature | None:
        """As the event found it, with all that the table knows of it."""
        if self.is_on_itself:
            return self.action.target
        return self.action.attacker_sheet or self.action.attacker

    @property
    def target(self) -> Creature:
        target = self.action.target
        return target.with_vitals(all_applied(self.ledger.changes, target, self.vitals, self.rules))

    @property
    def attacker(self) -> Creature | None:
        if self.is_on_itself:
            return self.target
        attacker = self.first_attacker
        if not (attacker and self.ledger.asides):
            return attacker
        rules = self.pack.rules_for(attacker)
        now = all_applied(self.ledger.asides, attacker, vitals_of(attacker, rules), rules)
        return attacker.with_vitals(now)

    def note(self, **numbers: int) -> None:
        self.update(numbers=self.ledger.numbers | numbers)

    def update(self, **keys: Any) -> None:
        self.ledger = copy_with(self.ledger, **keys)

    def tell(self, name: str, words: str = "") -> None:
        """The players, of the rule of that name."""
        line = f"★ {name}: {words}" if words else f"★ {name}"
        self.update(told=tuple(dict.fromkeys((*self.ledger.told, line))))

    def add(self, *changes: Change, on_attacker: bool) -> None:
        if on_attacker and not self.is_on_itself:
            self.update(asides=(*self.ledger.asides, *changes))
        else:
            self.update(changes=(*self.ledger.changes, *changes))

    def settle(self, vitals: Vitals) -> tuple[tuple[Change, ...], Vitals]:
        """The changes to the target so far, and what they make of it after `vitals`."""
        self.vitals = vitals
        changes, self.vitals = self.ledger.changes, self.target.vitals
        self.update(changes=())
        return changes, self.vitals

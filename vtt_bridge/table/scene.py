"""The creatures that one message touches, while it is being worked out."""

from contextlib import suppress

from vtt_bridge.cards.story import Effect
from vtt_bridge.engine.changes import Change, capped, undone
from vtt_bridge.engine.creature import Creature, MissingStatisticError, Vitals
from vtt_bridge.engine.states import state_from_numbers, vitals_of
from vtt_bridge.schema.values import copy_with
from vtt_bridge.table.roster import Roster


class Scene:
    def __init__(self, roster: Roster):
        self._roster = roster
        self._sheets: dict[str, Creature] = {}
        self._moved: dict[str, Vitals] = {}
        self._onlookers: dict[str, Creature] = {}
        self._old_names: dict[str, str] = {}

    def enter_target(self, sent: Creature) -> Creature:
        sheet = self._sheets[sent.id] = self._roster.target(sent)
        return sheet

    def enter_attacker(self, sent: Creature) -> Creature:
        attacker, self._onlookers[sent.id] = self._roster.attacker(sent)
        return attacker

    def attacker_as_it_stands(self, sent: Creature) -> Creature:
        """What it leaves unsaid of its own state is as the table last knew it."""
        attacker = self._roster.dressed(self._onlookers[sent.id])
        if sent.hp is not None and sent.max_hp is not None:
            return attacker
        state = sent.state
        if not state and sent.hp is not None:
            rules, numbers = self._roster.pack.rules_for(attacker), (sent.temp_hp, sent.nonlethal)
            with suppress(MissingStatisticError):
                state = state_from_numbers(attacker, rules, sent.hp, *numbers)
        return copy_with(attacker, state=state) if state else attacker

    def vitals(self, creature_id: str) -> Vitals:
        return self._moved.get(creature_id) or self._roster.vitals(self._sheet(creature_id))

    def as_it_stands(self, then: Creature) -> Creature:
        """An old sheet with the creature's present hit points."""
        max_hp = self._sheet(then.id).max_hp
        return copy_with(then, max_hp=max_hp).with_vitals(self.vitals(then.id))

    def keep_name(self, then: Creature) -> None:
        """A card about an old event has its old name: a secret one since may have the true one."""
        self._old_names[then.id] = then.name

    def move(self, creature_id: str, vitals: Vitals) -> None:
        self._moved[creature_id] = vitals

    def reverse(self, changes: tuple[Change, ...]) -> None:
        for change in reversed(changes):
            creature = self._roster.dressed(self._sheet(change.creature))
            now = self.vitals(creature.id)
            self.move(
                creature.id, undone(change, creature, now, self._roster.pack.rules_for(creature))
            )

    def effects(self) -> tuple[Effect, ...]:
        """The maximum counts only at the end, or an amended hit would undo later healing."""
        effects = []
        for creature_id, vitals in self._moved.items():
            sheet = self._sheet(creature_id)
            if creature_id in self._old_names:
                sheet = copy_with(sheet, name=self._old_names[creature_id])
            creature = self._roster.dressed(sheet)
            rules = self._roster.pack.rules_for(creature)
            before = vitals_of(creature, rules)
            after = capped(creature, vitals, before.hp, rules)
            if after != before:
                effects.append(Effect(creature, before, after))
        return tuple(effects)

    def sheets(self, applied: tuple[Effect, ...]) -> dict[str, Creature]:
        """Each creature as the message leaves it."""
        sheets = self._onlookers | self._sheets
        for effect in applied:
            creature_id = effect.creature.id
            sheets[creature_id] = sheets[creature_id].with_vitals(effect.after)
        return sheets

    def _sheet(self, creature_id: str) -> Creature:
        if creature_id not in self._sheets:
            self._sheets[creature_id] = self._roster.known(creature_id)
        return self._sheets[creature_id]

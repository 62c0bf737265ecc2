"""From the creatures that an event describes to the creatures as they really stand.

The VTT owns hit points, but it may have read them before it heard of our latest outcomes.
"""

from attrs import define

from vtt_bridge.engine.changes import redone
from vtt_bridge.engine.creature import Creature, Vitals
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.states import DOWN, vitals_of
from vtt_bridge.errors import NotFoundError, quoted
from vtt_bridge.journal.log import Log
from vtt_bridge.schema.values import copy_with, maker
from vtt_bridge.table.case import Traits
from vtt_bridge.table.traits import OF_THE_MOMENT, with_traits

_creature = maker(Creature)
_BLANK = Creature(id="")
_DEFAULTS = vars(_BLANK)
_UNHURT = {key: _DEFAULTS[key] for key in OF_THE_MOMENT}


@define
class Roster:
    """Sheets are kept as the VTT sent them, so that a trait can be taken off again."""

    log: Log
    pack: Pack
    traits: Traits

    def target(self, sent: Creature) -> Creature:
        if sent.hp is None and copy_with(sent, id="", seq=None) == _BLANK:
            return self.known(sent.id)
        return self._rebased(sent)

    def known(self, creature_id: str) -> Creature:
        """The creature as the table last knew it."""
        creature = self.log.creature(creature_id)
        if creature is None or creature.hp is None:
            raise NotFoundError(
                f"target.id: this table has no hit points for {quoted(creature_id)} yet;"
                " send the target with its 'hp' and 'max_hp'"
            )
        return creature

    def attacker(self, sent: Creature) -> tuple[Creature, Creature]:
        """The attacker to judge with, and all that the table now knows of it.

        Only its name and role are recalled: an old Strength or base attack would be a guess at
        what this attack's numbers include.
        """
        stated = {k: v for k, v in vars(sent).items() if v != _DEFAULTS[k]}
        known = self.log.creature(sent.id)
        if sent.hp is None or sent.max_hp is None:
            lasting = {k: v for k, v in stated.items() if k not in OF_THE_MOMENT}
            learned = _creature((vars(known) if known else {"id": sent.id}) | lasting)
        else:
            learned = self._rebased(_creature((vars(known) | _UNHURT if known else {}) | stated))
        if (sent.name, sent.role) != (learned.name, learned.role):
            sent = copy_with(sent, name=learned.name, role=learned.role)
        return sent, learned

    def was_dropped_by(self, group: str, creature_id: str) -> bool:
        known = self.log.creature(creature_id)
        return bool(known and known.state in DOWN) and self.log.was_felled_by(group, creature_id)

    def dressed(self, sheet: Creature) -> Creature:
        return with_traits(sheet, self.traits[sheet.id]) if sheet.id in self.traits else sheet

    def vitals(self, sheet: Creature) -> Vitals:
        creature = self.dressed(sheet) if self.traits else sheet
        return vitals_of(creature, self.pack.rules_for(creature))

    def _rebased(self, sent: Creature) -> Creature:
        vitals = self.vitals(sent)
        changes = [] if sent.seq is None else self.log.changes_since(sent.id, sent.seq)
        if changes is None:
            own = self.known(sent.id)
            return copy_with(sent, max_hp=own.max_hp).with_vitals(self.vitals(own))
        for change in changes:
            creature = self.dressed(sent)
            vitals = redone(change, creature, vitals, self.pack.rules_for(creature))
        return sent.with_vitals(vitals)

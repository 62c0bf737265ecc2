"""Applies a creature's moments again, to the sheet that a correction has left it."""

from collections.abc import Callable

from attrs import define

from vtt_bridge.engine.applying import applied, edit_between
from vtt_bridge.engine.changes import Change, Edit, Spared
from vtt_bridge.engine.creature import Creature, Unstated, Vitals
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.rules import Rules
from vtt_bridge.journal.moment import Moment, vitals_on
from vtt_bridge.protocol.traits import with_traits
from vtt_bridge.schema.values import copy_with

_NO_DIFFERENCE = Edit()


@define
class Reapplier:
    packs: Callable[[str], Pack]
    others: list[Creature]  # sheets that may have a number that one lacks, the best first

    def redone(
        self, moment: Moment, start: Creature | None, event: str | None, changes: tuple[Change, ...]
    ) -> Moment:
        """The moment on another sheet, with these changes. Its difference must be spelled out."""
        sheet = start or Creature(id=moment.creature)
        if sheet.con is not Unstated.UNSTATED and self.others[-1].con is Unstated.UNSTATED:
            self.others.append(sheet)  # a later sheet may come without its Constitution
        if moment.difference != _NO_DIFFERENCE:
            sheet = self._changed(sheet, moment.difference, moment)
        before = vitals_on(sheet) if changes else None
        for change in changes:
            if not (isinstance(change, Spared) and before and before.state == "dead"):
                sheet = self._changed(sheet, change, moment)
        after = vitals_on(sheet) if changes else None
        sheet = self._changed(sheet, moment.leftover, moment)
        is_same = _on_token(before, after) == _on_token(moment.before, moment.after)
        is_same &= bool(moment.sheet and moment.sheet.state == sheet.state)
        return copy_with(
            moment,
            event=event if changes else None,
            changes=changes,
            before=before,
            after=after,
            sheet=sheet,
            restated=moment.restated or not is_same,
        )

    def spelled_out(self, moment: Moment, previous: Creature | None) -> Moment:
        """With its difference from the sheet before it, which only a correction needs to know."""
        if moment.difference or not moment.sheet:
            return moment
        seen = moment.sheet.with_vitals(moment.before) if moment.before else moment.sheet
        is_edit = any(isinstance(change, Edit) for change in moment.changes)
        if is_edit or (previous and not seen.keys_unlike(previous)):
            return copy_with(moment, difference=_NO_DIFFERENCE)
        return copy_with(moment, difference=self.edit(previous, seen, moment))

    def edit(
        self, known: Creature | None, sheet: Creature, moment: Moment, *, kills: bool = False
    ) -> Edit:
        """Hit points that we never had are keys like any other."""
        if known is None or known.hp is None:
            return Edit(keys=vars(sheet))
        creature, rules = self._as_judged(sheet, moment)
        return edit_between(
            sheet.lasting_keys_unlike(known), creature, known.vitals, rules, kills=kills
        )

    def _changed(self, sheet: Creature, change: Change | None, moment: Moment) -> Creature:
        has_vitals = sheet.hp is not None
        if isinstance(change, Edit):
            sheet = copy_with(sheet, **change.keys)
        if change is None or not has_vitals:
            return sheet
        creature, rules = self._as_judged(sheet, moment)
        return sheet.with_vitals(applied(change, creature, sheet.vitals, rules))

    def _as_judged(self, sheet: Creature, moment: Moment) -> tuple[Creature, Rules]:
        creature = with_traits(sheet, moment.traits)
        for other in self.others:
            creature = creature.completed_by(other)
        return creature, self.packs(moment.pack).rules_for(creature)


def _on_token(*vitals: Vitals | None) -> list[object]:
    return [each and each.on_token for each in vitals]

"""Each creature is the sum of its moments. A correction changes one, and applies the rest again."""

from collections.abc import Iterator, Mapping
from heapq import merge
from operator import attrgetter
from typing import Any

from attrs import define, field

from vtt_bridge.engine.actions import Action
from vtt_bridge.engine.changes import Change, Edit, applied, edit_between
from vtt_bridge.engine.creature import OF_THE_MOMENT, Creature, Vitals
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.resolution import Resolution
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.moment import Moment, Sent
from vtt_bridge.journal.packs import kept_pack
from vtt_bridge.journal.record import Version
from vtt_bridge.protocol.events import Observe
from vtt_bridge.protocol.traits import Traits, with_traits
from vtt_bridge.schema.values import copy_with

_Places = Mapping[int, tuple[Change, ...]]

_DEFAULTS = vars(Creature(id="")) | {"public_name": None}


@define
class Rewrite:
    """One creature's moments as an event would leave them. The last is the present entry's."""

    moments: list[Moment]
    was: Creature
    sheet: Creature
    overturned: list[Moment]  # other events' whose fall, death or recovery is no longer the same


@define
class Timelines:
    """The moments that the entry at `seq` adds or replaces. It only reads the journal."""

    log: Log
    seq: int
    pack: str
    traits: Traits
    packs: dict[str, Pack] = field(factory=dict)
    assumed: Creature | None = None  # numbers for a sheet that lacks them, in an upgrade alone
    _latest: dict[str, Moment | None] = field(factory=dict)
    _now: dict[str, Moment] = field(factory=dict)
    _past: list[Moment] = field(factory=list)

    @property
    def moments(self) -> list[Moment]:
        return [*self._past, *self._now.values()]

    def latest(self, creature_id: str) -> Moment | None:
        """Its last moment before this entry."""
        if creature_id not in self._latest:
            self._latest[creature_id] = self.log.latest_moment(creature_id)
        return self._latest[creature_id]

    def sheet(self, creature_id: str) -> Creature | None:
        latest = self._now.get(creature_id) or self.latest(creature_id)
        return latest.sheet if latest else None

    def sheet_met(self, version: Version) -> Creature:
        """The target as a standing version meets it, after the corrections made since."""
        moment = self.log.moment_at(version.event.target.id, version.seq)
        assert moment
        assert moment.sheet
        if moment.seq == version.seq and moment.before:
            return moment.sheet.with_vitals(moment.before)
        return moment.sheet

    def see(self, sheet: Creature) -> None:
        """Takes the VTT's word for a creature, and notes how it differed."""
        latest = self.latest(sheet.id)
        if difference := self.edit_to(sheet, latest.sheet if latest else None):
            self._now[sheet.id] = self._moment(self.seq, latest, sheet, difference)
        else:
            self._now.pop(sheet.id, None)

    def hand_edit(self, event: Observe, *, kills: bool = False) -> Version:
        """A creature's first has no change: it is where its timeline starts."""
        sheet, known = event.target, self.sheet(event.target.id)
        if known and known.hp is not None:
            edit = self.edit_to(sheet, known, kills=kills) or Edit()
            resolution = Resolution(before=known.vitals, after=sheet.vitals, changes=(edit,))
        else:
            self.see(sheet)
            resolution = Resolution(before=sheet.vitals, after=sheet.vitals)
        traits = self.traits_of(event)
        return Version(event=event, traits=traits, resolution=resolution, seq=self.seq).in_place_of(
            None
        )

    def traits_of(self, event: Action) -> Traits:
        if not self.traits:
            return {}
        ids = (event.target.id, event.attacker and event.attacker.id)
        return {key: self.traits[key] for key in ids if key and key in self.traits}

    def remove(self, creature_id: str) -> None:
        self._now[creature_id] = copy_with(self._present(creature_id), sheet=None)

    def end_at(self, sheet: Creature) -> None:
        if leftover := self.edit_to(sheet, self.sheet(sheet.id)):
            self._now[sheet.id] = copy_with(self._present(sheet.id), leftover=leftover, sheet=sheet)

    def note_sent(
        self, creature_id: str, before: Vitals, after: Vitals, *, by_hand: bool = False
    ) -> None:
        moment = self._present(creature_id)
        hp, temp_hp, nonlethal, state_at, edited_at = moment.sent
        sent = Sent(
            hp + after.hp - before.hp,
            temp_hp + after.temp_hp - before.temp_hp,
            nonlethal + after.nonlethal - before.nonlethal,
            state_at if after.state == before.state else self.seq,
            self.seq if by_hand else edited_at,
        )
        self._now[creature_id] = copy_with(moment, sent=sent)

    def edit_to(
        self, sheet: Creature, known: Creature | None, *, kills: bool = False
    ) -> Edit | None:
        """None if they are the same. Hit points that we never had are keys like any other."""
        keys = keys_changed(known, sheet)
        if known is None or known.hp is None:
            return Edit(keys=keys) if keys else None
        if not keys:
            return None
        lasting = {key: value for key, value in keys.items() if key not in OF_THE_MOMENT}
        creature = with_traits(sheet, self.traits.get(sheet.id))
        rules = self._pack(self.pack).rules_for(creature)
        return edit_between(lasting, creature, known.vitals, rules, kills=kills)

    def rewrites(self, old: Version | None, new: Version | None) -> list[Rewrite]:
        """What putting one version of an event in another's place would do. See `keep`."""
        places: dict[str, dict[int, tuple[Change, ...]]] = {}
        if old:
            places[old.event.target.id] = dict.fromkeys(old.changes_by_place, ())
        if new:
            places.setdefault(new.event.target.id, {}).update(new.changes_by_place)
        event_id = new.event.id if new else None
        return [self._rewrite(key, event_id, each) for key, each in places.items()]

    def keep(self, rewrite: Rewrite) -> None:
        *past, now = rewrite.moments
        if past or now.changes:
            self._past += past
            self._now[now.creature] = now

    def _rewrite(self, creature_id: str, event_id: str | None, places: _Places) -> Rewrite:
        now = self._present(creature_id)
        was = sheet = now.sheet
        assert was
        assert sheet
        past: list[tuple[Moment, Moment]] = []
        if earlier := {seq: changes for seq, changes in places.items() if seq < self.seq}:
            past, left = self._applied_again(was, event_id, earlier)
            sheet = self._edited(now, now.difference, left, was) if left else was
        now = self._with_changes(now, event_id, places.get(self.seq, ()), sheet, was)
        assert now.sheet
        overturned = [
            new for old, new in past if old.seq not in places and _states(old) != _states(new)
        ]
        return Rewrite([*(new for _, new in past), now], was, now.sheet, overturned)

    def _applied_again(
        self, present: Creature, event_id: str | None, places: _Places
    ) -> tuple[list[tuple[Moment, Moment]], Creature | None]:
        """Each moment, old and new, and the sheet that they leave, unless the two came to agree."""
        start, last = self.log.moment_at(present.id, min(places) - 1), max(places)
        sheet, moments = start.sheet if start else None, []
        for old in self._stored(present.id, places):
            is_its_own = old.seq in places
            event, changes = (event_id, places[old.seq]) if is_its_own else (old.event, old.changes)
            sheet = self._edited(old, old.difference, sheet or Creature(id=present.id), present)
            new = old if changes == old.changes else self._under_present_traits(old)
            new = self._with_changes(new, event, changes, sheet, present)
            if (new.before, new.after) != (old.before, old.after):
                new = copy_with(new, restated=True)
            moments.append((old, new))
            sheet = new.sheet
            if old.seq >= last and sheet == old.sheet:
                return moments, None
        return moments, sheet

    def _stored(self, creature_id: str, places: _Places) -> Iterator[Moment]:
        """From the first place on, with an empty moment at any place that has none, as a miss's."""
        found = {seq: self.log.moment_at(creature_id, seq) for seq in sorted(places)}
        empty = [
            self._moment(s, m, m.sheet) for s, m in found.items() if m and m.sheet and m.seq < s
        ]
        return merge(self.log.moments(creature_id, min(places)), empty, key=attrgetter("seq"))

    def _under_present_traits(self, moment: Moment) -> Moment:
        return copy_with(moment, traits=self.traits.get(moment.creature))

    def _with_changes(
        self,
        moment: Moment,
        event_id: str | None,
        changes: tuple[Change, ...],
        sheet: Creature,
        present: Creature,
    ) -> Moment:
        before = sheet.vitals if changes else None
        for change in changes:
            sheet = self._edited(moment, change, sheet, present)
        return copy_with(
            moment,
            event=event_id if changes else None,
            changes=changes,
            before=before,
            after=sheet.vitals if changes else None,
            sheet=self._edited(moment, moment.leftover, sheet, present),
        )

    def _edited(
        self, moment: Moment, change: Change | None, sheet: Creature, present: Creature
    ) -> Creature:
        if change is None:
            return sheet
        had_hit_points = sheet.hp is not None
        if isinstance(change, Edit):
            sheet = copy_with(sheet, **change.keys)
        if not had_hit_points:
            return sheet
        creature = with_traits(sheet, moment.traits)
        if sheet is not present:
            creature = creature.completed_by(present)
        if self.assumed:
            creature = creature.completed_by(self.assumed)
        rules = self._pack(moment.pack).rules_for(creature)
        return sheet.with_vitals(applied(change, creature, sheet.vitals, rules))

    def _present(self, creature_id: str) -> Moment:
        if now := self._now.get(creature_id):
            return now
        latest = self.latest(creature_id)
        assert latest
        assert latest.sheet
        return self._moment(self.seq, latest, latest.sheet)

    def _moment(
        self, seq: int, previous: Moment | None, sheet: Creature, difference: Edit | None = None
    ) -> Moment:
        return Moment(
            creature=sheet.id,
            seq=seq,
            pack=self.pack,
            traits=self.traits.get(sheet.id),
            difference=difference,
            sheet=sheet,
            sent=previous.sent if previous else Sent(),
        )

    def _pack(self, digest: str) -> Pack:
        if digest not in self.packs:
            self.packs[digest] = kept_pack(self.log.db, digest)
        return self.packs[digest]


def _states(moment: Moment) -> list[str]:
    return [vitals.state for vitals in (moment.before, moment.after) if vitals]


def keys_changed(old: Creature | None, new: Creature) -> dict[str, Any]:
    was, now = vars(old) if old else {}, vars(new)
    keys = {key: value for key, value in now.items() if value != was.get(key, _DEFAULTS[key])}
    return keys | {k: _DEFAULTS[k] for k in was if k not in now and was[k] != _DEFAULTS[k]}

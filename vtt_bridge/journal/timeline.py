"""Each creature is the sum of its moments. A correction changes one, and applies the rest again."""

from collections.abc import Iterator
from functools import cache, partial
from heapq import merge
from operator import attrgetter

from attrs import define, field

from vtt_bridge.engine.actions import Action
from vtt_bridge.engine.changes import Change, Edit
from vtt_bridge.engine.creature import Creature, Vitals
from vtt_bridge.engine.result import Resolution
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.moment import Moment, Sent, vitals_on
from vtt_bridge.journal.packs import kept_pack
from vtt_bridge.journal.reapplying import Reapplier
from vtt_bridge.journal.record import Version
from vtt_bridge.protocol.events import Listing, Observe
from vtt_bridge.protocol.traits import Traits
from vtt_bridge.schema.bounds import LARGEST_NUMBER
from vtt_bridge.schema.values import copy_with

_Places = dict[int, tuple[Change, ...]]  # an event's changes, by the seq from which they count

_NOTHING_SENT = Sent()


@define
class Rewrite:
    """What an event would make of one creature's moments."""

    was: Creature
    sheet: Creature
    now: Moment
    past: list[tuple[Moment, Moment]] = field(factory=list)  # each as it was, and as it would be


@define
class Timelines:
    """The moments that the entry at `seq` adds or replaces. It only reads the journal."""

    log: Log
    seq: int
    pack: str
    traits: Traits
    assumed: tuple[Creature, ...] = ()  # numbers for a sheet that lacks them, in an upgrade alone
    _now: dict[str, Moment] = field(factory=dict)
    _past: list[Moment] = field(factory=list)

    @property
    def moments(self) -> list[Moment]:
        return [*self._past, *self._now.values()]

    def sheet(self, creature_id: str) -> Creature | None:
        latest = self._now.get(creature_id) or self.log.latest_moment(creature_id)
        return latest.sheet if latest else None

    def sheet_met(self, version: Version, creature_id: str) -> Creature:
        """As a standing version meets it, after the corrections made since."""
        sheet = self.log.sheet_before(creature_id, version.seq)
        assert sheet
        return sheet

    def traits_of(self, event: Action) -> Traits:
        if not self.traits:
            return {}
        ids = (event.target.id, event.attacker and event.attacker.id)
        return {key: self.traits[key] for key in ids if key and key in self.traits}

    def see(self, sheet: Creature, latest: Moment | None) -> None:
        """Takes the VTT's word for a creature, whose `latest` moment may say otherwise."""
        if latest and latest.sheet and vars(latest.sheet) == vars(sheet):
            self._now.pop(sheet.id, None)
        else:
            self._now[sheet.id] = self._moment(self.seq, latest, sheet)

    def added(self, version: Version) -> list[Rewrite]:
        """What a version would do that has just been judged on the present."""
        event_id, asides = version.event.id, version.resolution.asides
        others = (self._rewrite(key, event_id, {self.seq: changes}) for key, changes in asides)
        return [self._added_to_its_target(version), *others]

    def _added_to_its_target(self, version: Version) -> Rewrite:
        was, result = version.event.target, version.resolution
        now = self._present(was.id)
        if not result.changes:
            return Rewrite(was, was, now)
        sheet = was.with_vitals(result.after)
        now = copy_with(
            now,
            event=version.event.id,
            changes=result.changes,
            before=result.before,
            after=result.after,
            sheet=sheet,
            sent=now.sent.after(result.before, result.after, self.seq),
        )
        return Rewrite(was, sheet, now)

    def replaced(self, old: Version | None, new: Version | None) -> list[Rewrite]:
        """What putting one version of an event in another's place would do."""
        places: dict[str, _Places] = {}
        for key, each in old.places_by_creature.items() if old else ():
            places[key] = dict.fromkeys(each, ())
        for key, each in new.places_by_creature.items() if new else ():
            places.setdefault(key, {}).update(each)
        event_id = new.event.id if new else None  # one that an undo has removed has nothing left
        return [self._rewrite(key, event_id, it) for key, it in places.items() if self.sheet(key)]

    def keep(self, rewrite: Rewrite) -> None:
        if rewrite.past or rewrite.now.changes:
            self._past += [new for _, new in rewrite.past]
            self._now[rewrite.now.creature] = rewrite.now

    def keep_hand_edit(self, event: Observe, *, kills: bool = False) -> Version:
        """A creature's first has no change: it is where its timeline starts."""
        sheet, known = event.target, self.sheet(event.target.id)
        now = self._moment(self.seq, self.log.latest_moment(sheet.id), sheet)
        result = Resolution(before=sheet.vitals, after=sheet.vitals)
        if known and known.hp is None:  # only ever an attacker: its hit points start here
            start = {"max_hp": sheet.max_hp, **vars(sheet.vitals)}
            known, now = copy_with(known, **start), copy_with(now, difference=Edit(keys=start))
        if known:
            changes = (self._reapplier(sheet).edit(known, sheet, now, kills=kills),)
            result = Resolution(before=known.vitals, after=sheet.vitals, changes=changes)
            now = copy_with(
                now, event=event.id, changes=changes, before=known.vitals, after=sheet.vitals
            )
        self._now[sheet.id] = now
        self.mark_as_edited(sheet.id)
        places, traits = (self.seq,) * len(result.changes), self.traits_of(event)
        return Version(event, result, self.seq, places, traits)

    def keep_listing(self, event: Listing) -> Version:
        """A new creature starts out as removed, so that its `add` is a change that can be undone.

        One that is removed twice has both changes, as either may be undone.
        """
        sheet, latest = event.target, self.log.latest_moment(event.target.id)
        start = None if latest else Edit(keys=vars(sheet) | {"removed": True})
        changes = (Edit(keys={"removed": sheet.removed}, ceiling=LARGEST_NUMBER),)
        vitals = vitals_on(sheet)
        self._now[sheet.id] = copy_with(
            self._moment(self.seq, latest, sheet),
            difference=start,
            event=event.id,
            changes=changes,
            before=vitals,
            after=vitals,
        )
        result = Resolution(before=vitals, after=vitals, changes=changes)
        return Version(event, result, self.seq, (self.seq,), self.traits_of(event))

    def mark_as_edited(self, creature_id: str) -> None:
        now = self._present(creature_id)
        self._now[creature_id] = copy_with(now, sent=now.sent._replace(edited_at=self.seq))

    def remove(self, creature_id: str) -> None:
        self._now[creature_id] = copy_with(self._present(creature_id), sheet=None)

    def end_at(self, sheet: Creature, update: tuple[Vitals, Vitals] | None) -> None:
        """For an upgrade: the creature is left as format 1 left it, and with the update it sent."""
        now, latest = self._present(sheet.id), self.log.latest_moment(sheet.id)
        if now.sheet and sheet.keys_unlike(now.sheet):
            reapplier = self._reapplier(sheet)
            now = reapplier.spelled_out(now, latest.sheet if latest else None)
            now = copy_with(now, leftover=reapplier.edit(now.sheet, sheet, now), sheet=sheet)
        if update or now.leftover or sheet.id in self._now:
            sent = latest.sent if latest else _NOTHING_SENT
            self._now[sheet.id] = copy_with(
                now, sent=sent.after(*update, self.seq) if update else sent
            )

    def _rewrite(self, creature_id: str, event_id: str | None, places: _Places) -> Rewrite:
        """The past first, and then this entry's moment on the sheet that the past leaves."""
        now, latest = self._present(creature_id), self.log.latest_moment(creature_id)
        assert now.sheet
        reapplier, left = self._reapplier(now.sheet), latest.sheet if latest else None
        redone = reapplier.spelled_out(now, left)
        earlier = {seq: changes for seq, changes in places.items() if seq < self.seq}
        past = list(self._redone(creature_id, event_id, earlier, reapplier)) if earlier else []
        for old, new in past[-1:]:
            left = left if old.sheet == new.sheet else new.sheet
        redone = reapplier.redone(redone, left, event_id, places.get(self.seq, ()))
        assert redone.sheet
        sent = now.sent.after(vitals_on(now.sheet), vitals_on(redone.sheet), self.seq)
        return Rewrite(now.sheet, redone.sheet, copy_with(redone, restated=False, sent=sent), past)

    def _redone(
        self, creature_id: str, event_id: str | None, places: _Places, reapplier: Reapplier
    ) -> Iterator[tuple[Moment, Moment]]:
        """From the event's first place, until the old sheet and the new come to agree."""
        start = self.log.moment_at(creature_id, min(places) - 1)
        old_sheet = new_sheet = start.sheet if start else None
        for old in self._stored(creature_id, places):
            event = event_id if old.seq in places else old.event
            changes, new = places.get(old.seq, old.changes), reapplier.spelled_out(old, old_sheet)
            if changes != old.changes:  # an amendment is judged with the present traits
                new = copy_with(new, traits=self.traits.get(creature_id))
            new = reapplier.redone(new, new_sheet, event, changes)
            yield old, new
            old_sheet, new_sheet = old.sheet, new.sheet
            if old.seq >= max(places) and new_sheet == old_sheet:
                return

    def _stored(self, creature_id: str, places: _Places) -> Iterator[Moment]:
        """With an empty moment at any place that has none, such as a miss's."""
        found = ((seq, self.log.moment_at(creature_id, seq)) for seq in sorted(places))
        empty = [self._moment(seq, m, m.sheet) for seq, m in found if m and m.sheet and m.seq < seq]
        return merge(self.log.moments(creature_id, min(places)), empty, key=attrgetter("seq"))

    def _reapplier(self, present: Creature) -> Reapplier:
        return Reapplier(cache(partial(kept_pack, self.log.db)), [present, *self.assumed])

    def _present(self, creature_id: str) -> Moment:
        if now := self._now.get(creature_id):
            return now
        latest = self.log.latest_moment(creature_id)
        assert latest
        assert latest.sheet
        return self._moment(self.seq, latest, latest.sheet)

    def _moment(self, seq: int, previous: Moment | None, sheet: Creature) -> Moment:
        sent, traits = previous.sent if previous else _NOTHING_SENT, self.traits.get(sheet.id)
        return Moment(sheet.id, seq, self.pack, sheet, sent, traits)

"""A table: a message in, its outcome out, and both in the journal."""

import random
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, nullcontext

from vtt_bridge.cards.gm import notice
from vtt_bridge.engine.dice import no_new_dice
from vtt_bridge.errors import BridgeError, NotFoundError
from vtt_bridge.journal.entry import Entry, compress, lines_of
from vtt_bridge.journal.fights import Fights
from vtt_bridge.journal.live_log import LiveLog
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.marks import OVERRIDE
from vtt_bridge.journal.order import after_move, standing_order
from vtt_bridge.journal.packs import kept_pack
from vtt_bridge.journal.record import Record
from vtt_bridge.journal.spellings import Spellings
from vtt_bridge.journal.timeline import Timelines
from vtt_bridge.protocol import replies
from vtt_bridge.protocol.acting import Act
from vtt_bridge.protocol.commands import AboutEvent, Add, Batch, Remove, Set
from vtt_bridge.protocol.creature_ids import respelled
from vtt_bridge.protocol.events import Attack, Event, Observe
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.initiative import Initiative
from vtt_bridge.protocol.reading import read_id, read_message
from vtt_bridge.protocol.targets import Several, on_each_target
from vtt_bridge.schema.values import copy_with
from vtt_bridge.settings.configuring import carried_out
from vtt_bridge.settings.pack_watch import PackWatch
from vtt_bridge.settings.state import TableState
from vtt_bridge.table import initiative
from vtt_bridge.table.acting import events_by_roll
from vtt_bridge.table.armed import armed
from vtt_bridge.table.batches import (
    Played,
    Preceded,
    comes_after_a_fall,
    events_of,
    naming_the_event,
)
from vtt_bridge.table.called_dice import CalledDice, UncalledDieError
from vtt_bridge.table.draft import Decision, Draft
from vtt_bridge.table.entries import entry_of_event, entry_of_move
from vtt_bridge.table.hand_edits import observe
from vtt_bridge.table.outcomes import outcome_keys
from vtt_bridge.table.parts import revise_parts
from vtt_bridge.table.play import play
from vtt_bridge.table.previews import HeldEvents, preview
from vtt_bridge.table.restating import restated
from vtt_bridge.table.roster import add, remove, with_those_who_rest
from vtt_bridge.table.turns import in_the_order

_Recorded = (
    Event | AboutEvent | Add | Remove | Several
)  # what makes an event's record, or changes it
Stages = Iterator[Message | None]  # a None for each pause, and then the reply

# Seeded by the system. Players see too few of its rolls to work out the rest.
_generator = random.Random()


def fair_die(sides: int) -> int:
    return int(_generator.random() * sides) + 1


def _reply(stages: Stages) -> Message:
    return next(filter(None, stages))


class Table:
    """Its caller holds the transaction, and drops the table if that fails."""

    def __init__(
        self,
        log: Log,
        throw: Callable[[int], int] = fair_die,
        clock: Callable[[], float] = time.time,
    ):
        self.log = LiveLog(log.db, log.table_id)
        self._throw = throw
        self._clock = clock
        self._read_journal()

    def _read_journal(self) -> None:
        """All that a table keeps in memory."""
        log = self.log
        self.seq = log.last_seq()
        self.state = log.state(TableState)
        self.pack = kept_pack(log.db, self.state.pack)
        self._watch = PackWatch(log)
        self._fights = Fights(log)
        self._held = HeldEvents(log, self.seq)
        self._settled_up_to = 0
        self._order = standing_order(log)

    def receive(self, message: Message) -> Message:
        """Its outcome, or a batch's answer. A `BridgeError` means that nothing changed."""
        return _reply(self.in_stages(message))

    def in_stages(self, message: Message) -> Stages:
        """`receive`, with pauses in which other tables, but not this one, may be worked on.

        A stage that is done for many tables in a row stays in the processor's cache.
        """
        if repeat := self._repeat(message):
            yield repeat
            return
        yield None
        message = respelled(message, Spellings(self.log, self.state.traits).known)
        is_for_all = message.get("type") == "rest" and not message.keys() & {"target", "targets"}
        typed = read_message(with_those_who_rest(message, self._blank()) if is_for_all else message)
        if isinstance(typed, Set):
            yield self._set(message, typed)
        elif isinstance(typed, Batch):
            yield self._batch(typed)
        elif isinstance(typed, Act):
            yield self._act(typed)
        elif isinstance(typed, Initiative):
            yield self._move(message, initiative.carried_out(typed, self._order, self._blank()))
        elif isinstance(typed, AboutEvent) and self.log.is_a_move(typed.of):
            yield self._move(message, initiative.undone(typed, self._blank()))
        else:
            yield from self._event(message, typed)

    def waiting(self) -> list[Message]:
        """The latest outcome of each event that waits for the GM or for a save."""
        outcomes = self.log.pending(after=self._settled_up_to)
        self._settled_up_to = outcomes[0]["seq"] - 1 if outcomes else self.seq
        return outcomes

    def preview(self, event_id: str) -> Message:
        return preview(self._draft(self._record_of(event_id), self.state))

    def order(self) -> Message | None:
        return initiative.in_view(self._order, self._blank())

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        """Nothing inside pauses, as taking it back would take back other tables' entries too."""
        try:
            with self.log.all_or_nothing():
                yield
        except BridgeError:
            self._read_journal()
            raise

    def _batch(self, batch: Batch) -> Message:
        played = self._played(batch)
        keys = {"unplayed": played.unplayed} if batch.until_down else {}
        return Preceded(replies.answer(batch.id, keys), played.outcomes)

    def _act(self, act: Act) -> Message:
        rolls, after = events_by_roll(act, self._order)
        dice = None if act.called is None else CalledDice(act.called, [*rolls.values()])
        events = (*(dice.rolls if dice else rolls.values()), *after)
        played = self._played(Batch(id=act.id, events=events, until_down=True), dice)
        left = [at for at, roll in rolls.items() if roll["id"] in played.unplayed]
        keys = {"unplayed": left, "asks": played.question}
        return Preceded(replies.answer(act.id, keys), played.outcomes)

    def _played(self, batch: Batch, dice: CalledDice | None = None) -> Played:
        """It stops at a die that a player has yet to call out. The events before that one stand."""
        events, played = events_of(batch, self.seq), Played()
        with self._all_or_nothing():
            for index, (message, event) in enumerate(zip(batch.events, events, strict=True)):
                if batch.until_down and comes_after_a_fall(event, played.outcomes):
                    played.unplayed.append(event.id)
                    continue
                try:
                    with nullcontext() if dice else naming_the_event(batch, index):
                        outcome = self._repeat(message) or self._tried(message, event, dice)
                except UncalledDieError as uncalled:
                    played.question = uncalled.question
                    played.unplayed += [each.id for each in events[index:]]
                    break
                played.outcomes.append(outcome)
        return played

    def _tried(self, message: Message, event: _Recorded, dice: CalledDice | None) -> Message:
        if not dice:
            return _reply(self._event(message, event))
        with self._all_or_nothing():
            outcome = _reply(self._event(message, event))
            dice.check(self.log.record_of(event.id), self.pack)
        return outcome

    def _move(self, message: Message, moved: initiative.Moved) -> Message:
        with self._all_or_nothing():
            played, move = [self.receive(moved.event)] if moved.event else [], moved.move
            if move.undoes:
                self._order = standing_order(self.log, move.undoes)
            else:
                self._order = after_move(self._order, move)
            keys = moved.keys | {"order": self.order()}
            outcome = replies.outcome(message, self.seq + 1, self._clock(), keys)
            entry = entry_of_move(message, outcome, self.state.pack, move, self._fights)
            outcome = self._append(entry, compress(lines_of(entry)), self.state, set())
        return Preceded(outcome, played)

    def _repeat(self, message: Message) -> Message | None:
        first = self.log.outcome_of(read_id(message))
        return first and first | {"repeat": True}

    def _event(self, message: Message, typed: _Recorded) -> Stages:
        yield None
        now = self._clock()
        draft, decisions, state = yield from self._decide(typed, message, now)
        if draft.timelines.traits is not state.traits:  # a hand edit, or its undo, changed them
            state = copy_with(state, traits=draft.timelines.traits)
        yield None
        record = copy_with(draft.record, parts=tuple([each.part for each in decisions]))
        keys = outcome_keys(record, decisions, draft)
        if draft.record.parts:
            keys["restated"] = restated(decisions, self.log)
        outcome = replies.outcome(message, self.seq + 1, now, keys)
        yield None
        entry = entry_of_event(message, outcome, record, draft, decisions, self._fights)
        yield None
        lines = lines_of(entry)
        yield None
        body = compress(lines)
        yield None
        yield self._append(entry, body, state, {moment.creature for moment in entry.moments})

    def _decide(
        self, typed: _Recorded, message: Message, now: float
    ) -> Generator[None, None, tuple[Draft, list[Decision], TableState]]:
        state = self.state
        if isinstance(typed, AboutEvent):
            draft = self._draft(self._record_of(typed.of), state, self._throw)
            return draft, revise_parts(typed, draft), state
        if isinstance(typed, Observe):
            watched = typed.marked and not state.settings.apply
            draft = self._draft(Record(id=typed.id, pack=state.pack, watched=watched), state)
            return draft, [observe(in_the_order(typed, self._order), draft)], state
        if isinstance(typed, (Add, Remove)):
            draft = self._draft(Record(id=typed.id, pack=state.pack), state, self._throw)
            decisions = add(typed, draft) if isinstance(typed, Add) else remove(typed, draft)
            return draft, decisions, state

        state, notes = self._watch.refreshed(state, self.pack, now)
        events = tuple(in_the_order(event, self._order) for event in on_each_target(typed))
        if (state.next or state.carried) and isinstance(events[0], Attack):
            events, state, calls = armed(events, state)
            notes += calls
        record = Record(id=typed.id, pack=state.pack, watched=not state.settings.apply)
        draft = self._draft(record, state, self._throw)
        is_printed = "line" in message and "saving_throw" not in message
        return draft, (yield from play(events, draft, notes, has_printed_save=is_printed)), state

    def _set(self, message: Message, command: Set) -> Message:
        writes_first = command.pack or command.delete_pack
        with self._all_or_nothing() if writes_first else nullcontext():
            state, steps = carried_out(command, self.state, self.log)
        is_news = bool(steps or not command.sheet)  # a VTT's storing of a sheet is none
        cards = [notice("The table's settings", steps)] if is_news else []
        seq, now, keys = (
            self.seq + 1,
            self._clock(),
            {"steps": replies.steps(steps), "cards": cards},
        )
        outcome, marks = replies.outcome(message, seq, now, keys), OVERRIDE * is_news
        entry = Entry(seq, now, message, outcome, state.pack, marks)
        return self._append(entry, compress(lines_of(entry)), state, {command.creature or ""})

    def _append(self, entry: Entry, body: bytes, state: TableState, changed: set[str]) -> Message:
        number = self.log.append(entry, body)
        self.seq += 1
        if state is not self.state:
            self.log.keep_state(self.seq, state)
            self.state, self.pack = state, kept_pack(self.log.db, state.pack)
        if held := self._held.changed_by(entry, changed):  # judged as the entry leaves the table
            entry.outcome["previews"] = [preview(self._draft(record, state)) for record in held]
            self.log.complete(number, entry)
        return entry.outcome

    def _record_of(self, event_id: str) -> Record:
        if not (record := self.log.record_of(event_id)).parts:
            raise NotFoundError(
                "of: this was lost to damage in the journal; edit the sheet instead"
            )
        return record

    def _blank(self) -> Draft:
        """For what is about no event."""
        return self._draft(Record(id="", pack=self.state.pack), self.state, self._throw)

    def _draft(
        self, record: Record, state: TableState, throw: Callable[[int], int] = no_new_dice
    ) -> Draft:
        is_present = record.pack == self.state.pack
        pack = self.pack if is_present else kept_pack(self.log.db, record.pack)
        timelines = Timelines(self.log, self.seq + 1, record.pack, state.traits)
        return Draft(record, state.settings, pack, throw, timelines)

"""What a message adds to the journal: its outcome, with all that history looks it up by."""

from vtt_bridge.journal.entry import Entry, what_it_did_to_all
from vtt_bridge.journal.fights import Fights
from vtt_bridge.journal.marks import IDLE, MOVE, story_marks
from vtt_bridge.journal.order import Move
from vtt_bridge.journal.record import Record
from vtt_bridge.protocol.events import Observe, Rest, Turn
from vtt_bridge.protocol.frames import Message
from vtt_bridge.table.draft import Decision, Draft


def entry_of_event(
    message: Message,
    outcome: Message,
    record: Record,
    draft: Draft,
    decisions: list[Decision],
    fights: Fights,
) -> Entry:
    first, seq, now = decisions[0], outcome["seq"], outcome["at"]
    event = first.trial.version.event
    parties = {decision.trial.version.event.target.id: True for decision in decisions}
    for decision in decisions:
        for rewrite in decision.trial.rewrites:  # a moved hit has two, and a turn may have many
            parties[rewrite.sheet.id] = True
    if event.attacker:
        parties.setdefault(event.attacker.id, False)
    marks = "".join([story_marks(each.trial.story) for each in decisions if not each.is_left_alone])
    marks += IDLE * (isinstance(event, Turn) and not outcome["cards"])
    entry = Entry(seq, now, message, outcome, record.pack, marks, record, parties)
    entry.pending, entry.round = outcome["pending"], event.round
    entry.moments, entry.edited = draft.timelines.moments, first.edited
    if draft.record.parts:  # it was there before this message
        entry.about, entry.fight = record.id, fights.of_event(record.id)
        pairs = zip(draft.record.parts, decisions, strict=True)
        done = [(old, new.part) for old, new in pairs if not new.is_left_alone]
        entry.did = what_it_did_to_all(message["type"], done, record)
    else:
        begins = not isinstance(event, Observe | Rest)
        entry.fight = fights.joined(event.encounter, seq, now, begins=begins)
    return entry


def entry_of_move(
    message: Message, outcome: Message, pack: str, move: Move, fights: Fights
) -> Entry:
    seq, now, order = outcome["seq"], outcome["at"], outcome["order"]
    if move.begins:
        fights.begun(move.begins, seq, now)
    entry = Entry(seq, now, message, outcome, pack, MOVE + IDLE * (not outcome["cards"]))
    entry.fight, entry.round = move.fight, order and order["round"]
    entry.about, entry.did = move.undoes, "undone" if move.undoes else None
    return entry

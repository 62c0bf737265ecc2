"""What a held event would do now, and which of them an outcome has changed."""

from contextlib import suppress

import orjson

from vtt_bridge.engine.dice import UnrolledDieError
from vtt_bridge.errors import BridgeError
from vtt_bridge.journal.entry import Entry
from vtt_bridge.journal.log import MOST_WAITING, RECENT_ENTRIES, Held, Log
from vtt_bridge.journal.record import Record
from vtt_bridge.protocol.frames import Message
from vtt_bridge.table.choices import choices
from vtt_bridge.table.draft import Draft
from vtt_bridge.table.outcomes import outcome_keys
from vtt_bridge.table.parts import is_too_old_to_preview, left_alone
from vtt_bridge.table.revise import as_it_stands

MOST_PREVIEWS = 20
RECENT_OUTCOMES = 20

_KEYS = ("pending", "event", "result", "parts", "steps", "cards", "choices")


def preview(draft: Draft) -> Message:
    """An event as it now stands, with its buttons. A held one is judged on the present."""
    record, part, keys = draft.record, draft.record.parts[0], None
    if record.has_targets:
        decisions = [left_alone(each, draft) for each in record.parts]
        keys = outcome_keys(record, decisions, draft)
    elif part.latest and not is_too_old_to_preview(part, draft):
        with suppress(BridgeError, UnrolledDieError):  # approving will say what it lacks
            keys = outcome_keys(record, [as_it_stands(p, draft) for p in record.parts], draft)
    if not keys:
        last = orjson.loads(draft.timelines.log.last_body(record.id).outcome)
        buttons = choices(part, record.status_of(part), None, draft.pack)
        keys = {"choices": buttons, "parts": []} | last
    return {"id": record.id} | {key: keys[key] for key in _KEYS}


class HeldEvents:
    """Kept in memory, so that a roll needn't ask the journal what waits."""

    def __init__(self, log: Log, seq: int):
        self._held = {each.record.id: each for each in log.held(seq - RECENT_ENTRIES)}

    def changed_by(self, entry: Entry, creatures: set[str]) -> list[Record]:
        """Notes the entry. A hold from long ago and another fight is left to be asked for."""
        if not (self._held or entry.pending):
            return []
        if entry.about:
            self._held.pop(entry.about, None)
        found = [
            held.record
            for held in self._held.values()
            if (entry.seq - held.seq <= RECENT_OUTCOMES or entry.fight in (None, held.fight))
            and any(map(held.parties.get, creatures))
        ]
        if entry.record and entry.pending == "approval":
            self._held[entry.record.id] = Held(entry.record, entry.seq, entry.fight, entry.parties)
            if len(self._held) > MOST_WAITING:
                del self._held[next(iter(self._held))]
        return found[-MOST_PREVIEWS:]

"""Which held events an outcome should preview, known without asking the journal at each roll."""

from vtt_bridge.journal.entry import Entry
from vtt_bridge.journal.log import MOST_WAITING, RECENT_ENTRIES, Log

MOST_PREVIEWS = 20
RECENT_OUTCOMES = 100  # a hold that is older, and from another fight, has been forgotten by all


class HeldEvents:
    def __init__(self, log: Log, seq: int):
        self._held = log.held(seq - RECENT_ENTRIES)

    def note(self, entry: Entry, changed: set[str]) -> list[str]:
        """Gives those whose creatures the entry has `changed`."""
        if entry.about:
            self._held.pop(entry.about, None)
        found = [
            event_id
            for event_id, (seq, fight, parties) in self._held.items()
            if (entry.seq - seq <= RECENT_OUTCOMES or entry.fight in (None, fight))
            and not changed.isdisjoint(parties)
        ]
        if entry.record and entry.pending == "approval":
            self._held[entry.record.id] = entry.seq, entry.fight, set(entry.parties)
            if len(self._held) > MOST_WAITING:
                del self._held[next(iter(self._held))]
        return found[-MOST_PREVIEWS:]

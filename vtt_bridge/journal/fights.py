"""Which fight an entry belongs to."""

from itertools import count

from vtt_bridge.journal.log import Log
from vtt_bridge.journal.marks import MOVE

LONG_PAUSE = 30 * 60

_LONGEST_NAME = 200


def is_named_by_the_gm(log: Log, fight: int | None) -> bool:
    """Whether it was begun in the table's own order, and that has not been undone."""
    query = """
        SELECT 1 FROM facts AS f WHERE table_id = ?1 AND seq = ?2 AND instr(marks, ?3)
        AND NOT EXISTS (SELECT 1 FROM facts WHERE table_id = ?1 AND about = f.id)
    """
    return bool(log.rows(query, fight, MOVE).fetchone())


def unused_name(log: Log, wanted: str) -> str:
    """Events that name one `encounter` are one fight, so a second in that place gets a number."""
    stem = " ".join(wanted.split())[:_LONGEST_NAME] or "A fight"
    query = "SELECT 1 FROM fights WHERE table_id = ? AND encounter = ?"
    names = (f"{stem} ({number})" if number > 1 else stem for number in count(1))
    return next(name for name in names if not log.rows(query, name).fetchone())


class Fights:
    def __init__(self, log: Log):
        self._log = log
        self._latest: tuple[str | None, int, float] | None = None

    def joined(self, encounter: str | None, seq: int, at: float, *, begins: bool) -> int | None:
        """The fight of a new event. If there is none, it is begun, if the event `begins` fights."""
        fight, last_at = self._ongoing(encounter)
        if fight is None or (encounter is None and at - last_at > LONG_PAUSE):
            if not begins:
                return None
            return self.begun(encounter, seq, at)
        self._latest = encounter, fight, at
        return fight

    def begun(self, encounter: str | None, seq: int, at: float) -> int:
        row = (self._log.table_id, seq, at, encounter)
        self._log.db.execute("INSERT INTO fights VALUES (?, ?, ?, ?)", row)
        self._latest = encounter, seq, at
        return seq

    def of_event(self, event_id: str) -> int | None:
        query = "SELECT fight FROM facts WHERE table_id = ? AND id = ?"
        fight: int | None = self._log.rows(query, event_id).fetchone()[0]
        return fight

    def _ongoing(self, encounter: str | None) -> tuple[int | None, float]:
        """The latest fight of that name, or without one, and the time of its latest event."""
        if self._latest and self._latest[0] == encounter:
            return self._latest[1:]
        latest = "SELECT max(seq) FROM fights WHERE table_id = ? AND encounter IS ?"
        [fight] = self._log.db.execute(latest, (self._log.table_id, encounter)).fetchone()
        if fight is None:
            return None, 0
        [at] = self._log.rows(
            "SELECT at FROM facts INDEXED BY by_fight"
            " WHERE table_id = ? AND fight = ? AND about IS NULL ORDER BY seq DESC LIMIT 1",
            fight,
        ).fetchone()
        return fight, at

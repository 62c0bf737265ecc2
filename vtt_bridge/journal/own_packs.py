"""The packs that a table has written itself. Whoever changes them holds the transaction."""

from vtt_bridge.journal.log import Log

_OF_A_TABLE = "FROM own_packs WHERE table_id = ? AND text IS NOT NULL"


def own_texts(log: Log) -> dict[str, str]:
    """By name."""
    return dict(log.db.execute(f"SELECT name, text {_OF_A_TABLE} ORDER BY name", (log.table_id,)))


def own_revisions(log: Log) -> dict[str, int]:
    """By name, the seq of the entry that last saved each."""
    return dict(log.db.execute(f"SELECT name, seq {_OF_A_TABLE}", (log.table_id,)))


def keep_own_pack(log: Log, name: str, text: str | None, seq: int) -> None:
    """None deletes it."""
    row = (log.table_id, name, seq, text)
    log.db.execute("INSERT OR REPLACE INTO own_packs VALUES (?, ?, ?, ?)", row)

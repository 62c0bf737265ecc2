"""The packs that a table has written itself. Whoever changes them holds the transaction."""

from typing import Any

from vtt_bridge.journal.log import Log


def own_texts(log: Log) -> dict[str, str]:
    return _by_name(log, "text")


def own_descriptions(log: Log) -> dict[str, str]:
    return _by_name(log, "description")


def own_revisions(log: Log) -> dict[str, int]:
    """The seq of the entry that last saved each."""
    return _by_name(log, "seq")


def keep_own_pack(log: Log, name: str, text: str | None, description: str = "") -> None:
    """As part of the next entry. Without a text, the pack is deleted."""
    row = (name, log.last_seq() + 1, description, text)
    log.rows("INSERT OR REPLACE INTO own_packs VALUES (?, ?, ?, ?, ?)", *row)


def _by_name(log: Log, column: str) -> dict[str, Any]:
    """Not through `log.rows`, as a roll should not wait for the catalogue."""
    query = f"SELECT name, {column} FROM own_packs WHERE table_id = ? AND text IS NOT NULL"
    return dict(log.db.execute(f"{query} ORDER BY name", (log.table_id,)))

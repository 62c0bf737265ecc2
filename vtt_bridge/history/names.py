"""Creatures by name. Namesakes are numbered once and for all: "Devil", "Devil (2)"."""

from vtt_bridge.errors import InvalidError, NotFoundError, quoted, suggestion
from vtt_bridge.journal.log import Log

NUMBERED = "name || iif(number > 1, ' (' || number || ')', '')"

_MOST_NAMED = 10
# It hops along the index from one name to the next, past all their namesakes.
_EACH_NAME = """
    WITH RECURSIVE each(folded) AS (
        SELECT min(folded) FROM names WHERE table_id = ?1
        UNION ALL
        SELECT (SELECT min(folded) FROM names WHERE table_id = ?1 AND folded > each.folded)
        FROM each WHERE folded IS NOT NULL
    )
    SELECT folded FROM each WHERE instr(folded, ?2)
"""
_NAMED = "FROM names INDEXED BY by_name WHERE table_id = ?1 AND folded = ?2"


def name_of(log: Log, creature_id: str) -> str | None:
    query = f"SELECT {NUMBERED} FROM names WHERE table_id = ? AND creature = ?"
    row = log.rows(query, creature_id).fetchone()
    return row[0] if row else None


def creatures_containing(log: Log, words: str, limit: int) -> list[tuple[str, str]]:
    """Their ids and numbered names."""
    found = _numbered(log, words)
    for (folded,) in log.rows(_EACH_NAME, words.casefold()):
        query = f"SELECT creature, {NUMBERED} {_NAMED} ORDER BY number LIMIT ?3"
        found += log.rows(query, folded, limit)
        if len(found) >= limit:
            break
    return found[:limit]


def creature_named(log: Log, words: str) -> str:
    """The id that `words` are, or that of the only creature with that name."""
    if name_of(log, words):
        return words
    query = f"SELECT creature {_NAMED} ORDER BY number LIMIT {_MOST_NAMED}"
    found = [key for (key,) in log.rows(query, words.casefold())]
    if len(found) > 1:
        [count] = log.rows(f"SELECT count(*) {_NAMED}", words.casefold()).fetchone()
        some = ", ".join(map(repr, found))
        raise InvalidError(f"creature: {count} are named {quoted(words)}; give an id: {some}")
    if found := found or [key for key, _ in _numbered(log, words)]:
        return str(found[0])
    known = dict(log.rows("SELECT creature, name FROM names WHERE table_id = ?"))
    if found := [key for key in known if key.casefold() == words.casefold()]:
        return str(found[0])
    hint = suggestion(words, dict.fromkeys(known.values()), most=3)
    raise NotFoundError(f"creature: this table has none named {quoted(words)}{hint}")


def _numbered(log: Log, words: str) -> list[tuple[str, str]]:
    name, _, number = words.casefold().removesuffix(")").rpartition(" (")
    query = f"SELECT creature, {NUMBERED} {_NAMED} AND number = ?3"
    return log.rows(query, name, number).fetchall()

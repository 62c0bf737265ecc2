"""Creatures by name. Namesakes are numbered once and for all: "Devil", "Devil (2)"."""

from vtt_bridge.errors import InvalidError, NotFoundError, quoted, suggestion
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.spellings import Spellings, composed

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
    SELECT folded FROM each WHERE folded IS NOT NULL
"""
_NAMED = "FROM names INDEXED BY by_name WHERE table_id = ?1 AND folded = ?2"


def name_of(log: Log, creature_id: str) -> str | None:
    query = f"SELECT {NUMBERED} FROM names WHERE table_id = ? AND creature = ?"
    row = log.rows(query, creature_id).fetchone()
    return row[0] if row else None


def creatures_containing(log: Log, words: str, limit: int) -> list[tuple[str, str]]:
    """Their ids and numbered names."""
    found = _numbered(log, words)
    wanted = _plain(words)
    for folded in (name for (name,) in log.rows(_EACH_NAME) if wanted in _plain(name)):
        query = f"SELECT creature, {NUMBERED} {_NAMED} ORDER BY number LIMIT ?3"
        found += log.rows(query, folded, limit)
        if len(found) >= limit:
            break
    return found[:limit]


def creature_named(log: Log, words: str) -> str:
    """The id that `words` are, or that of the only creature with that name."""
    if name_of(log, creature_id := Spellings(log).known(words)):
        return creature_id
    folded = _as_stored(log, words)
    query = f"SELECT creature {_NAMED} ORDER BY number LIMIT {_MOST_NAMED}"
    found = [key for (key,) in log.rows(query, folded)]
    if len(found) > 1:
        [count] = log.rows(f"SELECT count(*) {_NAMED}", folded).fetchone()
        some = ", ".join(map(repr, found))
        raise InvalidError(f"creature: {count} are named {quoted(words)}; give an id: {some}")
    if found := found or [key for key, _ in _numbered(log, words)]:
        return str(found[0])
    known = dict(log.rows("SELECT creature, name FROM names WHERE table_id = ?"))
    if found := [key for key in known if _plain(key) == _plain(words)]:
        return str(found[0])
    hint = suggestion(words, dict.fromkeys(known.values()), most=3)
    raise NotFoundError(f"creature: this table has none named {quoted(words)}{hint}")


def _numbered(log: Log, words: str) -> list[tuple[str, str]]:
    name, _, number = words.removesuffix(")").rpartition(" (")
    query = f"SELECT creature, {NUMBERED} {_NAMED} AND number = ?3"
    return log.rows(query, _as_stored(log, name), number).fetchall()


def _as_stored(log: Log, name: str) -> str:
    """Folded, and in the Unicode form that the table has it in."""
    if name.isascii() or log.rows(f"SELECT 1 {_NAMED}", name.casefold()).fetchone():
        return name.casefold()
    wanted = _plain(name)
    return next((each for (each,) in log.rows(_EACH_NAME) if _plain(each) == wanted), wanted)


def _plain(text: str) -> str:
    return composed(text.casefold())

"""Pages of history, and the lists to narrow it by."""

from functools import cache, partial

import orjson

from vtt_bridge.cards.story import Update
from vtt_bridge.engine.creature import Creature
from vtt_bridge.history.afterwards import afterwards
from vtt_bridge.history.entries import Row, page, rules_in_words
from vtt_bridge.history.names import creatures_containing, name_of
from vtt_bridge.history.selection import Selection
from vtt_bridge.journal.log import Log
from vtt_bridge.protocol.codec import structured
from vtt_bridge.protocol.frames import Message
from vtt_bridge.settings.sheet_wording import sheet_changes


def look_up(selection: Selection, before: int | None, limit: int) -> Message:
    rows = page(selection, before, limit + 1)
    rules, name = (cache(partial(each, selection.log)) for each in (rules_in_words, name_of))

    def entry(row: Row) -> Message:
        event = row.outcome["event"] or {}
        others = (*event.get("targets", ()), *event.get("creatures", ()))
        ids = event.get("attacker"), event.get("target"), *others
        names = {key: name(key) for key in ids if key}
        known = context(row, selection.log)
        return row.outcome | known | {"rules": rules(row.pack), "names": names}

    return {"entries": list(map(entry, rows[:limit])), "more": len(rows) > limit}


def context(row: Row, log: Log) -> Message:
    """What history knows of an outcome that the outcome doesn't say."""
    edit = _edit(row) if row.outcome["answers"] == "observe" else {"edit": None, "edit_text": None}
    where = {"fight": row.fight, "encounter": row.encounter, "round": row.round}
    return where | afterwards(row, log) | edit


def _edit(row: Row) -> Message:
    known, sheet = (keys and structured(keys, Creature) for keys in orjson.loads(row.body.edited))
    before = known if known and known.hp is not None else sheet
    facts = [Update(sheet, before.vitals, sheet.vitals).facts, *sheet_changes(before, sheet)]
    text = f"{sheet.label}: set by hand, {'; '.join(facts)}"
    return {"edit": {"creature": sheet.id, "from": before.hp, "to": sheet.hp}, "edit_text": text}


def fights(log: Log, before: int | None, limit: int) -> Message:
    rows = log.rows(
        """
        SELECT seq, at, encounter, (
            SELECT count(*) FROM facts INDEXED BY by_fight WHERE table_id = ?1 AND fight = f.seq
        ) FROM fights AS f WHERE table_id = ?1 AND seq < ?2 ORDER BY seq DESC LIMIT ?3
        """,
        before or log.last_seq() + 1,
        limit + 1,
    ).fetchall()
    keys = ("fight", "at", "encounter", "outcomes")
    found = [dict(zip(keys, row, strict=True)) for row in rows[:limit]]
    return {"fights": found, "more": len(rows) > limit}


def creatures(log: Log, containing: str, limit: int) -> Message:
    found = creatures_containing(log, containing, limit + 1)
    listed = [{"id": creature_id, "name": name} for creature_id, name in found[:limit]]
    return {"creatures": listed, "more": len(found) > limit}

"""Pages of history, and the lists to narrow it by."""

from functools import cache, partial

import orjson

from vtt_bridge.cards.story import Update
from vtt_bridge.engine.creature import Creature
from vtt_bridge.history.entries import Row, page, rules_in_words
from vtt_bridge.history.names import creatures_containing, name_of
from vtt_bridge.history.selection import Selection
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.moment import vitals_on
from vtt_bridge.journal.record_format import read_moment
from vtt_bridge.protocol import replies
from vtt_bridge.protocol.codec import structured
from vtt_bridge.protocol.frames import Message
from vtt_bridge.settings.sheet_wording import sheet_changes


def look_up(selection: Selection, before: int | None, limit: int) -> Message:
    rows = page(selection, before, limit + 1)
    rules, name = (cache(partial(each, selection.log)) for each in (rules_in_words, name_of))

    def entry(row: Row) -> Message:
        event = row.outcome["event"] or {}
        ids = event.get("attacker"), event.get("target"), *event.get("creatures", ())
        names = {key: name(key) for key in ids if key}
        return row.outcome | context(row) | {"rules": rules(row.pack), "names": names}

    return {"entries": list(map(entry, rows[:limit])), "more": len(rows) > limit}


def context(row: Row) -> Message:
    """What history knows of an outcome that the outcome doesn't say."""
    return {
        "fight": row.fight,
        "encounter": row.encounter,
        "round": row.round,
        "later": _later(row),
        "now": _restated(row),
    } | (_edit(row) if row.outcome["answers"] == "observe" else {"edit": None, "edit_text": None})


def _later(row: Row) -> str | None:
    done = row.done_since.split(",") if row.done_since else []
    if done[:1] == ["withdrawn"] and row.outcome["pending"] == "approval":
        return "withdrawn"
    if row.outcome["answers"] == "undo" and done[:1] == ["undone"]:
        return "approved"
    return next(
        (word for word in ("undone", "amended", "approved", "answered") if word in done), None
    )


def _restated(row: Row) -> str | None:
    moment = read_moment(orjson.loads(row.restated)) if row.restated else None
    if not (moment and moment.sheet):
        return None
    # A correction has no changes of its own, but its card may tell of a death.
    left = vitals_on(moment.sheet)
    update = Update(moment.sheet, moment.before or left, moment.after or left)
    told = [each for each in row.outcome["updates"] if each["creature"] == moment.creature]
    if not moment.event and (row.outcome["id"] == row.outcome["event"]["id"] or not told):
        return None
    return None if replies.updates([update]) == told else update.restated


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

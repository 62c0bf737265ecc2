"""Answers to a client's questions. Nothing here writes."""

from attrs import asdict

from vtt_bridge.errors import InvalidError, NotFoundError, quoted
from vtt_bridge.journal.codec import as_keys
from vtt_bridge.packs.describe import describe_sections
from vtt_bridge.packs.files import BOOKS
from vtt_bridge.packs.loading import description_of
from vtt_bridge.protocol.attack_line import routines
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.queries import Query
from vtt_bridge.table.pack_watch import pack_choices
from vtt_bridge.table.table import Table
from vtt_bridge.table.traits import with_traits


def welcome(table: Table) -> Message:
    return {"type": "welcome", "seq": table.seq, "settings": asdict(table.state.settings)}


def answer(table: Table, query: Query) -> Message:
    match query.about:
        case "table":
            keys = _table(table)
        case "rules":
            keys = _rules(table)
        case "line":
            keys = {"routines": routines(query.line)}
        case "sheet":
            keys = _sheet(table, query.of)
        case "outcomes":
            last = table.seq if query.before is None else min(query.before - 1, table.seq)
            keys = {"outcomes": table.log.outcomes(last - query.limit, last)}
        case _:
            raise InvalidError(f"about: only a running server answers {query.about!r}")
    return {"type": "answer", "id": query.id, **keys}


def _table(table: Table) -> Message:
    state, sheets = table.state, table.log.recent_creatures(table.seq)
    return {
        "seq": table.seq,
        "settings": asdict(state.settings),
        "options": state.options,
        "next": state.next,
        "traits": state.traits,
        "waiting": table.waiting(),
        "creatures": [as_keys(with_traits(sheet, state.traits.get(sheet.id))) for sheet in sheets],
        "sheets": {sheet.id: as_keys(sheet) for sheet in sheets if sheet.id in state.traits},
    }


def _sheet(table: Table, message_id: str | None) -> Message:
    if message_id is None:
        raise InvalidError("of: this key is required; it is the id of a 'set' or an 'observe'")
    outcome = table.log.outcome_of(message_id)
    if outcome and outcome["answers"] == "observe":
        creature_id, seq = outcome["event"]["target"], outcome["seq"]
        before, sheet = (table.log.creature_at(creature_id, at) for at in (seq - 1, seq))
        return {"sheet": as_keys(sheet), "before": before and as_keys(before)}
    if sent := table.log.message(message_id).get("sheet"):
        return {"sheet": sent, "before": None}
    raise NotFoundError(f"of: this table has no sheet {quoted(message_id)}")


def _rules(table: Table) -> Message:
    packs = [
        {"name": name, "description": description_of(source)}
        for name, source in pack_choices(table.log, table.state).items()
    ]
    return {
        "packs": packs,
        "books": [pack for pack in packs if pack["name"] in BOOKS],
        "book": table.pack.book_name,
        "sections": describe_sections(table.pack),
    }

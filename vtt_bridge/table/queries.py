"""Answers to a client's questions, and to whatever else is no entry of the journal."""

import orjson
from attrs import asdict

from vtt_bridge.engine.creature import Creature
from vtt_bridge.errors import BridgeError, InvalidError, NotFoundError, quoted
from vtt_bridge.journal.fights import unused_name
from vtt_bridge.journal.library import Library
from vtt_bridge.printed.lines import routines
from vtt_bridge.protocol import library, replies
from vtt_bridge.protocol.codec import as_keys, structured, to_bytes
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.labels import ALL_HOLDS
from vtt_bridge.protocol.queries import Query
from vtt_bridge.protocol.reading import read_query
from vtt_bridge.protocol.stat_blocks import answer_stat_block
from vtt_bridge.protocol.traits import with_traits
from vtt_bridge.table.buttons import calls_to_arm
from vtt_bridge.table.counters import answer_counters
from vtt_bridge.table.offers import offers_to_arm
from vtt_bridge.table.repertoire import actions, repertoire
from vtt_bridge.table.roster import listed
from vtt_bridge.table.rule_queries import answer_about_rules
from vtt_bridge.table.switches import switches_to_show
from vtt_bridge.table.table import Table


def welcome(table: Table) -> Message:
    return {"type": "welcome", "seq": table.seq, "settings": asdict(table.state.settings)}


def reply_to(message: Message, table: Table) -> Message:
    """Any message after the hello gets exactly one reply."""
    try:
        if message.get("type") == "query":
            return answer(table, read_query(message))
        if message.get("type") == "library":
            return change_library(_library_of(table), message)
        return table.receive(message)
    except BridgeError as refusal:
        return replies.error(refusal, message)


def change_library(kept: Library, message: Message) -> Message:
    change = library.read_keys(message, library.Change)
    return replies.answer(change.id, kept.change(change.blocks(), change.remove))


def answer(table: Table, query: Query) -> Message:
    match query.about:
        case "table":
            keys = _with_previews(_table(table), table) if query.previews else _table(table)
        case _ if query.is_about_rules:
            keys = answer_about_rules(table, query)
        case "line" | "actions" | "stat_block":
            keys = _of_printed_text(query)
        case "encounter":
            keys = {"encounter": unused_name(table.log, query.name)}
        case "counters":
            keys = answer_counters(table, query.target)
        case "library":
            keys = _search(_library_of(table), query)
        case "sheet":
            keys = _sheet(table, _required(query.of, "a 'set' or an 'observe'"))
        case "event":
            keys = table.preview(_required(query.of, "an event"))
        case "outcomes":
            last = table.seq if query.before is None else min(query.before - 1, table.seq)
            keys = {"outcomes": table.log.outcomes(last - query.limit, last)}
        case _:
            raise InvalidError(f"about: only a running server answers {query.about!r}")
    return replies.answer(query.id, keys)


def _of_printed_text(query: Query) -> Message:
    if query.about == "stat_block":
        return answer_stat_block(query.text)
    if query.about == "line":
        return {"routines": routines(query.line)}
    if query.lines is None:
        return {"actions": actions(query.line)}
    return repertoire(query.lines, query.name)


def _table(table: Table) -> Message:
    state = table.state
    sheets = listed(table.log, table.seq, state.traits)
    creatures = [with_traits(sheet, state.traits.get(sheet.id)) for sheet in sheets]
    return {
        "seq": table.seq,
        "settings": asdict(state.settings),
        "options": state.options,
        "next": state.next,
        "traits": state.traits,
        "waiting": table.waiting(),
        "calls": [call._asdict() for call in calls_to_arm(table.pack) + offers_to_arm(table.pack)],
        "creatures": list(map(as_keys, creatures)),
        "sheets": {sheet.id: as_keys(sheet) for sheet in sheets if sheet.id in state.traits},
        "names": {
            key: (sheet.label if (sheet := table.log.creature(key)) else key)
            for key in state.traits
        },
        "effects": {each.id: found for each in creatures if (found := replies.effects(each))},
        "counters": {
            each.id: found for each in creatures if (found := replies.counters(each, table.pack))
        },
        "max_hp": {
            each.id: each.effects.changed("max_hp", each.max_hp)
            for each in sheets
            if each.max_hp and each.effects.max_hp
        },
        "switches": switches_to_show(table.pack),
        "holds": ALL_HOLDS,
        "order": table.order(),
    }


def _with_previews(keys: Message, table: Table) -> Message:
    return keys | {"previews": [table.preview(each["event"]["id"]) for each in keys["waiting"]]}


def _library_of(table: Table) -> Library:
    return Library(table.log.db, table.log.table_id)


def _search(kept: Library, query: Query) -> Message:
    found = list(kept.search(query.name, query.limit + 1))
    shown = library.fitting(len(to_bytes(tuple(block))) for block in found[: query.limit])
    return library.listed(found[:shown]) | {"more": shown < len(found), "count": kept.count()}


def _sheet(table: Table, message_id: str) -> Message:
    if body := table.log.body(message_id):
        if edited := orjson.loads(body.edited):
            before, sheet = (keys and as_keys(structured(keys, Creature)) for keys in edited)
            return {"sheet": sheet, "before": before}
        if sent := orjson.loads(body.message).get("sheet"):
            return {"sheet": sent, "before": None}
    raise NotFoundError(f"of: this table has no sheet {quoted(message_id)}")


def _required(of: str | None, meaning: str) -> str:
    if of is None:
        raise InvalidError(f"of: this key is required; it is the id of {meaning}")
    return of

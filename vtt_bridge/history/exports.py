"""History as a file, a piece at a time.

For players, every format is made from what `cards/players.py` shows them, and from nothing else.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

import orjson

from vtt_bridge.history.entries import Progress, Row, house_rule_title, in_order, rules_in_words
from vtt_bridge.history.lookup import context
from vtt_bridge.history.recap import full_recap
from vtt_bridge.history.selection import Selection
from vtt_bridge.history.short_recap import short_recap
from vtt_bridge.history.spreadsheet import csv_lines
from vtt_bridge.journal.format1 import with_format_1_keys
from vtt_bridge.journal.packs import kept_pack
from vtt_bridge.packs.document import pack_to_document
from vtt_bridge.protocol.codec import to_json
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.replies import card_text

_COLUMNS = (
    *("seq", "time", "encounter", "round", "event", "type", "status", "later"),
    *("attacker", "target", "name", "attack_total", "hit", "critical", "damage", "healed"),
    *("save_dc", "saved", "hp_before", "hp_after", "state", "rules", "card"),
    *("throw_kind", "throw_dc", "throw_saved", "resisted", "stabilised", "house_rules"),
)


def export(
    selection: Selection, form: str, progress: Progress, *, players: bool, short: bool
) -> Iterator[str]:
    if form == "md":
        return (short_recap if short else full_recap)(selection, players, progress)
    rows = in_order(selection if form == "jsonl" else selection.told(), progress)
    if players:
        seen = (row for row in rows if card_text(row.outcome, "all"))
        if form == "jsonl":
            return (to_json(_as_players_saw(row.outcome)) + "\n" for row in seen)
        cells = ([row.seq, _time(selection, row), card_text(row.outcome, "all")] for row in seen)
        return csv_lines(("seq", "time", "card"), cells)
    if form == "jsonl":
        return _complete(selection, rows)
    rules = cache(partial(rules_in_words, selection.log))
    return csv_lines(_COLUMNS, (cells for row in rows for cells in _cells(selection, row, rules)))


def _as_players_saw(outcome: Message) -> Message:
    cards = [card for card in outcome["cards"] if card["audience"] == "all"]
    return {key: outcome[key] for key in ("type", "id", "seq", "at")} | {"cards": cards}


def _complete(selection: Selection, rows: Iterable[Row]) -> Iterator[str]:
    """The rules are spelled out on the first line that was judged under them."""
    spelled_out: set[str] = set()
    for row in rows:
        line = row.outcome | context(row, selection.log)
        line["message"] = orjson.Fragment(row.body.message)
        record = orjson.loads(row.body.record)
        record = with_format_1_keys(record) if record and record["parts"] else None  # or lost
        line |= {"record": record, "pack": row.pack}
        if row.pack not in spelled_out:
            spelled_out.add(row.pack)
            line["pack_values"] = pack_to_document(kept_pack(selection.log.db, row.pack))
        yield to_json(line) + "\n"


def _cells(selection: Selection, row: Row, rules: Callable[[str], str]) -> Iterator[list[object]]:
    """A line for each target, of which the first has the card."""
    outcome, known = row.outcome, context(row, selection.log)
    event = outcome["event"] or {}
    whole = {**known, **event, "seq": row.seq, "time": _time(selection, row)}
    whole |= {"event": event.get("id"), "type": outcome["answers"], "rules": rules(row.pack)}
    whole["attacker"] = event.get("attacker_name")
    if edit := known["edit"]:
        whole |= {"hp_before": edit["from"], "hp_after": edit["to"]}
    card = known["edit_text"] or card_text(outcome, "gm")
    for part in outcome["parts"] if row.has_targets else [event | {"result": outcome["result"]}]:
        cells = whole | _of_one_target(part, [] if edit else outcome["updates"]) | {"card": card}
        cells["house_rules"] = _house_rules(selection, row, part.get("target"))
        if row.has_targets:
            cells["later"] = known["later_parts"].get(part["target"])
        yield [cells.get(column) for column in _COLUMNS]
        card = ""


def _house_rules(selection: Selection, row: Row, target: str | None) -> str:
    """Those that changed its result."""
    steps = (step for step in row.outcome["steps"] if step.get("part", target) == target)
    rules = dict.fromkeys(step["rule"] for step in steps if step["kind"] == "house")
    return "; ".join(house_rule_title(selection.log, row.pack, rule) for rule in rules)


def _of_one_target(part: Message, updates: list[Message]) -> Message:
    result = part["result"] or {}
    save = result.get("massive") or result.get("knockout") or {}
    cells = result | {"target": part.get("target_name"), "status": part.get("status")}
    cells |= {"save_dc": save.get("dc"), "saved": save.get("saved")}
    cells |= {f"throw_{key}": value for key, value in (result.get("saving_throw") or {}).items()}
    for update in updates:
        if update["creature"] == part["target"]:
            before, after = update["before"], update["after"]
            cells |= {"hp_before": before["hp"], "hp_after": after["hp"], "state": after["state"]}
    return cells


def _time(selection: Selection, row: Row) -> str:
    return f"{selection.time(row.at):%Y-%m-%d %H:%M:%S}"

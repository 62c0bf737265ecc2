"""A fight to try the bridge on, at a table of its own, so that no campaign's history has it."""

import secrets

from attrs import frozen

from vtt_bridge.journal.tables import SAMPLE_MARK, TableRow, all_tables, table_named
from vtt_bridge.owner.owner import Request
from vtt_bridge.packs.files import Book
from vtt_bridge.printed.creatures import read_creatures
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.library import read_keys
from vtt_bridge.schema.bounds import Id, Text
from vtt_bridge.server.bridge import Bridge
from vtt_bridge.server.workers import raised_if_an_error
from vtt_bridge.settings.state import create_table
from vtt_bridge.shipped import DEFAULT_PACK
from vtt_bridge.table.roster import listed
from vtt_bridge.table.table import Table

# In the order of initiative.
_CAST = (
    "Brenna: AC 18, touch 11, flat-footed 17, hp 38, Fort +6, Ref +2, Will +2, Init +1, Str 17,"
    " Dex 12, Con 14, HD 4, Greatsword +8 (2d6+4/19-20) or longbow +5 (1d8/x3)",
    "Raider archer: AC 13, touch 12, flat-footed 11, hp 11, Fort +3, Ref +2, Will +0, Init +2,"
    " Str 11, Dex 14, Con 11, HD 2, Shortbow +4 (1d6/x3)",
    "Ilse: AC 13, touch 12, flat-footed 11, hp 17, Fort +2, Ref +3, Will +5, Init +2, Str 9,"
    " Dex 14, Con 12, HD 4, Light crossbow +4 (1d8/19-20)",
    "Raider chief: AC 15, touch 10, flat-footed 15, hp 42, Fort +7, Ref +1, Will +2, Init +0,"
    " Str 18, Dex 10, Con 16, HD 5, Greataxe +9 (1d12+6/x3)",
    "Osric: AC 17, touch 10, flat-footed 17, hp 29, Fort +5, Ref +1, Will +7, Init +0, Str 14,"
    " Dex 10, Con 13, HD 4, Heavy mace +5 (1d8+2)",
    "Raider thug: AC 12, touch 10, flat-footed 12, hp 14, Fort +4, Ref +0, Will +0, Init +0,"
    " Str 15, Dex 10, Con 13, HD 2, Club +4 (1d6+2)",
)
_ROLES = {"Brenna": "pc", "Ilse": "pc", "Osric": "pc", "Raider chief": "villain"}


@frozen(kw_only=True)
class _Sample:
    id: Id
    rules: Text = DEFAULT_PACK
    book: Book | None = None


async def begin(request: Request) -> Message:
    """Asked for again, the fight starts afresh at the same table, whose history is kept."""
    wanted, bridge = read_keys(request.message, _Sample), request.bridge
    row = _sample_table(request, wanted)
    settings = {"rules": wanted.rules, "book": wanted.book, "apply": True}
    clearing_away = bridge.writer.consult(row.id, _clearing_away)
    for message in [{"type": "set", "settings": settings}, *clearing_away, *_setting_up()]:
        await _play(bridge, row, {"id": _new_id(), **message})
    return request.name_and_key(row.name)


def _sample_table(request: Request, wanted: _Sample) -> TableRow:
    tables = {row.name: row for row in all_tables(request.bridge.db)}
    name, number = "sample", 1
    while row := tables.get(name):
        if request.bridge.writer.consult(row.id, _is_the_sample):
            return row
        number += 1
        name = f"sample-{number}"
    with request.changing_tables() as db:
        create_table(db, name, wanted.rules, wanted.book)
    return table_named(request.bridge.db, name)


def _is_the_sample(table: Table) -> bool:
    return any(first["id"].startswith(SAMPLE_MARK) for first in table.log.outcomes(0, 1))


def _clearing_away(table: Table) -> list[Message]:
    """Creatures that the GM has added stay."""
    creatures = listed(table.log, table.seq, table.state.traits)
    ours = [each.id for each in creatures if each.id.startswith(SAMPLE_MARK)]
    return [
        *({"type": "undo", "of": each["event"]["id"]} for each in table.waiting()),
        *([{"type": "initiative", "do": "end"}] if table.order() else []),
        *([{"type": "remove", "creatures": ours}] if ours else []),
    ]


def _setting_up() -> list[Message]:
    sheets = [each.keys for line in _CAST for each in read_creatures(line) if each.keys]
    cast = {_new_id(): sheet | {"role": _ROLES.get(sheet["name"], "ordinary")} for sheet in sheets}
    totals = {f"{add_id}:1": 20 - 3 * place for place, add_id in enumerate(cast)}
    return [
        *({"type": "add", "id": add_id, "creature": sheet} for add_id, sheet in cast.items()),
        {"type": "initiative", "do": "begin", "name": "The ambush", "totals": totals},
        {"type": "initiative", "do": "next"},
    ]


async def _play(bridge: Bridge, row: TableRow, message: Message) -> None:
    replies: list[Message] = []

    def deliver(reply: Message) -> None:
        replies.append(reply)
        if reply["type"] == "outcome":
            bridge.audience.announce(row.id, reply)

    await bridge.writer.submit(row.id, message, deliver)
    raised_if_an_error(replies[-1])


def _new_id() -> str:
    return SAMPLE_MARK + secrets.token_hex(8)

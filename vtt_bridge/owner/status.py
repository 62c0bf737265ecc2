"""The whole data folder, as the owner's page shows it."""

import asyncio
from pathlib import Path

from vtt_bridge.journal.incidents import recent_incidents
from vtt_bridge.journal.tables import TableRow, all_tables
from vtt_bridge.owner import phone
from vtt_bridge.owner.owner import Request
from vtt_bridge.protocol.frames import Message
from vtt_bridge.safety.automatic_backups import automatic_backups


async def status(request: Request) -> Message:
    owner, tables = request.owner, all_tables(request.bridge.db)
    return {
        "folder": str(owner.data),
        "tables": [_table(request, table) for table in tables],
        "backups": await asyncio.to_thread(_backups, owner.data, {table.uid for table in tables}),
        "warnings": [each.warning for each in recent_incidents(owner.data)],
        "phone": phone.origin(owner),
        "planarally": {
            table.name: game for table in tables if (game := owner.games.report(table.uid))
        },
    }


def _table(request: Request, row: TableRow) -> Message:
    keys = request.bridge.writer.consult(
        row.id, lambda table: {"outcomes": table.seq, "rules": table.pack.title}
    )
    return request.name_and_key(row.name) | keys


def _backups(data: Path, uids: set[str]) -> list[Message]:
    """Those that can be read."""
    return [
        {"file": each.file.name, "table": each.table, "at": each.at}
        | {"outcomes": outcomes, "has_table": each.uid in uids}
        for each in automatic_backups(data)
        if (outcomes := each.outcomes()) is not None
    ]

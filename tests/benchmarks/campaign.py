"""Long campaigns to measure against: 10,000 events that are played, and copies of them."""

import re
from contextlib import closing

from tests.benchmarks.workload import play
from tests.support.tables import seeded
from vtt_bridge.journal.catalogue import catalogue
from vtt_bridge.journal.database import open_journal
from vtt_bridge.journal.entry import Body, compress
from vtt_bridge.journal.transactions import transaction
from vtt_bridge.settings.state import create_table
from vtt_bridge.table.table import Table

PLAYED = 10_000

# A copy has its own seqs, and its own ids for events, monsters and encounters.
_SHIFTED = {"entry", "seq", "fight"}
_RENAMED = {"id", "about", "parties", "encounter"}
_SEQS = re.compile(rb'"(seq":|places":\[)(\d+(?:,\d+)*)')


def stored_campaign(folder, events):
    """Makes the table `default`, under koth, and gives its key. One outcome in 50 is an undo."""
    with closing(open_journal(folder)) as db:
        log, key = create_table(db, "default", "koth", None)
        table, stream = Table(log, seeded(0)), play("part0")
        with transaction(db):
            while table.seq < min(events, PLAYED):
                event = table.receive(next(stream))["id"]
                if table.seq % 50 == 49:
                    table.receive({"type": "undo", "id": f"undo-{event}", "of": event})
        db.create_function("copied", 2, _copied)
        for copy in range(1, events // PLAYED):
            with transaction(db):
                for name in ("entries", "fights"):
                    _copy(db, name, copy)
        catalogue(db)
    return key


def _copy(db, table, number):
    def value(column):
        if column in _SHIFTED:
            return f"{column} + {number * PLAYED}"
        if column == "body":
            return f"copied(body, {number})"
        return f"replace({column}, 'part0', 'part{number}')" if column in _RENAMED else column

    values = ", ".join(value(row[1]) for row in db.execute(f"PRAGMA table_info({table})"))
    db.execute(f"CREATE TEMP TABLE IF NOT EXISTS first_{table} AS SELECT * FROM {table}")
    db.execute(f"INSERT INTO {table} SELECT {values} FROM first_{table}")


def _copied(packed, number):
    def shifted(found):
        seqs = (b"%d" % (int(seq) + number * PLAYED) for seq in found[2].split(b","))
        return b'"' + found[1] + b",".join(seqs)

    body = Body.unpacked(packed)
    text = b"\n".join((*body[:-1], *body.moments)).replace(b"part0", b"part%d" % number)
    return compress(_SEQS.sub(shifted, text))

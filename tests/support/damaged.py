"""A varied campaign in a real file, and ways to hurt it."""

import sqlite3
from contextlib import closing
from itertools import islice

from tests.benchmarks.workload import play
from tests.support.messages import attack, command, creature, fireball, message
from tests.support.tables import seeded
from vtt_bridge.journal.catalogue import catalogue
from vtt_bridge.journal.database import FILE_NAME, open_journal
from vtt_bridge.journal.transactions import transaction
from vtt_bridge.settings.state import create_table
from vtt_bridge.table.queries import reply_to
from vtt_bridge.table.table import Table

PAGE = 4096


def played_campaign(folder, events=12):
    """The table `default`: its key, and its outcomes."""
    orc = {"name": "Orc", "max_hp": 9, "ac": 13, "con": 12, "fort": 3, "ref": 0}
    hit, burst = attack(7), fireball(20, creature("a", ref=0), creature("b", ref=0))
    messages = [
        message("library", put=[orc]),
        message("set", pack={"name": "ours", "text": 'extends = "koth"'}),
        message("set", settings={"rules": "ours"}, options={"massive_damage.dc": 17}),
        *(hit, burst, attack(9, {"id": "ogre"})),
        *islice(play("seed"), events),
        *(command("undo", hit), command("undo", burst, part="a"), attack(1, {"id": "ogre"})),
    ]
    with closing(open_journal(folder)) as db, transaction(db):
        log, key = create_table(db, "default", "koth", None)
        table = Table(log, seeded(1))
        assert all(reply_to(each, table)["type"] != "error" for each in messages)
        catalogue(db)
        return key, table.log.outcomes(0, table.seq)


def overwrite(folder, at, data):
    with (folder / FILE_NAME).open("r+b") as file:
        file.seek(at)
        file.write(data)


def zero_page(folder, number):
    overwrite(folder, (number - 1) * PAGE, bytes(PAGE))


def change_a_byte(folder, at):
    overwrite(folder, at, bytes([(folder / FILE_NAME).read_bytes()[at] ^ 0x11]))


def place_of_an_outcome(folder, seq):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        [body] = db.execute("SELECT body FROM entries WHERE seq = ?", (seq,)).fetchone()
    return (folder / FILE_NAME).read_bytes().rindex(body[40:200]) + 50

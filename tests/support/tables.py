"""Real tables on real SQLite, with dice that a test can predict."""

import random
import sqlite3
import time
from functools import cache
from itertools import count

import pytest

from vtt_bridge.errors import BridgeError
from vtt_bridge.journal.catalogue import catalogue
from vtt_bridge.journal.database import open_journal
from vtt_bridge.journal.log import Log
from vtt_bridge.packs.files import SHIPPED
from vtt_bridge.settings.state import create_table
from vtt_bridge.table.queries import reply_to
from vtt_bridge.table.table import Table


def scripted(*faces):
    """Dice that show these faces in turn. Any further roll fails the test."""
    left = list(faces)

    def throw(sides):
        assert left, f"the bridge rolled a d{sides} that the test did not expect"
        assert left[0] <= sides
        return left.pop(0)

    return throw


def seeded(seed):
    generator = random.Random(seed)
    return lambda sides: generator.randint(1, sides)


def ticking():
    """A clock by which the messages of a test come as those of play do, seconds apart."""
    return count(time.time(), 2).__next__


def _new_log(rules, book, approval, folder=None):
    return create_table(open_journal(folder), "test", str(rules), book, approval)[0]


_unplayed_log = cache(_new_log)


def new_table(rules="srd35", book=None, dice=None, folder=None, approval="never"):
    if folder or rules not in SHIPPED:
        return Table(_new_log(rules, book, approval, folder), dice or scripted())
    # To copy a journal takes a fraction of the time that its schema and its pack do.
    original, copy = _unplayed_log(rules, book, approval), sqlite3.connect(":memory:")
    copy.isolation_level = original.db.isolation_level
    original.db.backup(copy)
    return Table(Log(copy, original.table_id), dice or scripted())


def play(message, rules="srd35", book=None, dice=None):
    return new_table(rules, book, dice).receive(message)


def refusal(table, message):
    with pytest.raises(BridgeError) as caught:
        table.receive(message)
    return f"{caught.value.code}: {caught.value}"


def hit_points(table, *ids):
    catalogue(table.log.db)
    found = [Log(table.log.db, table.log.table_id).creature(creature_id).hp for creature_id in ids]
    return found if len(ids) > 1 else found[0]


def query(table, about, **keys):
    return reply_to({"type": "query", "id": "q", "about": about, **keys}, table)

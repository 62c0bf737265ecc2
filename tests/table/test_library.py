"""A table's library, and pasted text, as they are answered without a server."""

import json

import pytest

from tests.support.messages import message
from tests.support.tables import new_table, query
from vtt_bridge.journal.library import Library, row_of
from vtt_bridge.protocol.frames import LARGEST_FRAME
from vtt_bridge.protocol.library import checked
from vtt_bridge.settings.state import create_table
from vtt_bridge.table.queries import reply_to
from vtt_bridge.table.table import Table


def change(table, **keys):
    return reply_to(message("library", **keys), table)


def named(*names):
    return [{"name": name} for name in names]


def found(table, name="", **keys):
    return [each["name"] for each in query(table, "library", name=name, **keys)["creatures"]]


def take_in(table, *creatures):
    rows = [row_of(checked(keys, [])) for keys in creatures]
    return Library(table.log.db, table.log.table_id).take_in(rows)


def test_a_creature_comes_back_with_its_unread_sentences_and_uses_no_seq(table):
    wight = {"name": "Wight", "con": None, "dr": ["5/silver"], "attacks": ["slam +4 (1d4+1)"]}
    assert change(table, put=[wight], unread_each=[["Its gaze was not read."]])["count"] == 1
    answer = query(table, "library")
    assert (answer["creatures"], answer["unread_each"]) == ([wight], [["Its gaze was not read."]])
    assert table.seq == 0


def test_a_put_replaces_by_name_and_can_rename_and_be_sent_again(table):
    change(table, put=[{"name": "Orc", "ac": 13}, {"name": "Ogre"}])
    for _ in range(2):
        put = [{"name": " ORC ", "ac": 15}, {"name": "Troll"}]
        assert change(table, put=put, remove=["ogre", "nobody"])["count"] == 2
    assert query(table, "library")["creatures"] == [{"name": "ORC", "ac": 15}, {"name": "Troll"}]


def test_a_search_takes_any_part_as_text_and_gives_the_very_name_first(table):
    change(table, put=named("Half-orc", "Orc chief", "Orc", "100% ooze", "A_b", "Éclair’s STRAßE"))
    assert found(table, "ORC") == ["Orc", "Orc chief", "Half-orc"]
    assert found(table, "chief orc") == ["Orc chief"]
    assert (found(table, "%"), found(table, "_")) == (["100% ooze"], ["A_b"])
    assert found(table, "e\u0301clair's strasse") == ["Éclair’s STRAßE"]
    page = query(table, "library", name="orc", limit=1)
    assert (page["creatures"], page["more"], page["count"]) == (named("Orc"), True, 6)


def test_a_library_is_its_own_tables(table):
    other = Table(create_table(table.log.db, "other", "srd35", None)[0])
    change(table, put=named("Orc"))
    assert change(other, put=named("Elf"), remove=["Orc"])["count"] == 1
    assert take_in(other, *named("Orc"))["added"] == 1
    assert (found(table), found(other)) == (["Orc"], ["Elf", "Orc"])


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"name": "Elf", "ac": "high"}, "put[1].ac: expected a whole number"),
        ({"name": "Elf", "id": "elf"}, "put[1].id: "),
        ({"name": " "}, "put[1].name: "),
        ({"name": "Elf", "attacks": ["x" * 1000] * 40}, "the limit is 32 KiB"),
    ],
)
def test_one_bad_creature_refuses_the_whole_message(table, keys, complaint):
    change(table, put=named("Ogre"))
    assert complaint in change(table, put=[*named("Orc"), keys], remove=["Ogre"])["message"]
    assert found(table) == ["Ogre"]


def test_an_import_numbers_namesakes_and_knows_them_the_next_time(table):
    change(table, put=[{"name": "Orc", "ac": 13}, {"name": "orc (3)"}])
    orcs = [{"name": "Orc", "ac": ac, "size": "medium"} for ac in (13, 14, 15, 15)]
    assert take_in(table, *orcs) == {"count": 4, "added": 2, "known": 2}
    assert take_in(table, *orcs) == {"count": 4, "added": 0, "known": 4}
    assert found(table) == ["Orc", "Orc (2)", "orc (3)", "Orc (4)"]


def test_a_full_library_takes_no_more_but_can_be_changed(table, monkeypatch):
    monkeypatch.setattr("vtt_bridge.protocol.library.MOST_CREATURES", 2)
    change(table, put=named("Orc", "Ogre"))
    assert "up to 2 creatures" in change(table, put=named("Orc", "Elf"))["message"]
    assert change(table, put=named("Orc", "Elf"), remove=["Ogre"])["count"] == 2


def test_a_page_of_long_creatures_is_cut_to_fit_a_frame():
    table = new_table()
    change(table, put=[{"name": f"Orc {n}", "attacks": ["é" * 500] * 30} for n in range(20)])
    answer = query(table, "library")
    size = len(json.dumps(answer, ensure_ascii=False).encode())
    assert (answer["more"], LARGEST_FRAME * 0.8 < size < LARGEST_FRAME) == (True, True)

"""The options that switch a table's own rules."""

from contextlib import closing

import pytest

from tests.support.messages import attack, card, message, settings
from tests.support.tables import new_table, query
from vtt_bridge.table.queries import reply_to

PLAIN = 'extends = "srd35"\n'
OURS = f'{PLAIN}[counters.luck]\n[[rule]]\nname = "Big hits"\nwhen = "hit"\nadd.damage = 9\n'
OFF = {"rule.Big Hits.enabled": False, "death.hp": -5}


def playing():
    table = new_table()
    table.receive(message("set", pack={"name": "ours", "text": OURS}, settings={"rules": "ours"}))
    return table


def is_on(table):
    return "Big hits" in card(table.receive(attack(1)), "gm").replace("Big hits: off", "")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rule.big hit.enabled": False}, "has no rule 'big hit'; did you mean 'Big hits'?"),
        ({"rule.big hits.enabled": 0}, "expected true or false"),
        ({"rule.big hits.blocks": [{"name": "A", "when": "hit"}]}, "is written in the pack"),
        ({"rule.big hits.blocks": {"add": [{}]}}, "is written in the pack"),
        ({"rule": False}, "is written in the pack"),
        ({"counters.luck.max": 3}, "a counter is declared in the pack"),
    ],
)
def test_an_option_changes_only_the_switch_of_a_rule_that_there_is(options, words):
    table = playing()
    refused = reply_to(message("set", options=options), table)
    assert (refused["code"], words in refused["message"]) == ("invalid", True)
    assert is_on(table)


def test_a_switch_goes_with_its_rule():
    table = playing()
    table.receive(message("set", options=OFF))
    assert not is_on(table)
    assert "Big hits" not in str(query(table, "draft", text=PLAIN)["advice"])
    assert "Big hits" not in card(table.receive(settings(rules="srd35")), "gm")
    assert query(table, "table")["options"] == {"death.hp": -5}
    table.receive(message("set", options={"rule.big hits.enabled": None}))  # from an old page
    table.receive(settings(rules="ours"))
    assert is_on(table)


def test_a_switch_outlasts_an_edit_of_its_file_but_not_its_rule(tmp_path):
    (tmp_path / "packs").mkdir()
    (file := tmp_path / "packs/ours.toml").write_text(OURS)
    table = new_table(folder=tmp_path)
    with closing(table.log.db):
        table.receive(message("set", settings={"rules": "ours"}, options=OFF))
        for text, expected in ((OURS.replace("9", "5"), False), (PLAIN, False), (OURS, True)):
            file.write_text(text)
            assert is_on(table) == expected

"""Whatever is typed into a name stays text, in every file and on every screen."""

import csv
import json
import unicodedata

import pytest

from tests.support.in_process import call
from tests.support.messages import attack, creature, observe
from tests.support.tables import new_table
from vtt_bridge.history.exports import export
from vtt_bridge.history.selection import select
from vtt_bridge.protocol.queries import Filter

SIGNS = ("=", "+", "-", "@", "\uff1d")
MARKS = "\u061c\u200e\u200f"
HIDDEN = f"\t\r\n\x07\x1b\x7f\x85\x9b\u2028\u2029\u202a\u202e\u2066\u2069{MARKS}"
PIECES = [*SIGNS, *HIDDEN, *';;;;;,""\'  \xa0a1', "=1+1"]
REORDERING = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def hidden_in(text, line_end="\n"):
    return [
        each
        for each in text.replace(line_end, "")
        if unicodedata.category(each) in ("Cc", "Zl", "Zp")
        or unicodedata.bidirectional(each) in REORDERING
        or each in MARKS
    ]


def exported(table, form, *, players=False, short=False):
    selection = select(table.log, Filter())
    return "".join(export(selection, form, lambda *_: None, players=players, short=short))


def test_no_name_becomes_a_formula_or_brings_a_control_character(chance, effort):
    def text():
        return "".join(chance.choices(PIECES, k=chance.randint(1, 6)))

    table = new_table()
    for number in range(60 * effort):
        by, target = {"id": text(), "name": text()}, creature(f"t{number}", name=text(), hp=10)
        table.receive(attack(10, target, id=f"{text()}{number}", attacker=by, name=text()))
        table.receive(observe(target | {"name": text()}, encounter=text()))
    for players in (False, True):
        assert not hidden_in(exported(table, "md", players=players))
        assert not hidden_in(exported(table, "md", players=players, short=True))
        file = exported(table, "csv", players=players)
        assert not hidden_in(file, "\r\n")
        for separator in ",;\t":
            cells = [c for row in csv.reader(file.splitlines(), delimiter=separator) for c in row]
            if separator != ",":  # also as a reader that heeds no quotes
                cells += [cell for line in file.splitlines() for cell in line.split(separator)]
            assert not [cell for cell in cells if cell.lstrip(' \xa0"').startswith(SIGNS)]


@pytest.mark.parametrize(
    ("name", "cell", "in_markdown"),
    [
        ("a;=1+1", "a;'=1+1", "a;=1+1"),
        ("resist fire 10; -2 to hit", "resist fire 10; '-2 to hit", None),
        ("Half-orc; 2nd, +1 axe", None, None),
        ("\U0001f9d9\u200d\u2640\ufe0f", None, None),  # a woman mage, with a joiner
        ("علی\u200cرضا", None, None),  # noqa: RUF001
        ("\u200fגולם\u200f 2", "גולם 2", "גולם 2"),  # noqa: RUF001
    ],
)
def test_ordinary_names_stay_readable(name, cell, in_markdown):
    table = new_table()
    table.receive(attack(9, creature(name=name, hp=2)))
    [row] = csv.DictReader(exported(table, "csv").splitlines())
    assert (row["target"], row["hp_after"]) == (cell or name, "-7")
    assert f"koth → {in_markdown or name} — Hit" in exported(table, "md")


def test_no_command_prints_a_control_character_of_a_name(tmp_path):
    name, data, pack = f"Imp{HIDDEN}", tmp_path / "data", tmp_path / "ours.toml"
    table = new_table(folder=data)
    hit = attack(9, creature(name, role="pc"), name=name, encounter=name)
    table.receive(hit)
    table.log.db.close()
    written = json.dumps(name)
    rule = f'[[rule]]\nname = "Ouch"\ndescription = {written}\nwhen = "hit"\nsay = {written}'
    pack.write_text(f'extends = "srd35"\ndescription = {written}\n{rule}')
    stray = attack(9, creature(name), each={"stranger": {}})
    (messages := tmp_path / "fight.jsonl").write_text(f"{json.dumps(hit)}\n{json.dumps(stray)}")
    for command in (
        *([each, "test", "--data", data] for each in ("history", "fights", "stats")),
        ["history", "test", "--data", data, "--creature", "nobody"],
        *(["rules", each, pack] for each in ("explain", "show")),
        ["resolve", messages],
    ):
        done = call(*command)
        assert "Imp" in done.stdout + done.stderr, (command, done.stderr)
        assert not hidden_in(done.stdout + done.stderr), command

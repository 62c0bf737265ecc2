"""Writing a pack: the author's tools, and a table that follows the file."""

import json
import re
import tomllib

import pytest
from jsonschema import Draft7Validator

from tests.support.in_process import call
from tests.support.messages import attack, card, settings
from tests.support.shared import CHECKOUT
from tests.support.tables import new_table, query, refusal
from vtt_bridge.errors import InvalidError
from vtt_bridge.history.replay import Replay
from vtt_bridge.history.selection import select
from vtt_bridge.packs.handout import handout
from vtt_bridge.packs.loading import load_pack
from vtt_bridge.packs.reference import json_schema, reference
from vtt_bridge.packs.rule_reference import rule_reference
from vtt_bridge.protocol.queries import Filter
from vtt_bridge.table.table import Table

OURS = 'extends = "koth"\ndescription = "Zoë’s"\n[death]\nhp = -12\n'


@pytest.fixture
def packs(tmp_path):
    (tmp_path / "packs").mkdir()
    return tmp_path / "packs"


@pytest.fixture
def table(packs):
    """It has chosen `ours` by name, whose massive damage DC is 20."""
    (packs / "ours.toml").write_text('extends = "base"\n')
    (packs / "base.toml").write_text('extends = "srd35"\nmassive_damage.dc = 20\n')
    table = new_table(folder=packs.parent)
    table.receive(settings(rules="ours"))
    yield table
    table.log.db.close()


def big_hit(table):
    outcome = table.receive(attack(50, rolled={"attack": 15, "save": 20}))
    return outcome["result"]["massive"]["dc"], card(outcome, "gm")


def test_a_saved_change_counts_from_the_next_roll_and_is_noted_once(table, packs):
    assert big_hit(table)[0] == 20
    (packs / "base.toml").write_text('extends = "srd35"\nmassive_damage.dc = 21\n')
    dc, told = big_hit(table)
    assert (dc, "The pack ours has changed" in told) == (21, True)
    assert "has changed" not in big_hit(Table(table.log))[1]


def test_a_faulty_file_leaves_the_old_rules_running_and_says_how_to_mend_it(table, packs):
    (packs / "ours.toml").write_text('extends = "base"\nmassive_damage.treshold = 9\n')
    assert big_hit(table)[0] == 20
    dc, told = big_hit(Table(table.log))
    assert dc == 20
    assert "ours.toml: massive_damage.treshold: unknown key; did you mean" in told


def test_history_replays_after_its_pack_file_has_gone(table, packs):
    big_hit(table)
    (packs / "ours.toml").unlink()
    assert "plays on the journal's copy" in big_hit(table)[1]
    replay = Replay(select(table.log, Filter()), None)
    assert (list(replay.differences(lambda *_: None)), replay.events) == ([], 2)


def test_a_message_chooses_among_names_and_never_a_path(table, packs):
    assert [pack["name"] for pack in query(table, "rules")["packs"]][-2:] == ["base", "ours"]
    for path in (str(packs / "base.toml"), "../packs/base", "base.toml"):
        assert "is not a pack" in refusal(table, settings(rules=path))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("ours.toml", OURS.replace("\n", "\r\n").encode("utf-8-sig")),
        ("ours.toml.txt", OURS.encode("utf-16")),
        ("ours.toml", OURS.replace("\n", "\r").encode()),
        ("ours.toml", OURS.replace('"koth"', "“koth”").replace("-12", "\xa0–12").encode()),
    ],
    ids=["Notepad", "Notepad's Unicode and .txt", "old Mac line ends", "TextEdit's smart typing"],
)
def test_files_work_as_editors_save_them(packs, name, content):
    (packs / name).write_bytes(content)
    pack = load_pack("ours", None, packs)
    assert (pack.title, str(pack.house[-1].value)) == ("ours on srd35", "-12")


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (rb"{\rtf1\ansi extends}", "Make Plain Text"),
        (OURS.encode("cp1252"), "choose UTF-8"),
        (b"extends = koth", "'extends = koth'; words and formulas go in \"quotes\""),
        (b'[critical]\nextends = "koth"', "move this line to the top"),
        (b'extend = "koth"', "extend: unknown key; did you mean 'extends'"),
        (b'tables.fumble = ["1-3: a", "5: b"]', "tables.fumble: '5: b' should begin '4:'"),
        (b'death.from = "other"', "circle: ours.toml → other.toml → ours.toml"),
    ],
)
def test_what_cannot_be_read_says_what_to_do(packs, content, complaint):
    (packs / "ours.toml").write_bytes(content)
    (packs / "other.toml").write_text('extends = "ours"')
    with pytest.raises(InvalidError) as caught:
        load_pack("ours", None, packs)
    assert complaint in str(caught.value)


def test_a_new_pack_is_listed_and_sound_even_with_every_example_switched_on(tmp_path):
    def rules(*arguments):
        return call("rules", *arguments, "--data", tmp_path)

    assert rules("new", "ours", "--extends", "alternity").returncode == 0
    assert "already" in rules("new", "Ours").stderr
    assert "ours       Our table's rules" in rules("list").stdout
    file = tmp_path / "packs/ours.toml"
    lines = file.read_text(encoding="utf-8").splitlines()
    file.write_text("\n".join(re.sub(r"^# (?=\[|\S+ = )", "", x) for x in lines))
    assert rules("check", "ours").stdout == "ours on pf1 has no faults.\n"

    shown = {line.split(" = ")[0]: line for line in rules("show", "ours").stdout.splitlines()}
    assert shown["massive_damage.dc"].endswith("ours.toml")
    assert shown["base_attack.pooled"].endswith("alternity.toml")
    assert shown["nonlethal.overflows"].endswith("pf1.toml")
    assert shown["counters.luck.max"].endswith("ours.toml")
    assert shown["add.attack"] == "add.attack = -2"
    Draft7Validator(json_schema()).validate(tomllib.loads(file.read_text()))

    file.write_text('extends = "koth"\ncritical.confirm.pc = false')
    assert "Note: critical.confirm.pc is about attacks against" in rules("check", "ours").stdout
    assert "| `before_damage` | Any damage" in call("rules", "reference").stdout

    file.write_text('extends = "koth"\ncritical.confirm = 0')
    faulty = rules("check", "ours")
    assert (faulty.returncode, "ours.toml: critical.confirm:" in faulty.stderr) == (1, True)


def test_the_odds_command_is_told_who_attacks_and_shows_fumbles_where_they_differ(packs):
    (packs / "ours.toml").write_text(
        'extends = "srd35"\n[[rule]]\nname = "Steady"\nwhen = "fumble"\nattacker = "pc"\n'
        'if = "attacker.hp > attacker.max_hp / 2"\nverdict = "miss"'
    )

    def odds(*words):
        flags = ["--line", "Axe +4 (3)", "--ac", 15, "--hp", 9, "--data", packs.parent]
        flags += [each for word in words for each in ("--attacker", word)]
        return call("odds", "--rules", "srd35", "--rules", "ours", *flags)

    assert re.search(r"Fumble +5.00% +0.00%", odds("PC", "hp=9").stdout)
    assert re.search(r"Critical.*\n +Massive", odds("pc", "hp=9", "max_hp=30").stdout)
    assert odds("pc").stderr.startswith("--attacker hp=…: the attacker's hit point")
    assert "did you mean 'villain'" in odds("vilain").stderr
    assert odds("strenght=3").stderr.startswith("--attacker strenght: unknown key")


def test_the_handout_is_in_plain_words():
    lines = list(handout(load_pack("koth")))
    assert "- ★ The lowest roll that would hit never threatens a critical." in lines
    assert "- ★ For medium creatures, the threshold is 40." in lines
    assert "- ★ It kills if its damage is more than half your maximum hit points." in lines
    assert not any("_" in line for line in lines)


def test_the_manuals_reference_is_the_one_that_the_classes_give():
    assert (CHECKOUT / "docs/packs.md").read_text(encoding="utf-8").endswith(reference())
    words = (CHECKOUT / "docs/rule-words.md").read_text(encoding="utf-8")
    assert words.endswith(rule_reference().partition("\n\n###")[2].replace("\n### ", "\n## "))


@pytest.mark.parametrize(
    "wrong",
    [
        {"critical": {"confirm": 1}},
        {"death": {"hp": {"larg": 0}}},
        {"rule": [{"name": "A", "when": "hti"}]},
        {"rule": [{"name": "A", "fail": {"table": [{"verdict": "crit"}]}}]},
        {"rule": [{"name": "A", "add": {"attacker": {"hp": [1]}}}]},
        {"counters": {"luck": {"most": 3}}},
    ],
)
def test_the_schema_catches_mistakes(wrong):
    assert not Draft7Validator(json.loads(json.dumps(json_schema()))).is_valid(wrong)

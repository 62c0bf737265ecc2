"""Packs that a table keeps in the journal, and the files that it is shown."""

import json
from contextlib import closing

import pytest

from tests.support.messages import attack, card, creature, message, settings
from tests.support.tables import new_table, query, refusal, scripted
from vtt_bridge.errors import InvalidError
from vtt_bridge.packs.merging import with_recipe
from vtt_bridge.packs.own import LARGEST_TEXT, MOST_PACKS, load_own
from vtt_bridge.packs.recipes import recipes
from vtt_bridge.settings.state import create_table
from vtt_bridge.table.queries import reply_to
from vtt_bridge.table.table import Table


def with_dc(dc, base="srd35"):
    return f'extends = "{base}"\nmassive_damage.dc = {dc}\n'


def save(name, text, revision=None, **keys):
    return message("set", pack={"name": name, "text": text, "revision": revision}, **keys)


def dc_of(table):
    return table.receive(attack(60, rolled={"attack": 15, "save": 20}))["result"]["massive"]["dc"]


def listed(table):
    return [pack["name"] for pack in query(table, "rules")["packs"]][5:]


@pytest.fixture
def table():
    """It plays under `ours`, saved at seq 2, which builds on `base`."""
    table = new_table()
    table.receive(save("base", with_dc(20)))
    table.receive(save("ours", 'extends = "Base"', settings={"rules": "ours"}))
    return table


@pytest.fixture
def hosted(tmp_path):
    """The only table of a data folder, and that folder's packs."""
    (packs := tmp_path / "packs").mkdir()
    (packs / "gritty.toml").write_text(f"# Keep this quiet\n{with_dc(25)}")
    table = new_table(folder=tmp_path)
    with closing(table.log.db):
        yield table, packs


def neighbour(table):
    return Table(create_table(table.log.db, "next-door", "srd35", None)[0], scripted())


def test_saving_counts_from_the_next_roll_and_is_told_once(table):
    assert dc_of(table) == 20
    saved = table.receive(save("base", with_dc(21), 1))
    assert [step["text"] for step in saved["steps"]] == [
        "The pack base is saved",
        "The pack ours has changed, from the next roll on",
    ]
    assert card(saved, "all") is None
    assert "pack" not in card(table.receive(attack()), "gm")
    assert dc_of(Table(table.log)) == 21
    assert "changed" not in card(table.receive(save("other", with_dc(9))), "gm")


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        (save("ours", with_dc("x"), 2), "The pack has a fault: not valid TOML"),
        (save("ours", with_dc(9), 1), "has been saved elsewhere since you opened it"),
        (save("ours", with_dc(9)), "The pack ours exists already"),
        (save("base", 'extends = "ours"', 1), "go round in a circle"),
        (save("Koth", with_dc(9)), "There is a pack named koth already"),
        (save("OURS", with_dc(9)), "There is a pack named ours already"),
        (save("../ours", with_dc(9)), "cannot name a pack"),
        (save("big", with_dc(9) + "#" * LARGEST_TEXT), "at most 64 KiB"),
        (save("ours", with_dc(9), 2, options={"no.such": 1}), "can't read"),
        (save("new", with_dc(9), settings={"rules": "nwe"}), "did you mean 'new'"),
        (message("set", delete_pack="ours"), "choose another pack first"),
        (message("set", delete_pack="base"), "Ours builds on base"),
        (message("set", delete_pack="koth"), "no pack of its own named 'koth'"),
    ],
)
def test_a_refusal_is_in_the_gms_words_and_changes_nothing(table, sent, words):
    assert words.lower() in reply_to(sent, table)["text"].lower()
    assert (query(table, "rules")["own"], dc_of(table)) == ({"base": 1, "ours": 2}, 20)


def test_a_table_keeps_only_so_many_and_deleting_makes_room(table):
    for number in range(MOST_PACKS - 2):
        table.receive(save(f"Zoë’s {number}", 'extends = "pf1"'))
    assert "at most 20 packs" in refusal(table, save("more", with_dc(9)))
    deleted = table.receive(message("set", delete_pack="ours", settings={"rules": "base"}))
    assert "The pack ours is deleted" in card(deleted, "gm")
    table.receive(save("more", f'description = "Grim"\n{with_dc(9)}'))
    assert {"name": "more", "description": "Grim"} in query(table, "rules")["packs"]
    assert "is not a pack" in refusal(table, settings(rules="ours"))


@pytest.mark.parametrize("key", ["extends", "death.from"])
def test_an_own_pack_reads_no_file(hosted, monkeypatch, key):
    table, packs = hosted
    monkeypatch.chdir(packs)
    for name in ("gritty", "gritty.toml", "../packs/gritty.toml", packs / "gritty.toml"):
        text = f"book = 'pf1'\n{key} = {json.dumps(str(name))}"
        fault = query(table, "draft", text=text)["fault"]
        assert ("is no shipped pack, nor one of this table's" in fault["text"], fault["line"]) == (
            *(True, 2),
        )
        assert "is no shipped pack" in refusal(table, save("ours", text))


def test_a_long_chain_names_no_path_of_the_server():
    texts = {"p0": 'extends = "koth"'} | {f"p{n}": f'extends = "p{n - 1}"' for n in range(1, 50)}
    with pytest.raises(InvalidError, match=r"^koth\.toml: a pack draws on at most 50 files"):
        load_own("p49", texts, None)


async def test_another_table_cannot_reach_a_tables_pack(shared_bridge):
    mine, theirs = shared_bridge.new_table(), shared_bridge.new_table()
    long = with_dc(20) + "# Long enough for a worker\n" * 200
    odds = {"attack": {"target": creature(), "line": "Axe +5 (1d4)"}, "packs": ["secret"]}
    asked = [
        {"about": "pack", "name": "secret"},
        {"about": "replay", "rules": "secret"},
        {"about": "odds", **odds},
        {"about": "draft", "text": long.replace("srd35", "secret")},
    ]

    async def refused(client):
        answers = [await client.ask(message("query", **keys)) for keys in asked]
        return [answer["type"] == "error" or bool(answer.get("fault")) for answer in answers]

    async with shared_bridge.client(**mine) as client:
        await client.ask(save("secret", long))
        assert await refused(client) == [False] * 4
    async with shared_bridge.client(**theirs) as client:
        assert await refused(client) == [True] * 4
        assert "secret" not in str(await client.ask(message("query", about="rules")))
        assert "'secret'" not in (await client.ask(settings(rules="secrett")))["message"]
        assert (await client.ask(save("secret", with_dc(9))))["type"] == "outcome"


def test_among_several_tables_a_file_is_shown_only_to_those_that_have_played_under_it(hosted):
    table, packs = hosted
    assert (listed(table), query(table, "rules")["unlisted"]) == (["gritty"], False)
    other = neighbour(table)
    (packs / "koth.toml").write_text("")
    assert (listed(other), query(other, "rules")["unlisted"]) == ([], True)
    assert "'gritty'" not in refusal(other, settings(rules="grity"))
    assert "koth.toml" not in card(other.receive(attack()), "gm")

    table.receive(settings(rules="gritty"))
    assert "quiet" not in query(table, "pack")["text"]
    table.receive(settings(rules="koth"))
    assert (listed(table), listed(other)) == (["gritty"], [])

    other.receive(save("gritty", with_dc(9), settings={"rules": "gritty"}))
    assert dc_of(other) == 9
    other.receive(message("set", delete_pack="gritty", settings={"rules": "koth"}))
    assert listed(other) == []


def test_the_rules_of_an_edited_file_are_shown_and_changed_before_any_roll(hosted):
    table, packs = hosted
    table.receive(settings(rules="gritty"))

    def shown():
        keys = [key for each in query(table, "rules")["sections"] for key in each["keys"]]
        return next(k for k in keys if k["path"] == "massive_damage.dc")["values"][0]["value"]

    (packs / "gritty.toml").write_text(with_dc(26))
    assert shown() == 26
    told = card(table.receive(message("set", options={"death.hp": -5})), "gm")
    assert "The pack gritty has changed" in told
    (packs / "gritty.toml").write_text(with_dc("x"))
    assert shown() == 26


LAYERED = """extends = "gritty"
base_attack.from = "alternity"
massive_damage.threshold = { any = "con", pc = 60 }
tables.fumble.any = ['Says "oops"', "Trébuche"]
effects."war cry".modifiers = [{ to = "damage", amount = 2, type = "morale" }]
effects.burning.ongoing = [{ formula = "1d6", type = "fire" }]
"""


@pytest.mark.parametrize("text", [LAYERED, 'extends = "koth"\nbook = "pf1"\ndeath.hp.pc = -20'])
@pytest.mark.parametrize("is_gone", [False, True])
def test_the_present_pack_becomes_a_text_that_changes_nothing(hosted, text, is_gone):
    table, packs = hosted
    (packs / "ours.toml").write_text(text, encoding="utf-8")
    table.receive(settings(rules="ours"))
    if is_gone:
        (packs / "ours.toml").unlink()
    start = query(table, "pack")["text"]
    assert query(table, "draft", text=start)["changes"] == []
    assert (start == text) == ("koth" in text and not is_gone)
    assert ("koth" in start) == ("koth" in text)


def test_the_rules_and_counters_of_several_files_become_a_text_that_means_the_same(hosted):
    table, packs = hosted
    text = 'extends = "pf1"'
    for recipe in recipes():
        text = with_recipe(text, recipe)[0] if "[[rule]]" in recipe.text else text
    (packs / "all.toml").write_text(text, encoding="utf-8")
    (packs / "ours.toml").write_text(
        'extends = "all"\ncounters.hero_points.max = 5\n[counters.doom]\n'
        '[[rule]]\nname = "Hero point"\nenabled = false\n'
        '[[rule]]\nname = "Bloodied"\nwhen = "miss"\nsay = "Say \\"oops\\""\nenabled = true'
    )
    table.receive(settings(rules="ours"))
    (packs / "ours.toml").unlink()  # so that it comes from the journal's copy
    copy = load_own("ours", {"ours": query(table, "pack")["text"]}, None)
    assert copy.own == table.pack.own
    assert {s.path: s.value for s in copy.house} == {s.path: s.value for s in table.pack.house}


def test_layers_that_one_text_cannot_hold_are_pointed_out(hosted):
    table, packs = hosted
    (packs / "ours.toml").write_text('extends = "alternity"\nmassive_damage.threshold.huge = 9')
    (packs / "top.toml").write_text('extends = "ours"\ndeath.hp.pc = -20')
    (packs / "tip.toml").write_text('extends = "top"\ndeath.hp.huge = -30')
    table.receive(settings(rules="tip"))
    assert query(table, "pack")["text"].count("# Check these") == 1

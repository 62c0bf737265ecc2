"""What the editor is told of a text: its faults, what it changes, and with a recipe added."""

import tomllib
from base64 import b64encode

import pytest
from hypothesis import given
from hypothesis import settings as fuzzing
from hypothesis import strategies as st

from tests.support.messages import message
from tests.support.tables import new_table, query
from vtt_bridge import shipped
from vtt_bridge.packs.fault_lines import line_of
from vtt_bridge.packs.keys import dotted
from vtt_bridge.packs.merging import with_recipe
from vtt_bridge.packs.recipes import Recipe, recipes

OURS = 'extends = "koth"\ndescription = "Zoë’s"\n[death]\nhp = -12\n'
RULE = '[[rule]]\nname = "Bloodied"\nwhen = "attack"\n[rule.add]\nattack = -2\n'
OTHER = RULE.replace("Bloodied", "Other")


@pytest.fixture(scope="module")
def table():
    return new_table("koth")


def added(text, recipe):
    return with_recipe(text, Recipe("", "New", "", f'extends = "srd35"\n{recipe}'))


def test_a_draft_is_compared_with_the_rules_in_force():
    table = new_table("koth")
    answer = query(table, "draft", name="ours", text=OURS)
    [change] = answer["changes"]
    assert ("-10" in change["before"][0], "-12" in change["after"][0]) == (True, True)
    assert answer["handout"].startswith("# How we play: ours\n")
    assert answer["advice"] == []
    [advice] = query(table, "draft", text='extends = "srd35"')["advice"]
    assert advice.endswith('To keep those rules and add to them, write extends = "koth".')

    table.receive(message("set", options={"death.hp": -5}, settings={"book": "pf1"}))
    answer = query(table, "draft", text=OURS)
    assert answer["changes"] == []
    assert "Book, pf1, is used in place of srd35" in answer["advice"][0]
    assert "wins over the pack" in answer["advice"][1]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ('extends = "koth"\n\ndeath.hp = con', 3, 'go in "quotes"'),
        ('extends = "koth"\n[critical]\ndice = "roll"\nconfrim = false', 4, "did you mean"),
        ('extends = "koth"\n[death.hp]\npc = 0\nLarg = 0', 4, "did you mean 'large'"),
        ('extends = "koth"\ntables.fumble = [\n"a",\n]\ndeath.hp = { pc = true }', 5, "death.hp"),
        ('# Ours\nextends = "kothh"', 2, "did you mean 'koth'"),
        ('extends = "koth"\n[critcal]\nconfirm = false', 2, "did you mean 'critical'"),
        ('extends = "koth"\ntables.fumble = [\n"a",', 2, "not valid TOML"),
        ("", None, "name what this pack builds on"),
    ],
)
def test_a_fault_names_its_line(table, text, line, words):
    fault = query(table, "draft", name="ours", text=text)["fault"]
    assert (fault["line"], words in fault["text"], ".toml" in fault["text"]) == (line, True, False)


def test_a_rules_fault_is_found_in_that_rule():
    text = OTHER + RULE
    assert line_of("rule 'Bloodied': add.attack: too large", text) == 10
    assert line_of("rule 'Bloodied': say: this key is required", text) == 6


@pytest.mark.parametrize(
    "content",
    [
        OURS.replace("\n", "\r\n").encode("utf-8-sig"),
        OURS.replace("\n", "\r\n").encode("utf-16"),
        OURS.encode("cp1252"),
        OURS.replace('"koth"', "“koth”").replace("-12", "–12").replace("\n", "\r").encode(),
    ],
)
def test_a_friends_file_is_read_as_it_was_saved(table, content):
    answer = query(table, "draft", data=b64encode(content).decode())
    assert (answer["fault"], answer["text"].split("\n")[1]) == (None, 'description = "Zoë’s"')
    assert "-12" in answer["changes"][0]["after"][0]


@pytest.mark.parametrize(
    ("content", "words"),
    [(rb"{\rtf1 a}", "Make Plain Text"), (b"PK\3\4\0\0", "not a text"), (b"#" * 70_000, "64 KiB")],
    ids=["rich text", "a zip", "too large"],
)
def test_a_file_that_is_no_pack_is_refused(table, content, words):
    assert words in query(table, "draft", data=b64encode(content).decode())["text"]


def test_every_recipe_of_the_manual_is_offered_and_sound(table):
    offered = query(table, "recipes")["recipes"]
    titles = {recipe["title"] for recipe in offered}
    assert len(titles) == shipped.RECIPES.read_text("utf-8").count("```toml")
    assert offered[0]["group"]
    assert "`" not in "".join(recipe["about"] for recipe in offered)
    answer = query(table, "draft", text=OURS, recipe="No confirmation")
    assert (answer["fault"], answer["text"].count("extends")) == (None, 1)
    assert "needs no confirming" in str(answer["changes"])


def test_any_recipe_can_be_added_to_all_the_others():
    text = OURS
    for recipe in recipes():
        text, _ = with_recipe(text, recipe)
        merged, own = tomllib.loads(text), tomllib.loads(recipe.text)
        rules = [rule["name"] for rule in merged.pop("rule", [])]
        assert {rule["name"] for rule in own.pop("rule", [])} <= set(rules)
        wanted = {k: v for k, v in dotted(own) if "." in k}
        assert wanted.items() <= dict(dotted(merged)).items()
    assert (merged["extends"], "book" in merged) == ("koth", False)


@pytest.mark.parametrize(
    ("text", "recipe", "expected"),
    [
        ("", "critical.confirm = false", 'extends = "srd35"\n\n# New\ncritical.confirm = false\n'),
        (
            'extends = "pf1"\n\n# Mine\n[death]\nhp = 0',
            "critical.confirm = false",
            'extends = "pf1"\n\n# New\ncritical.confirm = false\n\n# Mine\n[death]\nhp = 0\n',
        ),
        (
            "extends = “pf1”\n[death]\nhp = 0\n[dying]\n",
            "death.hp.pc = -5",
            "extends = “pf1”\n[death]\nhp.any = 0\n\n# New\nhp.pc = -5\n[dying]\n",
        ),
        (
            'extends = "pf1"\n[death.hp]\npc = 0',
            "death.hp = -5",
            'extends = "pf1"\n# [death.hp]\n# pc = 0\n\n# New\ndeath.hp = -5\n',
        ),
        (
            f'extends = "pf1"\n{RULE}',
            f"dying.dc = 5\n{RULE}{OTHER}",
            f'extends = "pf1"\n\n# New\ndying.dc = 5\n{RULE}\n# New\n{OTHER}',
        ),
    ],
)
def test_each_line_of_a_recipe_goes_where_it_can(text, recipe, expected):
    assert added(text, recipe)[0] == expected


def test_the_gm_is_told_what_a_recipe_replaced_or_left():
    _, notes = added(OURS + RULE, f"death.hp = -5\n{RULE}")
    assert ["replaces your death.hp" in notes[0], "“Bloodied” is here" in notes[1]] == [True] * 2


PIECES = [*"[]{}\"'“”#=.\n\n\\ ", "[[rule]]", "rule", "name", "death", "hp", '"""', "extends"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.sampled_from(recipes()))
@fuzzing(max_examples=150)
def test_any_text_gets_an_answer(table, text, recipe):
    assert query(table, "draft", text=text, recipe=recipe.title)["type"] == "answer"

"""What the editor is told of a text: its faults, what it changes, and with a recipe added."""

import re
import tomllib
from base64 import b64encode

import pytest
from hypothesis import given
from hypothesis import settings as fuzzing
from hypothesis import strategies as st

from tests.support.messages import message
from tests.support.tables import new_table, query
from vtt_bridge import shipped
from vtt_bridge.engine.own.vocabulary import (
    MOMENTS,
    OF_A_CREATURE,
    OF_THE_EVENT,
    PLACES,
    VERDICTS,
    WAYS_TO_ROLL,
)
from vtt_bridge.packs.keys import COUNTER_KEYS, dotted
from vtt_bridge.packs.merging import with_recipe
from vtt_bridge.packs.own_rules import KEYS_OF_A_RULE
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


def rule(*lines, name='"Luck"', when="hit"):
    return "\n".join(["[[rule]]", f"name = {name}", f'when = "{when}"', *lines, ""])


SOUND = rule("add.damage = 1")
LONG = f'"{"Far too long a name: " * 3}it goes on"'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (SOUND + rule("add.damage = 1", 'if = "hpp < 3" #!', name='"Other"'), "'Other': if: "),
        (SOUND + rule("add.damag = 1 #!") + SOUND, "(2 of 3): add.damag: "),
        (SOUND + rule("add.damage = 1", "enabled = 3 #!"), "'Luck': enabled: "),
        (SOUND + '[[rule]]\nwhen = "hit"\nnam = "x" #!', "number 2: nam: "),
        (SOUND + '[[rule]] #!\nwhen = "hit"', "number 2: name: "),
        (SOUND + OTHER + rule("stop = true", name='"luck" #!'), "go next to each other"),
        (SOUND + '[[rule]] #!\nname = "Bloodied PCs v2.1"\nenabled = false', "no such rule"),
        (SOUND + rule("stop = 1 #!", name=LONG), "…: stop: "),
        (SOUND + rule("stop = 1 #!", name=r""""Zoë's \"v2\": \u00e9" """), "stop: "),
        (rule("stop = 1 #!", name="“Zoë’s – rule”").replace('"hit"', "“hit”"), "stop: "),
        (rule("add.damage = 1", 'add.attacker.Hp = "hpp" #!'), "add.hp: "),
        (rule('check = "fort"', "dc = 9", "[rule.fail]", 'say = "x"', "efect = 1 #!"), "fail.efe"),
        (rule("table = [", '"Trips",', '{ effect = "prne" }, #!', "]"), "table.effect: 'prne'"),
        (rule("table = [", '"Trips",', "{ stp = true }, #!", "]"), "table.stp: "),
        (rule("add.attack = 1 #!", when="heal"), "only when it is"),
        ('[counters.a]\nmax = 1\n[counters."Hero points"]\nmin = 0\nmax = "x" #!', "points.max: "),
        ("[counters.luck]\n[counters.hp] #!\nmax = 1", "formulas have this word"),
        ("counters.a.max = 1\ncounters.luck = { fro = 'pc' } #!", "did you mean 'for'"),
    ],
)
def test_a_fault_of_a_rule_or_a_counter_is_on_the_marked_line(table, text, words):
    text = f'extends = "koth"\n{text}'
    fault = query(table, "draft", text=text)["fault"]
    assert words in fault["text"]
    assert fault["line"] == text[: text.index("#!")].count("\n") + 1


def test_advice_and_secret_rules_are_shown_to_the_gm(table):
    text = f'extends = "koth"\ncritical.confirm.pc = false\n{SOUND}secret = true'
    answer = query(table, "draft", text=text)
    assert "is about attacks against PCs" in answer["advice"][0]
    assert "Luck" not in answer["handout"]
    assert "+1 to the damage" in answer["changes"][-1]["after"][0]


def test_the_reference_begins_with_a_sound_example_and_has_every_word(table):
    example, *topics = query(table, "recipes")["reference"]
    [[text, meaning]] = example["rows"]
    assert meaning in query(table, "draft", text=f'extends = "koth"\n{text}')["handout"]
    words = {re.split(r"[ .(]", word)[0] for topic in topics for word, _ in topic["rows"]}
    lists = (MOMENTS, PLACES, VERDICTS, WAYS_TO_ROLL, OF_A_CREATURE, OF_THE_EVENT)
    assert words >= set().union(KEYS_OF_A_RULE, COUNTER_KEYS, *lists)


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


def test_any_recipe_can_be_added_to_all_the_others(table):
    text = OURS
    for recipe in recipes():
        text, _ = with_recipe(text, recipe)
        merged, own = tomllib.loads(text), tomllib.loads(recipe.text)
        blocks = own.pop("rule", [])
        assert [each for each in merged.pop("rule", []) if each in blocks] == blocks
        wanted = {k: v for k, v in dotted(own) if "." in k}
        assert wanted.items() <= dict(dotted(merged)).items()
    assert (merged["extends"], "book" in merged) == ("koth", False)
    assert query(table, "draft", text=text)["fault"] is None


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
        (
            'extends = "pf1"\n[counters.luck]\nmin = -1\n',
            f"[counters.luck]\nmax = 3\n[counters.doom]\n[effects.hex]\nfear = 1\n{RULE}{RULE}",
            'extends = "pf1"\n[counters.luck]\nmin = -1\n\n# New\nmax = 3\n'
            f"\n# New\n[counters.doom]\n\n[effects.hex]\nfear = 1\n\n{RULE}\n{RULE}",
        ),
    ],
)
def test_each_line_of_a_recipe_goes_where_it_can(text, recipe, expected):
    assert added(text, recipe)[0] == expected


def test_the_gm_is_told_what_a_recipe_replaced_or_left():
    _, notes = added(OURS + RULE, f"death.hp = -5\n{RULE}{RULE}")
    replaced, left = notes
    assert ("replaces your death.hp" in replaced, "“Bloodied” is here" in left) == (True, True)


PIECES = [*"[]{}\"'“”#=.\n\n\\ ", "[[rule]]", "rule", "name", "death", "hp", '"""', "extends"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.sampled_from(recipes()))
@fuzzing(max_examples=150)
def test_any_text_gets_an_answer(table, text, recipe):
    assert query(table, "draft", text=text, recipe=recipe.title)["type"] == "answer"

"""A `careful` message is asked about what is likely a slip, and only about that."""

import pytest

from tests.support.messages import attack, command, creature, message
from tests.support.tables import new_table, query, seeded
from vtt_bridge.packs.files import SHIPPED
from vtt_bridge.packs.keys import written
from vtt_bridge.protocol.reading import read_message
from vtt_bridge.table.queries import reply_to


def options(path, value):
    return message("set", options={path: value})


def add(**keys):
    return message("add", creature={"name": "Ghoul", "max_hp": 13} | keys)


def edit(**changes):
    return message("observe", target={"id": "ogre"}, changes=changes)


def careful(sent, table):
    return reply_to(sent | {"careful": True}, table)


@pytest.fixture
def table():
    table = new_table(dice=seeded(1))
    table.receive(message("observe", target=creature(name="Ogre")))
    return table


UNDEAD = '"udead" is no creature type that the books know. Did you mean undead?'
NAMELESS = "This creature has no name. Is that meant?"


@pytest.mark.parametrize(
    ("sent", "key", "question"),
    [
        (
            options("death.hp", 15),
            "options.death.hp",
            "Death point is 15, but is usually 0 or less. Did you mean -15?",
        ),
        (options("death.hp", "con"), "options.death.hp", "is con, but is usually 0 or less. Is"),
        (
            options("massive_damage.threshold.large", -5),
            "options.massive_damage.threshold.large",
            "Massive damage, threshold for large is -5, but is usually 1 or more. Did you mean 5?",
        ),
        (options("massive_damage.dc", 155), "options.massive_damage.dc", "DC is 155, but"),
        (options("critical.immune", ["ooze", "udead"]), "options.critical.immune", UNDEAD),
        (options("death.at_zero", {"add": ["udead"]}), "options.death.at_zero", UNDEAD),
        (options("massive_damage.ignores", ["frie"]), "options.massive_damage.ignores", "fire?"),
        (message("set", creature="ogre", traits={"type": "udead"}), "traits.type", UNDEAD),
        (add(typed={"type": "Udead"}), "creature.type", UNDEAD),
        (add(type="robot"), "creature.type", "that the books know. Is that meant?"),
        (add(name="   "), "creature.name", NAMELESS),
        (message("add", creature={"max_hp": 5, "typed": {"name": " "}}), "creature.name", NAMELESS),
        (add(hp=31), "creature.hp", "31 hit points are over its maximum of 13. Is that meant?"),
        (add(subtypes=["incorporal"]), "creature.subtypes", "Did you mean incorporeal?"),
        (add(attacks=["Breath (6d6 fire, Reflex DC 71 half)"]), "creature.attacks", "a DC of 71"),
        (add(attacks=["Axe +4 (1d12/x9)"]), "creature.attacks", "a critical multiplier of 9"),
        (edit(name="  "), "changes.name", NAMELESS),
        (edit() | {"clear": ["name"]}, "changes.name", NAMELESS),
        (edit(hp=250) | {"was": {"hp": 200, "max_hp": 200}}, "changes.hp", "its maximum of 200."),
        (edit(ac=166), "changes.ac", "Armour class is 166, but is usually 65 or less."),
        (edit(immunities=["poison", "colf"]), "changes.immunities", "Did you mean cold?"),
        (edit(resistances={"eletricity": 5}), "changes.resistances", "Did you mean electricity?"),
        (edit(dr=["5/sliver"]), "changes.dr", "Did you mean silver?"),
        (message("observe", target=creature(type="udead")), "target.type", UNDEAD),
        (message("library", put=[{"name": "Ghoul", "type": "udead"}]), "put[0].type", UNDEAD),
    ],
)
def test_a_likely_slip_is_asked_about_and_then_accepted(table, sent, key, question):
    asked = careful(sent, table)
    assert (asked["code"], asked["doubt"], asked["key"]) == ("invalid", True, key)
    assert question in asked["text"]
    assert asked["text"].endswith("?")
    assert (table.seq, query(table, "library")["count"]) == (1, 0)
    assert reply_to(sent, table)["type"] in ("outcome", "answer")


def test_one_question_has_every_doubt_as_one_answer_accepts_them_all(table):
    assert careful(add(name=" ", type="udead"), table)["text"] == f"{NAMELESS} {UNDEAD}"


def test_what_is_wrong_is_refused_and_not_asked_about(table):
    both = message("set", options={"death.hp": 15, "massive_damage.dc": "high"})
    for sent in (add(type="udead", ac="high"), both):
        assert careful(sent, table) == reply_to(sent, table)


def test_every_other_message_takes_it_and_asks_nothing(table):
    hit = attack(target=creature(type="udead"))
    for sent in (
        hit,
        command("amend", hit, overrides={"half": True}),
        command("undo", hit),
        message("batch", events=[attack() | {"careful": True}]),
        message("initiative", do="begin", totals={"ogre": 12}),
        message("query", about="table"),
        message("library", remove=["Ghoul"]),
        message("set", creature="ogre", traits={"name": None}, options={"death.hp": None}),
        edit(immunities=["poison", "fear", "sleep", "paralysis"], subtypes=["drow"]),
        message("remove", creatures=["ogre"]),
    ):
        assert careful(sent, table)["type"] in ("outcome", "answer")


@pytest.mark.parametrize("pack", SHIPPED)
def test_no_value_of_a_shipped_pack_is_doubted(pack):
    rules = new_table(pack).pack
    for setting in (*rules.book, *rules.house):
        read_message(options(setting.path, written(setting.value)) | {"careful": True})

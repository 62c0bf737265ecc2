import pytest

from tests.support.messages import attack, creature, message, observe, settings
from tests.support.tables import new_table, query, seeded
from vtt_bridge.errors import InvalidError

THRESHOLD = "massive_damage.threshold"
CONSTITUTION = "con + 3 * threshold_feats"


def rows(table, path):
    keys = (key for section in query(table, "rules")["sections"] for key in section["keys"])
    [key] = (key for key in keys if key["path"] == path)
    return {row["only_for"]: row for row in key["values"]}


def values(table, path):
    return {
        whom: (v["value"], v["pack_value"], v["changed"]) for whom, v in rows(table, path).items()
    }


def beats(row):
    return {beaten["only_for"]: beaten["value"] for beaten in row["beats"]}


def test_the_rules_say_what_differs_from_the_pack():
    table = new_table("alternity")
    table.receive(message("set", options={"massive_damage.threshold.pc": 60}))
    assert values(table, "massive_damage.threshold") == {
        "ordinary": (CONSTITUTION, CONSTITUTION, False),
        "pc": (60, 50, True),
        "villain": (50, 50, False),
    }


def test_a_sizes_option_says_that_it_beats_the_next_packs_roles():
    table = new_table("koth")
    table.receive(message("set", options={f"{THRESHOLD}.medium": 35}))
    assert beats(rows(table, THRESHOLD)["medium"]) == {"medium": 40}
    table.receive(settings(rules="alternity"))
    shown = rows(table, THRESHOLD)
    assert beats(shown.pop("medium")) == {"ordinary": CONSTITUTION, "pc": 50, "villain": 50}
    assert [row["beaten_by"] for row in shown.values()] == [["medium"]] * 3


def test_an_option_for_everyone_names_the_values_that_it_hides():
    table = new_table("koth")
    table.receive(message("set", options={"massive_damage.dc_step": 5}))
    [row] = rows(table, "massive_damage.dc_step").values()
    assert (len(row["beats"]), beats(row)["huge"], row["pack_value"]) == (9, 15, 10)


def test_of_two_options_a_type_beats_a_size_and_a_role_beats_both():
    table = new_table("srd35")
    numbers = {"pc": 70, "undead": 60, "large": 55}
    table.receive(message("set", options={f"{THRESHOLD}.{k}": n for k, n in numbers.items()}))
    shown = rows(table, THRESHOLD)
    assert {whom: row["beaten_by"] for whom, row in shown.items()} == {
        None: [],
        "large": ["undead", "pc"],
        "undead": ["pc"],
        "pc": [],
    }
    assert beats(shown["undead"]) == {None: 50, "large": 55}


def test_setting_the_house_rule_aside_shows_the_books_values():
    table = new_table("koth")
    table.receive(message("set", options={"massive_damage.by_the_book": True}))
    assert values(table, "massive_damage.threshold") == {None: (50, 50, False)}


def test_the_tables_creatures_come_latest_first_and_can_be_sent_back(table):
    table.receive(observe(creature("a", dr=["5/–"], con=None)))
    table.receive(attack(target=creature("b")))
    creatures = query(table, "table")["creatures"]
    assert [each["id"] for each in creatures] == ["b", "koth", "a"]
    table.receive(observe(creatures[-1]))
    assert query(table, "table")["creatures"][0] == creatures[-1]


def test_outcomes_are_paged_backwards_and_a_query_is_not_stored(table):
    for _ in range(5):
        table.receive(attack())
    assert [o["seq"] for o in query(table, "outcomes", limit=2)["outcomes"]] == [4, 5]
    assert [o["seq"] for o in query(table, "outcomes", before=4)["outcomes"]] == [1, 2, 3]
    assert table.receive(attack(id="q"))["seq"] == 6


def test_a_line_is_spelled_out_as_the_rolls_of_each_full_attack():
    table = new_table(dice=seeded(1))
    line = "Sword +11/+6 melee (1d8+4) and 2 claws +9 melee (1d4); or swarm (2d6)"
    melee, swarm = query(table, "line", line=line)["routines"]
    assert [roll["bonus"] for roll in melee["attacks"]] == [11, 6, 9, 9]
    for roll in melee["attacks"] + swarm["attacks"]:
        event = message(roll["type"], attacker={"id": "a"}, target=creature()) | roll
        assert table.receive(event)["event"]["name"] == roll["name"]
    assert query(table, "line", line="Sword")["code"] == "invalid"


def test_the_sheet_under_a_trait_can_be_edited_without_losing_it(table):
    table.receive(observe(creature(role="pc")))
    table.receive(message("set", creature="ogre", traits={"role": "villain"}))
    answer = query(table, "table")
    assert (answer["creatures"][0]["role"], answer["sheets"]["ogre"]["role"]) == ("villain", "pc")


def test_a_kept_sheet_comes_back_as_it_was_sent_and_changes_no_creature(table):
    sheets = [{"id": "ogre", "ac": ac, "size": "Medium", "con": None} for ac in (16, 18)]
    kept = [table.receive(message("set", sheet=sheet))["id"] for sheet in sheets]
    assert [query(table, "sheet", of=each)["sheet"] for each in kept] == sheets
    assert query(table, "table")["creatures"] == []


def test_a_hand_edit_gives_the_sheet_as_it_left_it_and_as_it_found_it(table):
    first, second, _ = (table.receive(observe(creature(ac=ac)))["id"] for ac in (16, 18, 20))
    edit = query(table, "sheet", of=second)
    assert (edit["before"]["ac"], edit["sheet"]["ac"]) == (16, 18)
    assert query(table, "sheet", of=first)["before"] is None


def test_a_sheet_that_the_table_lacks_or_cannot_read_is_refused(table):
    others = [table.receive(attack())["id"], table.receive(message("set"))["id"], "elsewhere"]
    assert {query(table, "sheet", of=each)["code"] for each in others} == {"not_found"}
    assert query(table, "sheet")["message"].startswith("of: this key is required")
    with pytest.raises(InvalidError, match=r"sheet\.ac: expected"):
        table.receive(message("set", sheet={"id": "ogre", "ac": "high"}))

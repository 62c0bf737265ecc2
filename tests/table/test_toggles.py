import pytest

from tests.support.messages import (
    after,
    attack,
    audiences,
    card,
    command,
    creature,
    damage,
    message,
    settings,
)
from tests.support.tables import hit_points, new_table, query, refusal
from vtt_bridge.table.table import Table

FAILS = {"attack": 15, "save": 1}


def options(**values):
    return message("set", options={path.replace("__", "."): v for path, v in values.items()})


def named_settings(outcome):
    return [step["rule"] for step in outcome["steps"] if step["kind"] == "setting"]


def test_the_pack_and_its_book_change_mid_fight(table):
    assert table.receive(attack(45))["result"]["massive"] is None
    table.receive(settings(rules="koth", book="pf1"))
    outcome = table.receive(attack(45, rolled=FAILS))
    assert (after(outcome), card(outcome, "gm").splitlines()[-1]) == (-1, "koth on pf1")
    table.receive(settings(book=None))
    assert table.pack.title == "koth on srd35"


@pytest.mark.parametrize("change", [{"rules": "alternity"}, {"book": "pf1"}])
def test_a_change_of_pack_or_book_says_which_options_were_kept(change):
    table = new_table("koth")
    table.receive(
        options(massive_damage__threshold__medium=35, death__hp=-5, critical__dice="roll")
    )
    both = settings(**change) | {"options": {"death.hp": None, "critical.dice.any": "maximum"}}
    [kept] = (line for line in card(table.receive(both), "gm").splitlines() if "kept" in line)
    assert "wins over the pack: Massive damage, threshold for medium: 35" in kept
    assert "kept" not in card(table.receive(settings(saves="auto")), "gm")


def test_a_saved_pack_file_says_which_options_still_win_over_it(tmp_path):
    file = tmp_path / "ours.toml"
    file.write_text('extends = "srd35"')
    table = new_table(file)
    table.receive(options(death__hp=-5))
    file.write_text('extends = "srd35"\ndeath.hp = -20')
    assert "wins over the pack: Death point: -5" in card(table.receive(attack()), "gm")


@pytest.mark.parametrize(
    "changes",
    [
        [{"rules": "srd35", "book": "pf1"}],
        [{"rules": "srd35"}, {"book": "pf1"}],
        [{"book": "pf1"}, {"rules": "srd35"}],
    ],
)
def test_a_book_under_a_book_is_not_shown_as_in_force_and_waits_for_a_house_pack(changes):
    table = new_table("koth")
    told = [card(table.receive(settings(**change)), "gm") for change in changes][-1]
    assert "pf1 is not used" in told
    assert "Book: pf1" not in told
    assert (query(table, "table")["settings"]["book"], table.pack.title) == (None, "srd35")

    table.receive(settings(saves="ask_pcs"))
    table = Table(table.log)
    assert "Book: pf1" in card(table.receive(settings(rules="koth")), "gm")
    assert table.pack.title == "koth on pf1"


def test_a_table_made_with_two_books_warns_and_null_forgets_the_second(caplog):
    table = new_table("srd35", "pf1")
    assert "srd35 is a book itself, so pf1 is not used" in caplog.text
    assert query(table, "table")["settings"]["book"] is None
    table.receive(settings(book=None))
    table.receive(settings(rules="koth"))
    assert table.pack.title == "koth on srd35"


def test_a_file_that_is_named_like_a_book_can_sit_on_another(tmp_path):
    (tmp_path / "pf1.toml").write_text('extends = "koth"')
    table = new_table(tmp_path / "pf1.toml", "modern")
    assert (table.state.settings.book, table.pack.book_name) == ("modern", "modern")


def test_an_option_changes_one_number_and_null_restores_it():
    table = new_table("koth")
    table.receive(options(massive_damage__threshold__medium=30))
    assert table.receive(attack(30, rolled=FAILS))["result"]["massive"]["threshold"] == 30
    assert table.receive(attack(30, creature(size="large")))["result"]["massive"] is None
    table.receive(options(massive_damage__threshold__medium=None))
    assert table.receive(attack(30))["result"]["massive"] is None


def test_an_option_is_named_on_just_the_cards_that_it_affects(table):
    table.receive(options(critical__enabled=False, massive_damage__enabled=False))
    assert named_settings(table.receive(attack(10))) == []
    assert named_settings(table.receive(attack(10, rolled={"attack": 20}))) == ["critical.enabled"]
    big_hit = table.receive(attack(60))
    assert "Table setting: Massive damage: off\n" in card(big_hit, "gm")
    assert "setting" not in card(big_hit, "all").lower()


def test_two_options_that_each_would_do_are_both_named(table):
    table.receive(options(massive_damage__enabled=False, massive_damage__threshold=99))
    assert len(named_settings(table.receive(attack(60)))) == 2


def test_an_armed_override_is_for_the_next_new_attack_alone():
    table = new_table("alternity")
    hero = creature(role="pc")
    earlier = attack(15, hero)
    table.receive(earlier)
    table.receive(message("set", next={"massive_damage": "constitution"}))
    table.receive(earlier)
    table.receive(damage(15, hero))
    refusal(table, attack(against="touch"))

    shot = table.receive(attack(15, hero, rolled=FAILS))
    assert (after(shot), named_settings(shot)) == (-1, ["next"])
    table.receive(command("undo", shot))
    assert table.receive(attack(15, hero))["result"]["massive"] is None


def test_a_miss_uses_up_the_armed_override_and_null_disarms(table):
    table.receive(message("set", next={"half": True}))
    table.receive(attack(rolled={"attack": 1}))
    assert table.state.next is None
    table.receive(message("set", next={"half": True}))
    table.receive(message("set", next=None))
    assert table.receive(attack(10))["result"]["damage"] == 10


def test_the_attacks_own_overrides_win_key_by_key(table):
    table.receive(message("set", next={"half": True, "verdict": "critical"}))
    assert table.receive(attack(10, overrides={"half": False}))["result"]["damage"] == 20


def test_traits_win_over_the_vtt_merge_by_key_and_come_off_again():
    table = new_table("alternity")
    boss = creature("boss", immunities=["fire"])
    blow = {"damage": [{"total": 60}, {"type": "fire", "total": 9}], "rolled": FAILS}
    table.receive(message("set", creature="boss", traits={"role": "villain"}))
    table.receive(message("set", creature="boss", traits={"immunities": ["massive_damage"]}))
    outcome = table.receive(attack(target=boss, **blow))
    assert (after(outcome), named_settings(outcome)) == (140, ["traits"])

    table.receive(message("set", creature="boss", traits={"immunities": None}))
    outcome = table.receive(attack(target={"id": "boss"}, **blow))
    assert outcome["result"]["massive"]["threshold"] == 50


def test_a_table_that_only_watches_gives_cards_and_never_updates(table):
    table.receive(settings(apply=False))
    watched = table.receive(attack(12))
    assert (watched["updates"], audiences(watched)) == ([], ["all", "gm"])
    assert "falls" not in card(table.receive(attack(12, creature("imp", hp=9))), "all")
    assert named_settings(watched) == ["settings.apply"]

    table.receive(settings(apply=True))  # by now the GM has applied it by hand
    assert table.receive(command("amend", watched, overrides={"half": True}))["updates"] == []
    assert table.receive(command("undo", watched))["updates"] == []
    assert hit_points(table, "ogre") == 200


def test_every_change_is_read_back_from_the_journal(table):
    change = settings(rules="koth", saves="ask_pcs") | {
        "options": {"critical.enabled": False},
        "next": {"half": True},
        "creature": "boss",
        "traits": {"role": "villain"},
    }
    assert audiences(table.receive(change)) == ["gm"]
    reopened = Table(table.log)
    assert (reopened.state, reopened.pack) == (table.state, table.pack)
    assert query(reopened, "table")["traits"] == {"boss": {"role": "villain"}}


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        (
            {"settings": {"rules": "kth"}},
            "settings.rules: 'kth' is not a pack; did you mean 'koth'",
        ),
        ({"settings": {"rules": "rules/koth.toml"}}, "settings.rules: 'rules/koth.toml' is not"),
        ({"settings": {"aproval": None}}, "settings.aproval: unknown key; did you mean 'approval'"),
        ({"settings": {"apply": "no"}}, "settings.apply: expected true or false"),
        ({"options": {"critical.enable": None}}, "options.critical.enable: unknown key; did you"),
        ({"options": {"massive_damage.dc": True}}, "options.massive_damage.dc: expected a whole"),
        ({"next": {"verdict": "crit"}}, "next.verdict: 'crit' is not a verdict"),
        ({"traits": {"role": "pc"}}, "creature: this key is required"),
        ({"creature": "x", "traits": {"hp": 3}}, "traits.hp: this cannot be a standing trait"),
        ({"creature": "x", "traits": {"role": "boss"}}, "traits.role: 'boss' is not a role"),
    ],
)
def test_a_wrong_set_changes_nothing_not_even_its_right_parts(table, keys, complaint):
    before = table.state
    wrong = message("set", options={"critical.enabled": False}) | keys
    assert refusal(table, wrong).startswith(f"invalid: {complaint}")
    assert (table.seq, Table(table.log).state) == (0, before)


def test_an_option_is_restored_however_its_path_is_spelled(table):
    table.receive(message("set", options={"death.hp.Large": -5, "critical.confirm.any": False}))
    table.receive(message("set", options={"death.hp.large": None, "critical.confirm": None}))
    assert (table.state.options, table.pack.options) == ({}, ())


def test_only_so_many_creatures_have_traits(table, monkeypatch):
    monkeypatch.setattr("vtt_bridge.protocol.traits.MOST_WITH_TRAITS", 1)
    table.receive(message("set", creature="a", traits={"role": "pc"}))
    assert "clear an old" in refusal(table, message("set", creature="b", traits={"role": "pc"}))


def test_two_buttons_that_stop_the_asking_both_count(table):
    troll = creature("troll", special=["regeneration 5"], never_ask=["dropped"])
    table.receive(attack(target=troll))
    for stop in ({"kind": "allows"}, {"kind": "dropped"}, {"kind": "special", "creature": "troll"}):
        table.receive(message("set", stop_asking=stop))
    assert table.state.settings.never_ask == ("allows", "dropped")
    assert table.state.traits == {"troll": {"never_ask": ["dropped", "special"]}}

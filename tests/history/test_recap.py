"""The short recap, the names of fights, and what the players' version keeps back."""

import pytest
from markdown_it import MarkdownIt

from tests.history.conftest import HER, MIRA
from tests.support.in_process import call
from tests.support.messages import (
    attack,
    command,
    creature,
    damage,
    fireball,
    heal,
    house_rules,
    message,
    observe,
    settings,
)
from vtt_bridge.errors import InvalidError

FORD = {"encounter": "Ford", "round": 1}
ORC = {"id": "orc"}
CRITICAL = {"damage": [{"total": 5, "crit_total": 12}], "rolled": {"attack": 20, "confirm": 15}}


def short(evening, **keys):
    return "\n\n".join(evening.ask("recap", short=True, **keys)["pieces"])


def at_the_ford(evening, **keys):
    """Its lines, without the heading or their round."""
    lines = short(evening, encounter="Ford", **keys).splitlines()[1:]
    return [line.removeprefix("- **Round 1:** ") for line in lines]


def orc(number=None, **keys):
    name = f"Orc {number}" if number else "Orc"
    return creature(name.lower(), name=name, ref=0, **keys)


def test_a_short_recap_has_what_mattered_and_is_the_players_unless_asked(evening):
    assert evening.ask("recap", short=True) == {
        "pieces": [
            "## A fight with Devil, 14 March 2026, 23:00\n"
            "- **Round 1:** Mira lands a critical hit on Devil (22 damage).\n"
            "- **Round 2:** Mira kills Devil (45 damage)."
            " Devil fails the save against massive damage."
        ],
        "more": False,
    }
    gms = short(evening, players=False)
    assert gms.startswith("## Crypt, 14 March 2026, 23:00\n")
    assert gms.endswith("damage. ★ House rule: 45 forces a save; by the book, none.")
    assert evening.ask("export", format="md", short=True) == f"{gms}\n"
    assert evening.ask("recap")["pieces"] == [
        evening.ask("export", format="md", players=True).rstrip()
    ]
    with pytest.raises(InvalidError, match="short: this goes with the format 'md'"):
        evening.ask("export", short=True)


def test_the_command_prints_the_players_short_recap_unless_the_gm_asks(evening, tmp_path):
    def history(*flags):
        return call("history", "test", "--data", evening.folder, "--short", *flags)

    assert history().stdout == f"{short(evening)}\n"
    assert history("--gm").stdout == f"{short(evening, players=False)}\n"
    refused = history("--output", tmp_path / "recap.csv")
    assert (refused.returncode, (tmp_path / "recap.csv").exists()) == (1, False)


def test_falls_recoveries_and_deaths_are_told_however_they_come(evening):
    orcs = [orc(1, hp=5), orc(2, hp=5), orc(3, hp=18), orc(4)]
    for event in [
        fireball(20, *orcs, rolls=[1] * 4, attacker=HER),
        damage(30, HER),
        attack(39, HER, attacker={"id": "orc 4"}, name="Falchion"),
        damage(3, HER, name="Trap"),
        heal(9, HER, attacker={"id": "kyra", "name": "Kyra", "role": "pc"}),
        observe({"id": "orc 3"}, changes={"hp": -12}),
    ]:
        evening.play(event | FORD)
    assert at_the_ford(evening) == [
        "Mira kills Orc 1 and Orc 2, and drops Orc 3 (Fireball).",
        "Mira falls (Trap).",
        "Kyra gets Mira back up.",
        "Orc 3 dies.",
    ]


def test_only_the_coup_de_grace_that_kills_a_monster_is_told(evening):
    evening.play(observe(orc(hp=-1)))
    for roll in (20, 1):
        coup = {"damage": [{"total": 1, "crit_total": 2}], "rolled": {"coup_de_grace": roll}}
        evening.play(attack(target=ORC, attacker=HER, coup_de_grace=True, **coup, **FORD))
    assert at_the_ford(evening) == ["Mira kills Orc with a coup de grace (2 damage)."]


def test_it_tells_the_story_as_it_stands_after_corrections(evening):
    first = evening.play(attack(20, orc(hp=20), attacker=HER, **FORD))
    second = evening.play(attack(15, ORC, attacker=HER, **FORD))
    assert at_the_ford(evening) == ["Mira kills Orc."]
    evening.play(command("amend", first, overrides={"half": True}))
    assert at_the_ford(evening) == ["Mira drops Orc."]
    evening.play(command("undo", second))
    assert evening.ask("recap", short=True, encounter="Ford")["pieces"] == []


@pytest.mark.parametrize("setting", [{"apply": False}, {"approval": "always"}])
def test_a_blow_that_is_only_watched_or_still_held_kills_nobody(evening, setting):
    evening.play(settings(**setting))
    evening.play(attack(30, orc(hp=5), attacker=HER, **FORD))
    assert at_the_ford(evening, players=False) == []


@pytest.mark.parametrize("is_short", [True, False])
def test_the_players_learn_of_no_secret_event_creature_or_name(evening, is_short):
    lurker = creature("lurker", name="Lurker", hp=5, ref=0)
    blast = fireball(30, orc(hp=5), lurker, rolls=[1, 1], attacker=HER)
    blast["each"]["lurker"]["secret"] = True
    for event in [
        attack(target=HER, attacker={"id": "spy", "name": "Spy"}, secret=True, **CRITICAL),
        blast,
        observe(creature("ghost", name="Ghost")),
        observe({"id": "ghost"}, changes={"hp": -20}),
        damage(1, creature("hag", name="Old woman", hp=9)),
        damage(1, creature("hag", name="Night hag", hp=8), secret=True),
        attack(9, {"id": "hag"}, attacker=HER),
        observe({"id": "hag"}, changes={"hp": -20}),
    ]:
        evening.play(event | FORD)
    gms, theirs = (
        evening.ask("recap", short=is_short, encounter="Ford", players=each)["pieces"][0]
        for each in (False, True)
    )
    for secret in ("Ford", "Spy", "Lurker", "Ghost", "Night hag"):
        assert (secret in gms, secret in theirs) == (True, False), secret
    assert theirs.startswith("## A fight with Orc and Old woman, ")
    assert "Old woman dies" in theirs or "Old woman is dead" in theirs


def test_the_players_get_a_monsters_damage_as_rolled_and_a_pcs_as_taken(evening):
    evening.play(attack(target=orc(dr=["5/-"]), attacker=HER, **CRITICAL, **FORD))
    evening.play(attack(target=MIRA | {"dr": ["2/-"]}, attacker=ORC, **CRITICAL, **FORD))
    assert [line[-12:] for line in at_the_ford(evening)] == ["(12 damage).", "(10 damage)."]
    assert at_the_ford(evening, players=False)[0].endswith("(7 damage).")


@pytest.mark.parametrize(
    ("rule", "blow"),
    [
        ("critical.threat_on_minimum", attack(5, orc(ac=29), threat=19, rolled={"attack": 19})),
        ("critical.threat_on_minimum", attack(5, MIRA, bonus=-9, rolled={"attack": 20})),
        ("massive_damage.threshold", attack(45, orc(), rolled={"attack": 15, "save": 20})),
        ("massive_damage.threshold", attack(55, orc(size="huge"))),
        ("massive_damage.threshold", damage(55, MIRA)),
    ],
)
def test_a_house_rule_that_would_give_a_number_away_is_only_the_gms(evening, rule, blow):
    assert house_rules(evening.play(blow | FORD)) == [rule]
    assert "★ House rule" in at_the_ford(evening, players=False)[0]
    assert at_the_ford(evening) == []


def test_monsters_that_fall_alike_are_told_alike_whatever_their_numbers(evening):
    """By the book only the first would have had to save, and the last is near its threshold."""
    rules = set()
    for keys in ({}, {"dr": ["10/-"]}, {"size": "large"}):
        target = creature(str(keys), name="Orc", hp=80, max_hp=80, **keys)
        blow = attack(55, target, attacker=HER, rolled={"attack": 15, "save": 1}, **FORD)
        rules.add(tuple(house_rules(evening.play(blow))))
    assert len(rules) == 3
    told = "Mira kills Orc (55 damage). Orc fails the save against massive damage."
    assert at_the_ford(evening) == [told] * 3


def test_the_players_are_told_of_house_rules_that_they_saw_at_work(evening):
    options = {"tables.fumble": ["Drops it"], "critical.dice": "maximum", "death.hp": -20}
    evening.play(message("set", options=options))
    sword = {"damage": [{"formula": "1d8", "total": 3}], "rolled": {"attack": 20, "confirm": 15}}
    for event in [
        attack(5, orc(), attacker=HER, rolled={"attack": 1, "table": 1}),
        attack(target=ORC, attacker=HER, **sword),
        attack(target=HER, attacker=ORC, **sword),
        attack(40, HER, attacker=ORC, rolled={"attack": 15, "save": 20}),
        attack(26, HER, attacker=ORC),
        attack(20, orc(2, hp=5), attacker=HER),
    ]:
        evening.play(event | FORD)
    assert at_the_ford(evening) == [
        "Mira misses Orc. ★ House rule: Fumble table, 1 on d1: Drops it.",
        "Mira lands a critical hit on Orc (16 damage). ★ House rule: 1d8 counts as 8, 2 times.",
        "Orc lands a critical hit on Mira (16 damage).",
        "Orc hits Mira (40 damage). Mira makes the save against massive damage."
        " ★ House rule: 40 forces a save; by the book, none.",
        "Orc drops Mira. ★ House rule: By the book, -12 is dead.",
        "Mira drops Orc 2.",
    ]


def test_a_rule_that_comes_up_at_every_blow_is_named_once_in_a_fight(evening):
    swing = {"attacker": orc(strength=17), "damage": [{"total": 5, "strength": 1.5}]}
    for roll in (2, 15, 15):
        evening.play(attack(target=HER, **swing, rolled={"attack": roll}, **FORD))
    assert at_the_ford(evening, players=False) == [
        "Orc hits Mira. ★ House rule: Strength 17 two-handed rounds up: +1."
    ]
    assert at_the_ford(evening) == []


@pytest.mark.parametrize("is_short", [True, False])
def test_the_players_know_a_fight_by_the_name_that_the_gm_typed(evening, is_short):
    def heading():
        [piece] = evening.ask("recap", short=is_short, fight=begun["seq"])["pieces"]
        return piece.split(", 15 March")[0]

    begun = evening.play(message("initiative", do="begin", name="The *ford*", totals={"mira": 9}))
    for name in ("Orc 1", "Orc 2", "Ogre", "Worg #2", "Imp"):
        evening.play(attack(30, creature(name, hp=5), attacker=HER))
    assert heading() == r"## The \*ford\*"
    evening.play(command("undo", begun))
    assert heading() == "## A fight with Orc, Ogre, Worg and others"


def test_a_name_is_only_text_in_a_short_recap(evening):
    name = "1. **x** [a](http://a.example) <@1> ||d|| @everyone discord.gg/x :skull:\n# e"
    evening.play(attack(30, creature(name=name, hp=5), attacker=MIRA | {"name": name}, name=name))
    evening.play(damage(30, creature("other", name="1. Orc", hp=5)))
    recap = short(evening, from_date="2026-03-15")
    html = MarkdownIt("commonmark").render(recap)
    assert not any(tag in html for tag in ("<a", "<ol", "<h1", "<strong"))
    for live in ("@everyone", "<@1", "http://", "discord.gg", ":skull:", "||"):
        assert live not in recap

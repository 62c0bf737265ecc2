"""Each recipe that has a `[[rule]]`, played at a table. An attack is at +5 against AC 15."""

import pytest

from tests.support.messages import card, saving
from tests.support.own_fight import RECIPES, offers, starred

PLAYS = {}
SWORD = [{"type": "slashing", "formula": "1d8+4"}]
SNEAK = [{"type": "piercing", "total": 6}, {"total": 12, "precision": True}]


def plays(title):
    def register(test):
        PLAYS[title] = test
        return test

    return register


def dealt(outcome):
    return outcome["result"]["damage"]


def fireball(game, target, roll, total=10):
    keys = {"saving_throw": saving(), "source": "spell", "rolled": {"saving_throw": roll}}
    return game.hurt(target, total, "fire", **keys)


@plays("No confirmation for PCs")
def _(fight):
    game = fight()
    assert game.swing(20)["result"]["critical"]
    assert not game.swing(20, by="ogre", confirm=2)["result"]["critical"]


@plays("Instant kill")
def _(fight):
    game = fight(9, 10)
    game.swing(20, 2, confirm=18, threat=19)
    game.swing(20, 2, confirm=19, threat=19)
    assert game.stands("ogre") == (32, "up")
    kill = game.swing(20, 2, confirm=19, threat=19)
    assert game.stands("ogre") == (-10, "dead")
    assert starred(kill) == [
        "Instant kill: second attack roll 10 + 5 = 15 hits AC 15; ogre is dead"
    ]


@plays("Criticals and sneak attacks bleed")
def _(fight):
    game = fight(ogre={"hp": 200, "max_hp": 200})
    game.swing(total=40)
    assert game.effects("ogre") == []
    game.swing(damage=SNEAK)
    assert dealt(game.turn("ogre")) == 2
    for _ in range(2):
        game.swing(20, 24, confirm=15)
    assert dealt(game.turn("ogre")) == 10
    game.do("first_aid", "ogre", total=15)
    assert game.effects("ogre") == []
    game.swing(20, 8, confirm=15)
    game.hurt("ogre", game.stands("ogre", "hp") - 1)
    game.turn("ogre")
    assert game.effects("ogre") == []


@plays("A critical deck, with cards to bank")
def _(fight):
    game = fight(3, 1, 2)
    assert "3 on d3: A severed strap" in card(game.swing(20, 2, confirm=15), "all")
    assert not offers(game.swing(1))
    axe = game.swing(20, confirm=15, multiplier=3, damage=[{"type": "bludgeoning", "total": 2}])
    assert starred(axe) == ["Critical deck: 1 on d2: Winded; 2 on d2: A cracked rib"]
    assert "Winded" not in card(game.press(axe, "bank"), "gm")
    assert game.counters("mira") == {"banked_cards": 1}
    assert game.press(game.swing(1), "cancel")["result"]["fumble"] is False
    assert game.counters("mira") == {"banked_cards": 0}


@plays("No threat is wasted")
def _(fight):
    game = fight(70, 1, 3, 2, 1, ogre={"hp": 99, "max_hp": 99})
    assert dealt(game.swing(20, confirm=2, damage=SWORD)) == 12
    assert dealt(game.swing(20, confirm=15, damage=SWORD)) == 17
    assert game.effects("ogre") == ["Prone"]
    assert "93 on its table: Stunned" in card(game.swing(20, confirm=20, damage=SWORD), "all")


@plays("Take the maximum, and don't confirm")
def _(fight):
    game = fight(1, 1, 1, 1, 1, 1)
    flaming = [*SWORD, {"type": "fire", "formula": "1d6", "on_crit": "once"}]
    assert dealt(game.press(game.swing(20, confirm=2, damage=flaming), "maximum")) == 13
    assert dealt(game.press(game.swing(20, confirm=15, damage=SWORD, multiplier=3), "max")) == 16


@plays("Only heroes and villains draw cards")
def _(fight):
    game = fight(2, 10, 9, 2, boss={"role": "villain"})
    assert not starred(game.swing(20, 2, by="ogre", confirm=15)) + starred(game.swing(1, by="ogre"))
    assert "A lucky opening" in card(game.swing(20, 2, by="boss", confirm=15), "all")
    assert "plain miss" in card(game.swing(1), "gm")
    assert "Trips" in card(game.swing(1), "all")
    assert (game.effects("mira"), game.effects("ogre")) == (["Prone"], [])


@plays("A fumble must be confirmed")
def _(fight):
    game = fight(10, 9)
    assert not starred(game.swing(2))
    assert card(game.swing(1), "all").startswith("mira → ogre — Miss")
    assert card(game.swing(1), "all").startswith("mira → ogre — Fumble")


@plays("Only PCs and villains fumble")
def _(fight):
    game = fight()
    assert game.swing(1, by="ogre")["result"]["fumble"] is False
    assert not starred(game.swing(1))


@plays("A fumble table for each kind of attack")
def _(fight):
    game = fight(13, 16, ogre={"features": ["Weapon Focus (greatclub)"]}, wolf={})
    assert game.swing(1, by="ogre")["result"]["fumble"] is False
    assert starred(game.swing(1, by="wolf", line="bite +3 (1d6+1)")) == [
        "Fumbles: Goes last next round"
    ]
    assert "Falls over" in card(game.swing(1), "all")
    assert "jams" in card(game.swing(1, ranged=True), "all")


@plays("A fumble provokes")
def _(fight):
    game = fight()
    for by in ("mira", "ogre"):
        assert "★ Overreach: It provokes" in card(game.swing(1, by=by), "all")
    assert not starred(game.swing(1, ranged=True))


@plays("Bloodied")
def _(fight):
    game = fight()
    game.hurt("mira", 19)
    assert game.swing(10)["result"]["hit"]
    game.hurt("mira", 1)
    assert starred(miss := game.swing(10)) == ["Bloodied: -2 to the attack bonus"]
    assert (miss["result"]["hit"], miss["result"]["attack_total"]) == (False, 13)


@plays("Exploding dice")
def _(fight):
    game = fight(6, 2, 6, 1, 3)
    assert dealt(game.swing(20, damage=[{"formula": "2d6+1"}])) == 16
    assert dealt(game.swing(damage=[{"formula": "1d8+4", "total": 12}])) == 15


@plays("Grazes")
def _(fight):
    game = fight()
    assert [dealt(game.swing(roll, damage=SNEAK)) for roll in (4, 5, 9, 10)] == [0, 3, 3, 18]


@plays("A penalty for each quarter lost")
def _(fight):
    game, bonuses = fight(), []
    for lost in (9, 1, 10, 19):
        game.hurt("mira", lost)
        bonuses.append(game.swing(2)["result"]["attack_total"] - 7)
    assert bonuses == [0, -1, -2, -3]
    game.do("heal", "mira", amount=40)
    assert "failed with 14" in card(fireball(game, "mira", 13, 2), "gm")
    game.sleep("mira")
    assert game.swing(2)["result"]["attack_total"] == 7


@plays("Wounds")
def _(fight):
    game, penalties = fight(mira={"hp": 99, "max_hp": 99}, ogre={"hp": 99, "max_hp": 99}), []
    for damage in (5, 6, 11, 6, 18):
        game.hurt("mira", damage)
        result = game.swing(19, 15, bonus=20)["result"]
        penalties.append((39 - result["attack_total"], 15 - result["damage"]))
    assert penalties == [(n, n) for n in (0, 1, 2, 5, 10)]
    assert "hits AC 5" in card(game.swing(19, by="ogre"), "gm")
    game.sleep("mira")
    assert game.counters("mira") == {"wounds": 3}


KNIGHT = {"ac": 23, "armour": 8, "natural_armour": 5, "base_attack": 3, "dr": ["2/-"]}


@plays("Half of armour is damage reduction")
def _(fight):
    game = fight(ogre=KNIGHT)
    assert [dealt(game.swing(roll)) for roll in (15, 16)] == [0, 3]
    assert dealt(game.hurt("ogre", 10, "fire", source="spell")) == 8
    assert not game.swing(7, against="touch")["result"]["hit"]


@plays("All armour is damage reduction")
def _(fight):
    game = fight(ogre=KNIGHT)
    assert [dealt(game.swing(roll, 20)) for roll in (4, 5)] == [0, 5]
    assert dealt(game.swing(5, 20, properties=["adamantine"])) == 18


@plays("Each armour has its own numbers")
def _(fight):
    game = fight(ogre={"ac": 18, "armour": 8, "features": ["Full plate"]})
    assert [dealt(game.swing(roll)) for roll in (8, 9)] == [0, 2]
    assert dealt(game.swing(9, damage=[{"type": "bludgeoning", "total": 10}])) == 6


@plays("Poor healing is rolled again")
def _(fight):
    game = fight(1, 1, 8, 7, mira={"hp": 1})
    game.do("heal", "mira", formula="2d8+4")
    assert game.stands("mira", "hp") == 20
    game.do("heal", "mira", formula="2d8+4", amount=10)
    assert game.stands("mira", "hp") == 30


@plays("Sleep heals your Hit Dice")
def _(fight):
    game = fight(1, 2, 3, 4, 9, mira={"hp": 1, "hp_formula": "4d10+8"})
    night = game.sleep("mira")
    assert game.stands("mira", "hp") == 11
    game.press(night, "healer")
    assert game.stands("mira", "hp") == 20


@plays("Action points")
def _(fight):
    game = fight(2, 5, 3, 1, 4, 4, mira={"hit_dice": 8})
    assert not offers(game.swing(5, by="ogre"))
    assert game.press(game.swing(5, 2), "attack")["result"]["hit"]
    assert game.press(game.swing(20, 2, confirm=7), "confirm")["result"]["critical"]
    assert dealt(game.press(fireball(game, "mira", 9), "save")) == 5
    assert game.counters("mira") == {"action_points": 6}


@plays("Hero points")
def _(fight):
    game = fight(12)
    miss = game.swing(2)
    assert game.press(miss, "+8")["result"]["attack_total"] == 15
    assert not offers(game.swing(2))
    game.do("effect", "mira", counters={"hero_points": 3})
    assert game.press(game.swing(1), "again")["result"]["hit"]
    game.press(game.hurt("mira", 60), "cheat death")
    assert (game.stands("mira"), game.counters("mira")) == ((-13, "stable"), {"hero_points": 0})


@plays("Hero points for criticals")
def _(fight):
    game = fight(ogre={"hp": 99, "max_hp": 99})
    for roll, by, offer, price, damage in [
        (15, "mira", "make it", 2, 20),
        (20, "mira", "confirm", 1, 20),
        (20, "ogre", "cancel", 1, 10),
    ]:
        game.do("effect", "mira", counters={"hero_points": 2})
        blow = game.swing(roll, by=by, confirm=15 if by == "ogre" else 2)
        assert dealt(game.press(blow, offer)) == damage
        assert game.counters("mira") == {"hero_points": 2 - price}
    game.do("effect", "mira", counters={"hero_points": 2})
    game.press(game.hurt("mira", 49), "cheat death")
    assert game.stands("mira") == (0, "stable")


@plays("A Constitution check to stabilise")
def _(fight):
    game = fight(7, 8, ogre={"hp": -12})
    game.turn("ogre")
    assert game.stands("ogre") == (-13, "dying")
    game.turn("ogre")
    assert game.stands("ogre") == (-13, "stable")


@plays("Three failed saves kill")
def _(fight):
    game = fight(1, 1, 2, 1, 1, 1)
    game.hurt("ogre", 42)
    for _ in range(3):
        game.turn("ogre")
    assert (game.stands("ogre"), game.counters("ogre")) == ((-4, "stable"), {"failed_saves": 0})
    game.hurt("ogre", 1)
    states = [(game.turn("ogre"), game.stands("ogre", "state"))[1] for _ in range(3)]
    assert states == ["dying", "dying", "dead"]


@plays("A save at 0 hit points")
def _(fight):
    game = fight(13, 4, 3, 6, 11, 4, **{key: {"hp": 5} for key in ("a", "b", "c", "d")})
    for key in "abc":
        game.hurt(key, 45)
    assert [game.stands(key) for key in "abc"] == [(0, "disabled"), (-1, "dying"), (-40, "dead")]
    game.turn("b")
    assert game.stands("b") == (-1, "dying")
    assert "DC 11" in card(game.turn("b"), "gm")
    assert game.stands("b") == (-1, "stable")


@plays("A second pool below 0")
def _(fight):
    game = fight(5, 4, 9, 9, 9, ogre={"size": "large"})
    game.hurt("ogre", 45)
    assert (game.stands("ogre"), game.effects("ogre")) == ((0, "disabled"), ["Fatigued"])
    game.hurt("ogre", 22)
    assert (game.stands("ogre"), game.counters("ogre")) == ((0, "unconscious"), {"wounds": 27})
    game.hurt("ogre", 1)
    game.hurt("mira", 40)
    game.swing(20, 1, by="ogre", confirm=15)
    assert [game.stands(key, "state") for key in ("ogre", "mira")] == ["dead", "dead"]


@pytest.mark.parametrize("title", [title for title, text in RECIPES.items() if "[[rule]]" in text])
def test_the_recipe_does_what_it_says(fight, title):
    PLAYS[title](lambda *dice, **keys: fight(title, *dice, **keys))

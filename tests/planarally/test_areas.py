"""Several targets: a list of names, or those in a spell template."""

import json
from math import pi

import pytest

from tests.planarally.evening import KOTH, OGRE
from tests.planarally.people import shape
from vtt_bridge.errors import InvalidError
from vtt_bridge.planarally import areas
from vtt_bridge.planarally.geometry import is_caught
from vtt_bridge.planarally.names import tokens_called
from vtt_bridge.planarally.tokens import Token

NAMES = ["Orc 1", "Orc 2", "Grom", "Grom, the Bold", "Salt and Pepper"]
SQUARE = {"type_": "rect", "x": 0, "y": 0, "width": 200, "height": 200, "angle": 0}
BURST = {"type_": "circle", "x": 0, "y": 0, "radius": 200, "viewing_angle": None, "angle": 0}
CONE = BURST | {"viewing_angle": pi / 3, "angle": pi / 2}
LINE = SQUARE | {"x": -200, "y": -25, "width": 400, "height": 50, "angle": pi / 4}
CORNERS = [[200, 0], [200, 100], [100, 100], [100, 200], [0, 200]]
CORNER = {"type_": "polygon", "x": 0, "y": 0, "angle": 0, "vertices": json.dumps(CORNERS)}
LARGE = {"type_": "assetrect", "width": 100, "height": 100}


def called(names):
    plain = {"badge": "", "is_hidden": False, "has_a_player": False, "effects": ()}
    tokens = [Token(shape=shape(name), **plain) for name in NAMES]
    return [token.label for token in tokens_called(names, tokens)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("orc 1,Orc 2", NAMES[:2]),
        ("Orc 1, Orc 2, and Grom,", NAMES[:3]),
        ("Orc 1; Orc 2 & Grom", NAMES[:3]),
        ("Grom, the Bold", ["Grom, the Bold"]),
        ("Grom, Grom, the Bold and Salt and Pepper", NAMES[2:]),
    ],
)
def test_a_list_of_targets_keeps_names_with_commas_whole(typed, meant):
    assert called(typed) == meant


@pytest.mark.parametrize(
    ("typed", "reply"),
    [("Orc 1, Orc", "Orc 1 or Orc 2"), ("Orc 1, 2", "called '2'"), ("Grom, grom", "named twice")],
)
def test_a_list_with_a_doubtful_name_is_refused_whole(typed, reply):
    with pytest.raises(InvalidError, match=reply):
        called(typed)


@pytest.mark.parametrize(
    ("area", "inside", "outside"),
    [
        (SQUARE, [(25, 25), (200, 175)], [(-25, 25), (175, 225)]),
        (BURST, [(0, 0), (175, 75), (0, -200)], [(175, 125), (225, 0)]),
        (CONE, [(0, 50), (50, 100), (0, 200)], [(0, 0), (50, 50), (0, -50), (0, 250)]),
        (LINE, [(100, 100), (-100, -100)], [(150, 0), (100, -100)]),
        (CORNER, [(50, 150), (150, 50)], [(150, 150), (-10, 50)]),
    ],
    ids=["square", "burst", "cone", "turned", "polygon"],
)
def test_a_template_catches_the_tokens_whose_middles_it_covers(area, inside, outside):
    caught = [(x, y) for x, y in inside + outside if is_caught(shape("Orc", x=x, y=y), area)]
    assert caught == inside


def test_one_square_of_a_large_creature_is_enough():
    giants = [shape("Giant", **LARGE, x=x, y=150) for x in (150, 200)]
    assert [is_caught(giant, SQUARE) for giant in giants] == [True, False]


async def test_a_mass_cure_is_one_event(evening):
    gm = evening.gm
    await gm.add("Mira, the Grey", 20, KOTH, owner=evening.player.name)
    await gm.ask("!damage Koth, Mira, the Grey: 9")
    card = await gm.ask("!heal Ogre > Mira, the Grey, Koth: Mass cure (heals 2d1+2)")
    assert ("11 → 15" in card, "51 → 55" in card) == (True, True)
    assert [len(each["parts"]) for each in await evening.events()] == [2, 2]
    assert "has one target" in await gm.ask("!attack Koth > Ogre, Mira, the Grey: Axe +1 (1)")
    reply = await gm.ask("!damage Ogre, Koth: Fireball (1 fire, Reflex DC 17 half)")
    assert reply == "Ogre, Koth: this waits for the GM."


async def test_a_template_catches_those_in_the_fight_and_gives_no_other_away(
    evening, caplog, monkeypatch
):
    gm, ann, koth, ogre = evening.gm, evening.player, evening.koth, evening.ogre
    spy = await gm.add("Spy", 30, OGRE, x=200, is_invisible=True)
    cook = await gm.add("Cook", 30, OGRE, x=150, y=50)
    dead = await gm.add("Corpse", 30, OGRE, x=100, is_defeated=True)
    await evening.enter(ann)
    blast, own = "!damage Koth > area: 10 fire", {"owner": ann.name, "radius": 100, "x": 150}
    await ann.place(**own)
    assert "needs the initiative list" in await ann.ask(blast)
    await gm.start_fight(koth, ogre, spy, dead)
    assert (await ann.ask(blast)).endswith("the area catches Ogre.")
    assert "10 damage" in await ann.next_post()
    assert [await gm.hp(each) for each in (koth, ogre, spy, cook, dead)] == [60, 80, 20, 30, 30]
    assert "caught in secret: Spy." in caplog.text
    assert "not in the initiative list: Cook." in caplog.text

    assert "Which area?" in await ann.ask(blast)  # it has been used
    await gm.place(radius=500)
    assert "Which area?" in await ann.ask(blast)  # it is another's
    await ann.place(**own)
    drawing = await ann.place(is_aimed=False, **own | {"x": 0, "radius": 30})
    assert "Which area?" in await ann.ask(blast)
    clicked = await ann.ask(f"!damage area #{drawing['uuid'][:8]}: 1")
    assert (clicked.endswith("catches Koth."), "60 → 59" in await ann.next_post()) == (True, True)

    await ann.place(**own | {"x": 900})
    empty = await ann.ask(blast)
    await ann.place(**own | {"x": 225, "radius": 30})
    assert await ann.ask(blast) == empty
    assert "roll for them in the console: Spy." in caplog.text
    monkeypatch.setattr(areas, "SECONDS_OF_A_TEMPLATE", 0)
    assert "Which area?" in await ann.ask(blast)
    assert not any(name in post for post in ann.posts for name in ("Spy", "Cook"))

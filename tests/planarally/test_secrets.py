"""Chat is public, and anybody can write any name in it."""

import pytest

from tests.planarally.evening import OGRE, begin, known
from tests.planarally.people import d20s

HIDING = [{"layer": "dm"}, {"is_invisible": True}, {"name_visible": False}]


async def test_a_card_tells_no_number_of_a_monster(evening):
    await evening.gm.add("Devil", 77, {"AC": 13, "DR": "6/good"})
    await evening.gm.ask("!throw Koth > Devil: Sword +10 (20)")
    await evening.gm.throw(d20s(12))
    card = await evening.gm.next_post()
    assert card == "**Koth → Devil: Sword — Hit**  \nAttack 22, 20 damage rolled"


async def test_a_roll_for_the_dms_alone_is_applied_without_a_card(evening):
    await evening.gm.ask("!throw Ogre > Koth: Club +9 (11)")
    await evening.gm.throw(d20s(15), shareWith="dm")
    assert await evening.gm.next_post() == "Ogre → Koth: the GM has the result."
    await evening.settle()
    assert await evening.gm.hp(evening.koth) == 49


@pytest.mark.parametrize("hiding", HIDING, ids=str)
async def test_a_hidden_token_does_not_exist_in_chat(evening, hiding, caplog):
    gm = evening.gm
    await evening.enter(evening.player)
    absent = await gm.ask("!damage Vampire: 5")
    vampire = await gm.add("Vampire", 50, {"AC": 20}, **hiding)
    assert await gm.ask("!damage Vampire: 5") == await gm.ask("!stats Vampire: Con 1") == absent
    assert "Vampire" not in await gm.ask("!check")
    assert "Vampire (hidden) lacks Fort" in caplog.text

    bite = {"attacker": known(vampire), "target": known(evening.koth), "damage": [{"total": 8}]}
    await evening.console("damage", **bite)
    await evening.console("damage", target=known(vampire), damage=[{"total": 4}])
    await evening.settle()
    assert (await gm.hp(evening.koth), await gm.hp(vampire)) == (52, 46)


async def test_a_token_that_turns_invisible_drops_out_of_chat(evening):
    await evening.gm.ask("!throw Koth > Ogre: Sword +10 (20)")
    await evening.gm.call(
        "Shape.Options.Invisible.Set", {"shape": evening.ogre["uuid"], "value": True}
    )
    await evening.gm.throw(d20s(12))
    assert await evening.gm.next_post() == "Ogre is no longer in sight."


async def test_what_was_done_in_hiding_stays_out_of_chat_once_the_token_is_seen(evening):
    gm = evening.gm
    spy = await gm.add("Spy", 50, is_invisible=True)
    await evening.settle()
    trap = await evening.console("damage", name="Pit", target=known(spy), damage=[{"total": 8}])
    await evening.settle()
    await evening.stop()
    await gm.call("Shape.Options.Invisible.Set", {"shape": spy["uuid"], "value": False})
    await begin(evening)
    await evening.console("undo", of=trap["id"])
    true_name = known(spy) | {"name": "Vampire lord", "hp": 50, "max_hp": 50}
    await evening.console("damage", target=true_name, damage=[{"total": 1}])
    await evening.settle()
    assert await gm.hp(spy) == 49


async def test_a_map_without_players_is_hidden_from_them(evening):
    gm = evening.gm
    await evening.enter(evening.player)
    await gm.call("Location.New", "Next week")
    await gm.look_around()
    dragon = await gm.add("Dragon", 300)
    assert "No token in sight" in await evening.player.ask("!damage Dragon: 5", author=gm.name)
    await gm.next_post()
    await evening.settle()
    await evening.console("damage", target=known(dragon), damage=[{"total": 8}])
    await evening.settle()
    assert await gm.hp(dragon) == 292


@pytest.mark.parametrize(("option", "blow"), [("isVisible", 9), ("isGroup", 11)])
async def test_no_effect_tells_a_monsters_hit_points_or_falls_on_its_group(evening, option, blow):
    orc = await evening.gm.add("Orc", 9, OGRE)
    await evening.gm.join_initiative(orc, **{option: True})
    await evening.gm.ask(f"!damage Orc: {blow}")
    assert (await evening.gm.hp(orc), evening.gm.effects(orc)) == (9 - blow, [])


async def test_a_player_who_signs_as_the_gm_can_change_no_number(evening):
    gm, player = evening.gm, evening.player
    orc = await gm.add("Orc", 12)
    await evening.enter(player)
    assert "has its numbers" in await player.ask("!stats Ogre: vulnerable to fire", author=gm.name)
    reply = await player.ask("!stats Orc: hp 1; AC 13", author=gm.name)
    assert reply.startswith("Orc: AC 13.  \nLeft as they were, since a player is connected: HP")
    assert await gm.hp(orc) == 12
    assert "vulnerabilities" not in await evening.sheet(evening.ogre)


async def test_a_faulty_number_is_quoted_to_the_gm_alone(evening, caplog):
    await evening.enter(evening.player)
    await evening.gm.add("Golem", 50, OGRE | {"Size": "enormous"})
    assert "enormous" not in await evening.gm.ask("!damage Golem: 5")
    assert "'enormous' is not a size" in caplog.text


async def test_a_defence_that_cannot_be_read_holds_the_hit_and_chat_does_not_say_why(evening):
    await evening.gm.add("Golem", 50, OGRE | {"DR": "fifteen adamantine"})
    assert await evening.gm.ask("!damage Golem: 5") == "Golem: this waits for the GM."
    assert "fifteen adamantine" in str((await evening.events())[0]["event"]["holds"])


async def test_a_missing_fortitude_does_not_tell_that_a_threshold_was_reached(evening, caplog):
    await evening.enter(evening.player)
    await evening.gm.add("Golem", 90, {"AC": 10})
    await evening.console("set", next={"verdict": "hit"})
    reply = await evening.gm.ask("!attack Koth > Golem: Axe +9 (60)")
    assert ("Fort" in reply, "massive" in reply, "GM's log" in reply) == (False, False, True)
    assert "Golem's Fortitude" in caplog.text


async def test_a_name_stays_text(rigged, standin):
    name = "http*x* [a](b) `c` <i"
    await rigged.gm.add(name, 20)
    await rigged.gm.ask(f"!damage {name}: 25")
    await rigged.gm.ask(f"!stats {name}: AC 5")
    card, reply = rigged.gm.posts[1:]
    assert card.count(r"http\*x\* \[a\]\(b\) \`c\` \<i") == 2
    assert (reply[:9], standin.fetched) == (r" http\*x\*"[:9], [])

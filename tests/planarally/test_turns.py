"""The initiative list drives the turns: once for each fight, round and token."""

import asyncio
import json
from math import inf

from tests.planarally.evening import GAME, OGRE, TROLL, begin, evening_at, known
from tests.planarally.people import element
from tests.support.process import until


async def test_each_turn_is_played_once_whatever_is_done_to_the_list(evening):
    gm, koth, ogre = evening.gm, evening.koth, evening.ogre
    orc, cart = await gm.add("Orc", 9, OGRE), await gm.add("Cart")
    await gm.start_fight(ogre, cart, koth, orc)
    assert await evening.turns() == []
    await gm.step(2)
    assert await evening.turns() == ["Ogre 0", "Koth 0"]

    await evening.enter(evening.player)
    await evening.player.step()
    await gm.step()
    assert await evening.turns() == ["Orc 0", "Ogre 1"]
    await gm.step(-3)
    await gm.step(3)
    assert await evening.turns() == []

    await gm.call("Initiative.Order.Change", {"shape": ogre["uuid"], "oldIndex": 0, "newIndex": 2})
    await gm.step(-1)
    assert await evening.turns() == []
    await gm.ask("!damage Koth > Orc: 1")
    assert await evening.turns() == ["Koth 1"]

    await gm.call("Initiative.Remove", cart["uuid"])
    await gm.step()
    assert await evening.turns() == []
    await gm.call("Initiative.Remove", ogre["uuid"])
    assert await evening.turns() == ["Orc 1"]
    await gm.next_round()
    assert await evening.turns() == ["Koth 2", "Orc 2"]
    await gm.call("Initiative.Remove", orc["uuid"])
    assert await evening.turns() == ["Koth 3"]

    await gm.step(-3)
    await gm.step()
    assert "press the list's reset button" in await gm.next_post()
    assert (await evening.turns(), await evening.fights()) == ([], ["start"])


async def test_a_second_fight_has_its_own_name_and_turns_and_only_an_end_ends_effects(evening):
    gm, koth, ogre = evening.gm, evening.koth, evening.ogre
    await gm.ask("!effect Koth: Bless 9 rounds")
    await gm.start_fight(ogre, koth)
    await gm.next_round()
    await gm.call("Initiative.Active.Set", False)
    await gm.reset_initiative()
    assert (await evening.turns(), await gm.labels(koth)) == ([], ["✦ Bless 9r"])

    await gm.step(2)  # without the INI button
    assert await evening.turns() == ["Ogre 1", "Koth 1", "Ogre 2"]
    await gm.call("Initiative.Active.Set", True)
    await gm.reset_initiative()
    await gm.step()
    assert await evening.turns() == ["Ogre 1", "Koth 1"]
    assert await gm.labels(koth) == ["✦ Bless 7r"]

    await gm.call("Initiative.Active.Set", False)
    assert "Bless ends" in await gm.next_post()
    await gm.call("Initiative.Active.Set", True)
    await gm.step()
    assert await evening.turns() == ["Ogre 2"]

    await gm.ask("!effect Koth: Haste 3 rounds")
    await gm.call("Initiative.Wipe")
    assert "Haste ends" in await gm.next_post()
    await gm.start_fight(ogre, koth)
    await gm.step()
    assert await evening.turns() == ["Ogre 2", "Koth 2"]
    assert await evening.fights() == ["start", "start (2)", "start (3)"]


async def test_pressing_ini_twice_to_open_the_window_ends_no_effect(evening, monkeypatch):
    monkeypatch.setattr("vtt_bridge.planarally.turns.SECONDS_TO_SWITCH_ON_AGAIN", inf)
    gm, koth = evening.gm, evening.koth
    await gm.start_fight(koth, evening.ogre)
    await gm.ask("!effect Koth > Koth: Haste 3 rounds")
    await gm.call("Initiative.Active.Set", False)
    await gm.set_hp(koth, -2)
    await until(lambda: "Dying" in gm.effects(koth))  # so the adapter has seen it switched off
    await gm.call("Initiative.Active.Set", True)
    await evening.settle()
    assert await gm.labels(koth) == ["✦ Haste 3r", "Dying"]

    await gm.call("Initiative.Active.Set", False)
    assert "Haste ends" in await gm.ask("!heal Koth: 9")


async def test_a_group_shares_an_entry_and_a_hidden_tokens_turn_is_secret(evening):
    gm, koth = evening.gm, evening.koth
    group = {"uuid": koth["uuid"], "character_set": "A,B,C", "creation_order": "incrementing"}
    await gm.call("Group.Create", group)
    trolls = [
        await gm.add("Troll", 63, TROLL, group=group["uuid"], badge=n, show_badge=True)
        for n in range(3)
    ]
    lurker = await gm.add("Lurker", 30, TROLL, layer="dm")
    await evening.settle()
    await evening.console("damage", target=known(lurker), damage=[{"total": 33}])
    await gm.join_initiative(koth)
    await gm.join_initiative(trolls[0], isGroup=True)
    await gm.join_initiative(lurker)
    await gm.step()
    assert await evening.turns() == ["Koth 0", "Troll A 0", "Troll B 0", "Troll C 0"]
    await gm.set_hp(trolls[2], -1)
    await evening.settle()
    assert len((await gm.initiative())["data"]) == 3  # the dying stay with their group
    await gm.set_hp(trolls[2], 63)
    assert "Troll A or Troll B or Troll C?" in await gm.ask("!attack Koth")

    await gm.call("Shapes.Remove", {"uuids": [trolls[0]["uuid"]], "temporary": False})
    await gm.step()
    assert await evening.turns() == ["Lurker 0"]
    assert (await evening.events())[-1]["event"]["secret"]
    assert await gm.trackers(lurker) == {"HP": 30, "Nonlethal": 28}
    await gm.step(2)
    assert await evening.turns() == ["Koth 1", "Troll B 1", "Troll C 1"]
    assert not any("Lurker" in post for post in gm.posts)


async def test_turns_that_were_missed_are_caught_up_or_named(evening):
    gm, orc = evening.gm, await evening.gm.add("Orc", 9, OGRE)
    await gm.start_fight(evening.ogre, evening.koth, orc)
    await gm.step()
    await evening.turns()
    assert "is listening" in await evening.restart()
    assert await evening.turns() == []

    await evening.stop()
    await gm.step(2)
    assert "caught up" in await evening.restart()
    await gm.next_post()
    assert await evening.turns() == ["Orc 0", "Ogre 1"]

    await evening.stop()
    await gm.step(4)
    assert "missed more than a round" in await evening.restart()
    await gm.next_post()
    assert await evening.turns() == ["Koth 2"]

    await evening.stop()
    await gm.call("Initiative.Wipe")
    await gm.start_fight(evening.koth, orc)
    await begin(evening)
    await gm.step()
    assert await evening.turns() == ["Koth 2", "Orc 2"]
    assert await evening.fights() == ["start", "start (2)"]


async def test_turns_wait_for_a_bridge_that_has_crashed(standin, bridge):
    async with evening_at(standin.url, bridge) as evening:
        gm = (await begin(evening)).gm
        await gm.start_fight(evening.ogre, evening.koth)
        for steps, notices, turns in [
            (2, ["is back"], ["Ogre 0", "Koth 0", "Ogre 1"]),
            (3, ["missed more than a round", "is back"], ["Koth 2"]),
        ]:
            bridge.kill()
            assert "is offline" in await gm.next_post()
            await gm.step(steps)
            await asyncio.to_thread(bridge.start)
            for notice in notices:
                assert notice in await gm.next_post()
            assert await evening.turns() == turns


async def test_a_turn_that_cannot_be_played_or_would_kill_is_spoken_of(evening, caplog):
    gm, koth = evening.gm, evening.koth
    golem = await gm.add("Golem", 50, OGRE | {"Size": "enormous"})
    await gm.start_fight(evening.ogre, golem, koth)
    await gm.set_hp(koth, -9)
    await gm.ask("!effect Koth: Bleed 5")
    await gm.step()
    assert (await gm.next_post()).startswith("A turn was not played")
    assert "The turn of Golem was not played" in caplog.text
    await gm.call("Shape.CustomData.Update", element(golem["uuid"], "Size", "Huge"))
    await gm.step()
    assert await gm.next_post() == "That turn waits for the GM, in the console."
    assert (await evening.turns(), await gm.hp(koth)) == (["Ogre 0", "Golem 0", "Koth 0"], -9)


async def test_the_list_plays_no_turns_while_the_console_keeps_an_order(evening):
    await evening.settle()
    await evening.console("initiative", do="begin", totals={known(evening.ogre)["id"]: 9})
    await evening.gm.start_fight(evening.ogre, evening.koth)
    await evening.gm.step(3)
    assert "The console is keeping an initiative order" in await evening.gm.next_post()
    assert await evening.turns() == []


async def test_the_data_block_of_an_earlier_release_opens_whole(evening):
    gm = evening.gm
    await gm.ask("!damage Ogre: 5")
    seq, table = (await evening.last_outcome())["seq"], json.loads(gm.stored_by_the_bridge)["table"]
    await evening.stop()
    command = {"caption": "Ann's !throw Koth > Ogre", "among_dms": False, "rolls": ["x:0"]}
    old = {"table": table, "seq": seq, "withheld": ["a"], "held": ["b"], "unfinished": [command]}
    old["has_seen_every_map"] = True
    block = {"category": "user", "source": "vtt-bridge", "name": f"{gm.name}/{GAME}"}
    await evening.enter(evening.co_dm)
    await evening.co_dm.call("DataBlock.Save", block | {"data": json.dumps(old)})
    assert "Ann's !throw Koth > Ogre was left unfinished" in await evening.restart()
    await until(lambda: "fights" in gm.stored_by_the_bridge)
    assert json.loads(gm.stored_by_the_bridge).items() >= (old | {"unfinished": []}).items()
    assert await gm.hp(evening.ogre) == 85

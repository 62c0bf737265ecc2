"""Lost connections, hand edits, and writes that PlanarAlly ignores."""

import asyncio

import psutil
import pytest

from tests.planarally.evening import begin, evening_at, known
from tests.planarally.people import d20s
from tests.support.process import until
from vtt_bridge.errors import InvalidError


async def test_a_chat_message_that_comes_twice_is_played_once(evening):
    await evening.gm.ask("!damage Ogre: 5", id="same")
    await evening.gm.type("!damage Ogre: 5", id="same")
    await evening.settle()
    assert await evening.gm.hp(evening.ogre) == 85


async def test_what_the_console_did_while_the_adapter_was_off_is_applied_once(evening):
    await evening.gm.ask("!damage Ogre: 5")
    await evening.stop()
    await evening.gm.type("!damage Ogre: 50")
    await evening.console("damage", target=known(evening.ogre), damage=[{"total": 7}])
    await evening.start()
    assert "7 damage" in await evening.gm.next_post()
    assert "saw nothing that was typed before" in await evening.gm.next_post()
    await evening.stop()
    await begin(evening)
    assert await evening.gm.hp(evening.ogre) == 78


async def test_a_hand_edit_wins_and_the_hit_that_it_beat_cannot_be_undone_later(evening):
    await evening.stop()
    hit = await evening.console("damage", target=known(evening.ogre), damage=[{"total": 7}])
    await evening.gm.set_hp(evening.ogre, 40)
    await evening.start()
    assert "edited by hand" in await evening.gm.next_post()
    await evening.gm.next_post()
    [_, closed] = await evening.events()
    assert (closed["answers"], closed["event"]["id"]) == ("retract", hit["id"])
    await evening.console("heal", target=known(evening.ogre), amount=1)
    await evening.gm.next_post()
    assert await evening.gm.hp(evening.ogre) == 41


async def test_an_earlier_versions_retraction_in_a_catch_up_is_not_written(evening):
    await evening.gm.ask("!damage Ogre: 7")
    await evening.stop()
    await evening.console("undo", id="planarally:unwritten:9", of=(await evening.events())[0]["id"])
    await begin(evening)
    await evening.settle()
    assert await evening.gm.hp(evening.ogre) == 83


async def test_an_outcome_for_a_deleted_token_is_passed_over(evening):
    await evening.gm.ask("!damage Ogre: 5")
    await evening.gm.call("Shapes.Remove", {"uuids": [evening.ogre["uuid"]], "temporary": False})
    await evening.console("undo", of=(await evening.events())[0]["id"])
    assert "60 → 59" in await evening.gm.ask("!damage Koth: 1")


async def test_an_edit_between_the_read_and_the_write_wins(rigged, standin):
    standin.before["Shape.Options.Tracker.Update"] = lambda: rigged.gm.set_hp(rigged.ogre, 40)
    assert "edited by hand" in await rigged.gm.ask("!damage Ogre: 5")
    assert await rigged.gm.hp(rigged.ogre) == 40


async def test_a_write_that_is_acknowledged_but_ignored_is_reported(rigged, standin, caplog):
    standin.ignored = {"Shape.Options.Tracker.Update"}
    assert "did not keep the change" in await rigged.gm.ask("!damage Ogre: 5")
    await rigged.settle()
    assert (await rigged.events())[-1]["event"]["status"] == "undone"

    standin.ignored = {"Shape.Options.Defeated.Set", "Shape.CustomData.Update"}
    await rigged.gm.ask("!damage Ogre: 200")
    assert "Mark Ogre as dead by hand" in caplog.text
    assert "did not keep: Touch AC" in await rigged.gm.ask("!stats Ogre: touch 8")


@pytest.mark.parametrize(
    "step", ["Shape.Options.Tracker.Update", "Shape.Options.Defeated.Set", "DataBlock.Save"]
)
async def test_a_hit_lands_once_wherever_the_connection_is_cut(rigged, standin, step):
    async def cut_at_that_step():
        standin.before[step] = lambda: standin.cut_off(rigged.co_dm.name)

    standin.before["Shape.Get"] = cut_at_that_step
    assert "Ogre is dead" in await rigged.gm.ask("!damage Ogre: 105")
    assert "may have missed chat" in await rigged.gm.next_post()
    ogre = await rigged.gm.look_at(rigged.ogre)
    assert (ogre["trackers"][0]["value"], ogre["is_defeated"]) == (-15, True)
    assert len(await rigged.events()) == 1


async def test_after_a_restart_of_planarally_those_who_return_late_are_told_too(
    rigged, standin, caplog
):
    await standin.stop()
    await until(lambda: "Lost PlanarAlly" in caplog.text)
    await rigged.console("damage", target=known(rigged.ogre), damage=[{"total": 7}])
    await standin.start()
    await until(lambda: any("missed chat" in text for text in standin.chat))
    await rigged.enter(rigged.gm)
    assert "may have missed chat" in await rigged.gm.next_post()
    assert await rigged.gm.hp(rigged.ogre) == 83


async def test_a_throw_is_still_awaited_after_a_lost_connection(rigged, standin):
    await rigged.gm.ask("!throw Koth > Ogre: Sword +10 (5)")
    await standin.cut_off(rigged.co_dm.name)
    await rigged.gm.next_post()
    await rigged.gm.throw(d20s(12))
    assert "Attack 22" in await rigged.gm.next_post()


async def test_a_throw_that_was_awaited_is_named_once_after_a_restart(evening):
    await evening.gm.ask("!throw Koth > Ogre: Sword +10 (5)", author="Ann")
    await evening.settle()
    assert "Ann's !throw Koth > Ogre was left unfinished" in await evening.restart()
    assert "Ann" not in await evening.restart()


async def test_commands_that_were_in_line_when_it_was_cut_off_are_named(rigged, standin):
    async def type_more_and_cut_off():
        await rigged.gm.type("!heal Koth: 3", author="Bob")
        await until(lambda: len(rigged.running.memory.heard) == 2)
        await standin.cut_off(rigged.co_dm.name)

    standin.before["Shape.Get"] = type_more_and_cut_off
    notice = await rigged.gm.ask("!damage Ogre: 5", author="Ann")
    assert "Ann's !damage Ogre was left unfinished" in notice
    assert "Bob's !heal Koth was left unfinished" in notice
    assert await rigged.events() == []


async def test_a_throw_that_is_cut_off_on_its_way_to_the_table_is_named(rigged, standin):
    await rigged.gm.ask("!throw Koth > Ogre: Sword +10 (5)", author="Ann")
    standin.before["Shape.Get"] = lambda: standin.cut_off(rigged.co_dm.name)
    await rigged.gm.throw(d20s(12), player="Ann")
    assert await rigged.gm.next_post() == "Ann's !throw Koth > Ogre was cut off, and not played."


async def test_a_full_attack_lands_whole_although_the_adapter_is_killed_at_its_first(
    rigged, standin
):
    standin.before["Shape.Options.Tracker.Update"] = rigged.stop
    await rigged.gm.ask("!throw Koth > Ogre: 2 claws +9 (5)")
    await rigged.gm.throw(d20s(12, 12))
    await until(rigged.task.done)
    posts = [await rigged.restart(), await rigged.gm.next_post(), await rigged.gm.next_post()]
    assert ["5 damage" in each for each in posts] == [True, True, False]
    assert ("!throw" in posts[2], await rigged.gm.hp(rigged.ogre)) == (False, 80)


async def test_what_was_typed_among_dms_is_not_named_to_a_player(evening, caplog):
    await evening.gm.ask("!throw Ogre > Koth: Club +9 (5)")
    await evening.settle()
    await evening.enter(evening.player)
    assert "Ogre" not in await evening.restart()
    assert "!throw Ogre > Koth was left unfinished" in caplog.text


async def test_players_hear_that_a_held_hit_is_dropped_even_after_a_restart(evening):
    await evening.gm.ask("!damage Koth: 80")
    await evening.settle()
    await evening.restart()
    await evening.console("undo", of=(await evening.events())[0]["id"])
    assert "has dropped" in await evening.gm.next_post()


async def test_it_leaves_the_table_while_planarally_is_gone(rigged, standin):
    async with rigged.bridge.client(**rigged.table, seats=True) as console:
        await standin.stop()
        while (await console.receive()).get("seats") != []:
            pass
        await standin.start()
        [seat] = (await console.receive())["seats"]
    assert seat.startswith("planarally:")


async def test_an_undo_that_a_hand_edit_beat_asks_for_a_correction(evening):
    await evening.gm.ask("!damage Ogre: 20")
    await evening.stop()
    await evening.gm.set_hp(evening.ogre, 65)
    await evening.console("undo", of=(await evening.events())[0]["id"])
    await evening.start()
    assert "correct it by hand" in await evening.gm.next_post()


async def test_it_waits_out_a_crash_of_the_bridge_and_resends_what_was_unanswered(standin, bridge):
    async with evening_at(standin.url, bridge) as evening:
        gm = (await begin(evening)).gm
        await gm.ask("!throw Koth > Ogre: Sword +10 (5)")
        psutil.Process(bridge.process.pid).suspend()
        await gm.throw(d20s(12))
        await until(lambda: evening.running.memory.unanswered)
        bridge.kill()
        assert "Don't send it again" in await gm.next_post()
        assert "!damage Ogre was not played" in await gm.ask("!damage Ogre: 50")
        await asyncio.to_thread(bridge.start)
        assert "5 damage" in await gm.next_post()
        assert "is back" in await gm.next_post()
        assert await gm.hp(evening.ogre) == 85


async def test_a_wrong_password_game_role_or_link_gets_one_sentence(unstarted):
    evening = unstarted

    async def refusal(**wrong):
        with pytest.raises(InvalidError) as refused:
            await evening.adapter(**wrong).run()
        return str(refused.value)

    assert "with that password" in await refusal(password="wrong")
    assert "has not joined a game" in await refusal(url=evening.url + "s")
    assert "an account of its own" in await refusal(user=evening.gm.name)
    assert "is not a DM" in await refusal(user=evening.player.name)
    assert "refused the console's link" in await refusal(key="wrong")
    assert "No PlanarAlly answers" in await refusal(url=evening.bridge.url("/game/gm/Crypt"))
    await begin(evening)
    assert "in this game already" in await refusal()
    await evening.set_role(0)
    with pytest.raises(InvalidError, match="is not a DM"):
        await evening.task

"""The combat tracker, on the stand-in for Foundry."""

from playwright.async_api import expect

from tests.foundry.game import HP, button, gm_cards, hud, light_shows, public_cards
from tests.foundry.mapped import open_panel
from tests.foundry.synthetic import features
from tests.support.messages import message


async def test_a_turn_is_played_once_however_the_order_is_shuffled_and_stepped_through(new_game):
    game = await new_game(rules="pf1")
    world, troll, late = game.world, game.cast_troll(hp=20, max_hp=63), game.cast("Late")
    combat = world.add_combat(game.mira, troll, game.ogre)
    world.add_combatant(combat, None, initiative=18.5)
    world.add_combatant(combat, troll, initiative=1)
    await game.begin()
    await game.gm.press("startCombat", "nextTurn", "previousTurn", *["nextTurn"] * 4)
    assert (await game.turns(), await game.gm.read(troll, HP)) == (["Mira", "Troll", "Ogre"], 25)

    # One who joins has had no turn in the round that the GM steps back into.
    await game.gm.press("nextTurn")
    its_place = world.add_combatant(combat, late, initiative=0)
    await game.gm.press("previousTurn", "nextTurn")
    await expect(game.gm.chat).to_contain_text("had not been played (round 1, Late)")
    await button(game.gm.chat, "Ignore").click()

    await game.gm.press("nextTurn")
    await expect(gm_cards(game.gm)).to_have_count(2)
    await button(gm_cards(game.gm).last, "Undo").click()
    await game.gm.until(troll, HP, 25)
    await game.gm.press("previousTurn", "nextTurn")
    await game.gm.until(troll, HP, 30)

    # Removing the one whose turn it is passes the turn on, and so does its delaying.
    await game.gm.press("nextRound", "nextTurn")
    await game.gm.press("nextTurn", "nextTurn")
    world.server.commit("update", its_place, {"initiative": 17})
    await game.followed()
    await game.gm.page.evaluate("game.combat.combatant.delete().then(Boolean)")
    assert (await game.turns())[3:] == ["Mira", "Troll", "Troll", "Mira", "Troll", "Ogre", "Late"]
    await game.gm.press("nextRound")
    await game.gm.page.evaluate("game.combat.combatant.update({initiative: 2}).then(Boolean)")
    assert (await game.turns())[-2:] == ["Mira", "Troll"]


async def test_missed_turns_and_rolls_are_played_in_the_order_in_which_they_came(new_game):
    game = await new_game(rules="pf1")
    troll = game.cast_troll()
    game.world.add_combat(game.mira, troll)
    await game.begin()
    await game.gm.leave()
    await game.ann.press("startCombat", "nextTurn", "nextTurn")
    await game.ann.post(game.hits(game.mira, [troll], 12))
    await game.ann.press("nextTurn")
    game.gm = await game.seat_gm()
    await expect(game.gm.chat).to_contain_text("round 1, Mira, Troll; round 2, Mira, Troll.")
    await game.gm.reload()
    await light_shows(game.gm, "open")
    await button(game.gm.chat, "Apply them").click()
    await expect(button(game.gm.chat, "Apply them")).to_have_count(0)
    assert (len(await game.turns()), await game.gm.read(troll, HP)) == (4, 56)


async def test_effects_show_on_tokens_run_out_and_give_no_secret_away(new_game):
    game = await new_game(rules="pf1")
    gm_only = game.cast_troll(hp=1, max_hp=63)
    combat = game.world.add_combat(game.mira, game.ogre)
    game.world.add_combatant(combat, gm_only, initiative=0, hidden=True)
    await game.begin()
    await game.gm.press("startCombat")
    await game.gm.select(game.mira)
    await game.gm.target(game.mira, game.ogre)
    await game.gm.say("/bridge effect Bless 5 rounds")
    await game.gm.target(game.ogre)
    await game.gm.say("/bridge Kukri +20 (1d4 plus 2 bleed)")
    await game.gm.say("/bridge effect dazed 1 round")
    await game.gm.say("/bridge effect Haste 5 rounds")
    await expect(gm_cards(game.gm)).to_have_count(4)
    await game.followed()
    await expect(game.ann.chat).to_contain_text("now Dazed")
    await expect(game.ann.chat).not_to_contain_text("Haste")
    assert await game.icons(game.mira) == {"bless"}
    assert await game.icons(game.ogre) == {"bleed", "dazed"}

    await game.gm.press("nextTurn", "nextTurn", "nextTurn")
    await game.followed()
    assert (await game.icons(game.ogre), await game.gm.read(game.ogre, HP)) == ({"bleed"}, 195)
    assert await game.gm.read(gm_only, HP) == 6
    await expect(game.ann.chat).not_to_contain_text("Troll")

    await game.gm.page.evaluate(
        "(uuid) => fromUuidSync(uuid).effects.contents[0].delete().then(Boolean)",
        game.ogre.actor_uuid,
    )
    await game.gm.press("nextTurn")
    await game.followed()
    assert await game.icons(game.ogre) == {"bleed"}
    await button(await hud(game.gm, game.ogre), "House rules").click()
    await button(game.gm.page, "End Bleed").click()
    await expect(public_cards(game.ann).last).to_contain_text("Bleed ends")
    await game.gm.press("endCombat")
    await expect(gm_cards(game.gm).last).to_contain_text("After the fight")
    await game.followed()
    assert await game.icons(game.mira) == await game.icons(game.ogre) == set()

    game.world.start_combat(game.ogre)
    await game.ann.post(game.hits(game.mira, [game.ogre], 5))
    await game.gm.until(game.ogre, HP, 188)
    fights = (await game.tell_bridge(message("query", about="fights")))["fights"]
    assert [each["encounter"] for each in fights] == ["The ford (2)", "The ford"]


async def test_in_d35e_one_with_diehard_stays_up_and_first_aid_is_typed(new_game):
    game = await new_game("D35E")
    tam = game.cast("Tam", owner="Ann", hp=5, items=features("Diehard"))
    zoe = game.cast("Zoe", owner="Ann", hp=5)
    game.world.add_combat(game.ogre, tam, zoe)
    await game.begin()
    await game.gm.press("startCombat")
    for token in (tam, zoe):
        await game.gm.post(game.hits(game.ogre, [token], 8))
    await game.gm.press("nextTurn", "nextTurn")
    await game.gm.until(zoe, HP, -4)
    await game.ann.select(tam)
    await game.ann.target(zoe)
    await game.ann.say("/bridge first aid +4")
    await button(game.gm.chat, "Allow").click()
    await expect(public_cards(game.ann).last).to_contain_text("First aid")
    assert (await game.gm.read(tam, HP), await game.conditions(tam)) == (-3, {"disabled"})
    assert "stable" in await game.conditions(zoe)


async def test_turns_are_left_to_the_console_or_to_another_module(new_game):
    game = await new_game(rules="pf1")
    troll = game.cast_troll()
    game.world.add_combat(troll)
    await game.begin()
    await game.ann.post(game.hits(game.mira, [troll], 20))
    await game.gm.until(troll, HP, 43)
    totals = {f"world:{troll.actor_uuid}": 10}
    await game.tell_bridge(message("initiative", do="begin", name="Elsewhere", totals=totals))
    await game.gm.press("startCombat", "nextTurn")
    assert await game.turns() == []
    await expect(game.gm.chat.get_by_text("running the fight “Elsewhere”")).to_have_count(1)

    await game.tell_bridge(message("initiative", do="end"))
    switch = (await open_panel(game.gm)).get_by_label("Follow the combat tracker")
    for is_on, left in [(False, 43), (True, 48)]:
        await switch.set_checked(is_on)
        await game.gm.page.wait_for_function(
            "(on) => game.settings.get('vtt-bridge', 'turns') === on", arg=is_on
        )
        await game.gm.press("nextTurn")
        await game.followed()
        assert await game.gm.read(troll, HP) == left

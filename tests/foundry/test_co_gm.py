"""Which of two GMs applies the rolls, on the stand-in for Foundry, with synthetic messages."""

import pytest
from playwright.async_api import expect

from tests.foundry.game import HP, button, gm_cards, light_shows, press_at_once


@pytest.fixture
async def game(new_game):
    game = await new_game()
    game.world.add_user("Helen", gm=True)
    return game


@pytest.mark.parametrize("link", ["none", "wrong key", "another table"])
async def test_the_active_gm_arrives_without_our_link_and_play_goes_on(game, link):
    helen = await game.seat_gm("Helen")
    tables = {"wrong key": game.table | {"key": "wrong"}, "another table": game.bridge.new_table()}
    pasted = game.bridge.link(tables[link]) if link in tables else ""
    gm = await game.world.join("GM", settings={"vtt-bridge.connection": pasted})
    await light_shows(gm, "elsewhere")

    await gm.post(game.hits(game.mira, [game.ogre], 12))
    await expect(gm_cards(gm)).to_have_count(1)
    assert await helen.read(game.ogre, HP) == 188
    await button(gm.chat, "Undo").click()
    await gm.until(game.ogre, HP, 200)


async def test_a_gm_without_a_link_hears_of_each_thing_that_was_not_done(game):
    game.gm = await game.seat_gm()
    helen = await game.world.join("Helen")
    await helen.post(game.hits(game.mira, [game.ogre], 12))
    await press_at_once(gm_cards(helen), "Undo", "Half")
    await expect(helen.chat).to_contain_text("This event has been undone")
    await game.followed()

    await game.gm.leave()
    await helen.post(game.hits(game.mira, [game.ogre], 5))
    await expect(helen.page.locator(".vtt-light")).to_have_text("Bridge: Not set up, 1 waiting")
    [(_, notice)] = await helen.notifications()
    assert "no GM is connected" in notice

    too_late = {"request": {"command": {"type": "set", "settings": {"apply": False}}}}
    await helen.post({"content": "Passing this on", "flags": {"vtt-bridge": too_late}})
    await game.seat_gm()
    await expect(helen.chat).to_contain_text("did nothing (1)")
    await expect(helen.chat).not_to_contain_text("Passing this on")
    await button(helen.chat, "Apply them").click()
    await helen.until(game.ogre, HP, 195)


async def test_a_gms_second_browser_without_the_link_does_not_unseat_the_first(game):
    game.gm = await game.seat_gm()
    second = await game.world.join("GM")
    await second.post(game.hits(game.mira, [game.ogre], 12))
    await second.until(game.ogre, HP, 188)
    await game.followed()
    revision = game.world.server.revision
    await game.followed()
    assert game.world.server.revision == revision, "the two are still contending"
    holder = await second.page.evaluate("game.settings.get('vtt-bridge', 'holder')")
    assert holder == game.gm.user_id


async def test_a_gm_whose_link_stops_working_makes_way(game):
    gm = await game.seat_gm()
    helen = await game.seat_gm("Helen", light="elsewhere")
    wrong = game.bridge.link(game.table | {"key": "wrong"})
    await gm.page.evaluate("(link) => game.settings.set('vtt-bridge', 'connection', link)", wrong)
    await light_shows(helen, "open")
    await gm.post(game.hits(game.mira, [game.ogre], 12))
    await gm.until(game.ogre, HP, 188)

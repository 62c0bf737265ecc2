"""A number that a rule needs and a sheet lacks is asked of the GM, who fills it in and goes on."""

import pytest
from playwright.async_api import expect

from tests.foundry.game import HP, amend, button, gm_cards, hud


@pytest.fixture
async def game(new_game):
    """Under Pathfinder's rules, with a guard whose sheet has no Constitution or touch AC."""
    game = await new_game(rules="pf1")
    untouchable = {"attributes": {"ac": {"touch": {"total": "?"}}}}
    game.guard = game.cast("Guard", hp=12, con="?", system=untouchable)
    await game.begin()
    return game


async def fill_in(seat, label, number):
    await seat.chat.get_by_label(label).fill(str(number))
    await button(seat.chat, "Fill it in and go on").click()


async def test_a_full_attack_waits_whole_and_lands_once_after_a_reload(game):
    await game.ann.post(game.hits(game.mira, [game.guard], 7, 7))
    await expect(game.gm.chat).to_contain_text("Guard's Constitution is needed")
    await expect(game.ann.chat).not_to_contain_text("Constitution")
    assert (await game.gm.read(game.guard, HP), await game.journal("attack")) == (12, [])

    await game.gm.reload()
    await expect(game.gm.page.locator(".vtt-light")).to_have_attribute("data-status", "open")
    await fill_in(game.gm, "Constitution", 2)
    await expect(gm_cards(game.gm)).to_have_count(2)
    await expect(game.gm.chat).not_to_contain_text("is needed")
    assert (await game.gm.read(game.guard, HP), await game.gm.statuses(game.guard)) == (
        -2,
        {"dead"},
    )

    await button(await hud(game.gm, game.guard), "House rules").click()
    kept = game.gm.page.locator("#vtt-bridge-token").get_by_label("Constitution")
    await expect(kept).to_have_value("2")
    await game.gm.update(game.guard, {"system.abilities.con.value": 14})
    await expect(kept).to_have_count(0)


async def test_an_amendment_and_a_hand_edit_ask_too(game):
    await game.ann.post(game.hits(game.mira, [game.guard], 3))
    await amend(gm_cards(game.gm), "Touch")
    await fill_in(game.gm, "touch AC", 11)
    await expect(gm_cards(game.gm)).to_contain_text("touch AC 11")

    for hp in (-1, -2):
        await game.gm.update(game.guard, {HP: hp})
    await game.followed()
    await expect(game.gm.chat.get_by_text("Guard's Constitution is needed")).to_have_count(1)
    await button(game.gm.chat, "It has none").click()
    await game.gm.until(game.guard, "flags.vtt-bridge.filled", {"touch_ac": 11, "con": None})
    await game.followed()
    assert await game.gm.statuses(game.guard) == {"dead"}

"""The bridge's buttons, previews and held undos, on the stand-in for Foundry."""

import json

import pytest
from playwright.async_api import expect

from tests.foundry.game import HP, amend, button, gm_cards, light_shows, press_at_once, public_cards
from tests.support.messages import message


@pytest.fixture
async def game(new_game):
    """Under 3.5's book, so that a PC is dead at -10."""
    return await new_game("D35E")


async def test_a_waiting_card_follows_the_hit_points_and_half_asks_again(game):
    tam = game.cast("Tam", owner="Ann", hp=19)
    await game.begin()
    await game.gm.post(game.hits(game.ogre, [tam], 31))
    await game.gm.post(game.hits(game.ogre, [tam], 16))
    waiting = gm_cards(game.gm).first
    await expect(waiting).to_contain_text("3 → -28 hp")

    await button(waiting, "Half").first.click()
    await expect(waiting).to_contain_text("3 → -12 hp")
    assert await game.gm.read(tam, HP) == 3
    await button(waiting, "Approve").click()
    await game.ann.until(tam, HP, -12)
    await game.followed()
    public = [each for each in game.world.messages if not each["whisper"]]
    assert "choices" not in json.dumps(public)
    await expect(game.ann.chat.locator(".vtt-bridge button")).to_have_count(0)


async def test_two_gms_who_press_the_same_button_give_one_order(game):
    game.world.add_user("Helen", gm=True)
    await game.begin()
    helen = await game.world.join("Helen")
    await game.ann.post(game.hits(game.mira, [game.ogre], 12))
    seen = [await gm_cards(seat).element_handle() for seat in (game.gm, helen)]
    for card in seen:
        await press_at_once(card, "Half")
    await helen.until(game.ogre, HP, 194)
    await game.followed()
    assert len(await game.journal("amend")) == 1


async def test_a_card_that_a_correction_has_overtaken_says_so_once_and_the_players_is_redrawn(game):
    orc = game.cast("Orc", hp=20)
    await game.begin()
    await game.ann.post(game.hits(game.mira, [orc], 15))
    await game.ann.post(game.hits(game.mira, [orc], 18))
    await expect(gm_cards(game.gm)).to_have_count(2)
    await amend(gm_cards(game.gm).first, "Miss")
    mark = gm_cards(game.gm).last.locator(".vtt-restated")
    await expect(mark).to_contain_text("20 → 2 hp")

    await game.followed()
    progress = await game.gm.page.evaluate("game.settings.get('vtt-bridge', 'progress')")
    game.world.set_setting("vtt-bridge.progress", progress | {"seq": progress["seq"] - 1})
    await game.gm.reload()
    await light_shows(game.gm, "open")
    await game.followed()
    await expect(mark).to_have_count(1)
    await expect(game.ann.chat).not_to_contain_text("2 hp")
    await expect(game.ann.chat).to_contain_text("Orc is back in the fight")
    await expect(game.ann.chat).not_to_contain_text("Orc is dead")


async def test_an_undo_that_would_kill_a_pc_waits_and_can_be_pressed_again(game):
    tam = game.cast("Tam", owner="Ann", hp=5, max_hp=30)
    await game.begin()
    await game.gm.post(game.make.heal_message(game.mira, [tam], 12))
    await game.gm.post(game.hits(game.ogre, [tam], 20))
    await game.gm.until(tam, HP, -3)
    heal = gm_cards(game.gm).first
    for label in ("Undo", "Withdraw", "Undo"):
        await button(heal, label).click()
    await expect(heal.get_by_role("button")).to_have_text(["Approve", "Withdraw"])
    await expect(public_cards(game.ann)).to_contain_text(["12 healing", "20 damage"])
    assert await game.gm.read(tam, HP) == -3

    await button(heal, "Approve").click()
    await expect(public_cards(game.ann).first).to_contain_text("Undone")
    assert (await game.gm.read(tam, HP), await game.conditions(tam)) == (-15, {"dead"})


async def test_the_held_undo_of_a_hand_edit_gets_a_card(game):
    tam = game.cast("Tam", owner="Ann", hp=6, max_hp=30)
    await game.begin()
    await game.gm.post(game.hits(game.ogre, [tam], 1))
    await game.gm.until(tam, HP, 5)
    await game.gm.update(tam, {HP: 30})
    await game.gm.post(game.hits(game.ogre, [tam], 20))
    await game.gm.until(tam, HP, 10)
    [edit] = await game.journal("observe")

    await game.tell_bridge(message("undo", of=edit["id"]))
    await button(game.gm.chat, "Withdraw").click()
    await expect(button(game.gm.chat, "Approve")).to_have_count(0)
    await game.tell_bridge(message("undo", of=edit["id"]))
    await button(game.gm.chat, "Approve").click()
    await game.gm.until(tam, HP, -15)
    await game.followed()
    assert len(await game.journal("observe")) == 1
    await expect(public_cards(game.ann)).to_have_count(2)


async def test_undoing_a_creatures_first_edit_leaves_its_token_alone(game):
    await game.begin()
    await game.gm.update(game.ogre, {HP: -4})
    await game.followed()
    [edit] = await game.journal("observe")
    await game.tell_bridge(message("undo", of=edit["id"]))
    await game.followed()
    assert await game.gm.read(game.ogre, HP) == -4
    assert "dying" in await game.conditions(game.ogre)
    await game.ann.post(game.hits(game.mira, [game.ogre], 2))
    await game.gm.until(game.ogre, HP, -6)


async def test_undoing_an_edit_that_only_the_console_had_is_no_fault(game):
    await game.begin()
    edit = message("observe", target={"id": f"world:{game.ogre.actor_uuid}"}, changes={"hp": 50})
    await game.ann.post(game.hits(game.mira, [game.ogre], 2))
    await game.gm.until(game.ogre, HP, 198)
    await game.tell_bridge(edit)
    await game.tell_bridge(message("undo", of=edit["id"]))
    await game.followed()
    assert await game.gm.read(game.ogre, HP) == 198
    await expect(game.gm.chat.locator(".vtt-warning")).to_have_count(0)


async def test_a_button_that_stops_the_asking_approves_and_then_changes_the_setting(game):
    await game.begin()
    await game.gm.target(game.ogre)
    for _ in range(2):
        await game.gm.say("/bridge Shout (20 sonic, Fortitude partial)")
    card = gm_cards(game.gm).first
    await card.get_by_text("More", exact=True).click()
    await button(card, "For anyone").click()
    await game.gm.until(game.ogre, HP, 180)
    await game.followed()
    await game.gm.say("/bridge Shout (5 sonic, Fortitude partial)")
    await game.gm.until(game.ogre, HP, 175)

"""Two GMs, outages and hand edits, on the stand-in for Foundry, with synthetic messages."""

from copy import deepcopy

import pytest
from playwright.async_api import expect

from tests.foundry.game import HP, button, gm_cards, light_shows, press_at_once, public_cards
from tests.support.messages import attack, creature, settings

VETO = "(uuid) => { fromUuidSync(uuid)._preUpdate = () => false; }"


@pytest.mark.parametrize("second", ["GM", "Co-GM"])
async def test_two_tabs_or_two_gms_apply_a_hit_once_and_one_takes_over(new_game, second):
    game = await new_game()
    game.world.add_user("Co-GM", gm=True)
    troll = game.cast("Troll", hp=29)
    await game.begin()
    other = await game.seat_gm(second, light="elsewhere")

    await game.ann.post(game.hits(game.mira, [troll], 12))
    await expect(gm_cards(other)).to_have_count(1)
    assert (await other.read(troll, HP), len(await game.journal("attack"))) == (17, 1)
    await button(other.chat, "Undo").click()
    await expect(gm_cards(other)).to_contain_text("Undone")

    await game.gm.leave()
    await light_shows(other, "open")
    await game.ann.post(game.hits(game.mira, [troll], 12))
    await game.ann.post(game.hits(game.mira, [troll], 12))
    await expect(public_cards(game.ann)).to_have_count(3)
    assert await other.read(troll, HP) == 5


@pytest.mark.parametrize("system", ["pf1", "D35E"])
async def test_the_systems_apply_button_is_dead_on_a_handled_hit_only(new_game, system):
    game = await new_game(system)
    await game.begin()
    await game.gm.page.evaluate(
        "window.clicks = 0; document.querySelector('#chat-log').onclick = () => clicks++; null"
    )
    await game.ann.post(game.hits(game.mira, [game.ogre], 12))
    await expect(gm_cards(game.gm)).to_have_count(1)
    await game.gm.chat.locator(".vtt-locked").first.click(force=True)
    assert await game.gm.page.evaluate("clicks") == 0

    locked = await game.gm.chat.locator(".vtt-locked").count()
    await game.tell_bridge(settings(apply=False))
    await game.ann.post(game.hits(game.mira, [game.ogre], 12))
    await expect(gm_cards(game.gm)).to_have_count(2)
    await expect(game.gm.chat.locator(".vtt-locked")).to_have_count(locked)
    assert await game.gm.read(game.ogre, HP) == 188


async def test_a_hand_edit_is_no_hit_and_an_undo_builds_on_it(new_game):
    game = await new_game()
    await game.begin()
    await game.ann.post(game.hits(game.mira, [game.ogre], 12))
    await expect(gm_cards(game.gm)).to_have_count(1)
    await game.gm.update(game.ogre, {HP: 20})
    await button(game.gm.chat, "Undo").click()
    await game.gm.until(game.ogre, HP, 32)
    played = await game.journal("attack", "damage", "observe")
    assert [outcome["answers"] for outcome in played] == ["attack", "observe"]


@pytest.mark.parametrize(("edited", "landed", "left"), [(150, 0, 150), (188, 1, 179)])
async def test_a_hand_edit_that_beats_the_write_wins_and_leaves_nothing_to_give_back(
    new_game, edited, landed, left
):
    game = await new_game()
    await game.begin()
    await game.gm.hold_dice()
    await game.ann.post(game.hits(game.mira, [game.ogre], 12, 9))
    await expect(game.gm.chat.locator(".vtt-locked").first).to_be_visible()
    await game.gm.update(game.ogre, {HP: edited})
    await game.gm.land_dice()
    await expect(gm_cards(game.gm)).to_have_count(2)
    await expect(game.gm.chat.get_by_text("A hand edit wins")).to_have_count(2 - landed)
    await game.followed()
    assert await game.gm.read(game.ogre, HP) == left
    assert len(await game.journal("retract")) == 2 - landed
    await expect(gm_cards(game.gm).filter(has_text="Not applied")).to_have_count(2 - landed)
    await expect(public_cards(game.ann)).to_have_count(landed)
    await expect(button(game.gm.chat, "Undo")).to_have_count(landed)
    if landed:
        await button(game.gm.chat, "Undo").click()
        await game.gm.until(game.ogre, HP, edited)


async def test_a_write_that_fails_leaves_nothing_to_give_back(new_game):
    game = await new_game()
    await game.begin()
    await game.gm.page.evaluate(VETO, game.ogre.actor_uuid)
    await game.ann.post(game.hits(game.mira, [game.ogre], 12))
    await expect(game.gm.chat).to_contain_text("The bridge has closed this roll")
    assert len(await game.journal("retract")) == 1
    await expect(public_cards(game.ann)).to_have_count(0)


async def test_an_undo_that_the_sheet_does_not_take_is_marked_as_not_applied(new_game):
    game = await new_game()
    await game.begin()
    await game.ann.post(game.hits(game.mira, [game.ogre], 12))
    await expect(gm_cards(game.gm)).to_have_count(1)
    await game.gm.page.evaluate(VETO, game.ogre.actor_uuid)
    await button(game.gm.chat, "Undo").click()
    await expect(gm_cards(game.gm)).to_contain_text("Not applied to the sheet")
    await expect(public_cards(game.ann)).not_to_contain_text("Undone")


async def test_a_waiting_save_that_a_catch_up_retracts_stays_marked_as_not_applied(new_game):
    game = await new_game("D35E")
    await game.begin()
    await game.gm.leave()
    await game.tell_bridge(settings(saves="ask_pcs"))
    await game.tell_bridge(attack(55, creature(f"world:{game.mira.actor_uuid}", role="pc")))
    await game.ann.update(game.mira, {HP: 100})
    game.gm = await game.seat_gm()
    await game.followed()
    await expect(gm_cards(game.gm)).to_contain_text("Not applied")


async def test_a_buff_that_changes_hit_points_is_a_hand_edit(new_game):
    game = await new_game()
    await game.begin()
    await game.gm.post(game.hits(game.ogre, [game.mira], 12))
    await expect(gm_cards(game.gm)).to_have_count(1)
    buff = {"type": "buff", "system": {"active": True, "changes": [{"target": "mhp", "value": 20}]}}
    item = f"{game.mira.actor_uuid}.Item.buff"
    for edits, (action, data) in enumerate(
        [
            ("create", buff),
            ("update", {"system": {"active": False}}),
            ("update", {"system": {"active": True}}),
            ("delete", {}),
        ],
        1,
    ):
        game.world.server.commit(action, item, data)
        await game.followed()
        assert len(await game.journal("observe")) == edits


async def test_an_undo_builds_on_what_a_token_inherits_from_its_actor(new_game):
    game = await new_game()
    template = game.world.add_actor(game.make.actor("Goblin", hp=30))
    goblin = game.world.add_token(template)
    await game.begin()
    await game.ann.post(game.hits(game.mira, [goblin], 12))
    await expect(gm_cards(game.gm)).to_have_count(1)
    await game.gm.update(template, {"system.attributes.hp.base": 50})
    await button(game.gm.chat, "Undo").click()
    await game.gm.until(goblin, HP, 50)


async def test_two_quick_amendments_both_count_and_a_repeated_one_counts_once(new_game):
    game = await new_game()
    await game.begin()
    await game.ann.post(game.hits(game.mira, [game.ogre], 12))
    await press_at_once(gm_cards(game.gm), "Cover +4", "Cover +4", "Half")
    await game.gm.until(game.ogre, HP, 194)
    assert len(await game.journal("amend")) == 2


async def test_a_copy_of_the_world_and_its_original_leave_each_other_alone(new_game, foundry):
    game = await new_game()
    await game.begin()
    await game.ann.post(game.hits(game.mira, [game.ogre], 12))
    await expect(gm_cards(game.gm)).to_have_count(1)
    await game.followed()
    await game.ann.leave()
    await game.gm.leave()

    original, game.world = game.world, await foundry(system="pf1", id="copy")
    game.world.server.documents = deepcopy(original.server.documents)
    gm = await game.seat_gm()
    await expect(gm_cards(gm)).to_contain_text("copied from another world")
    await expect(gm.chat.get_by_role("button")).to_have_count(0)
    await gm.post(game.hits(game.mira, [game.ogre], 49))
    await gm.until(game.ogre, HP, 139)

    game.world = original
    gm = await game.seat_gm()
    assert (await gm.read(game.ogre, HP), len(original.messages)) == (188, 3)
    await button(gm.chat, "Undo").click()
    await gm.until(game.ogre, HP, 200)


async def test_an_outage_keeps_the_hand_edit_and_old_rolls_wait_for_the_gm(new_game, bridge):
    game = await new_game()
    troll = game.cast("Troll", hp=40)
    await game.begin()
    await game.ann.post(game.hits(game.mira, [troll], 12))
    await expect(gm_cards(game.gm)).to_have_count(1)

    bridge.kill()
    try:
        await light_shows(game.gm, "lost")
        await game.gm.update(troll, {HP: 35})
        await game.ann.post(game.hits(game.mira, [troll], 4))
        await expect(game.gm.page.locator(".vtt-light")).to_contain_text("1")
    finally:
        bridge.start()
    await light_shows(game.gm, "open")
    await expect(public_cards(game.gm)).to_have_count(1)
    assert await game.gm.read(troll, HP) == 35

    await game.gm.reload()
    await light_shows(game.gm, "open")
    await button(game.gm.chat, "Apply them").click()
    await game.gm.until(troll, HP, 31)


async def test_a_browser_that_closed_before_it_noted_an_outcome_does_not_apply_it_again(new_game):
    game = await new_game()
    await game.begin()
    await game.ann.post(game.hits(game.mira, [game.ogre], 12, 9))
    await expect(gm_cards(game.gm)).to_have_count(2)
    progress = await game.gm.page.evaluate("game.settings.get('vtt-bridge', 'progress')")
    await game.gm.leave()
    game.world.set_setting("vtt-bridge.progress", progress | {"seq": progress["seq"] - 2})

    gm = await game.seat_gm()
    assert (await gm.read(game.ogre, HP), len(game.world.messages)) == (179, 3)
    await expect(gm_cards(gm)).to_have_count(2)


async def test_a_world_that_moves_to_another_table_starts_afresh(new_game):
    game = await new_game()
    await game.begin()
    await game.ann.post(game.hits(game.mira, [game.ogre], 1, 1, 1))
    await expect(gm_cards(game.gm)).to_have_count(3)
    await game.gm.leave()

    game.table = game.bridge.new_table()
    gm = await game.seat_gm()
    await game.ann.post(game.hits(game.mira, [game.ogre], 10))
    await gm.until(game.ogre, HP, 187)

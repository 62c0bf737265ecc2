"""An evening under a table's own rules: counters, offers, a save, switches and a missing number."""

from playwright.async_api import expect

from tests.foundry.game import HP, button, gm_cards, hud, public_cards
from tests.foundry.mapped import open_panel
from tests.support.messages import settings
from tests.support.own_rules import OURS, playing

NIMBLE = """
[[rule]]
name = "Nimble"
when = "before_damage"
target = "ordinary"
if = "attacker.dex > 10"
add.damage = "attacker.dex_mod"
"""


async def begin(game, pack=OURS):
    await game.tell_bridge(playing(pack))
    await game.begin()


def misses_by_3(game):
    return game.make.attack_message(game.mira, [game.ogre], [{"natural": 2, "damage": 10}])


async def test_counters_are_edited_spent_given_back_and_armed_and_a_rule_switched_off(new_game):
    game = await new_game()
    await begin(game)
    gm, ann = game.gm, game.ann
    await button(await hud(gm, game.mira), "House rules").click()
    window = gm.page.locator("#vtt-bridge-token")
    points = window.get_by_label("Hero points (at most 3)")
    await expect(points).to_have_value("1")  # though no roll has named her yet
    await button(window, "Doom: add 1").click()
    await expect(gm_cards(gm)).to_contain_text("Doom 0 → 1")
    await button(gm_cards(gm), "Undo").click()
    await expect(window.get_by_role("spinbutton", name="Doom")).to_have_value("0")
    await points.fill("2")
    await points.press("Enter")
    await expect(public_cards(ann)).to_contain_text("Mira: Hero points 1 → 2")

    await ann.post(misses_by_3(game))
    spend = button(gm.chat, "Hero points: +8 (1 of Mira's hero points)")
    for hp, left in ((190, "1"), (200, "2")):
        await spend.click()
        await gm.until(game.ogre, HP, hp)
        await expect(points).to_have_value(left)
    await expect(ann.chat).not_to_contain_text("Doom")

    panel = await open_panel(gm)
    await button(panel, "Hero points: +8").click()
    await expect(button(panel, "Hero points: +8")).to_have_attribute("aria-pressed", "true")
    await gm.update(game.mira, {HP: 100})
    await ann.post(misses_by_3(game))
    await expect(public_cards(ann).last).to_contain_text("Attack 18")
    await expect(public_cards(ann).last).to_contain_text("★ Bloodied PCs v2.1")

    await expect(panel).to_contain_text("At half hit points, a PC attacks at -2.")
    await panel.get_by_role("checkbox", name="Bloodied PCs v2.1").uncheck()
    await expect(button(panel, "Restore Bloodied PCs v2.1")).to_be_visible()
    await ann.post(misses_by_3(game))
    await expect(public_cards(ann).last).to_contain_text("Attack 12")


async def test_a_rule_asks_a_player_for_a_save_and_the_gm_for_each_partys_number(new_game):
    game = await new_game()
    nimble = game.cast("Tam", owner="Ann", system={"abilities": {"dex": {"value": 18}}})
    await begin(game, OURS + NIMBLE)
    gm, ann = game.gm, game.ann
    await game.tell_bridge(settings(saves="ask_pcs"))
    await gm.post(game.hits(game.ogre, [game.mira], 20))
    await ann.load_dice(2)
    await button(ann.chat, "Roll Fortitude").click()
    await expect(public_cards(ann)).to_contain_text("now Shaken")
    await expect(ann.chat).not_to_contain_text("Doom")
    await expect(gm_cards(gm)).to_contain_text("Doom 0 → 1")

    await ann.post(game.hits(nimble, [game.ogre], 10))
    await gm.until(game.ogre, HP, 200 - 10 - 4)
    await ann.post(game.hits(game.mira, [game.ogre], 10))
    await expect(gm.chat).to_contain_text("Mira's Dexterity is needed for the house rule Nimble")
    await gm.chat.get_by_label("Dexterity").fill("12")
    await button(gm.chat, "Fill it in and go on").click()
    await gm.until(game.ogre, HP, 186 - 10 - 1)

    await gm.target(game.ogre)
    await gm.say("/bridge Fall 1d1+4")  # which has no attacker for a rule to ask about
    await gm.until(game.ogre, HP, 170)
    await gm.say("/bridge Trap +20 (1d1)")
    await expect(gm.chat).to_contain_text("but this roll has no token")
    await gm.select(game.mira)
    await gm.say("/bridge Bash 1d1+4")
    await gm.chat.get_by_placeholder("Such as 4d8+11").fill("4d8")
    await button(gm.chat, "Fill it in and go on").click()
    await gm.until(game.ogre, HP, 170 - 5 - 1 - 8)

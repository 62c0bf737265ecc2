"""Three rounds against a troll and orcs on the stand-in for Foundry, with synthetic messages."""

import pytest
from playwright.async_api import expect

from tests.foundry.game import HP, button, gm_cards, light_shows, public_cards
from tests.foundry.synthetic import features
from tests.support.messages import message, settings

NONLETHAL = "system.attributes.hp.nonlethal"


@pytest.mark.parametrize(("system", "book"), [("pf1", "pf1"), ("D35E", "srd35")])
async def test_three_rounds_outlast_a_reload_a_second_gm_and_an_outage(
    new_game, bridge, system, book
):
    game = await new_game(system, rules=book)
    game.world.add_user("Co-GM", gm=True)
    mira, troll = game.mira, game.cast_troll(hp=90)
    tam = game.cast("Tam", owner="Ann", hp=12, items=features("Evasion"))
    orcs = [game.cast(f"Orc {number}", hp=5) for number in (1, 2)]
    game.world.add_combat(mira, troll, *orcs, tam)
    await game.begin()
    other = await game.seat_gm("Co-GM", light="elsewhere")
    massive = {"massive_damage.enabled": True, "massive_damage.threshold": 50}
    await game.tell_bridge(settings(saves="ask_pcs") | {"options": massive})

    async def hurt_of_the_troll():
        await game.followed()
        return 90 - await game.gm.read(troll, HP) + (await game.gm.read(troll, NONLETHAL) or 0)

    # Round 1. Tam evades Mira's fireball with a save from the system's card, and is then dropped.
    await game.gm.press("startCombat")
    fireball = await game.ann.post(game.casts("spell", mira, [troll, *orcs, tam], 24, 17))
    await expect(button(game.ann.chat, "Roll Reflex")).to_be_visible()
    await game.ann.post(game.casts("save", tam, "reflex", 12, 5, card=fireball, dc=17))
    await expect(public_cards(game.ann)).to_contain_text("saved with 17")
    assert [await game.gm.read(each, HP) for each in (troll, *orcs, tam)] == [66, -19, -19, 12]
    await game.ann.press("nextTurn")
    assert await hurt_of_the_troll() == 24  # fire stops it, or is not regenerated
    await game.gm.post(game.hits(troll, [tam], 14))
    await game.gm.until(tam, HP, -2)
    await other.press("nextTurn", "nextTurn", "nextTurn")
    await game.ann.load_dice(1 if system == "pf1" else 99, 20 if system == "pf1" else 7)
    await button(game.ann.chat, "Roll to stabilise").click()
    await game.gm.until(tam, HP, -3)
    assert "dying" in await game.conditions(tam)

    # Round 2. The GM reloads, and the other takes over. The troll saves against massive damage.
    await game.gm.reload()
    await light_shows(other, "open")
    game.gm, first = other, game.gm
    await first.press("nextTurn")
    await game.ann.post(game.hits(mira, [troll], 50))
    assert await hurt_of_the_troll() == 74
    await first.press("nextTurn", "previousTurn", "nextTurn")
    assert await hurt_of_the_troll() == 69
    if system == "D35E":
        await expect(button(first.chat, "Regeneration").last).to_be_disabled()
    await game.gm.post(game.hits(troll, [mira], 55))
    await expect(button(game.ann.chat, "Roll Fortitude")).to_be_visible()
    await game.ann.post(game.casts("save", mira, "fortitude", 10, 5))
    await expect(public_cards(game.ann).last).to_contain_text("saved with 15")
    await game.gm.press("nextTurn", "nextTurn", "nextTurn")
    await button(game.ann.chat, "Roll to stabilise").click()
    await expect(public_cards(game.ann).last).to_contain_text("stable")
    assert {"stable", "dying"} & await game.conditions(tam) == {"stable"}

    # Round 3 begins while the bridge is away.
    await game.followed()
    bridge.kill()
    try:
        await light_shows(game.gm, "lost")
        await game.gm.press("nextTurn")
        await game.ann.post(game.hits(mira, [troll], 3))
        await game.gm.press("nextTurn")
    finally:
        bridge.start()
    await expect(first.chat).to_contain_text("not connected: round 3, Mira, Troll.")
    await button(first.chat, "Apply them").click()
    await expect(button(first.chat, "Apply them")).to_have_count(0)
    if await first.page.locator(".vtt-light").get_attribute("data-status") == "open":
        game.gm = first
    assert await hurt_of_the_troll() == 67
    await game.gm.press("nextTurn", "nextTurn", "nextTurn")

    assert await game.turns() == ["Mira", "Troll", "Orc 1", "Orc 2", "Tam"] * 3
    assert [await game.gm.read(each, HP) for each in (mira, tam)] == [145, -3]
    await expect(gm_cards(game.gm).filter(has_text="Regeneration 5 heals")).to_have_count(2)
    await expect(game.ann.chat).not_to_contain_text("egenerat")
    [fight] = (await game.tell_bridge(message("query", about="fights")))["fights"]
    assert fight["encounter"] == "The ford"

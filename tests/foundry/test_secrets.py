"""Hidden and disguised tokens, on the stand-in for Foundry, with synthetic messages."""

import pytest
from playwright.async_api import expect

from tests.foundry.game import HP, amend, button, gm_cards, light_shows, public_cards
from tests.foundry.world import Actor


def villain(game, **token):
    sheet = game.make.actor("Strahd", hp=10, prototypeToken={"name": "Strahd"})
    return game.world.add_token(game.world.add_actor(sheet), linked=True, **token)


async def test_a_hidden_token_is_on_no_public_card_as_attacker_or_as_new_target(new_game):
    game = await new_game()
    lurker = villain(game, hidden=True)
    await game.begin()
    await game.ann.post(game.hits(game.mira, [game.ogre], 4))
    await expect(public_cards(game.ann)).to_have_count(1)
    await game.gm.target(lurker)
    await amend(gm_cards(game.gm), "Move it")
    await game.gm.until(lurker, HP, 6)

    from_the_sidebar = {"speaker": lurker.speaker | {"token": None}}
    await game.gm.post(game.hits(lurker, [game.mira], 5))
    await game.gm.post(game.hits(lurker, [game.mira], 5) | from_the_sidebar)
    await expect(gm_cards(game.gm)).to_have_count(3)
    await game.ann.until(game.mira, HP, 190)
    await expect(game.ann.chat.locator(".vtt-bridge")).to_have_count(0)


@pytest.mark.parametrize("reloads", [False, True])
async def test_a_disguised_token_keeps_its_name_on_every_card(new_game, reloads):
    game = await new_game()
    true_self = villain(game)
    actor = Actor(true_self.actor_id, true_self.name)
    disguised = game.world.add_token(actor, linked=True, name="Vasili")
    await game.begin()
    await game.gm.post(game.hits(disguised, [game.mira], 5))
    await game.ann.post(game.hits(game.mira, [disguised], 12))
    await expect(public_cards(game.ann)).to_contain_text(["Vasili → Mira", "Vasili falls"])
    if reloads:
        await game.gm.reload()
        await light_shows(game.gm, "open")

    await game.gm.update(disguised, {HP: -3})
    await button(gm_cards(game.gm).last, "Undo").click()
    await expect(public_cards(game.ann).last).to_contain_text("Vasili is back in the fight")

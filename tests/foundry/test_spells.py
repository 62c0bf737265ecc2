"""Areas, the system's own saves and the coup de grace, on the stand-in for Foundry."""

import pytest
from playwright.async_api import expect

from tests.foundry.game import HP, button, gm_cards, hud, public_cards
from tests.foundry.pf1 import damage_row, part
from tests.foundry.synthetic import features
from tests.support.messages import settings


@pytest.mark.parametrize("system", ["pf1", "D35E"])
async def test_the_tokens_inside_a_template_are_offered_and_become_one_event(new_game, system):
    game = await new_game(system)
    world, spared = game.world, game.cast("Spared")
    lurker = world.add_token(world.add_actor(game.make.actor("Lurker")), hidden=True)
    template = world.add_template(game.ogre, spared, lurker, game.mira)
    await game.begin()
    await game.tell_bridge(settings(saves="ask_pcs"))
    await game.ann.post(game.casts("save", game.mira, "reflex", 1, 3))
    card = await game.ann.post(game.casts("spell", game.mira, [], 20, 17, template=template))
    await game.ann.post(game.casts("save", game.mira, "will", 2, 1))
    await game.ann.post(game.casts("save", game.mira, "reflex", 3, 3, card="Another", dc=12))
    await game.ann.post(game.casts("save", game.mira, "reflex", 14, 3, card=card, dc=17))
    await game.gm.chat.get_by_label("Spared").uncheck()
    await button(game.gm.chat, "Resolve them").click()

    await game.gm.until(game.mira, HP, 190)
    assert [await game.gm.read(each, HP) for each in (game.ogre, spared, lurker)] == [180, 200, 180]
    assert len(await game.journal("damage")) == 1
    await expect(public_cards(game.ann)).to_contain_text("Ogre")
    await expect(game.ann.chat).not_to_contain_text("Lurker")


async def test_one_roll_answers_one_save_and_only_its_owners_counts(new_game):
    game = await new_game(layout=10)
    game.world.add_user("Bob")
    await game.begin()
    bob = await game.world.join("Bob")
    await game.tell_bridge(settings(saves="ask_pcs"))
    for damage in (20, 8):
        await game.gm.post(game.casts("spell", game.ogre, [game.mira], damage, 17))
    await bob.post(game.casts("save", game.mira, "reflex", 1, 3))
    await expect(game.gm.chat).to_contain_text("Bob's roll was not counted")
    await game.ann.post(game.casts("save", game.mira, "reflex", 20, 3))
    await game.gm.until(game.mira, HP, 190)
    await game.gm.reload()
    await game.ann.post(game.casts("save", game.mira, "reflex", 2, 3))
    await game.gm.until(game.mira, HP, 182)


async def test_pf1s_missiles_are_aimed_and_its_spells_meet_resistance_as_their_sheets_say(new_game):
    game = await new_game()
    drow = game.cast("Drow", system={"attributes": {"sr": {"total": 20}}})
    actions = [{"_id": "use", "actionType": "other"}]
    spells = [
        {
            "_id": f"sr{sr}",
            "name": "Dart",
            "type": "spell",
            "system": {"actions": actions, "sr": sr},
        }
        for sr in (False, True)
    ]
    mage = game.cast("Mage", items=spells)
    adept = game.cast("Adept", items=[*spells, *features("Spell Penetration")])
    gm = game.gm = await game.seat_gm()
    rows = [damage_row(part("2d6", 7, "force"))]
    for caster, spell in [(mage, "srTrue"), (mage, "srFalse"), (adept, "srTrue")]:
        await gm.post(game.make.card(caster, [drow], rows, item=spell, save={"dc": 14, "type": ""}))
    await expect(gm_cards(gm)).to_have_count(3)
    assert [each["result"]["damage"] for each in await game.journal("damage")] == [0, 7, 7]

    await gm.post(game.make.card(mage, [drow, game.ogre], rows * 2, item="srFalse"))
    await gm.chat.get_by_label("2. Dart").select_option("Ogre")
    await button(gm.chat, "Resolve them").click()
    await gm.until(game.ogre, HP, 193)
    assert await gm.read(drow, HP) == 179


async def test_a_coup_de_grace_is_declared_on_the_token_and_dealt_from_the_sheet(new_game):
    game = await new_game()
    game.world.add_combat(game.mira, game.ogre)
    await game.begin()
    await game.gm.press("startCombat")
    await button(await hud(game.ann, game.mira), "Coup de grace").click()
    misses = [{"natural": 2, "bonus": 0, "damage": 8}] * 2
    await game.ann.post(game.make.attack_message(game.mira, [game.ogre], misses))
    await button(game.gm.chat, "Allow").click()
    await expect(gm_cards(game.gm)).to_contain_text("Coup de grace: Fortitude DC 26")
    assert "dead" in await game.conditions(game.ogre)
    await button(gm_cards(game.gm), "Undo").click()

    await game.ann.post(game.hits(game.mira, [game.ogre], 5))
    await game.gm.until(game.ogre, HP, 195)
    await button(await hud(game.ann, game.mira), "Coup de grace").click()
    await game.ann.press("nextTurn")
    await game.ann.post(game.hits(game.mira, [game.ogre], 5))
    await game.gm.until(game.ogre, HP, 190)
    await expect((await hud(game.ann, game.ogre)).get_by_role("button")).to_have_count(0)

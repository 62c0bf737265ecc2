"""An event with several targets, which another client of the table has sent."""

from playwright.async_api import expect

from tests.foundry.game import HP, button, gm_cards, public_cards
from tests.support.messages import creature, fireball, settings


async def test_a_fireball_lands_part_by_part_and_each_owner_rolls_their_own_saves(new_game):
    game = await new_game()
    world = game.world
    world.add_user("Bob")
    tam, orc = game.cast("Tam", owner="Bob"), game.cast("Orc", hp=77)
    lurker = world.add_token(world.add_actor(game.make.actor("Lurker")), hidden=True)

    def sheet(token, **keys):
        return creature(f"world:{token.actor_uuid}", name=token.name, ref=0, **keys)

    await game.begin()
    await game.tell_bridge(settings(saves="ask_pcs"))
    monsters = [creature("elsewhere", ref=0), sheet(lurker), sheet(game.ogre), sheet(orc)]
    pcs = [sheet(game.mira, role="pc"), sheet(tam, role="pc")]
    blast = fireball(60, *monsters, *pcs, rolls=[20] * 4)
    blast["each"][monsters[1]["id"]]["secret"] = True
    await game.tell_bridge(blast)
    await expect(gm_cards(game.gm)).to_contain_text("Orc: not applied")  # its sheet has 77
    await expect(game.ann.chat.get_by_role("button")).to_have_text(["Roll Reflex for Mira"])
    assert lurker.id not in await game.ann.chat.inner_html()

    await game.gm.leave()
    await game.ann.load_dice(1, 2, 19)
    for _ in range(2):  # the spare one must not answer the next save
        await button(game.ann.chat, "Roll Reflex for Mira").click()
    game.gm = await game.seat_gm()
    await button(game.ann.chat, "Roll Fortitude for Mira").click()
    await expect(public_cards(game.ann)).to_contain_text("saved with 24")
    await button(gm_cards(game.gm), "Saved").first.click()
    await game.gm.until(tam, HP, 170)
    tokens = lurker, game.ogre, orc, game.mira, tam
    assert [await game.gm.read(token, HP) for token in tokens] == [170, 170, 77, 140, 170]

    await button(gm_cards(game.gm), "Undo all").click()
    await expect(public_cards(game.ann)).to_contain_text("Undone")
    await game.tell_bridge(fireball(10, pcs[0], monsters[1], rolls=[1, 1]))
    await expect(gm_cards(game.gm)).to_have_count(2)
    await game.followed()
    assert [await game.gm.read(token, HP) for token in tokens] == [190, 200, 77, 190, 200]
    assert len(await game.journal("retract")) == 1
    await expect(game.ann.chat).not_to_contain_text("Lurker")

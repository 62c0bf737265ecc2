"""Conditions, and the turns and effects that another client of the table sends."""

from playwright.async_api import expect

from tests.foundry.game import HP, button, gm_cards, public_cards
from tests.support.messages import attack, creature, message, settings

PRONE = "([uuid, active]) => fromUuidSync(uuid).toggleStatusEffect('prone', {active}).then(Boolean)"


def known(token):
    return {"id": f"world:{token.actor_uuid}"}


async def test_conditions_go_with_each_roll_and_a_trolls_question_is_asked_once(new_game):
    game = await new_game()
    archer = game.cast("Archer", action={"actionType": "rwak"})
    troll = game.cast("Troll", system={"traits": {"regen": "5"}})
    await game.begin()
    for token in (archer, troll):
        await game.gm.page.evaluate(PRONE, [token.actor_uuid, True])
    await game.gm.post(game.hits(archer, [troll], 10))
    card = gm_cards(game.gm)
    await expect(card).to_contain_text("hits AC 19")
    await expect(card).to_contain_text("What can’t Troll regenerate?")
    await button(card, "Acid and fire").click()
    await game.gm.until(troll, "system.attributes.hp.nonlethal", 10)

    await game.gm.page.evaluate(PRONE, [archer.actor_uuid, False])
    await game.gm.post(game.hits(game.mira, [troll], 10))
    await game.gm.post(game.hits(archer, [game.ogre], 10))
    await game.gm.until(game.ogre, HP, 190)
    await expect(gm_cards(game.gm).filter(has_text="Mira")).to_contain_text("hits AC 11")
    assert await game.gm.read(troll, "system.attributes.hp.nonlethal") == 20
    table = await game.tell_bridge(message("query", about="table"))
    prone = [each["name"] for each in table["creatures"] if each.get("conditions")]
    assert (prone, await game.journal("observe")) == (["Troll"], [])


async def test_a_player_rolls_to_stabilise_and_others_than_the_target_are_changed(new_game):
    game = await new_game()
    tam = game.cast("Tam", owner="Ann", hp=-2, max_hp=20)
    lurker = game.world.add_token(game.world.add_actor(game.make.actor("Lurker")), hidden=True)
    await game.begin()
    await game.tell_bridge(settings(saves="ask_pcs"))
    dying = creature(**known(tam), name="Tam", role="pc", hp=-2, max_hp=20)
    await game.tell_bridge(message("turn", target=dying))
    await game.ann.load_dice(77)
    await button(game.ann.chat, "Roll to stabilise").click()
    await game.gm.until(tam, HP, -3)
    await expect(public_cards(game.ann)).to_contain_text("10%: failed with 77")
    await expect(game.ann.chat.get_by_role("button")).to_have_count(0)

    elsewhere, drain = creature("elsewhere", hit_dice=5), [{"name": "energy drain"}]
    wight = creature(**known(game.ogre), name="Wight")
    await game.tell_bridge(attack(5, elsewhere, attacker=wight, inflicts=drain))
    await game.gm.until(game.ogre, "system.attributes.hp.temp", 5)
    await button(gm_cards(game.gm).filter(has_text="Wight"), "Undo").click()
    await expect(gm_cards(game.gm).filter(has_text="Wight")).to_contain_text("Undone")
    assert await game.gm.read(game.ogre, "system.attributes.hp.temp") == 0

    hidden, caster = creature(**known(lurker), name="Lurker"), {"id": "elsewhere"}
    await game.tell_bridge(
        message("effect", attacker=caster, target=hidden, name="dazed", rounds=1)
    )
    await game.tell_bridge(message("initiative", do="begin", totals={"elsewhere": 9}))
    for _ in range(2):  # the second turn is idle
        await game.tell_bridge(message("initiative", do="next"))
    await game.followed()
    await expect(gm_cards(game.gm).last).to_contain_text("Lurker: Dazed ends")
    await expect(game.ann.chat).not_to_contain_text("Lurker")

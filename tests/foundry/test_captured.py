"""Two cards that were captured in a licensed Foundry, as live messages of the stand-in.

Their roller's sheet was not captured, so it is synthetic, with the ids that the cards name.
"""

from playwright.async_api import expect

from tests.foundry import pf1
from tests.foundry.game import HP, amend, button, gm_cards
from tests.foundry.reader import reading
from tests.foundry.synthetic import merged
from tests.support.shared import shared_json


def captured(name):
    message = shared_json(f"foundry/data/pf1/message-{name}-11.11.json")
    return {key: value for key, value in message.items() if key not in ("author", "timestamp")}


def roller_of(message, **numbers):
    card = message["system"]
    hero = pf1.actor("Hero", weapon={"held": "1h"}, action={"_id": card["action"]["id"]}, **numbers)
    hero["items"][0] |= {"_id": card["item"]["id"], "name": "Longsword"}
    return hero | {"_id": message["speaker"]["actor"]}


async def test_the_captured_weapon_keeps_its_formula_though_its_rolls_are_live(tabs):
    message = captured("attack")
    async with reading(tabs, "pf1", pf1) as game:
        game.world.add_actor(roller_of(message))
        read = await game.roll(message)
        live = "(_, id) => game.messages.get(id).system.rolls.attacks[0].damage[0].dice.length"
        assert await game.call(live, message["_id"]) == 1
    part = {"total": 5, "crit_total": 8, "formula": "1d8+0", "type": "slashing", "strength": 1}
    dice = [{"sides": 8, "face": 5}, {"sides": 8, "face": 3}]
    assert read["damage"] == [part | {"on_crit": "multiply", "faces": dice[:1], "crit_faces": dice}]
    assert (read["bonus"], read["rolled"]) == (-4, {"attack": 20, "confirm": 1})


async def test_the_captured_threat_finds_a_target_and_is_amended_under_a_house_rule(new_game):
    game, message = await new_game(), captured("attack")
    game.world.add_actor(roller_of(message), owner="Ann")
    await game.begin()
    await game.tell_bridge({"type": "set", "id": "s", "options": {"critical.dice": "maximum"}})
    await game.ann.post(message)
    await game.gm.select(game.ogre)
    await button(game.gm.chat, "Use my targets").click()
    await game.ann.until(game.ogre, HP, 200 - 5)

    await amend(gm_cards(game.gm), "Critical")
    await game.ann.until(game.ogre, HP, 200 - 2 * 8)


async def test_the_captured_full_attack_is_played_and_its_extra_attack_is_rolled(new_game):
    game, message = await new_game(rules="alternity"), captured("full-attack")
    game.world.add_actor(roller_of(message, levels={"poor": 8}), owner="Ann")
    post = game.cast("Post", hp=90, ac=-20)
    await game.begin()
    await game.ann.post(merged(message, {"system": {"targets": [post.uuid]}}))
    await game.ann.until(post, HP, 90 - 7 - 3)

    await game.tell_bridge({"type": "set", "id": "s", "next": {"verdict": "hit"}})
    await game.gm.chat.get_by_role("button", name="earns another attack").click()
    await expect(gm_cards(game.gm)).to_have_count(3)
    damage = (await game.journal("attack"))[-1]["result"]["damage"]
    assert (1 <= damage <= 8, await game.gm.read(post, HP)) == (True, 80 - damage)

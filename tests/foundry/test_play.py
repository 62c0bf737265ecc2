"""The real module and a real bridge, on the stand-in for Foundry. The messages are synthetic."""

import json

import pytest
from playwright.async_api import expect

from tests.foundry.game import HP, Game, amend, button, gm_cards, public_cards
from tests.support.messages import settings


@pytest.mark.parametrize(
    ("system", "generation", "layout"), [("pf1", 12, 10), ("pf1", 13, 11), ("D35E", 14, None)]
)
async def test_a_players_full_attack_lands_once_and_the_gm_undoes_it(
    new_game, system, generation, layout
):
    game = await new_game(system, generation=generation, layout=layout)
    await game.begin()
    await game.ann.post(game.hits(game.mira, [game.ogre], 25, 24, 23))

    await game.ann.until(game.ogre, HP, 128)
    await expect(gm_cards(game.gm)).to_have_count(3)
    await expect(public_cards(game.ann)).to_have_count(3)
    await expect(game.ann.chat.locator(".vtt-bridge")).to_have_count(1)
    await expect(game.ann.chat).not_to_contain_text("128")
    await expect(button(game.ann.chat, "Undo")).to_have_count(0)

    for left in (153, 177, 200):
        await expect(button(game.gm.chat, "Undo")).to_have_count((200 - left) // 23 + 1)
        await button(game.gm.chat, "Undo").first.dblclick()
        await game.ann.until(game.ogre, HP, left)
    await expect(public_cards(game.ann).filter(has_text="Undone")).to_have_count(3)


async def test_any_other_system_attacks_with_a_printed_line(foundry, shared_bridge):
    world = await foundry(system="generic", generation=14)
    game = Game(world, shared_bridge, shared_bridge.new_table("modern"), "generic")
    paths = {key: f"system.{key}" for key in ("hp", "max_hp", "ac", "fort", "con")}
    world.set_setting("vtt-bridge.paths", paths)
    sheet = {"system": {"hp": 90, "max_hp": 90, "ac": 10, "fort": 2, "con": 14}}
    vance = world.add_token(world.add_actor(sheet | {"name": "Vance"}, owner="Ann"), linked=True)
    guard = world.add_token(world.add_actor(sheet | {"name": "Guard"}))
    await game.begin()
    await game.ann.select(vance)
    await game.ann.target(guard)

    await game.ann.say("/bridge +11/+6 melee (1d4+2, knife) or +12 ranged (2d6, Glock)")
    await button(game.gm.chat, "+11/+6 melee (1d4+2, knife)").click()
    await expect(gm_cards(game.gm)).to_have_count(2)
    await expect(public_cards(game.ann)).to_have_count(2)
    await expect(gm_cards(game.ann)).to_have_count(0)
    dealt = sum(outcome["result"]["damage"] for outcome in await game.journal("attack"))
    await game.ann.until(guard, "system.hp", 90 - dealt)

    for left in (2, 1):
        await expect(button(game.gm.chat, "Undo")).to_have_count(left)
        await button(game.gm.chat, "Undo").first.click()
    await game.ann.until(guard, "system.hp", 90)
    await game.ann.say("/bridge damage 9 fire")
    await expect(game.gm.chat).to_contain_text("Ann declared “damage 9 fire” for Guard")
    assert await game.journal("damage") == []
    await button(game.gm.chat, "Allow").click()
    await game.ann.until(guard, "system.hp", 81)
    await game.ann.page.evaluate("game.modules.get('vtt-bridge').api.attack('heal 4')")
    await expect(game.gm.chat).to_contain_text("Ann declared “heal 4”")
    await expect(button(game.gm.chat, "Allow")).to_have_count(1)
    await button(game.gm.chat, "Allow").click()
    await game.ann.until(guard, "system.hp", 85)


async def test_the_book_follows_the_game_system_and_a_players_character_is_a_pc(new_game):
    game = await new_game("pf1", rules="koth")
    frail = game.cast("Tam", owner="Ann", hp=5, con=12)
    await game.begin()
    await game.gm.post(game.hits(game.ogre, [frail], 17))
    await expect(gm_cards(game.gm)).to_contain_text("koth on pf1")
    await expect(gm_cards(game.gm)).to_contain_text("This kills Tam, a PC")
    await expect(public_cards(game.ann)).to_have_count(0)

    await button(game.gm.chat, "Approve").dblclick()
    await expect(public_cards(game.ann)).to_contain_text("dead")
    assert "dead" in await game.conditions(frail)


async def test_damage_lands_on_the_token_and_not_its_template(new_game):
    game = await new_game()
    template = game.world.add_actor(game.make.actor("Goblin", hp=5))
    goblins = [game.world.add_token(template) for _ in range(3)]
    await game.begin()
    await game.ann.post(game.hits(game.mira, goblins[2:], 4))
    await game.gm.until(goblins[2], HP, 1)
    assert [await game.gm.read(each, HP) for each in (*goblins[:2], template)] == [5, 5, 5]


async def test_linked_tokens_share_their_hit_points(new_game):
    game = await new_game()
    actor = game.world.add_actor(game.make.actor("Twin", hp=40))
    twins = [game.world.add_token(actor, linked=True) for _ in range(2)]
    await game.begin()
    await game.ann.post(game.hits(game.mira, twins[:1], 7))
    await game.ann.post(game.hits(game.mira, twins[1:], 9))
    await game.gm.until(actor, HP, 24)


async def test_neither_the_attack_roll_nor_an_unconfirmed_critical_adds_to_the_damage(new_game):
    game = await new_game()
    await game.begin()
    threat = {"natural": 20, "bonus": 7, "damage": 11, "confirm": 5, "crit_damage": 24}
    await game.ann.post(game.make.attack_message(game.mira, [game.ogre], [threat]))
    await game.gm.until(game.ogre, HP, 189)


async def test_healing_is_healing_and_a_manoeuvre_is_nothing(new_game):
    game = await new_game()
    hurt = game.cast("Tam", hp=20, max_hp=150)
    await game.begin()
    await game.ann.post(game.make.manoeuvre_message(game.mira, [hurt]))
    await game.ann.post(game.make.heal_message(game.mira, [hurt], 110))
    await game.gm.until(hurt, HP, 130)
    await button(game.gm.chat, "Undo").click()
    await game.gm.until(hurt, HP, 20)
    assert await game.journal("attack", "damage") == []


@pytest.mark.parametrize("system", ["pf1", "D35E"])
async def test_only_the_dead_are_defeated_and_undo_restores_all_but_what_it_never_set(
    new_game, system
):
    game = await new_game(system)
    small, big = game.cast("Kobold", hp=8), game.cast("Giant", hp=90, fort=-30)
    combat = game.world.start_combat(small, big)
    await game.begin()
    defeated = f"game.combats.get('{combat}').combatants.contents.map((c) => !!c.defeated)"
    await game.gm.page.evaluate(
        "(uuid) => fromUuidSync(uuid).toggleStatusEffect('prone', {active: true})", big.actor_uuid
    )
    await game.ann.post(game.hits(game.mira, [small], 8))
    await expect(gm_cards(game.gm)).to_have_count(1)
    await game.tell_bridge({"type": "set", "id": "fail", "next": {"save": "fail"}})
    await game.ann.post(game.hits(game.mira, [big], 55))
    await expect(gm_cards(game.gm)).to_have_count(2)
    assert await game.gm.page.evaluate(defeated) == [False, True]
    assert "disabled" in await game.conditions(small)

    await button(gm_cards(game.gm).last, "Undo").click()
    await expect(gm_cards(game.gm).last).to_contain_text("Undone")
    assert (await game.gm.read(big, HP), await game.conditions(big)) == (90, {"prone"})
    assert await game.gm.page.evaluate(defeated) == [False, False]


async def test_only_its_owner_answers_a_pcs_save_and_a_hero_point_rerolls_it(new_game):
    game = await new_game("D35E")
    game.world.add_user("Bob")
    tam = game.cast("Tam", owner="Ann", hp=90, fort=7)
    await game.begin()
    bob = await game.world.join("Bob")
    await game.tell_bridge(settings(saves="ask_pcs"))
    hit = await game.gm.post(game.hits(game.ogre, [tam], 52))
    await expect(public_cards(bob)).to_contain_text("Tam must roll")
    await expect(button(bob.chat, "Roll Fortitude")).to_have_count(0)

    event = f"world:{hit}.0"
    answer = "([dice, save]) => new Roll(dice).toMessage({flags: {'vtt-bridge': {save}}})"
    await bob.page.evaluate(answer, ["1d20", event])
    await expect(game.gm.chat).to_contain_text("Bob's roll was not counted")
    await game.ann.load_dice(4, 3, 9, 9)
    for dice in ("20", "1d4", "1d20 + 15", "2d20"):
        await game.ann.page.evaluate(answer, [dice, event])
    await expect(game.gm.chat.get_by_text("Ann's roll was not counted")).to_have_count(4)

    await game.ann.load_dice(7)
    await button(game.ann.chat, "Roll Fortitude").click()
    await button(game.gm.chat, "Approve").click()
    await game.ann.until(tam, HP, -10)
    await expect(button(game.ann.chat, "Roll Fortitude")).to_have_count(0)

    await game.tell_bridge({"type": "amend", "id": "hero", "of": event, "rolled": {"save": 8}})
    await expect(public_cards(game.ann)).to_contain_text(["saved with 15"])
    assert (await game.ann.read(tam, HP), await game.conditions(tam)) == (38, set())


async def test_a_blind_attack_shows_the_players_nothing_and_nor_does_its_undo(new_game):
    game = await new_game()
    await game.begin()
    blind = {"blind": True, "whisper": [game.gm.user_id]}
    await game.gm.post(game.hits(game.ogre, [game.mira], 9) | blind)
    await button(game.gm.chat, "Undo").click()
    await expect(gm_cards(game.gm)).to_contain_text("Undone")
    assert all(message["whisper"] == [game.gm.user_id] for message in game.world.messages)


async def test_the_gm_amends_from_the_card(new_game):
    game = await new_game()
    other = game.cast("Other", hp=20)
    await game.begin()
    await game.ann.post(game.hits(game.mira, [game.ogre], 15))
    card = gm_cards(game.gm)
    for call, left in [("Miss", 200), ("Miss", 185), ("Half", 193)]:
        seq = await card.get_attribute("data-seq")
        await amend(card, call)
        await expect(card).not_to_have_attribute("data-seq", seq)
        assert await game.gm.read(game.ogre, HP) == left

    await game.gm.target(other)
    await amend(card, "Move it")
    await expect(card).to_contain_text("Other: 20 → 13")
    await card.get_by_text("Amend", exact=True).click()
    await card.get_by_label("Amount").fill("3")
    await button(card, "Apply").click()
    await game.gm.until(other, HP, 17)
    await expect(card).to_contain_text("Other: 13 → 17")
    await amend(card, "Half")
    await game.gm.until(other, HP, 13)
    assert await game.gm.read(game.ogre, HP) == 200


async def test_an_attack_that_house_base_attack_earns_is_offered_once(new_game):
    game = await new_game(rules="alternity")
    wizard = game.cast("Wizard", owner="Ann", levels={"poor": 8})
    await game.begin()
    await game.ann.post(game.hits(wizard, [game.ogre], 5))
    offer = game.gm.chat.get_by_role("button", name="earns another attack")
    await offer.click()
    await expect(gm_cards(game.gm)).to_have_count(2)
    await expect(gm_cards(game.gm).last).to_contain_text("+ 7 =")
    await expect(offer).to_have_count(0)


async def test_nothing_changes_until_dice_so_nice_has_finished(new_game):
    game = await new_game()
    await game.begin()
    await game.gm.hold_dice()
    await game.ann.post(game.hits(game.mira, [game.ogre], 12))
    await expect(game.gm.chat.locator(".vtt-locked").first).to_be_visible()
    assert (await game.gm.read(game.ogre, HP), len(game.world.messages)) == (200, 1)
    await game.gm.land_dice()
    await game.gm.until(game.ogre, HP, 188)


async def test_with_no_target_the_gm_is_asked_and_supplies_one(new_game):
    game = await new_game()
    await game.begin()
    await game.ann.post(game.hits(game.mira, [], 12))
    await game.gm.select(game.ogre)
    await button(game.gm.chat, "Use my targets").click()
    await game.gm.until(game.ogre, HP, 188)
    await expect(game.gm.chat).not_to_contain_text("has no target")


async def test_a_roll_that_skips_d35es_dialog_takes_its_rollers_targets_of_that_moment(new_game):
    game = await new_game("D35E")
    other = game.cast("Other")
    game.ann = await game.world.join("Ann")
    game.gm = await game.seat_gm()
    await game.gm.target(other)
    await game.ann.target(game.ogre)
    await game.gm.hold_dice()
    await game.ann.post(game.hits(game.mira, [], 12))
    await game.ann.target(other)
    await game.gm.land_dice()
    await game.gm.until(game.ogre, HP, 188)

    empty_area = {"data": {"measureId": "template"}}
    await game.ann.post(game.make.attack_message(game.mira, [], [{}], **empty_area))
    await expect(game.gm.chat).to_contain_text("No token was found inside")
    assert await game.gm.read(other, HP) == 200


async def test_no_message_is_changed_before_it_has_been_drawn(new_game):
    game = await new_game()
    await game.begin()
    for seat in (game.gm, game.ann):
        await seat.draw_slowly(300)
    await game.ann.post(game.hits(game.mira, [], 5))
    await game.ann.post(game.hits(game.mira, [game.ogre], 7, 9))
    await expect(public_cards(game.ann)).to_have_count(2)
    await expect(gm_cards(game.gm)).to_have_count(2)
    await expect(game.gm.chat.locator(".chat-message")).to_have_count(len(game.world.messages))


@pytest.mark.parametrize("system", ["pf1", "D35E"])
async def test_an_attack_by_the_fallen_waits_and_says_why(new_game, system):
    game = await new_game(system)
    orc = game.cast("Orc", hp=5)
    await game.begin()
    await game.ann.post(game.hits(game.mira, [orc], 8))
    await game.gm.post(game.hits(orc, [game.mira], 9))
    await expect(gm_cards(game.gm).last).to_contain_text("Orc is dying, and cannot attack")
    assert await game.gm.read(game.mira, HP) == 200


async def test_a_full_attack_on_several_targets_asks_which_goes_to_whom(new_game):
    game = await new_game()
    imp = game.cast("<b>Imp", hp=30)
    await game.begin()
    await game.ann.post(game.hits(game.mira, [game.ogre, imp], 7, 9, 11))
    await game.gm.chat.get_by_role("combobox").nth(1).select_option(label="<b>Imp")
    await game.gm.chat.get_by_role("combobox").nth(2).select_option(label="Nobody")
    await button(game.gm.chat, "Resolve them").click()
    await expect(public_cards(game.ann)).to_contain_text(["Ogre", "<b>Imp"])
    assert [await game.gm.read(each, HP) for each in (game.ogre, imp)] == [193, 21]


async def test_a_player_cannot_attack_with_a_monster_or_give_the_gms_orders(new_game):
    game = await new_game()
    await game.begin()
    hit = await game.ann.post(game.hits(game.mira, [game.ogre], 5))
    order = {"request": {"command": {"type": "undo", "of": f"world:{hit}.0"}}}
    await game.ann.post({"content": "x", "flags": {"vtt-bridge": order}})
    await game.ann.post(game.hits(game.ogre, [game.mira], 40))
    await expect(game.gm.chat).to_contain_text("Ann does not own the attacker")
    assert [await game.gm.read(each, HP) for each in (game.ogre, game.mira)] == [195, 200]


async def test_an_unreadable_sheet_is_named_and_saved_for_a_report_without_the_key(new_game):
    game = await new_game("D35E")
    blank = game.world.add_token(game.world.add_actor({"name": "Wagon", "system": {}}))
    await game.begin()
    await game.ann.post(game.hits(game.mira, [blank], 5))
    await expect(game.gm.chat.locator(".vtt-warning")).to_contain_text("Wagon")
    async with game.gm.page.expect_download() as download:
        await button(game.gm.chat, "Save a bug report").click()
    report = (await (await download.value).path()).read_text(encoding="utf-8")
    assert {sheet["name"] for sheet in json.loads(report)["sheets"]} == {"Mira", "Wagon"}
    assert game.table["key"] not in report + json.dumps(game.world.server.documents)


async def test_a_bug_report_has_what_is_in_pf1s_sets(new_game):
    game = await new_game()
    mage = game.cast("Mage", system={"traits": {"di": ["fire"]}})
    await game.begin()
    await game.gm.post(game.make.attack_message(mage, [game.ogre], [{}], item="gone"))
    async with game.gm.page.expect_download() as download:
        await button(game.gm.chat, "Save a bug report").click()
    report = json.loads((await (await download.value).path()).read_bytes())
    assert report["sheets"][0]["live"]["traits"]["di"]["total"] == ["fire"]

"""Attacks come from the creature, and a monster's lines stay secret."""

import json

from tests.planarally.evening import KOTH, OGRE, TROLL

ZOE = KOTH | {
    "Attacks": "Glock 17 +4 ranged (7) | Fire bolt 4 fire | Fireball (30 fire, Reflex DC 17 half)"
    " | Cure light wounds (heals 5) | effect Haste 7 rounds"
}


async def test_a_creature_uses_its_usual_attack_or_the_line_that_is_named(evening):
    gm, koth, ogre = evening.gm, evening.koth, evening.ogre
    troll = await gm.add("Troll", 63, TROLL)
    await gm.add("Zoe", 30, ZOE, owner=evening.player.name)
    assert "Claws — Hit" in (await gm.roll("!throw Troll > Koth", 15, 2, 15)).title()
    assert ["Miss" in await gm.next_post() for _ in range(2)] == [True, False]
    assert "51 → 48" in await gm.roll("!throw Troll > Koth: bite", 15)
    assert "48 → 42" in await gm.roll("!throw Troll > Koth: one claw", 15)
    assert "42 → 29" in await gm.ask("!attack Troll > Koth: REND")
    assert "29 → 34" in await gm.ask("!heal Zoe > Koth: cure light")
    assert "Haste (7 rounds)" in await gm.ask("!use Zoe > Koth: haste")
    assert "Attack 19, 7 damage" in await gm.roll("!throw Zoe > Ogre: Glock 17", 15)
    assert "1 damage" in await gm.ask("!damage Zoe > Ogre: 1 fire")
    strong = await gm.roll("!throw Troll > Koth: one claw, flanking, Power Attack 3", 15)
    assert "Attack 23, 9 damage" in strong
    assert [await gm.hp(each) for each in (koth, ogre, troll)] == [25, 82, 63]

    played = len(await evening.events())
    for typed, reply in {
        "!damage Zoe > Ogre: fire": "Zoe has: Fire bolt 4 fire; Fireball (30 fire,",
        "!damage Zoe > Ogre: cure light": "No line for !damage is called 'cure light'",
        "!attack Ogre > Koth": "Ogre has no attack lines",
        "!attack Zoe > Ogre: power attack 3": "Power Attack does not go with that attack",
        "!attack Ogre > Koth: power attack 3": "with its final numbers",
        "!attack Troll > Koth: charge": "Give a charge first",
        "!use Zoe > Koth": "Type it like this",
        "!attack > Koth": "Type it like this",
    }.items():
        assert reply in await gm.ask(typed), typed
    for name, lines, reply in [
        ("Mage", "Fireball (30 fire, Reflex DC 17 half)", "Say which"),
        ("Slip", "Axe +4 1d8) and | Bow +2 (1d6)", "cannot read"),
    ]:
        await gm.add(name, 9, KOTH | {"Attacks": lines}, owner=evening.player.name)
        assert reply.casefold() in (await gm.ask(f"!attack {name} > Ogre")).casefold()
    assert len(await evening.events()) == played


async def test_only_whoever_plays_a_token_can_leave_its_name_out(evening, caplog):
    gm, ann, koth = evening.gm, evening.player, evening.koth
    troll, spy = await gm.add("Troll", 63, TROLL), await gm.add("Spy", 9, TROLL, is_invisible=True)
    await gm.type_data(koth, "Attacks", "Sword +10 (5)")
    await gm.ask("!check")
    await gm.start_fight(troll, koth, spy)
    await evening.enter(ann)
    refusal = await ann.ask("!attack Ogre")
    assert "say who acts" in refusal
    assert "Only a DM can use" in await ann.ask("!attack Troll > Ogre")
    assert "Cannot read" in await ann.ask("!attack Troll > Ogre: bite")
    await gm.catch_up()
    assert "own turn" in await gm.ask("!attack Troll")
    assert "The GM's log lists" in await gm.ask("!attack Koth: sting")
    assert "2 claws +9 (6)" in caplog.text
    assert "Troll → Koth: Rend" in await gm.ask("!damage Koth: rend")

    await gm.step()
    assert await gm.ask("!attack Ogre") == refusal
    await ann.catch_up()
    assert "Koth → Ogre: Sword" in await ann.roll("!throw Ogre", 15)
    await ann.step()
    await gm.catch_up()
    assert await gm.ask("!attack Koth") == refusal
    assert "Spy is hidden" in caplog.text
    await gm.step()
    await gm.call("Initiative.Active.Set", False)
    assert await gm.ask("!attack Koth") == refusal  # though the list is still on the troll
    seen = json.dumps([ann.posts, ann.heard["DataBlock.Saved"]]).casefold()
    assert not any(secret in seen for secret in ("claw", "spy", "+9"))


async def test_an_attack_is_of_the_turn_in_which_it_was_typed(rigged, standin):
    gm = rigged.gm
    troll, orc = await gm.add("Troll", 63, TROLL), await gm.add("Orc", 9, TROLL)
    await gm.start_fight(troll, orc)
    await rigged.settle()

    async def hurry_on():
        await gm.type("!attack Koth: rend")
        await gm.step()

    standin.before["DataBlock.Save"] = hurry_on
    await gm.ask("!damage Ogre: 1")
    assert "Troll → Koth" in await gm.next_post()
    await rigged.settle()
    kinds = [each["answers"] for each in await rigged.events()]
    assert kinds == ["damage", "turn", "damage", "turn"]


async def test_a_full_attack_stops_when_its_target_falls_and_can_go_on_elsewhere(evening):
    gm = evening.gm
    orcs = [await gm.add(f"Orc {n}", 5, OGRE) for n in (1, 2)]
    troll = await gm.add("Troll", 63, TROLL)
    assert "no attack to continue" in await gm.ask("!continue Orc 2")
    await gm.roll("!throw Koth > Orc 1: Sword +20/+15/+10 (7)", 11, 12, 13)
    assert (await gm.next_post()).startswith("Not rolled: Sword +15, Sword +10. To go on")
    assert "Attack 27" in await gm.ask("!continue Orc 2")
    assert (await gm.next_post()).startswith("Not rolled: Sword +10.")
    assert "Attack 23" in await gm.ask("!continue Ogre")
    assert "no attack to continue" in await gm.ask("!continue Ogre")
    assert [await gm.hp(each) for each in (*orcs, evening.ogre)] == [-2, -2, 83]

    await gm.set_hp(evening.koth, 4)
    await gm.call("Initiative.Wipe")  # which the dying have joined
    await gm.start_fight(troll, evening.ogre)
    await gm.roll("!throw Koth", 15, 15, 15)
    assert (await gm.next_post()).startswith("Not rolled: the rest of this attack.")
    await gm.step()
    assert "no attack to continue" in await gm.ask("!continue Ogre")

"""The table's effects in the initiative list, and from chat."""

from tests.planarally.evening import KOTH, known


async def labels(evening, *tokens):
    await evening.settle()
    return [await evening.gm.labels(token) for token in tokens]


async def test_an_effect_shows_its_rounds_beside_the_dms_own_labels_until_it_ends(evening):
    gm, koth = evening.gm, evening.koth
    zoe = await gm.add("Zoe", 20, KOTH, owner=evening.player.name)
    await gm.start_fight(zoe, koth)
    await gm.initiative()
    await gm.add_effect(koth, "Torch", "0")
    await gm.add_effect(koth, "Haste", "5")
    lists = len(gm.heard["Initiative.Set"])
    await gm.ask("!effect Zoe > Koth, Zoe: Haste 2 rounds")
    await evening.settle()
    assert len(gm.heard["Initiative.Set"]) == lists  # which would open every browser's window
    assert await labels(evening, koth, zoe) == [
        ["Torch 0", "Haste 5", "✦ Haste 2r"],
        ["✦ Haste 2r"],
    ]
    await gm.step(2)
    assert await labels(evening, koth) == [["Haste 4", "✦ Haste 1r"]]
    await gm.call("Initiative.Effect.Turns", {"shape": koth["uuid"], "index": 1, "turns": "9"})
    assert await labels(evening, koth) == [["Haste 4", "✦ Haste 1r"]]
    await gm.step(2)
    assert "Haste ends" in await gm.next_post()
    assert await labels(evening, koth, zoe) == [["Haste 3"], []]

    await evening.console("undo", of=(await evening.events())[-1]["id"])
    await gm.next_post()
    assert await labels(evening, zoe) == [["✦ Haste 1r"]]
    await gm.ask("!effect Zoe: Haste ends")
    await gm.ask("!effect Zoe: Stoneskin 70")
    assert "Hast is only a label" in await gm.ask("!effect Zoe: Hast")
    assert await labels(evening, zoe) == [["✦ Stoneskin 70", "✦ Hast"]]

    await evening.restart()
    await gm.remove_effect(koth, "Haste")
    await gm.remove_effect(zoe, "✦ Stoneskin 70")
    assert "Stoneskin ends" in await gm.next_post()
    assert await labels(evening, koth, zoe) == [["✦ Haste 1r"], ["✦ Hast"]]
    assert len((await evening.console("query", about="fights"))["fights"]) == 1


async def test_the_list_shows_no_more_of_an_effect_than_a_card_would(evening):
    gm, koth, ogre = evening.gm, evening.koth, evening.ogre
    assert (
        await gm.ask("!effect Ogre: Stoneskin 70")
        == f"{gm.name}'s !effect Ogre: the GM has the result."
    )
    await evening.console("effect", target=known(koth), name="shaken", secret=True)
    await evening.enter(evening.player)
    assert "Ogre: now Slow" in await gm.ask("!effect Koth > Ogre: Slow 4 rounds")
    await gm.start_fight(koth, ogre)
    assert await labels(evening, koth, ogre) == [[], ["✦ Slow 4r"]]

    for event, change, shown in [
        ("Initiative.Option.Set", {"option": "isVisible", "value": True}, ["✦ Slow ?"]),
        ("Shape.Options.Invisible.Set", {"value": True}, []),
        ("Shape.Options.Invisible.Set", {"value": False}, ["✦ Slow ?"]),
        ("Initiative.Option.Set", {"option": "isGroup", "value": True}, []),
    ]:
        await gm.call(event, {"shape": ogre["uuid"]} | change)
        assert await labels(evening, ogre) == [shown], change


async def test_an_effect_from_the_first_turn_of_a_fight_outlasts_that_turns_start(evening):
    await evening.gm.start_fight(evening.koth, evening.ogre)
    await evening.gm.ask("!effect Koth: flanking")
    assert "Attack 17" in await evening.gm.roll("!throw Koth > Ogre: Axe +5 (1)", 10)


async def test_first_aid_stabilises_with_the_healers_own_die_or_the_bridges(evening):
    gm, koth = evening.gm, evening.koth
    await gm.set_hp(koth, -3)
    assert "failed with 14" in await gm.roll("!throw Ogre > Koth: first aid +4", 10)
    assert "with its sign" in await gm.ask("!aid Ogre > Koth: well")
    assert "succeeded" in await gm.ask("!aid Ogre > Koth: +14")
    assert await labels(evening, koth) == [["Stable"]]

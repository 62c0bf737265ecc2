"""The turns and effects that another client of the table sends."""

from tests.planarally.evening import OGRE, known
from tests.planarally.people import d20s
from tests.support.messages import attack, creature


async def test_a_player_throws_a_d100_to_stabilise_and_others_than_the_target_change(evening):
    gm, koth, ogre = evening.gm, evening.koth, evening.ogre
    lurker = await gm.add("Lurker", 80, OGRE, layer="dm")
    await gm.set_hp(koth, -2)
    await gm.ask("!check")
    await evening.console("set", settings={"saves": "ask_pcs"})
    await evening.settle()
    await evening.console("turn", target=known(koth))
    assert (await gm.next_post()).endswith("To roll to stabilise, type: !save Koth")
    assert "throw 1d100" in await gm.ask("!save Koth")
    await gm.throw(d20s(3))
    assert "Throw just 1d100" in await gm.next_post()
    await gm.throw(d20s(77, die="d100"))
    assert "failed with 77" in await gm.next_post()
    assert await gm.hp(koth) == -3

    elsewhere, drain = creature("elsewhere", hit_dice=5), [{"name": "energy drain"}]
    await evening.console("attack", **attack(5, elsewhere, attacker=known(ogre), inflicts=drain))
    await gm.next_post()
    assert (await gm.trackers(ogre))["Temp HP"] == 5

    await evening.console("initiative", do="begin", totals={"elsewhere": 9})
    daze = {"attacker": {"id": "elsewhere"}, "name": "dazed"}
    await evening.console("effect", target=known(lurker), rounds=1, **daze)
    await evening.console("effect", target=known(ogre), rounds=2, **daze)
    assert "Ogre: now Dazed" in await gm.next_post()
    for _ in range(3):  # the third turn is idle
        await evening.console("initiative", do="next")
    assert "Ogre: Dazed ends" in await gm.next_post()
    assert (await evening.last_outcome())["answers"] == "initiative"  # and no hand edit

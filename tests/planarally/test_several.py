"""An event with several targets, which another client of the table has sent."""

from tests.planarally.evening import KOTH, OGRE, known
from tests.planarally.people import d20s
from tests.support.messages import creature, fireball


async def test_a_fireball_lands_part_by_part_and_names_no_hidden_token(evening):
    gm, koth, ogre = evening.gm, evening.koth, evening.ogre
    await gm.ask("!stats Koth: Ref +2, Will +1; evasion; SR 5")
    await gm.ask("!stats Ogre: Ref +0")
    await evening.console("set", settings={"saves": "ask_pcs"})
    tam = await gm.add("Tam", 50, KOTH | {"Ref": 1}, owner=evening.player.name)
    orc = await gm.add("Orc", 77, OGRE)
    lurker = await gm.add("Lurker", 80, OGRE | {"Ref": 0}, layer="dm")
    await gm.ask("!check")
    await evening.settle()
    sheet = await evening.sheet(koth)
    assert [sheet[key] for key in ("will", "evasion", "spell_resistance")] == [1, "evasion", 5]

    set_up = len(gm.posts)
    stale_orc = creature(known(orc)["id"], name="Orc", ref=0)
    targets = [known(lurker), stale_orc, known(ogre), known(tam), known(koth)]
    blast = fireball(42, *targets, rolls=[20] * 3, source="weapon")
    blast["each"][known(lurker)["id"]]["secret"] = True
    await evening.console("damage", **blast)
    *_, void, first, second = (await gm.next_post()).split("  \n")
    assert void.startswith("Orc was not changed")
    assert (first[-9:], second[-10:]) == ("!save Tam", "!save Koth")
    for face, told in ((1, "Massive damage"), (20, "saved with 29")):
        await gm.ask("!save Koth")
        await gm.throw(d20s(face))
        assert told in await gm.next_post()
    tokens = lurker, orc, ogre, tam, koth
    assert [await gm.hp(token) for token in tokens] == [59, 77, 69, 50, 18]

    await evening.console("undo", of=blast["id"])
    assert "Undone" in await gm.next_post()
    await evening.console("damage", **fireball(10, known(ogre), known(lurker), rolls=[1, 1]))
    await evening.settle()
    assert [await gm.hp(token) for token in tokens] == [70, 77, 80, 50, 60]
    assert not any("Lurker" in post for post in gm.posts[set_up:])

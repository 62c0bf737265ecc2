"""An evening under a table's own rules: counters, offers, a save and a missing number."""

from tests.planarally.evening import known
from tests.support.own_rules import playing


async def begin(evening):
    sent = playing()
    await evening.console(
        "set", pack=sent["pack"], settings=sent["settings"] | {"saves": "ask_pcs"}
    )
    await evening.settle()
    return evening.gm


async def test_counters_in_chat_and_only_those_that_players_may_see(evening):
    gm = await begin(evening)
    assert await gm.ask("!count Koth") == "Koth: Hero points 1 of 3; Doom 0."
    assert "Koth: Hero points 1 → 3" in await gm.ask("!count Koth: Hero points +2")
    await evening.console("undo", of=(await evening.events())[-1]["id"])
    assert "Koth: Hero points 3 → 1" in await gm.next_post()
    assert "the GM has the result" in await gm.ask("!count Koth, Ogre: doom 4")
    assert (await gm.ask("!count Koth, Ogre")).endswith("Doom 4.  \nOgre: Doom 4.")
    assert "!count Koth: hero points -1" in await gm.ask("!count Koth: hero points")

    await evening.enter(ann := evening.player)
    assert await ann.ask("!count Ogre") == "Ogre: no counters that chat can show."
    for name in ("doom", "dome"):
        refusal = f"'{name}' can't be changed from chat. Koth: Hero points 1 of 3."
        assert await ann.ask(f"!count Koth: {name} 0") == refusal
    assert "Koth: Hero points 1 → 2" in await ann.ask("!count Koth: hero points 2")


async def test_offers_a_rules_save_and_an_attackers_numbers(evening):
    gm, koth, ogre = await begin(evening), evening.koth, evening.ogre
    await gm.set_hp(koth, 30)
    miss = await gm.roll("!throw Koth > Ogre: Axe +10 (1d1+9)", 2)
    assert "Attack 10" in miss
    assert "★ Bloodied PCs v2.1" in miss
    for hp, points in ((80, "1 → 0"), (90, "0 → 1")):
        latest = (await evening.events())[-1]
        offers = next(group for group in latest["choices"] if group["title"] == "House rules")
        send = offers["buttons"][0]["send"]
        await evening.console("amend", of=latest["event"]["id"], overrides=send["overrides"])
        assert f"Koth: Hero points {points}" in await gm.next_post()
        assert await gm.hp(ogre) == hp
    await evening.console("set", arm={"offers": {"add": ["Hero points: +8"]}})
    assert "Attack 18" in await gm.roll("!throw Koth > Ogre: Axe +10 (1d1+9)", 2)

    await evening.console("damage", target=known(koth), damage=[{"total": 20}])
    assert (await gm.next_post()).endswith("To roll the save, type: !save Koth")
    failed = await gm.roll("!save Koth", 2)
    assert "Koth: 30 → 10 hp, now Shaken" in failed
    assert "Doom" not in failed

    await gm.add("Ghost", None, {"Role": "pc"})
    asked = await gm.ask("!attack Ghost > Ogre: Chill +9 (1d1)")
    assert "Type !stats Ghost: HP and the number" in asked
    asked = await gm.ask("!damage Koth > Ogre: Bash 1d1+4")
    assert "never played, and is dropped" in asked
    asked = await gm.next_post()
    assert "Type !stats Koth: Shield bonus and the number" in asked
    await gm.ask("!stats Koth: Shield bonus 2")
    assert "Type !stats Ogre: Dice for hit points and its dice" in await gm.ask("!retry")
    given = await gm.ask("!stats Ogre: Dice for hit points 4d8; Feats and armour Dodge, hide")
    assert "Feats and armour Dodge, hide" in given
    await gm.ask("!retry")
    assert await gm.hp(ogre) == 80 - 5 - 2 - 8

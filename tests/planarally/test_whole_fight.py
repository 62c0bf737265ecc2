"""Three rounds against a troll, with a reload, a second DM and a lost connection in the middle."""

from contextlib import aclosing

from tests.planarally.evening import KOTH, TROLL
from tests.planarally.people import PASSWORD, Person


async def test_a_fireball_a_dying_pc_and_a_regenerating_troll(rigged, standin):
    gm, ann, koth = rigged.gm, rigged.player, rigged.koth
    await rigged.console("set", settings={"saves": "ask_pcs"})
    troll = await gm.add("Troll", 63, TROLL, x=500)
    rogue = KOTH | {"Ref": 8, "Evasion": "evasion", "Attacks": "Rapier +9 (12)"}
    mira = await gm.add("Mira", 30, rogue, owner=ann.name, x=550)
    await gm.type_data(koth, "Attacks", "Necklace (20 fire, Reflex DC 14 half)")
    await gm.set_hp(koth, 10)
    await gm.start_fight(koth, mira, troll)
    await rigged.enter(ann)

    await ann.place(owner=ann.name, x=500, radius=200)
    assert (await ann.ask("!use area: necklace")).endswith("catches Mira, Troll.")
    assert (await ann.next_post()).endswith("!save Mira")
    assert "saved with 18" in await ann.roll("!save Mira", 10)
    [blast] = (each for each in await rigged.events() if each["answers"] == "damage")
    burnt = 53 if blast["parts"][1]["result"]["saving_throw"]["saved"] else 43
    assert [await gm.hp(mira), await gm.hp(troll)] == [30, burnt]
    await ann.step()
    await ann.roll("!throw Troll", 15)
    assert await gm.trackers(troll) == {"HP": burnt, "Nonlethal": 12}

    await ann.leave()
    await rigged.enter(ann)
    await ann.step()
    await gm.catch_up()
    assert "10 → -3 hp, dying" in await gm.ask("!attack Koth: rend")
    assert await gm.trackers(troll) == {"HP": burnt, "Nonlethal": 7}

    async with aclosing(Person(standin.url, "second")) as second:
        await second.post("register", username=second.name, password=PASSWORD)
        await second.post("invite", code=gm.heard["Room.Info.Set"][-1]["invitationCode"])
        await rigged.set_role(1, second)
        await rigged.enter(second)
        await second.step()
        await gm.call("Initiative.Turn.Update", {"turn": 0, "direction": 1, "processEffects": True})
        assert (await gm.next_post()).endswith("!save Koth")
        assert "failed with 77" in await gm.roll("!save Koth", 77, die="d100")
        assert (await gm.hp(koth), await gm.labels(koth)) == (-4, ["Dying"])

        standin.before["Location.Load"] = lambda: second.step(2)
        await standin.cut_off(rigged.co_dm.name)
        assert "caught up" in await gm.next_post()
        assert "may have missed chat" in await gm.next_post()
        assert await gm.trackers(troll) == {"HP": burnt, "Nonlethal": 2}
        await second.step(-1)
        await gm.step(2)

    await gm.next_post()
    assert "succeeded with 7" in await gm.roll("!save Koth", 7, die="d100")
    await gm.step(2)
    assert await rigged.turns() == [f"{n} {r}" for r in range(3) for n in ("Koth", "Mira", "Troll")]
    assert (await gm.hp(koth), await gm.labels(koth)) == (-4, ["Stable"])
    assert await gm.trackers(troll) == {"HP": burnt, "Nonlethal": 0}
    entries = (await rigged.console("query", about="history"))["entries"][::-1]
    rolls = [
        (e["encounter"], e["round"]) for e in entries if e["answers"] not in ("observe", "set")
    ]
    assert [*dict.fromkeys(rolls)] == [("start", 0), ("start", 1), ("start", 2)]

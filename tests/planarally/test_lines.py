"""A declaration is read by the table, and played whole or not at all."""

from tests.planarally.evening import OGRE
from tests.planarally.people import d20s
from tests.support.printed_table import DEFENCES, LINES, is_read_as
from vtt_bridge.planarally.link import Link
from vtt_bridge.planarally.sheet import name_of


async def test_every_line_and_defence_means_what_it_does_in_the_other_clients(evening, monkeypatch):
    gm, sent, ask = evening.gm, [], Link.ask
    monkeypatch.setattr(Link, "ask", lambda link, each: sent.append(each) or ask(link, each))
    await gm.add("Dummy", 5000, OGRE | {"Touch AC": 9, "Ref": 0, "Type": "construct"})
    for line, expected in LINES:
        await gm.ask(f"!{expected[0]['type']} Koth > Dummy: {line}")
        for _ in expected[1:]:
            await gm.next_post()
        events = [each for each in sent if each["type"] == "batch"][-1]["events"]
        assert len(events) == len(expected), line
        assert all(map(is_read_as, events, expected)), (line, events)
    assert len(await evening.events()) == sum(len(expected) for _, expected in LINES)

    tokens = [await gm.add("Imp", 9, {name_of(key): text}) for key, text, _ in DEFENCES]
    await gm.ask("!check")
    await evening.settle()
    for token, (key, text, value) in zip(tokens, DEFENCES, strict=True):
        sheet = await evening.sheet(token)
        assert (sheet[key], sheet.get("special")) == (value, None), text


async def test_a_full_attack_waits_whole_for_a_number_and_then_lands_once(evening, caplog):
    gm = evening.gm
    guard = await gm.add("Guard", 12, {"AC": 10, "Fort": 2})
    await evening.console("set", settings={"rules": "pf1"})
    await evening.enter(evening.player)
    await gm.ask("!throw Koth > Guard: 2 claws +9 (7)")
    await gm.throw(d20s(12, 13))
    reply = await gm.next_post()
    assert ("!retry" in reply, "Con" in reply, "Guard" in reply) == (True, False, False)
    assert "Guard's Constitution is needed" in caplog.text
    assert (await gm.hp(guard), await evening.events()) == (12, [])

    await evening.edit_sheet(guard, con=14)
    assert "Attack 21" in await gm.ask("!retry")
    assert "Attack 22" in await gm.next_post()
    assert "No declaration is waiting" in await gm.ask("!retry")
    assert await gm.hp(guard) == -2


async def test_a_declaration_that_is_typed_again_or_displaced_is_not_retried(evening):
    gm, ray = evening.gm, "!attack Koth > Ogre: Ray +4 touch (1)"
    await gm.ask("!attack Ogre > Koth: Ray +4 touch (1)", author="Bob")
    assert await gm.ask(ray) == "Bob's !attack Ogre > Koth was never played, and is dropped."
    assert "Type !stats Ogre: Touch AC and the number, and then !retry." in await gm.next_post()
    await evening.edit_sheet(evening.ogre, touch_ac=8)
    assert "Koth → Ogre: Ray" in await gm.ask(ray, author="Ann")
    assert "No declaration is waiting" in await gm.ask("!retry")


async def test_more_than_the_table_takes_at_once_is_refused_and_play_goes_on(evening):
    await evening.edit_sheet(evening.ogre, attacks=[f"{'Club ' * 99}+{n} (1)" for n in range(9)])
    assert "too much to play" in await evening.gm.ask("!attack Ogre > Koth: 100 claws +1 (1)")
    assert "60 → 59" in await evening.gm.ask("!damage Koth: 1")


async def test_house_rounding_uses_the_strength_on_the_attackers_token(evening):
    await evening.gm.ask("!stats Koth: Str 21")
    await evening.gm.ask("!throw Koth > Ogre: Great hammer +20 (1d1+7/x3)")
    await evening.gm.throw(d20s(10))
    assert "9 damage rolled" in await evening.gm.next_post()

"""Corrections in the console: what reaches the tokens, and what chat hears of them."""

from tests.planarally.evening import OGRE, known


async def test_chat_hears_of_a_held_undo_only_once_it_is_approved(evening):
    gm, koth = evening.gm, evening.koth
    await evening.edit_sheet(koth, hp=5)
    await gm.ask("!heal Koth: 12")
    await gm.ask("!damage Koth: 20")
    heal = (await evening.events())[0]["id"]
    for command in ("undo", "withdraw", "undo"):
        await evening.console(command, of=heal)
        await evening.settle()
        assert await gm.hp(koth) == -3

    await evening.console("approve", of=heal)
    assert "Undone" in await gm.next_post()
    await evening.settle()
    assert (await gm.hp(koth), (await gm.look_at(koth))["is_defeated"]) == (-15, True)


async def test_undoing_an_edit_in_the_console_restores_the_token_even_under_watch_only(evening):
    gm, ogre = evening.gm, evening.ogre
    before = await evening.sheet(ogre)
    await evening.console("set", settings={"apply": False})
    edit = await evening.edit_sheet(ogre, ac=22, dr=["5/-"], hp=-12, max_hp=95)
    assert (await gm.hp(ogre), (await gm.look_at(ogre))["is_defeated"]) == (-12, True)

    undo = await evening.console("undo", of=edit["id"])
    await evening.settle()
    assert (await gm.hp(ogre), (await gm.look_at(ogre))["is_defeated"]) == (90, False)
    await evening.restart()
    assert (await evening.last_outcome())["seq"] <= undo["seq"] + 1, "only a sheet is stored"
    assert await evening.sheet(ogre) == before


async def test_undoing_a_hand_edit_restores_the_token_and_is_not_reported_again(evening):
    gm, koth = evening.gm, evening.koth
    ac = next(each for each in koth["custom_data"] if each["name"] == "AC")
    edits = []
    for edit in (
        lambda: gm.call("Shape.CustomData.Update", ac | {"value": 25}),
        lambda: gm.set_hp(koth, -4),
        lambda: gm.mark_defeated(koth),
    ):
        await edit()
        edits.append(await evening.last_outcome())

    for edit, marks in zip(reversed(edits), (["Dying"], [], []), strict=True):
        undo = await evening.console("undo", of=edit["id"])
        assert (await evening.last_outcome())["id"] == undo["id"]
        assert await gm.marks(koth) == marks
    assert (await gm.hp(koth), (await gm.data(koth))["AC"]) == (60, 18)


async def test_a_held_undo_of_a_hand_edit_reaches_the_token_when_it_is_approved(evening):
    gm, koth = evening.gm, evening.koth
    await evening.edit_sheet(koth, hp=5)
    await gm.set_hp(koth, 30)
    edit = await evening.last_outcome()
    await gm.ask("!damage Koth: 20")
    await evening.console("undo", of=edit["id"])
    await evening.settle()
    assert await gm.hp(koth) == 10

    approval = await evening.console("approve", of=edit["id"])
    assert (await evening.last_outcome())["id"] == approval["id"]
    assert (await gm.hp(koth), (await gm.look_at(koth))["is_defeated"]) == (-15, True)


async def test_undoing_a_tokens_first_report_leaves_it_alone_and_out_of_the_console(evening):
    gm = evening.gm
    await evening.stop()
    troll = await gm.add("Troll", 40, OGRE)
    await evening.restart()
    await evening.console("undo", of=(await evening.last_outcome())["id"])
    await evening.settle()
    listed = (await evening.console("query", about="table"))["creatures"]
    assert known(troll)["id"] not in [each["id"] for each in listed]

    await gm.ask("!check")
    first = await evening.last_outcome()
    await gm.ask("!damage Troll: 5")
    await evening.console("undo", of=first["id"])
    await evening.settle()
    assert (await gm.hp(troll), (await evening.sheet(troll))["ac"]) == (35, 16)

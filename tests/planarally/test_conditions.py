"""The defeated mark and the initiative list's effects, after rolls and after edits by hand."""

import pytest

from tests.planarally.evening import OGRE


@pytest.fixture
async def orc(evening):
    """In the list of a fight that is under way."""
    token = await evening.gm.add("Orc", 13, OGRE)
    await evening.gm.join_initiative(token)
    await evening.gm.call("Initiative.Active.Set", True)
    await evening.settle()
    return token


async def seen(evening, token):
    """Its marks, and its state at the table."""
    await evening.settle()
    return await evening.gm.marks(token), (await evening.sheet(token))["state"]


async def test_each_edit_of_hit_points_brings_its_state(evening, orc):
    dying, dead = (["Dying"], "dying"), (["defeated"], "dead")
    disabled, up = (["Disabled"], "disabled"), ([], "up")
    for hp, expected in [
        *[(-4, dying), (-9, dying), (-10, dead), (-15, dead), (-12, dead), (-9, dying)],
        *[(0, disabled), (5, up), (-20, dead), (13, up), (0, disabled), (-10, dead), (0, disabled)],
    ]:
        await evening.gm.set_hp(orc, hp)
        assert await seen(evening, orc) == expected, hp


async def test_a_token_past_the_point_of_death_gets_its_mark_again(evening, orc):
    await evening.gm.set_hp(orc, -15)
    await evening.settle()
    await evening.gm.mark_defeated(orc, False)
    assert await seen(evening, orc) == (["defeated"], "dead")


async def test_a_slip_that_is_put_right_at_once_kills_nobody(evening, orc):
    for hp in (-40, 4, 5, -50, 6):
        await evening.gm.set_hp(orc, hp)
    assert await seen(evening, orc) == ([], "up")


async def test_each_edit_of_nonlethal_damage_brings_its_state(evening, orc):
    await evening.gm.ask("!damage Orc: 14 nonlethal")
    [tracker] = (t for t in (await evening.gm.look_at(orc))["trackers"] if t["name"] != "HP")
    for value, effects in [(13, ["Staggered"]), (20, ["Unconscious"]), (0, [])]:
        await evening.gm.set_hp(orc | {"trackers": [tracker]}, value)
        assert (await seen(evening, orc))[0] == effects


async def test_the_gms_own_marks_are_read_and_outlast_an_edit_that_does_not_end_them(evening, orc):
    gm = evening.gm
    await gm.add_effect(orc, "Unconscious")
    assert await seen(evening, orc) == (["Unconscious"], "unconscious")
    await gm.set_hp(orc, 8)
    assert await seen(evening, orc) == (["Unconscious"], "unconscious")
    await gm.remove_effect(orc, "Unconscious")
    assert await seen(evening, orc) == ([], "up")

    await gm.set_hp(orc, -5)
    await evening.settle()
    await gm.add_effect(orc, "Stable")
    assert await seen(evening, orc) == (["Stable"], "stable")
    await gm.set_hp(orc, -3)
    assert await seen(evening, orc) == (["Stable"], "stable")
    await gm.set_hp(orc, -4)
    assert await seen(evening, orc) == (["Dying"], "dying")

    await gm.mark_defeated(orc)
    assert await seen(evening, orc) == (["defeated"], "dead")
    await gm.set_hp(orc, -6)
    assert await seen(evening, orc) == (["defeated"], "dead")
    await gm.mark_defeated(orc, False)
    assert await seen(evening, orc) == (["Dying"], "dying")


async def test_an_edit_while_the_adapter_was_off_brings_its_state_too(evening, orc):
    await evening.stop()
    await evening.gm.set_hp(orc, -10)
    await evening.restart()
    assert await seen(evening, orc) == (["defeated"], "dead")


async def test_an_edit_is_not_taken_for_a_death_when_its_mark_was_cut_off(rigged, standin):
    await rigged.gm.ask("!damage Ogre: 105")
    standin.before["Shape.Options.Defeated.Set"] = lambda: standin.cut_off(rigged.co_dm.name)
    standin.before["Location.Load"] = lambda: rigged.gm.set_hp(rigged.ogre, 6)
    await rigged.gm.set_hp(rigged.ogre, 5)
    await rigged.gm.next_post()
    assert await seen(rigged, rigged.ogre) == ([], "up")


async def test_a_token_is_not_marked_at_first_sight_nor_while_the_table_only_watches(evening, orc):
    await evening.stop()
    await evening.gm.set_hp(troll := await evening.gm.add("Troll", 9, OGRE), -11)
    await evening.restart()
    await evening.console("set", settings={"apply": False})
    await evening.gm.set_hp(orc, -11)
    assert [await seen(evening, each) for each in (troll, orc)] == [([], "dead")] * 2


async def test_no_condition_opens_the_initiative_window_in_a_fight(evening, orc):
    """A browser opens it whenever it is sent an active list."""
    gm = evening.gm
    await gm.add_effect(orc, "Bless")
    lists = len(gm.heard["Initiative.Set"])
    await gm.ask("!damage Orc: 13")
    await gm.ask("!damage Orc: 2")
    await evening.settle()
    assert (gm.effects(orc), len(gm.heard["Initiative.Set"])) == (["Bless", "Dying"], lists)


async def test_a_token_joins_the_list_if_it_must_to_show_its_condition(evening, orc):
    await evening.gm.set_hp(evening.koth, -2)
    assert await seen(evening, evening.koth) == (["Dying"], "dying")


async def test_a_condition_that_the_list_cannot_show_still_counts(evening, orc):
    await evening.gm.join_initiative(evening.ogre, isGroup=True)
    await evening.edit_sheet(evening.ogre, state="unconscious")
    await evening.restart()
    assert await seen(evening, evening.ogre) == ([], "unconscious")
    assert "waits for the GM" in await evening.gm.ask("!attack Ogre > Koth: Club +9 (1)")
    await evening.edit_sheet(evening.ogre, state="up")
    assert await seen(evening, evening.ogre) == ([], "up")


async def test_clearing_the_list_wakes_a_sleeper_and_leaves_the_stable_so(evening, orc):
    gm, koth = evening.gm, evening.koth
    await gm.join_initiative(koth)
    await gm.set_hp(koth, -3)
    await evening.settle()
    await gm.add_effect(koth, "Stable")
    await gm.add_effect(orc, "Unconscious")
    await evening.settle()
    await gm.call("Initiative.Wipe")
    await gm.call("Location.Load")
    assert [await seen(evening, each) for each in (orc, koth)] == [([], "up"), ([], "stable")]
    await gm.join_initiative(koth)
    assert await seen(evening, koth) == (["Stable"], "stable")

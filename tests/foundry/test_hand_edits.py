"""A hand edit brings its state, on the stand-in for Foundry."""

import pytest

from tests.foundry.game import HP
from tests.support.messages import message, settings

STATES = {"disabled", "dying", "stable", "dead"}
MARK_DEAD = {
    "pf1": "(uuid) => fromUuidSync(uuid).setConditions({dead: true})",
    "D35E": "(uuid) => fromUuidSync(uuid).update({'system.attributes.conditions.dead': true})",
}


async def edit(game, token, hp):
    """The states that the token then shows."""
    await game.gm.update(token, {HP: hp})
    await game.followed()
    await game.followed()  # and whatever the new markers set off
    return await game.conditions(token) & STATES


@pytest.mark.parametrize("system", ["pf1", "D35E"])
async def test_the_markers_follow_a_hand_edit_down_and_up_again(new_game, system):
    game = await new_game(system)
    orc = game.cast("Orc", hp=13, con=10)
    combat = game.world.start_combat(orc)
    await game.begin()
    defeated = f"game.combats.get('{combat}').combatants.contents[0].defeated"
    steps = [(-4, "dying"), (-10, "dead"), (-9, "dying"), (0, "disabled"), (-12, "dead")]
    for hp, state in steps:
        assert await edit(game, orc, hp) == {state}
        assert await game.gm.page.evaluate(defeated) == (state == "dead")
    await edit(game, orc, 5)
    assert (await game.conditions(orc), await game.gm.page.evaluate(defeated)) == (set(), False)
    assert len(await game.journal("observe")) == len(steps) + 1


@pytest.mark.parametrize("system", ["pf1", "D35E"])
async def test_one_whom_the_gm_has_marked_dead_stays_so_with_fewer_hit_points(new_game, system):
    game = await new_game(system)
    await game.begin()
    await game.ann.post(game.hits(game.mira, [game.ogre], 5))
    await game.gm.until(game.ogre, HP, 195)
    await game.gm.page.evaluate(MARK_DEAD[system], game.ogre.actor_uuid)
    await game.followed()
    assert [await edit(game, game.ogre, hp) for hp in (0, -1)] == [{"dead"}, {"dead"}]


async def test_two_quick_edits_leave_no_marker_behind(new_game):
    game = await new_game()
    await game.begin()
    assert await edit(game, game.ogre, -20) == {"dead"}
    heal = """async ([uuid, path]) => {
        for (const hp of [5, 9]) await fromUuidSync(uuid).update({ [path]: hp });
    }"""
    await game.gm.page.evaluate(heal, [game.ogre.actor_uuid, HP])
    assert await edit(game, game.ogre, 9) == set()


async def test_the_tables_death_point_wins_over_d35es_own(new_game):
    game = await new_game("D35E")
    await game.begin()
    await game.tell_bridge(message("set", options={"death.hp": "-con"}))
    assert await edit(game, game.mira, -12) == {"dying"}
    assert await edit(game, game.mira, -12) == {"dying"}  # as when the sheet is saved
    assert await edit(game, game.mira, -14) == {"dead"}


async def test_an_edit_while_the_gm_is_away_does_not_raise_the_dead(new_game):
    game = await new_game("D35E")
    await game.begin()
    await game.tell_bridge(message("set", options={"death.hp": "-con"}))
    await edit(game, game.mira, -4)
    await game.gm.page.evaluate(MARK_DEAD["D35E"], game.mira.actor_uuid)
    await game.followed()
    await game.gm.leave()
    await game.ann.update(game.mira, {HP: -11})
    game.gm = await game.seat_gm()
    await game.followed()
    assert await game.conditions(game.mira) & STATES == {"dead"}
    assert (await game.journal("observe"))[-1]["event"]["state"] == "dead"


async def test_a_paused_table_changes_no_marker_and_picks_up_where_the_token_is(new_game):
    game = await new_game()
    await game.begin()
    await edit(game, game.ogre, -20)
    await game.tell_bridge(settings(apply=False))
    assert await edit(game, game.ogre, 5) == {"dead"}
    await game.tell_bridge(settings(apply=True))
    assert await edit(game, game.ogre, 20) == set()

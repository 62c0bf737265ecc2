"""A game system without an adapter of its own: mapping its sheet, reading it and writing it."""

import pytest
from playwright.async_api import expect

from tests.foundry.game import hud
from tests.foundry.mapped import PATHS, button, join_connected, open_panel, thug
from vtt_bridge.protocol.typed import with_typed

HP = PATHS["hp"]

_READ_SHEET = """async (uuid) => {
    const { generic } = await import("/modules/vtt-bridge/scripts/systems/generic.js");
    try {
        return generic.readSheet(fromUuidSync(uuid));
    } catch (error) {
        return `${error.constructor.name}: ${error.message}`;
    }
}"""


@pytest.fixture
async def world(foundry):
    world = await foundry()
    world.set_setting("vtt-bridge.paths", PATHS)
    return world


async def read_sheet(seat, actor):
    await seat.catch_up()
    return await seat.page.evaluate(_READ_SHEET, actor.actor_uuid)


async def test_the_gm_maps_a_sheet_and_sees_what_each_path_reads(foundry):
    world = await foundry()
    token = world.add_token(world.add_actor(thug()))
    gm = await world.join("GM")
    assert "Unreadable: Hit points: not mapped yet" in await read_sheet(gm, token)
    await button(await open_panel(gm), "Map the sheet").click()
    window = gm.page.locator("#vtt-bridge-mapping")
    await expect(window).to_contain_text("Select a token")
    await gm.select(token)
    await expect(window.locator(f"option[value='{HP}']")).to_have_attribute("label", "12")

    box = window.get_by_label("Hit points", exact=True)
    reading = window.locator("output").first
    await box.focus()
    for typed, shown in [("system.hp", "holds several things"), (".now", "Nothing there")]:
        await gm.page.keyboard.type(typed)
        await expect(reading).to_contain_text(shown)
    assert await gm.page.evaluate("game.settings.get('vtt-bridge', 'paths')") == {}, "half typed"
    await box.fill(HP)
    await window.get_by_label("Maximum hit points").fill(PATHS["max_hp"])
    await gm.page.keyboard.press("Tab")
    await expect(reading).to_have_text("12")
    await gm.update(token, {HP: 7})
    await expect(reading).to_have_text("7")

    await gm.reload()
    assert await read_sheet(gm, token) == {"hp": 7, "max_hp": 12, "temp_hp": 0, "nonlethal": 0}


async def test_what_people_type_on_sheets_is_read_and_the_rest_is_refused_or_held(
    world, bridge, table
):
    cases = [
        ("fort", " −1 ", -1),
        ("con", "—", None),
        ("con", 0, "unstated"),
        ("ac", "", "unstated"),
        ("size", "Medium-size", "medium"),
        ("size", "lg", "large"),
        ("type", "Undead", "undead"),
        ("dr", "10/silver and good; 5/—", ["10/silver and good", "5/-"]),
        ("dr", 5, ["5/-"]),
        ("dr", 0, "unstated"),
        ("resistances", "Fire 10, cold 5", {"fire": 10, "cold": 5}),
        ("immunities", ["Acid", "critical"], ["acid", "critical"]),
        ("levels.average", "3", {"average": 3}),
        ("ac", "15 (17 prone)", "refused"),
        ("hp", 2.5, "refused"),
        ("size", 4, "refused"),
        ("dr", "lots", "held"),
        ("resistances", "fire", "held"),
        ("spell_resistance", 17, 17),
    ]
    gm = await world.join("GM")
    async with bridge.client(**table) as client:
        for number, (key, typed, expected) in enumerate(cases):
            world.set_setting("vtt-bridge.paths", PATHS | {key: "system.typed"})
            sheet = await read_sheet(gm, world.add_actor(thug(typed=typed)))
            if expected == "refused":
                assert f"can’t read “{typed}”, at system.typed" in sheet
                continue
            found = with_typed(sheet, "sheet", strict=False)
            otherwise = "held" if "special" in found else "unstated"
            assert found.get(key.partition(".")[0], otherwise) == expected
            observe = {"type": "observe", "id": f"m{number}", "target": sheet | {"id": "thug"}}
            reply = await client.ask(observe)
            assert reply["type"] == "outcome", reply


async def test_a_token_is_marked_as_it_falls_recovers_and_dies(world, bridge, table):
    token = world.add_token(world.add_actor(thug()))
    gm = await join_connected(world, bridge, table)
    await gm.page.evaluate(
        "(uuid) => fromUuidSync(uuid).toggleStatusEffect('prone').then(Boolean)", token.actor_uuid
    )
    await gm.target(token)

    steps = [("damage 15", -3, {"unconscious"}), ("heal 8", 5, set()), ("damage 20", -15, {"dead"})]
    for done, (line, hp, marks) in enumerate(steps, 1):
        await gm.say(f"/bridge {line}")
        await expect(gm.chat.locator(".vtt-gm")).to_have_count(done)
        assert await gm.read(token, HP) == hp
        assert await gm.statuses(token) == marks | {"prone"}
    assert (await read_sheet(gm, token))["state"] == "dead"


async def test_a_number_or_a_state_that_the_sheet_has_no_place_for_is_not_lost(
    world, bridge, table
):
    token = world.add_token(world.add_actor(thug("<i>Thug</i>")))
    gm = await join_connected(world, bridge, table)
    await gm.target(token)

    for done in (1, 2):
        await gm.say("/bridge damage 6 nonlethal")
        await expect(gm.chat.locator(".vtt-gm")).to_have_count(done)

    [(level, notice)] = await gm.notifications()
    assert level == "warn"
    assert notice.startswith("&lt;i&gt;Thug&lt;/i&gt; is staggered.")
    await button(await hud(gm, token), "House rules").click()
    kept = gm.page.get_by_label("Nonlethal damage")
    await expect(kept).to_have_value("12")

    await kept.fill("-4")
    await kept.press("Tab")
    await expect(gm.page.get_by_role("alert")).to_be_visible()
    await expect(kept).to_have_value("12")
    await kept.fill("4")
    await kept.press("Tab")
    await gm.until(token, "flags.vtt-bridge.kept.nonlethal", 4)
    assert (await read_sheet(gm, token))["nonlethal"] == 4

"""The sheet dialog and the Rules tab, also on a page that has fallen behind."""

import json

import pytest
from playwright.async_api import expect

from tests.console.parts import (
    box,
    button,
    dialog,
    fill_sheet,
    open_sheet,
    open_tab,
    outcomes,
    press,
    region,
    sheets,
)
from tests.support.messages import creature, damage, message, observe

OGRE = {"id": "ogre"}
IMMUNE = "Immune to massive damage"


@pytest.fixture
async def stale(page, bridge, table):
    """Opens a second device, whose page goes on showing the table as it first found it."""

    def relay(browser_side):
        bridge_side, first = browser_side.connect_to_server(), {}

        def pass_on(frame):
            reply = json.loads(frame)
            if about := next((key for key in ("traits", "sections") if key in reply), None):
                reply = first.setdefault(about, reply) | {"id": reply["id"]}
            browser_side.send(json.dumps(reply))

        bridge_side.on_message(pass_on)

    async def open_it(tab):
        await page.route_web_socket("**/tables/*", relay)
        await page.goto(bridge.link(table))
        await open_tab(page, tab)
        return page

    return open_it


def changes(page):
    return region(page, "Your changes").get_by_role("listitem")


async def restore(page, text):
    await press(button(changes(page).filter(has_text=text), "Restore"))


async def save(page):
    await press(button(dialog(page), "Save"))
    await expect(dialog(page)).to_have_count(0)


async def test_two_devices_restore_different_rows(console, stale, vtt):
    await vtt(observe(creature(name="Ogre")))
    kinds = ["special", "allows"]
    traits = {"never_ask": kinds, "immunities": ["fire", "massive_damage"]}
    await vtt(message("set", settings={"never_ask": kinds}, creature="ogre", traits=traits))
    other = await stale("Rules")
    await expect(changes(other)).to_have_count(6)
    await open_tab(console, "Rules")
    for text in (": don’t ask about special", "special", "fire"):
        await restore(console, text)
        await expect(changes(console).filter(has_text=text)).to_have_count(0)

    for row in (1, 3, 5):
        await press(button(changes(other).nth(row), "Restore"))
    await expect(changes(console)).to_have_count(0)


async def test_two_devices_change_different_words_of_a_packs_lists(console, stale, vtt):
    other = await stale("Rules")
    await open_tab(console, "Rules")
    sections = [region(each, "Massive damage") for each in (console, other)]
    for section in sections:
        await section.get_by_text("Numbers and lists").click()
    for section, source, kind in zip(sections, ("Spell", "Other"), ("fey", "giant"), strict=True):
        await section.get_by_role("checkbox", name=source).click()
        exempt = box(section, "Exempt types")
        await exempt.fill(f"{await exempt.input_value()}, {kind}")
        await exempt.press("Enter")
        await expect(changes(console).filter(has_text=kind)).to_have_count(1)
    options = (await vtt(message("query", about="table")))["options"]
    assert options["massive_damage.sources"] == ["weapon"]
    assert options["massive_damage.exempt"][-2:] == ["fey", "giant"]

    await exempt.fill("udead")
    await exempt.press("Enter")
    await expect(dialog(other)).to_contain_text("Did you mean undead?")


async def test_a_sheet_from_a_stale_page_keeps_what_happened_meanwhile(stale, vtt):
    await vtt(observe(creature(name="Ogre", hp=100, levels={"good": 1})))
    page = await stale("Fight")
    await open_sheet(page, "Ogre")
    await vtt(damage(30, OGRE))
    await vtt(observe(OGRE, changes={"levels": {"good": 2}, "immunities": ["cold"]}))
    await fill_sheet(dialog(page), {"Hit points now": "105", "Poor levels": "3"})
    await box(dialog(page), IMMUNE).check()
    await save(page)
    ogre = (await sheets(vtt))["Ogre"]
    assert (ogre["hp"], ogre["levels"]) == (75, {"good": 2, "poor": 3})
    assert ogre["immunities"] == ["cold", "massive_damage"]
    [saved] = await outcomes(vtt, 1)
    assert [step["kind"] for step in saved["steps"]] == ["working", "warning"]


async def test_the_sheet_shows_a_state_set_by_hand_and_work_it_out_lifts_it(console, vtt):
    await vtt(observe(creature(name="Ogre", hp=10, state="unconscious")))
    await open_sheet(console, "Ogre")
    await expect(box(dialog(console), "State")).to_have_value("unconscious")
    await box(dialog(console), "State").select_option(label="Work it out")
    await save(console)
    assert (await sheets(vtt))["Ogre"]["state"] == "up"


async def test_a_role_and_immunities_are_shown_in_force_listed_and_restored(console, vtt):
    await vtt(message("set", creature="ogre", traits={"role": "pc"}))
    await vtt(observe(creature(name="Ogre", immunities=["cold"])))
    await open_sheet(console, "Ogre")
    await expect(box(dialog(console), "Role")).to_have_value("pc")
    await box(dialog(console), "Role").select_option("villain")
    await box(dialog(console), IMMUNE).check()
    await fill_sheet(dialog(console), {"Immunities": "cold, critical hits"})
    await save(console)

    await vtt(damage(1, creature(name="Ogre", immunities=["cold"])))
    await console.reload()
    await open_sheet(console, "Ogre")
    await expect(box(dialog(console), IMMUNE)).to_be_checked()
    await expect(box(dialog(console), "Immunities")).to_have_value("cold, critical")
    await press(button(console, "Save to the library"))
    await expect(dialog(console)).to_contain_text("Ogre is in the library")
    [kept] = (await vtt(message("query", about="library")))["creatures"]
    assert kept["immunities"] == ["cold", "massive_damage", "critical"]
    await console.keyboard.press("Escape")

    await open_tab(console, "Rules")
    await expect(changes(console).locator("span")).to_have_text(
        ["Ogre: role Villain", "Ogre: immune to massive damage", "Ogre: immune to critical hits"]
    )
    await restore(console, "massive damage")
    await restore(console, "Villain")
    await expect(changes(console)).to_have_count(1)
    ogre = (await sheets(vtt))["Ogre"]
    assert (ogre.get("role"), ogre["immunities"]) == (None, ["cold", "critical"])


async def test_your_changes_has_no_ids_or_keys_even_for_one_off_the_list(console, vtt):
    await vtt(observe(creature("Actor.x7", name="Wight")))
    traits = {"flat_footed_ac": 12, "resistances": {"fire": 5}, "levels": {"good": 2}}
    options = {"effects.haste.modifiers": [{"to": "attack", "amount": 2}]}
    await vtt(message("set", creature="Actor.x7", traits=traits, options=options))
    await vtt(message("remove", creatures=["Actor.x7"]))
    await vtt(message("set", creature="Actor.y8", traits={"fights_on": True}))
    await open_tab(console, "Rules")
    await expect(changes(console).locator("span")).to_have_text(
        [
            "Effects › Haste › Modifiers: to attack amount 2",  # noqa: RUF001
            "Wight: flat-footed AC 12",
            "Wight: resistances fire 5",
            "Wight: levels good 2",
            "A creature that is not in play: fights on below 0: yes",
        ]
    )


async def test_a_queued_edit_that_is_refused_is_corrected_and_keeps_the_damage(
    console, bridge, vtt
):
    await vtt(observe(creature(name="Ogre", hp=100)))
    await open_sheet(console, "Ogre")
    await vtt(damage(30, OGRE))
    await expect(dialog(console)).to_contain_text("It has 70 hit points by now")
    bridge.kill()
    await expect(console.get_by_role("status")).to_have_text("Reconnecting")
    typed = {"Hit points now": "105", "Damage reduction": "lots", "Fortitude": ""}
    await fill_sheet(dialog(console), typed)
    await box(dialog(console), IMMUNE).check()
    await save(console)
    await expect(region(console, "Not sent")).to_contain_text("Edit Ogre’s sheet")
    bridge.start()

    await press(button(console, "Correct it…"))
    for label, text in typed.items():
        await expect(box(dialog(console), label)).to_have_value(text)
    await fill_sheet(dialog(console), {"Damage reduction": "5/-"})
    await save(console)
    ogre = (await sheets(vtt))["Ogre"]
    assert (ogre["hp"], ogre["dr"], ogre["immunities"]) == (75, ["5/-"], ["massive_damage"])
    assert "fort" not in ogre

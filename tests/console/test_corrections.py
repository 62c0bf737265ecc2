"""What the Fight tab shows after an undo, an amendment or an edit."""

import sqlite3
from contextlib import closing

from playwright.async_api import expect

from tests.console.parts import (
    box,
    button,
    creature_row,
    dialog,
    expect_hit_points,
    feed,
    fill_sheet,
    open_sheet,
    open_tab,
    pc,
    region,
    waiting,
)
from tests.support.in_process import call
from tests.support.messages import attack, card, command, creature, damage, heal, observe, settings
from tests.support.process import Bridge
from tests.support.shared import CHECKOUT
from vtt_bridge.journal.database import FILE_NAME

HER, OGRE = {"id": "mira"}, {"id": "ogre"}


async def test_a_death_that_no_longer_stands_is_marked_until_its_card_is_new(console, vtt):
    await vtt(damage(15, creature(hp=20), name="Arrow"))
    axe = await vtt(damage(18, OGRE, name="Axe"))
    assert "dead" in card(axe, "all")
    await button(feed(console).filter(has_text="Arrow"), "Undo").click()
    marks = console.locator(".restated:visible")
    await expect(marks).to_have_text(["After a correction: ogre: 20 → 2 hp"])

    await console.reload()
    await expect(feed(console).filter(has_text="Axe")).to_contain_text("After a correction")
    await expect(feed(console).filter(has_text="Axe").locator("pre")).not_to_contain_text("dead")
    await open_tab(console, "History")
    await expect(region(console, "Events")).to_contain_text("After a correction: ogre: 20 → 2 hp")

    await open_tab(console, "Fight")
    await button(feed(console), "Amend…").click()
    await expect(dialog(console)).to_contain_text("After a correction")
    await button(dialog(console), "Half").click()
    await expect(feed(console).first).to_contain_text("20 → 11 hp")
    await expect(marks).to_have_count(0)


async def test_a_card_stays_whole_when_a_command_changes_no_hit_points(console, vtt):
    await vtt(settings(saves="ask_pcs"))
    hit = await vtt(attack(60, pc()))
    commands = [
        [command("save", hit, roll=20)],
        [command("amend", hit, overrides={"ac_bonus": 1})],
        [command("amend", hit, overrides={"amount": 300}), command("withdraw", hit)],
    ]
    for messages in commands:
        for message in messages:
            await vtt(message)
        await console.reload()
        await expect(feed(console).first.locator(".vtt-gm")).to_contain_text("200 → 140 hp")
        await expect(feed(console).first.locator("pre")).to_contain_text("200 → 140 hp")


async def test_an_undo_that_would_kill_a_pc_is_withdrawn_and_then_approved(console, vtt):
    await vtt(heal(12, pc(hp=5), name="Cure"))
    await vtt(damage(20, HER))
    undo = button(feed(console).filter(has_text="Cure"), "Undo")
    await undo.click()
    await expect(waiting(console).get_by_role("button")).to_have_text(["Approve", "Withdraw"])
    await button(waiting(console), "Withdraw").click()
    await undo.click()
    await expect_hit_points(console, "Mira", -3)
    await button(waiting(console), "Approve").click()
    await expect_hit_points(console, "Mira", -15)
    await expect(undo).to_have_count(0)


async def test_the_undo_of_an_edit_waits_too_if_it_would_kill_a_pc(console, vtt):
    await vtt(observe(pc(hp=5)))
    edit = await vtt(observe(HER, changes={"hp": 17}))
    await vtt(damage(20, HER))
    await vtt(command("undo", edit))
    await expect(waiting(console)).to_contain_text("This kills Mira")
    await button(waiting(console), "Withdraw").click()
    await expect(feed(console).first).to_contain_text("The undo is withdrawn")
    await expect(button(feed(console).first, "Undo")).to_be_visible()


async def test_a_hit_that_the_vtt_could_not_write_shows_as_not_applied(console, vtt):
    await vtt(command("retract", await vtt(attack(10))))
    await expect(feed(console)).to_contain_text(["Not applied"])
    await expect(feed(console).locator(".controls button:visible")).to_have_count(0)
    await expect_hit_points(console, "ogre", 200)


async def test_undoing_an_edit_brings_back_the_old_sheet_and_undoing_the_first_removes_it(
    console, vtt
):
    await vtt(observe(creature(name="Ogre", dr=["5/silver"])))
    await open_sheet(console, "Ogre")
    await fill_sheet(dialog(console), {"Name": "Oni", "Armour class": "18", "Damage reduction": ""})
    await button(console, "Save").click()
    await expect(creature_row(console, "Oni")).to_be_visible()
    assert (await vtt(attack(10, OGRE)))["result"]["damage"] == 10

    await button(feed(console).filter(has_text="Oni: sheet set"), "Undo").click()
    await open_sheet(console, "Ogre")
    await expect(box(dialog(console), "Armour class")).to_have_value("15")
    await expect(box(dialog(console), "Damage reduction")).to_have_value("5/silver")
    await console.keyboard.press("Escape")

    await vtt(observe(creature("imp")))
    await button(feed(console).filter(has_text="imp: sheet set"), "Undo").click()
    await expect(creature_row(console, "imp")).to_have_count(0)


async def test_an_edit_keeps_a_hit_that_the_page_has_not_heard_of(page, bridge, table, vtt):
    def relay(browser_side):
        """A hit lands while the edit is on its way."""
        bridge_side = browser_side.connect_to_server()

        async def pass_on(frame):
            if '"observe"' in frame:
                await vtt(damage(15, OGRE))
            bridge_side.send(frame)

        browser_side.on_message(pass_on)

    await vtt(observe(creature(hp=40)))
    await page.route_web_socket("**/tables/*", relay)
    await page.goto(bridge.link(table))
    await open_sheet(page, "ogre")
    await box(dialog(page), "Nonlethal").fill("30")
    await button(page, "Save").click()
    await expect(creature_row(page, "ogre")).to_contain_text("Unconscious")
    await expect_hit_points(page, "ogre", 25)


async def test_events_that_an_earlier_version_stored_have_their_buttons(page, tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as old:
        old.executescript((CHECKOUT / "tests/journal/formats/1.sql").read_text(encoding="utf-8"))
    key = call("table", "key", "test", "--data", tmp_path).stdout.split()[1]
    with Bridge(tmp_path) as bridge:
        await page.goto(bridge.link({"table": "test", "key": key}))
        await button(feed(page).filter(has_text="wight"), "Amend…").click()
        await button(dialog(page), "Miss").click()
        await expect_hit_points(page, "wight", 200)
        await page.keyboard.press("Escape")
        await button(feed(page).filter(has_text="Healing"), "Undo").click()
        await expect_hit_points(page, "Mira", 45)
        await button(waiting(page), "Approve").click()
        await expect_hit_points(page, "troll", 190)

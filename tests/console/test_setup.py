"""The first visit and the Setup tab, with a table's key and with the owner's."""

import sys
from pathlib import Path

import pytest
import segno
from playwright.async_api import expect

from tests.console.parts import box, button, creature_row, dialog, feed, open_tab, press, region
from tests.support.in_process import call
from tests.support.messages import damage
from tests.support.owning import as_owner, owners_key
from tests.support.process import Bridge

# A stand-in for this computer's address on its Wi-Fi, which macOS lacks.
ON_THE_WIFI = "127.0.0.2"
DARK_PIXELS = """(canvas) => [...Array(canvas.height).keys()].map((y) =>
    [...Array(canvas.width).keys()].map((x) =>
        Number(!canvas.getContext("2d").getImageData(x, y, 1, 1).data[0])))"""


@pytest.fixture
def own(tmp_path):
    """A bridge of the test's own, whose first table has not been played at."""
    patches = {"owner.phone.own_network_address": f"lambda: {ON_THE_WIFI!r}"}
    with Bridge(tmp_path / "data", patches=patches) as running:
        yield running


@pytest.fixture
async def owner(newcomer, own):
    await newcomer.goto(own.link({"table": "default", "key": own.key, "owner": owners_key(own)}))
    await expect(region(newcomer, "Tables")).to_be_visible()
    return newcomer


def current_tab(page):
    return page.locator("nav [aria-current]")


def title(page):
    return page.get_by_role("heading", level=1)


def listed(page, name):
    return region(page, "Tables").get_by_role("listitem", name=name, exact=True)


async def copied(within, name):
    await button(within, f"Copy the {name}").click()
    return await within.evaluate("navigator.clipboard.readText()")


async def play(bridge, *events):
    async with bridge.client() as client:
        for event in events:
            assert (await client.ask(event))["type"] == "outcome"


async def test_a_first_visit_leads_from_the_rules_to_a_connected_foundry(owner, own):
    await box(owner, "Pack").select_option("pf1")
    await expect(box(owner, "Book")).to_be_hidden()
    await button(owner, "Foundry").click()
    await owner.evaluate("sessionStorage.clear()")  # as in a tab that a second start opens
    await owner.reload()
    await expect(box(owner, "Pack")).to_have_value("pf1")

    assert await copied(owner, "manifest URL") == own.url("/foundry/module.json")
    table = {"table": "default", "key": own.key}
    assert await copied(owner, "connection string") == own.link(table)
    assert own.key not in await owner.locator("body").inner_text()
    light = region(owner, "Choose where you play").locator(".connection:visible")
    await expect(light).to_contain_text("Foundry is not connected")
    async with own.client(seat="foundry:world") as foundry:
        await expect(light).to_contain_text("Foundry is connected")
        await foundry.ask(damage(3))

    await owner.evaluate("sessionStorage.clear()")
    await owner.reload()
    await expect(current_tab(owner)).to_have_text("Fight")
    await button(owner, "Sign out").click()
    assert owners_key(own) not in await owner.evaluate("JSON.stringify(localStorage)")


async def test_the_sample_fight_is_two_clicks_from_a_roll_and_leaves_the_table_alone(owner, own):
    await button(owner, "Try a sample fight").click()
    await press(button(creature_row(owner, "Raider chief"), "Attack Raider chief"))
    await expect(feed(owner).first).to_contain_text("Brenna → Raider chief")
    await expect(owner.locator(".banner.sample")).to_contain_text("Next turn")
    await button(owner, "Back to default").click()
    await expect(title(owner)).to_have_text("default")
    await expect(listed(owner, "default")).to_contain_text("0 events")

    await button(owner, "PlanarAlly").click()
    game = {"The game’s address, as your browser shows it": own.url("/game/gm/Crypt")}
    for label, text in (game | {"The bridge’s account": "bridge", "Its password": "pw"}).items():
        await box(owner, label).fill(text)
    await button(owner, "Join the game").click()
    await expect(owner.get_by_role("alert")).to_contain_text("No PlanarAlly answers")
    await button(owner, "Leave the game").click()
    await expect(box(owner, "The bridge’s account")).to_have_value("bridge")


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")
async def test_the_qr_code_has_the_phones_address_and_only_the_tables_key(owner, own):
    await button(owner, "Show the QR code").click()
    link = own.link({"table": "default", "key": own.key}).replace("127.0.0.1", ON_THE_WIFI)
    drawn = await dialog(owner).get_by_role("img").evaluate(DARK_PIXELS)
    assert drawn == [list(row) for row in segno.make_qr(link, error="m").matrix_iter(border=4)]
    await button(owner, "Close").click()
    await button(owner, "Shut phones out").click()
    await expect(region(owner, "On your phone")).to_contain_text("opens itself")


async def test_a_backup_is_restored_as_a_new_table_which_can_be_rekeyed_and_removed(owner, own):
    await play(own, damage(3, name="Dart"))
    async with owner.expect_download() as downloading:
        await button(owner, "Download a backup").click()
    chooser = region(owner, "Restore").locator("input[type=file]")
    await chooser.set_input_files(Path(__file__))
    await expect(region(owner, "Restore").get_by_role("alert")).to_contain_text("is no backup")
    await chooser.set_input_files(await (await downloading.value).path())
    first_link = await copied(owner, "new link")
    await button(dialog(owner), "Open default-2").click()
    await expect(feed(owner)).to_contain_text("Dart")

    await open_tab(owner, "Setup")
    await button(listed(owner, "default-2"), "Replace the key…").click()
    await button(dialog(owner), "Replace the key").click()
    assert await copied(owner, "new link") != first_link
    await button(dialog(owner), "Close").click()
    await button(listed(owner, "default-2"), "Remove…").click()
    await button(dialog(owner), "Remove default-2").click()
    await expect(owner.locator(".notice")).to_contain_text("Its last backup is")
    await expect(title(owner)).to_have_text("vtt-bridge")

    await box(owner, "The new table’s name").fill("friday")
    await owner.keyboard.press("Enter")
    await expect(title(owner)).to_have_text("friday")
    await button(owner, "Stop the bridge…").click()
    await button(dialog(owner), "Stop the bridge").click()
    await expect(title(owner)).to_have_text("The bridge has stopped")
    assert own.wait() == 0


async def test_after_a_deleted_journal_the_owner_is_told_and_one_button_restores(newcomer, own):
    await play(own, damage(3, name="Dart"))
    await as_owner(own, "remove_table", name="default")  # which leaves a backup
    own.kill()
    for file in own.data.glob("journal.sqlite3*"):
        file.unlink()
    own.start()

    await newcomer.goto(own.link({"owner": owners_key(own)}))
    warning = newcomer.locator(".warnings").get_by_role("alert")
    await expect(warning).to_contain_text("journal")
    await button(newcomer, "Restore default").click()
    await button(dialog(newcomer), "Open default").click()
    await expect(feed(newcomer)).to_contain_text("Dart")
    await button(warning, "Dismiss").click()
    await newcomer.reload()
    await expect(feed(newcomer)).to_contain_text("Dart")
    await expect(warning).to_have_count(0)


async def test_a_tables_key_gives_only_its_own_setup_and_a_wrong_owners_key_is_explained(
    console, bridge, table
):
    await console.goto(bridge.link(table | {"owner": "wrong"}))
    await expect(console.get_by_role("alert")).to_contain_text("refused the owner’s key")
    await open_tab(console, "Setup")
    await expect(console.locator(".setup h2:visible")).to_have_text(
        ["Choose the rules", "Choose where you play", "On your phone", "Backup"]
    )
    await expect(console.locator("main")).to_contain_text("vtt-bridge link --owner")

    await button(console, "No VTT").click()
    await button(console, "Add creatures…").click()
    await console.keyboard.insert_text("Orc: AC 13, hp 5")
    await button(console, "Add 1 creature").click()
    await expect(creature_row(console, "Orc")).to_be_visible()


async def test_an_outcome_that_damage_destroyed_shows_in_the_feed_and_the_history(page, own):
    await play(own, *(damage(3, name=name) for name in ("Dart", "Stone", "Arrow")))
    own.kill()
    own.sql("UPDATE entries SET body = zeroblob(length(body)) WHERE seq = 2")
    call("check", "--repair", "--data", own.data)
    own.start()

    await page.goto(own.link({"table": "default", "key": own.key}))
    await expect(page.locator(".warnings").get_by_role("alert").first).to_contain_text("damaged")
    await expect(feed(page)).to_contain_text(["Arrow", "A lost entry", "Dart"])
    await open_tab(page, "History")
    await expect(region(page, "Events")).to_contain_text("A lost entry")

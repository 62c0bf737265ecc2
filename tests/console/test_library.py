import asyncio
import json

from playwright.async_api import expect

from tests.console.blocks import ODD_OGRE, ORC
from tests.console.parts import (
    box,
    button,
    dialog,
    draft,
    fill_sheet,
    open_sheet,
    open_tab,
    press,
    region,
    sheets,
)
from tests.support.messages import creature, message, observe
from tests.support.process import PATIENCE


def entries(page):
    return region(page, "Library").get_by_role("listitem")


async def kept(vtt):
    answer = await vtt(message("query", about="library"))
    return {sheet["name"]: sheet for sheet in answer["creatures"]}


async def test_a_file_of_several_pieces_is_imported_and_searched_and_added_from(console, vtt):
    text = ORC + ("\n" + " " * 99) * 1000 + "\n" + ODD_OGRE
    file = {"name": "foes.txt", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
    await open_tab(console, "Library")
    async with console.expect_file_chooser() as chooser:
        await button(console, "Choose a file…").click()
    await (await chooser.value).set_files(file)
    await expect(region(console, "Import")).to_contain_text("Added 2 creatures from foes.txt")
    await expect(region(console, "Import").get_by_role("note")).to_contain_text("most things")

    await expect(entries(console)).to_have_count(2)
    await box(console, "Search the library").fill("GRE")
    await expect(entries(console)).to_have_count(1)
    await expect(entries(console)).to_contain_text("1 thing to check")
    await press(button(entries(console), "Remove"))
    await expect(entries(console)).to_have_count(0)
    await press(button(console, "Put back"))
    await press(button(entries(console), "Add to the fight…"))
    await expect(draft(console, "Ogre").get_by_role("note")).to_contain_text("most things")

    await press(button(console, "Type one in by hand"))
    await press(button(draft(console, "Ogre"), "Only this"))
    await box(dialog(console), "Search the library").fill("orc")
    await console.keyboard.press("Enter")
    await expect(box(draft(console, "Orc"), "How many")).to_be_focused()
    await console.keyboard.type("2\n")
    await expect(dialog(console)).to_have_count(0)
    assert sorted(await sheets(vtt)) == ["Ogre", "Orc 1", "Orc 2"]


async def test_an_import_outlasts_a_long_silence(page, bridge, table):
    imports, answered = asyncio.Queue(), asyncio.Event()

    def hold_the_import(socket):
        server = socket.connect_to_server()

        def send(frame):
            if json.loads(frame)["type"] == "import":
                imports.put_nowait(lambda: server.send(frame))
            else:
                server.send(frame)

        socket.on_message(send)
        server.on_message(lambda frame: (socket.send(frame), answered.set()))

    await page.route_web_socket("**/tables/*", hold_the_import)
    await page.clock.install()
    await page.goto(bridge.link(table))
    await open_tab(page, "Library")
    file = {"name": "orc.txt", "mimeType": "text/plain", "buffer": ORC.encode()}
    await page.locator("[type=file]").set_input_files(file)
    async with asyncio.timeout(PATIENCE):
        release = await imports.get()
        for _ in range(4):
            answered.clear()
            await page.clock.run_for(4000)
            await answered.wait()
    release()
    await expect(region(page, "Import")).to_contain_text("Added 1 creature")


async def test_a_sheet_is_saved_unhurt_and_replaces_another_only_when_the_gm_says(console, vtt):
    await vtt(message("library", put=[{"name": "Ogre", "max_hp": 29}]))
    await vtt(observe(creature(name="Ogre", hp=3)))
    await open_sheet(console, "Ogre")
    await press(button(console, "Save to the library"))
    await press(button(console, "Cancel"))
    assert (await kept(vtt))["Ogre"]["max_hp"] == 29
    await press(button(console, "Save to the library"))
    await press(button(console, "Replace it"))
    await expect(dialog(console)).to_contain_text("Ogre is in the library")
    await console.keyboard.press("Escape")

    await open_tab(console, "Library")
    await press(button(entries(console), "Edit…"))
    await fill_sheet(dialog(console), {"Name": "Oni", "Armour class": "18"})
    await press(button(console, "Save"))
    await expect(entries(console)).to_contain_text(["Oni"])
    assert await kept(vtt) == {
        "Oni": {"name": "Oni", "max_hp": 200, "ac": 18, "con": 14, "fort": 5}
    }

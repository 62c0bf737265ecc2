"""Makes the manual's pictures of the console, by playing a fight in it with seeded dice."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.async_api import async_playwright, expect

from tests.console import parts
from tests.console.blocks import OGRE, ORC
from tests.console.parts import box, button, dialog, draft
from tests.support import chromium
from tests.support.owning import owners_key
from tests.support.process import Bridge
from tests.support.shared import CHECKOUT
from vtt_bridge.server.address import USUAL_PORT

SEEDED = {"table.table._generator": "__import__('random').Random(3)"}
PARTY = {
    "Koth": "AC 19, hp 67, Ref +4, Str 21, Great hammer +14/+9 (1d12+9/x3)",
    "Mira": "AC 14, hp 12, Ref +5, Fireball (7d6 fire, Reflex DC 17 half)",
    "Tam": "AC 20, hp 52, Ref +3, Heavy mace +8 (1d8+3)",
    "Vex": "AC 18, hp 42, Ref +10, Rapier +10 (1d6+2/18-20 plus 4d6 sneak attack)",
}
ORDER = ["Tam", "Ogre 1", "Orc 7", "Koth", "Mira", "Orc 8", "Ogre 2", "Ogre 3", "Vex"]


async def picture(page, name):
    await page.mouse.move(0, 0)
    await page.wait_for_timeout(800)  # for the buttons that have moved to light up again
    await page.screenshot(path=CHECKOUT / f"docs/images/{name}.png")


async def set_up(page):
    await button(page, "Foundry").click()
    await picture(page, "setup")
    await parts.open_tab(page, "Fight")


async def add_creatures(page):
    usual = "flat-footed 13, Fort +5, Init +1, Dex 12, Con 14"
    await parts.paste(page, *(f"{name}: {keys}, {usual}" for name, keys in PARTY.items()))
    for name in PARTY:
        await box(draft(page, name), "Role").select_option("PC")
    await button(page, "Add 4 creatures").click()
    await parts.paste(page, ORC, OGRE)
    for name, count in {"Orc": "8", "Ogre": "3"}.items():
        await box(draft(page, name), "How many").fill(count)
    await picture(page, "adding")
    await button(page, "Add 11 creatures").click()


async def play(page):
    async def turn(*targets, go=False):
        await page.wait_for_timeout(500)
        for name in targets:
            await parts.creature_row(page, name).locator(".aim").click()
        if go:
            await button(page, "Go").click()
        await page.wait_for_timeout(500)
        await button(page, "Next turn").click()

    await button(page, "Begin a fight…").click()
    await page.keyboard.type("The ford")
    for at, name in enumerate([*ORDER, *(f"Orc {number}" for number in range(1, 7))]):
        await box(page, f"{name}’s initiative").fill(str(21 - at))
    await button(page, "Roll initiative and begin").click()
    await expect(dialog(page)).to_have_count(0)
    await button(page, "Effect…").click()
    await box(dialog(page), "Effect").fill("Bless")
    await box(dialog(page), "Rounds").fill("70")
    await button(page, "On several…").click()
    await turn(*PARTY, go=True)
    for target in ("Mira", "Tam", "Ogre 1"):
        await turn(target)
    await turn(*(f"Orc {number}" for number in range(1, 7)), go=True)
    await turn("Koth")
    await button(page, "Javelin +1").click()
    await box(page, "Their d20").fill("20")
    await box(page, "To confirm").fill("17")
    await box(page, "Damage rolled").fill("22")
    await button(page, "Attack Mira").click()
    await picture(page, "console")
    await button(page, "Half").click()


async def look_back(page):
    await parts.open_tab(page, "History")
    await box(page, "Fight").select_option(index=1)
    await button(page, "Statistics").click()
    await picture(page, "history")
    await parts.open_tab(page, "Odds")
    await box(page, "The party, or several").check()
    await box(page, "Printed attack").fill("Fireball (12d6 fire, Reflex DC 17 half)")
    await box(page, "Printed attack").press("Enter")
    await expect(parts.region(page, "Chances")).to_contain_text("Fireball", timeout=60_000)
    await picture(page, "odds")


async def write_a_rule(page):
    await parts.open_tab(page, "Rules")
    await button(page, "Write house rules").click()
    await button(page, "Add a recipe…").click()
    await button(page, "Add: A fumble must be confirmed").click()
    await expect(parts.region(page, "What changes")).to_contain_text("Confirmed fumbles")
    await button(page, "Compare the odds").click()
    await expect(parts.region(page, "The odds")).to_contain_text("Fumble", timeout=60_000)
    await page.evaluate("scrollTo(0, 0)")
    await picture(page, "editor")


async def main():
    with TemporaryDirectory() as folder:
        bridge = Bridge(Path(folder), patches=SEEDED)
        bridge.port = USUAL_PORT  # which the Setup tab shows
        with bridge:
            await take_pictures(bridge)


async def take_pictures(bridge):
    async with async_playwright() as playwright, await chromium.launch(playwright) as browser:
        page = await browser.new_page(viewport={"width": 1280, "height": 800})
        keys = {"table": "default", "key": bridge.key, "owner": owners_key(bridge)}
        await page.goto(bridge.link(keys))
        for step in (set_up, add_creatures, play, look_back, write_a_rule):
            await step(page)


if __name__ == "__main__":
    asyncio.run(main())

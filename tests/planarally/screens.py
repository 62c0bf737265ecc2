"""A person at the real PlanarAlly in a browser, who has only its mouse and keyboard."""

import re

import pytest
from playwright.async_api import expect

from tests.planarally.evening import LIVE
from tests.planarally.people import PASSWORD
from tests.support.process import PATIENCE
from vtt_bridge.planarally.game import RELEASE

_SCALE = 0.976  # of a map that has been neither panned nor zoomed

live_only = pytest.mark.skipif(not LIVE, reason="PLANARALLY_URL names no PlanarAlly server")

expect.set_options(timeout=PATIENCE * 1000)


async def open_game(context, evening, person):
    account = {"username": person.name, "password": PASSWORD}
    await context.request.post(f"{LIVE}/api/login", data=account)
    await context.add_init_script(f"localStorage['last-version'] = '{RELEASE}'")  # no changelog
    page = await context.new_page()
    await page.goto(evening.url)
    await page.locator("#chat-title").click()
    return page


class Screen:
    def __init__(self, page):
        self.page = page
        self.posts = page.locator("#chat .message")
        self.menu = page.locator(".ContextMenu:visible")

    async def type(self, text):
        await self.page.locator("#chat textarea").fill(text)
        await self.page.keyboard.press("Enter")

    async def reads(self, text):
        await expect(self.posts.last).to_contain_text(text)

    async def right_click(self, place, *titles):
        """Each title but the last opens a submenu."""
        await self.page.mouse.click(*_on_the_page(place), button="right")
        item = self.menu
        for title in titles:
            item = item.locator("li").filter(has_text=re.compile(rf"^\s*{re.escape(title)}")).first
            await item.hover()
        if titles:
            await item.click()

    async def select(self, first, *others):
        await self.page.mouse.click(*_on_the_page(first))
        await self.page.keyboard.down("Control")
        for place in others:
            await self.page.mouse.click(*_on_the_page(place))
        await self.page.keyboard.up("Control")

    async def load_the_dice(self):
        """Early, as a throw hangs until they have loaded."""
        await self.page.locator("#Dice-selector").click()
        await self.page.locator("#Select-selector").click()

    async def throw(self, dice):
        await self.reads(f"throw {dice}")
        await self.page.locator("#Dice-selector").click()
        await self.page.locator("#input").press_sequentially(dice)
        await self.page.locator("#roll-button").click()
        await expect(self.posts.last).not_to_contain_text(f"throw {dice}")
        await self.page.locator("#Select-selector").click()

    async def place_a_burst(self, place, feet):
        await self.page.locator("#Spell-selector").click()
        await self.page.get_by_title("Circle").click()
        await self.page.locator("#size").fill(str(feet))
        await self.page.mouse.move(*_on_the_page(place), steps=3)
        await self.page.mouse.click(*_on_the_page(place))

    async def move_the_list_aside(self):
        """It opens in the middle of the map."""
        await self.page.locator(".initiative-modal .modal-header").drag_to(
            self.page.locator("#board"),
            source_position={"x": 5, "y": 5},
            target_position={"x": 430, "y": 10},
            force=True,
        )

    def entry(self, name):
        named = self.page.locator(f'.actor-name[title="{name}"]')
        return self.page.locator(".initiative-entry").filter(has=named)

    async def move_on_to(self, name):
        await self.press("Next")
        await expect(self.page.locator(".initiative-selected .actor-name")).to_have_text(name)

    async def press(self, title):
        await self.page.get_by_title(title, exact=True).click()


def _on_the_page(place):
    return place["x"] * _SCALE, place["y"] * _SCALE

"""Tabs that go from test to test, as a used one loads the stand-in in a third of the time."""

from tests.support.chromium import unwatch_network
from tests.support.process import PATIENCE


class Tabs:
    """Each is in a browser context of its own, and comes blank, with nothing stored.

    They give no request or websocket events. `route_web_socket` works, but outlasts the test.
    """

    def __init__(self, browser, origin):
        self.origin = origin
        self._browser = browser
        self._idle = []

    async def lend(self):
        if self._idle:
            return self._idle.pop()
        context = await self._browser.new_context(ignore_https_errors=True)
        context.set_default_timeout(PATIENCE * 1000)
        page = await context.new_page()
        await unwatch_network(page)
        await self._blank(page)
        return page

    async def take_back(self, page):
        await self._blank(page)  # first, so that nothing can store more after the clearing
        await page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self._idle.append(page)

    async def close(self):
        for page in self._idle:
            await page.context.close()

    async def _blank(self, page):
        """The stand-in's page has no scripts until a seat boots it."""
        await page.goto(f"{self.origin}/game")

from contextlib import AsyncExitStack, asynccontextmanager

import pytest
from playwright.async_api import expect

from tests.support import chromium, shared_table
from tests.support.process import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)

bridge, table = shared_table.bridge, shared_table.table

_REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (violation) => {
    throw new Error(`${violation.violatedDirective} blocked ${violation.blockedURI}`);
})"""
# Or each click would wait half a second for a button that has just moved.
_NO_GUARD = 'Object.defineProperty(HTMLElement.prototype, "ariaDisabled", { set() {} })'
# A table with nothing played opens on Setup, and most tests begin with the fight.
_TAB_DEFAULTS_TO_FIGHT = """const { getItem } = Storage.prototype;
Storage.prototype.getItem = function (name) {
    return getItem.call(this, name) ?? (name.startsWith("vtt-bridge.tab.") ? "Fight" : null);
}"""
_ZONE = "Intl.DateTimeFormat().resolvedOptions().timeZone"


@asynccontextmanager
async def _new_tab(browser, *, skips_setup=True):
    """With a list of the uncaught errors and breaches of the policy, in any tab of its context."""
    errors = []
    async with await browser.new_context() as context:
        context.on("weberror", lambda raised: errors.append(raised.error))
        await context.add_init_script(_REPORT_VIOLATIONS)
        if skips_setup:
            await context.add_init_script(_TAB_DEFAULTS_TO_FIGHT)
        yield await context.new_page(), errors


@pytest.fixture
async def page(browser):
    """A blank tab of the test's own."""
    async with _new_tab(browser) as (page, errors):
        yield page
    assert errors == []


@pytest.fixture
async def newcomer(browser):
    """Like `page`, but a new table opens on Setup, as a GM's does."""
    async with _new_tab(browser, skips_setup=False) as (page, errors):
        await page.context.grant_permissions(["clipboard-read"])
        await chromium.unwatch_network(page)
        yield page
    assert errors == []


@pytest.fixture
async def guarded(page, bridge, table):
    """Like `console`, but its buttons dim when they move, as a GM's do."""
    await page.goto(bridge.link(table))
    return page


@pytest.fixture(scope="session")
async def used_tabs():
    """Those that are fit for another test, and the stack that closes them all."""
    async with AsyncExitStack() as stack:
        yield [], stack


@pytest.fixture
async def console(browser, used_tabs, bridge, table):
    """A tab that is signed in to the test's table. In a used one, the link needs no new load."""
    idle, stack = used_tabs
    if idle:
        page, errors = idle.pop()
    else:
        page, errors = await stack.enter_async_context(_new_tab(browser))
        await page.context.add_init_script(_NO_GUARD)
        await chromium.unwatch_network(page)
    as_it_came = page.viewport_size, await page.evaluate(_ZONE), [page]
    await page.goto(bridge.link(table))
    await expect(page.locator("body:has(main:visible) h1")).to_have_text(table["table"])
    yield page
    if as_it_came == (page.viewport_size, await page.evaluate(_ZONE), page.context.pages):
        await page.mouse.move(0, 0)
        await page.evaluate("localStorage.clear(), sessionStorage.clear()")
        idle.append((page, errors))
    else:
        await page.context.close()
    found, errors[:] = errors[:], []
    assert found == []


@pytest.fixture
def vtt(bridge, table):
    """Sends a message as a VTT would, and returns its outcome."""

    async def send(message):
        async with bridge.client(**table) as client:
            reply = await client.ask(message)
            while reply["type"] == "progress":  # an export's text comes in pieces
                text, reply = reply["text"], await client.receive()
                reply["text"] = text + reply.get("text", "")
        assert reply["type"] != "error", reply
        return reply

    return send

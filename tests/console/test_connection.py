from playwright.async_api import expect

from tests.console.parts import button, expect_hit_points, feed, waiting
from tests.support.messages import damage


async def test_two_consoles_agree(console, bridge, vtt):
    await vtt(damage(20, allows="Reflex half, DC 17"))
    other = await console.context.new_page()
    await other.goto(bridge.url("/"))

    await button(waiting(other), "Half").click()
    for page in (console, other):
        await expect_hit_points(page, "ogre", 190)
        await expect(waiting(page)).to_have_count(0)
        await expect(feed(page)).to_have_count(1)


async def test_the_console_shows_which_vtts_are_connected(console, bridge, table):
    lights = console.locator(".vtts .light")
    await expect(lights).to_have_text(["No VTT"])
    async with bridge.client(**table, seat="foundry:world"):
        async with bridge.client(**table, seat="planarally:1f"):
            await expect(lights).to_have_text(["Foundry", "PlanarAlly"])
        await expect(lights).to_have_text(["Foundry", "PlanarAlly is gone"])
        bridge.kill()
        await expect(lights).to_have_count(0)
    bridge.start()

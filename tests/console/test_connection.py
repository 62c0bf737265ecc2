from playwright.async_api import expect

from tests.console.parts import box, button, creature_row, expect_hit_points, feed, waiting
from tests.support.messages import attack, damage


async def test_two_consoles_agree(console, bridge, vtt):
    await vtt(damage(20, allows="Reflex half, DC 17"))
    other = await console.context.new_page()
    await other.goto(bridge.url("/"))

    await button(waiting(other), "Half").click()
    for page in (console, other):
        await expect_hit_points(page, "ogre", 190)
        await expect(waiting(page)).to_have_count(0)
        await expect(feed(page)).to_have_count(1)


async def test_what_the_gm_does_during_a_restart_happens_once_after_it(console, bridge, vtt):
    await vtt(attack(10))
    ogre = creature_row(console, "ogre")
    await ogre.locator("summary").click()
    bridge.kill()
    await expect(console.get_by_role("status")).to_have_text("Reconnecting")

    await box(ogre, "Amount").fill("7")
    await console.keyboard.press("Enter")
    await console.keyboard.press("Enter")
    bridge.start()
    await expect(box(ogre, "Amount")).to_be_empty()
    await expect_hit_points(console, "ogre", 183)
    await expect(feed(console)).to_have_count(2)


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

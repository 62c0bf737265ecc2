from playwright.async_api import expect

from tests.console.parts import open_tab, pc
from tests.support.messages import damage, message

OVERFLOWING = """() => [...document.querySelectorAll(".bar, .bar nav, .bar button")]
    .filter((each) => each.scrollWidth > each.clientWidth
        || each.getBoundingClientRect().right > innerWidth)
    .map((each) => each.textContent)"""


async def test_a_reload_stays_on_its_tab_and_another_table_starts_at_the_fight(
    console, bridge, vtt
):
    current = console.locator("nav [aria-current]")
    await vtt(damage(3, name="Dart"))
    await open_tab(console, "History")
    await console.reload()
    await expect(current).to_have_text("History")
    await expect(console.locator(".history")).to_contain_text("Dart")
    await expect(console.get_by_role("button", name="Refresh")).to_be_hidden()

    await console.goto(bridge.link(bridge.new_table()))
    await expect(current).to_have_text("Fight")


async def test_the_tabs_fit_a_low_bar_at_any_width_with_their_badges(console, bridge, table, vtt):
    for _ in range(10):
        await vtt(damage(1, pc(), allows="Reflex half"))
    await vtt(message("set", options={"massive_damage.threshold.medium": 35}))
    tabs, as_it_came = console.get_by_role("navigation"), console.viewport_size
    await expect(tabs.get_by_role("button", name="Fight 10 waiting")).to_be_visible()
    await expect(tabs.get_by_role("button", name="Rules 1 changed")).to_be_visible()

    async with bridge.client(**table, seat="foundry:world"):
        async with bridge.client(**table, seat="planarally:1f"):
            pass
        await expect(console.locator(".vtts")).to_contain_text("PlanarAlly is gone")
        for width, highest in {320: 72, 360: 72, 640: 72, 768: 48, 1024: 48, 1280: 48}.items():
            await console.set_viewport_size({"width": width, "height": 800})
            assert await console.evaluate(OVERFLOWING) == [], width
            bar = await console.locator(".shell > header.top > .bar").bounding_box()
            assert bar["width"] == width
            assert bar["height"] < highest, width
    await console.set_viewport_size(as_it_came)

"""What the GM does while the bridge is away, or from two devices at once."""

from playwright.async_api import expect

from tests.console.parts import (
    act_as,
    acting,
    box,
    button,
    dialog,
    expect_hit_points,
    feed,
    fill_sheet,
    open_sheet,
    outcomes,
    pc,
    press,
    region,
    sheets,
    strike,
    type_amount,
)
from tests.support.messages import creature, message, observe

FLURRY = "2 fists +30 (1d1+2)"


def queued(page):
    return region(page, "Not sent").locator("li > span")


class Cable:
    """Between one tab and the bridge's socket. Its pages still load while that is cut."""

    def __init__(self):
        self.is_cut, self._ends = False, []

    async def lay(self, page, link):
        await page.route_web_socket("**/tables/*", self._connect)
        await page.goto(link)
        await expect(page.get_by_role("status").first).to_have_text("Connected")

    async def _connect(self, end):
        if self.is_cut:
            return await end.close(code=1001)
        self._ends.append(end)
        end.connect_to_server()

    async def cut(self, page):
        self.is_cut = True
        await self._ends.pop().close(code=1001)
        await expect(page.get_by_role("banner")).to_contain_text("can’t be reached")


async def test_all_that_is_done_in_one_outage_lands_once_and_in_order(page, bridge, table, vtt):
    await vtt(observe(pc(attacks=[FLURRY])))
    await vtt(observe(creature(name="Ogre", type="undead")))
    await page.goto(bridge.link(table))
    await expect(button(await act_as(page, "Mira"), "Full attack")).to_be_visible()
    await act_as(page, "Ogre")
    bridge.kill()
    try:
        await expect(page.get_by_role("banner")).to_contain_text("can’t be reached")
        for amount in ("5", "7", "99"):
            await type_amount(page, amount)
        await press(button(region(page, "Not sent"), "Cancel").last)
        await act_as(page, "Mira")
        for _ in range(2):
            await strike(page, "Ogre")
        await page.get_by_text("Arm a call").click()
        for call in ("Sniper shot", "Half"):
            await press(button(page.get_by_role("group", name="Next attack"), call))
        await expect(queued(page)).to_have_text(
            ["Ogre: damage 5", "Ogre: damage 7"]
            + 2 * ["Mira → Ogre: Full attack"]
            + ["Arm Sniper shot", "Arm Half"]
        )
        await page.goto("about:blank")
    finally:
        bridge.start()

    await page.goto(bridge.url("/"))
    await expect(page.get_by_role("banner")).to_contain_text("attack: Sniper shot, Half")
    await expect(queued(page)).to_have_count(0)
    played = (await outcomes(vtt, 100))[2:]
    assert [each["answers"] for each in played] == 2 * ["damage"] + 4 * ["attack"] + 2 * ["set"]
    assert [each["result"]["damage"] for each in played[:2]] == [5, 7]
    assert [each["event"]["overrides"] for each in played[2:6]] == 4 * [{}]


async def test_the_queue_shows_after_a_reload_and_keeps_what_is_refused(page, bridge, table, vtt):
    await vtt(observe(creature(name="Ogre")))
    await (cable := Cable()).lay(page, bridge.link(table))
    await open_sheet(page, "Ogre")
    await cable.cut(page)
    await fill_sheet(dialog(page), {"Armour class": "18", "Resistances": "plenty"})
    await press(button(dialog(page), "Save"))
    await type_amount(page, "7")
    await page.reload()
    await expect(queued(page)).to_have_text(["Edit Ogre’s sheet", "Ogre: damage 7"])

    cable.is_cut = False
    await expect_hit_points(page, "Ogre", 193)
    await expect(queued(page)).to_contain_text(["Not done: Edit Ogre’s sheet. Resistances"])
    await press(button(page, "Correct it…"))
    await fill_sheet(dialog(page), {"Resistances": "fire 5"})
    await press(button(dialog(page), "Save"))
    await expect(dialog(page)).to_have_count(0)
    ogre = (await sheets(vtt))["Ogre"]
    assert (ogre["hp"], ogre["ac"], ogre["resistances"]) == (193, 18, {"fire": 5})


async def test_what_a_closed_page_left_long_ago_is_not_sent_unasked(page, bridge, table, vtt):
    await vtt(observe(creature()))
    await (cable := Cable()).lay(page, bridge.link(table))
    await act_as(page, "ogre")
    await cable.cut(page)
    await type_amount(page, "7")
    await page.clock.set_system_time(await page.evaluate("Date.now() / 1000") + 7 * 24 * 3600)
    await page.reload()
    cable.is_cut = False
    await expect_hit_points(page, "ogre", 200)
    await expect(queued(page)).to_contain_text(["It has waited since"])
    await press(button(page, "Send it now"))
    await expect_hit_points(page, "ogre", 193)


async def test_a_device_that_was_away_keeps_the_others_call_and_skips_no_turn(
    console, page, bridge, table, vtt
):
    for name in ("a", "b", "c"):
        await vtt(observe(creature(name, attacks=[FLURRY])))
    await vtt(message("initiative", do="begin", totals={"a": 3, "b": 2, "c": 1}))
    await vtt(message("initiative", do="next"))
    await (cable := Cable()).lay(page, bridge.link(table))
    await expect(acting(page)).to_contain_text("Its turn")
    await cable.cut(page)
    for device, call in ((console, "Sniper shot"), (page, "Cover +4")):
        await device.get_by_text("Arm a call").click()
        await press(button(device.get_by_role("group", name="Next attack"), call))
        await press(button(device, "Next turn"))
    await press(button(page, "Next turn"))
    await expect(acting(page)).to_contain_text("Nobody is acting")
    await expect(acting(console).locator(".actor-name")).to_have_text("b")

    cable.is_cut = False
    await expect(queued(page)).to_contain_text(
        ["Not done: Next turn. It is no longer a's turn", "Not done: Next turn. The change of"]
    )
    for device in (console, page):
        await expect(device.get_by_role("banner")).to_contain_text("Sniper shot, Cover +4")
        await expect(acting(device).locator(".actor-name")).to_have_text("b")


async def test_a_likely_slip_is_asked_about_and_kept_only_if_it_is_meant(console, vtt):
    await vtt(observe(creature()))
    await open_sheet(console, "ogre")
    await fill_sheet(dialog(console), {"Type": "udead"})
    await press(button(console, "Save"))
    await expect(dialog(console).last).to_contain_text("Did you mean undead?")
    await press(button(dialog(console).last, "Cancel"))
    await expect(box(dialog(console), "Type")).to_have_value("udead")
    await expect(feed(console)).to_have_count(1)

    await press(button(console, "Save"))
    await press(button(console, "Keep it"))
    await expect(dialog(console)).to_have_count(0)
    assert (await sheets(vtt))["ogre"]["type"] == "udead"

"""The console's parts, found the way that a GM or a screen reader finds them."""

from playwright.async_api import expect

from tests.support.messages import creature


def pc(**keys):
    return creature("mira", name="Mira", role="pc", **keys)


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def box(within, label):
    return within.get_by_label(label, exact=True)


def dialog(page):
    return page.get_by_role("dialog")


def waiting(page):
    return region(page, "Waiting for you").get_by_role("article")


def feed(page):
    return region(page, "Feed").get_by_role("article")


def creature_row(page, name):
    return page.locator(".creature", has_text=name)


async def open_tab(page, name):
    await page.get_by_role("navigation").get_by_role("button", name=name).click()


async def expect_hit_points(page, name, hp):
    await expect(creature_row(page, name).locator(".points strong")).to_have_text(str(hp))


async def open_sheet(page, name):
    await creature_row(page, name).locator("summary").click()
    await button(creature_row(page, name), "Edit…").click()
    await dialog(page).get_by_text("The rest of the sheet").click()

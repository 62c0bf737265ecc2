"""The console's parts, found the way that a GM or a screen reader finds them."""

from playwright.async_api import expect

from tests.support.messages import creature, message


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
    return page.locator(".creature").filter(has=page.locator(".name > strong", has_text=name))


def acting(page):
    return region(page, "Acting")


async def act_as(page, name):
    await press(creature_row(page, name).locator(".who"))
    await expect(acting(page).locator(".actor-name")).to_contain_text(name)
    return acting(page)


async def strike(page, name):
    """With whatever is chosen, or picks it for an area."""
    await expect(creature_row(page, name).locator(".aim")).to_be_enabled()
    await press(creature_row(page, name).locator(".aim"))


async def type_amount(page, text, action="Damage"):
    await box(acting(page), "Amount").fill(text)
    await press(button(acting(page), action))


async def open_tab(page, name):
    await page.get_by_role("navigation").get_by_role("button", name=name).click()


async def expect_hit_points(page, name, hp):
    await expect(creature_row(page, name).locator(".points strong")).to_have_text(str(hp))


async def open_sheet(page, name):
    await press(button(await act_as(page, name), "Edit…"))


async def fill_sheet(sheet, values):
    """Opens each box's row first, if it is folded."""
    for label, value in values.items():
        control = box(sheet, label)
        if not await control.is_visible():
            row = sheet.locator(".sheet details").filter(has=box(sheet.page, label))
            await press(row.locator("summary"))
        await control.fill(value)


def draft(page, name):
    return dialog(page).get_by_role("group", name=name, exact=True)


async def paste(page, *texts):
    """Each from the clipboard, into the box that opening the dialog gives the focus."""
    await page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    await button(page, "Add creatures").click()
    for text in texts:
        await page.evaluate("text => navigator.clipboard.writeText(text)", text.strip())
        await page.keyboard.press("ControlOrMeta+V")


async def press(control):
    """By the keyboard, which needn't wait for a button that has just moved."""
    await control.press("Enter")


async def sheets(vtt):
    """By name, the creatures as the bridge has them."""
    state = await vtt(message("query", about="table"))
    return {sheet.get("name", sheet["id"]): sheet for sheet in state["creatures"]}


async def outcomes(vtt, limit):
    return (await vtt(message("query", about="outcomes", limit=limit)))["outcomes"]

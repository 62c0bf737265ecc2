from playwright.async_api import expect

from tests.console.parts import box, button


async def test_the_link_signs_in_and_is_remembered_until_sign_out(console, bridge, table):
    assert console.url == bridge.url("/")
    await console.reload()
    await expect(console.get_by_role("status")).to_have_text("Connected")

    await button(console, "Sign out").click()
    await console.reload()
    await expect(button(console, "Sign in")).to_be_visible()
    assert table["key"] not in await console.evaluate("JSON.stringify(localStorage)")


async def test_a_wrong_key_is_explained_and_the_right_one_can_be_typed(page, bridge):
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket))
    await page.goto(bridge.url("/#table=default&key=wrong"))
    await expect(page.get_by_role("alert")).to_contain_text("refused")

    await box(page, "Key").fill(bridge.key)
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("status")).to_have_text("Connected")
    assert len(sockets) == 2

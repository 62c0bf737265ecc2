import json

import pytest
from playwright.async_api import expect

from tests.console.parts import box, button, dialog
from tests.support.in_process import call
from tests.support.messages import damage
from tests.support.process import Bridge
from tests.support.wire import Wire


async def expect_table(page, name):
    await expect(page.locator("header [role=status]").first).to_have_text("Connected")
    await expect(page.get_by_role("heading", level=1)).to_have_text(name)


def problem(page):
    return page.locator(".sign-in").get_by_role("alert")


async def stored(page):
    return await page.evaluate("JSON.stringify([localStorage, sessionStorage])")


async def test_the_link_signs_in_and_is_remembered_until_sign_out(console, bridge, table):
    assert console.url == bridge.url("/")
    await console.reload()
    await expect_table(console, table["table"])

    await button(console, "Sign out").click()
    await console.reload()
    await expect(button(console, "Sign in")).to_be_visible()
    assert table["key"] not in await stored(console)


async def test_signing_out_reaches_every_tab_of_that_table_and_no_other(console, bridge, table):
    neighbour = bridge.new_table()
    async with await console.context.new_page() as second:
        await second.goto(bridge.link(neighbour))
        await expect_table(second, neighbour["table"])
        await button(console, "Sign out").click()
        await expect(button(console, f"Open {neighbour['table']}")).to_be_visible()
        await expect_table(second, neighbour["table"])

        await button(console, f"Open {neighbour['table']}").click()
        await expect_table(console, neighbour["table"])
        await button(console, "Sign out").click()
        await expect(problem(second)).to_contain_text("signed out in another tab")
        assert neighbour["key"] not in await stored(second)


async def test_a_link_without_a_key_opens_its_own_table_or_asks(console, bridge, table):
    stranger = bridge.new_table()
    await console.goto(bridge.url(f"/#table={stranger['table']}"))
    await expect(problem(console)).to_contain_text(f"no key for {stranger['table']}")
    await console.reload()
    await expect(box(console, "Table")).to_have_value(stranger["table"])

    await console.goto(bridge.url(f"/#table={table['table']}&key="))
    await expect_table(console, table["table"])

    await console.goto(bridge.url(f"/#key={stranger['key']}"))
    await expect(problem(console)).to_contain_text("Which table")
    await console.keyboard.type(f"{stranger['table']}\n")
    await expect_table(console, stranger["table"])


async def test_a_wrong_key_keeps_the_tables_name_and_the_good_key(console, bridge, table):
    await console.goto(bridge.link(table | {"key": "wrong"}))
    await expect(problem(console)).to_contain_text("refused")
    await expect(box(console, "Table")).to_have_value(table["table"])
    assert table["key"] in await stored(console)
    assert "wrong" not in await stored(console)

    await console.keyboard.type(f"{table['key']}\n")
    await expect_table(console, table["table"])


@pytest.mark.parametrize(
    ("label", "text"), [("Key", "{}"), ("Key", "  Console: <{}>. "), ("Table", "{}")]
)
async def test_a_whole_link_can_be_pasted(console, bridge, label, text):
    other = bridge.new_table()
    await button(console, "Sign out").click()
    await box(console, label).fill(text.format(bridge.link(other)))
    await console.keyboard.press("Enter")
    await expect_table(console, other["table"])


async def test_a_replaced_key_is_explained_and_can_be_forgotten(console, bridge, table):
    call("table", "key", table["table"], "--data", bridge.data)
    await expect(problem(console)).to_contain_text("replaced")
    await button(console, f"Forget {table['table']}").click()
    await expect(button(console, "Try again")).to_have_count(0)
    assert table["key"] not in await stored(console)


async def test_another_data_folder_costs_no_key_even_if_its_link_is_used(page, bridge, tmp_path):
    as_earlier_releases_left_it = {
        "vtt-bridge.key.default": bridge.key,
        "vtt-bridge.table": "default",
    }
    with Bridge(tmp_path) as other:
        async with Wire(bridge) as wire:
            await page.goto(wire.url("/health"))
            await page.evaluate("s => Object.assign(localStorage, s)", as_earlier_releases_left_it)
            await page.goto(wire.url("/"))
            await expect_table(page, "default")

            wire.lead_to(other)
            await expect(problem(page)).to_contain_text("another data folder")
            await page.goto(wire.url(f"/#table=default&key={other.key}"))
            await expect_table(page, "default")

            wire.lead_to(bridge)
            await button(page, "Try again").click()
            await expect_table(page, "default")
            await button(page, "Sign out").click()
    left = await stored(page)
    assert bridge.key not in left
    assert other.key not in left


async def leave_refused_work(page, table, *labels):
    """In the queue, as a page that was closed long ago leaves it."""
    for number, label in enumerate(labels):
        entry = {"message": damage(5), "label": label, "at": number, "journal": ""}
        name = f"vtt-bridge.unsent.{table['table']}/{entry['message']['id']}"
        await page.evaluate("pair => localStorage.setItem(...pair)", [name, json.dumps(entry)])
    await page.reload()
    await expect_table(page, table["table"])


async def test_unsent_work_is_discarded_only_when_the_gm_confirms(console, bridge, table):
    labels = ["5 damage to Ogre", "7 damage to Ogre"]
    await leave_refused_work(console, table, *labels)
    await button(console, "Sign out").click()
    await console.keyboard.press("Enter")
    await expect(dialog(console)).to_have_count(0)

    await console.goto(bridge.link(table | {"key": "wrong"}))
    await expect(problem(console)).to_contain_text("not yet sent is kept")
    for each in (bridge.new_table(), table):
        await console.goto(bridge.link(each))
        await expect_table(console, each["table"])

    await button(console, "Sign out").click()
    await expect(dialog(console).get_by_role("listitem")).to_have_text(labels)
    await button(console, "Discard and sign out").click()
    await expect(button(console, "Sign in")).to_be_visible()
    assert "Ogre" not in await stored(console)

"""The lines and defences that every client must bring to the bridge with the same meaning."""

import json
from itertools import groupby, zip_longest
from operator import itemgetter

from playwright.async_api import expect

from tests.console.parts import (
    acting,
    button,
    dialog,
    feed,
    fill_sheet,
    open_sheet,
    pc,
    press,
    sheets,
    strike,
    waiting,
)
from tests.support.messages import creature, message, observe
from tests.support.printed_table import DEFENCES, LINES, is_read_as

LABELS = {
    "resistances": "Resistances",
    "immunities": "Immunities",
    "vulnerabilities": "Vulnerabilities",
    "dr": "Damage reduction",
    "regeneration": "Regeneration",
}


async def edit_mira(page, values):
    await open_sheet(page, "Mira")
    await fill_sheet(dialog(page), values)
    await press(button(page, "Save"))
    await dialog(page).wait_for(state="detached")


async def stored_messages(vtt):
    text = (await vtt(message("query", about="export")))["text"]
    return [json.loads(line)["message"] for line in text.splitlines()]


async def test_every_line_and_defence_means_what_the_table_says(console, vtt):
    await vtt(observe(pc()))
    wall = creature(name="Wall", hp=999, max_hp=999, ac=99, touch_ac=99, ref=0)
    await vtt(observe(wall | {"immunities": ["massive_damage"]}))

    by_key = [list(rows) for _, rows in groupby(DEFENCES, itemgetter(0))]
    for one_of_each in zip_longest(*by_key):
        rows = list(filter(None, one_of_each))
        await edit_mira(console, {LABELS[key]: text for key, text, _ in rows})
        mira = (await sheets(vtt))["Mira"]
        assert [mira[key] for key, _, _ in rows] == [value for _, _, value in rows]

    await edit_mira(console, {"Attack lines": "\n".join(line for line, _ in LINES)})
    await expect(acting(console).locator(".stored .whole")).to_have_count(len(LINES))
    for at, (line, expected) in enumerate(LINES):
        shown = await feed(console).count() + await waiting(console).count()
        await press(acting(console).locator(".stored .whole").nth(at))
        await strike(console, "Wall")
        if await button(console, "Go").is_visible():
            await press(button(console, "Go"))
        await expect(console.locator(".fight").get_by_role("article")).to_have_count(shown + 1)
        events = (await stored_messages(vtt))[-len(expected) :]
        assert all(map(is_read_as, events, expected)), (line, events)

"""The lines and defences that every client must bring to the bridge with the same meaning."""

import json
from itertools import groupby, zip_longest
from operator import itemgetter

from playwright.async_api import expect

from tests.console.parts import (
    aim,
    button,
    creature_row,
    dialog,
    fill_sheet,
    pc,
    press,
    sheets,
)
from tests.support.messages import creature, observe
from tests.support.printed_table import DEFENCES, LINES, is_read_as

LABELS = {
    "resistances": "Resistances",
    "immunities": "Immunities",
    "vulnerabilities": "Vulnerabilities",
    "dr": "Damage reduction",
    "regeneration": "Regeneration",
}


async def edit_mira(page, values):
    await press(button(creature_row(page, "Mira"), "Edit…"))
    await fill_sheet(dialog(page), values)
    await press(button(page, "Save"))
    await dialog(page).wait_for(state="detached")


async def test_every_line_and_defence_means_what_the_table_says(page, bridge, table, vtt):
    await vtt(observe(pc()))
    await vtt(observe(creature(name="Wall", hp=999, max_hp=999, ac=99, touch_ac=99, ref=0)))
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    await page.goto(bridge.link(table))
    await creature_row(page, "Mira").locator("summary").click()

    by_key = [list(rows) for _, rows in groupby(DEFENCES, itemgetter(0))]
    for one_of_each in zip_longest(*by_key):
        rows = list(filter(None, one_of_each))
        await edit_mira(page, {LABELS[key]: text for key, text, _ in rows})
        mira = (await sheets(vtt))["Mira"]
        assert [mira[key] for key, _, _ in rows] == [value for _, _, value in rows]

    await edit_mira(page, {"Attack lines": "\n".join(line for line, _ in LINES)})
    routines = (await aim(page, "Mira", "Wall")).get_by_role("group")
    await expect(routines).to_have_count(len(LINES))
    for routine, (line, expected) in zip(await routines.all(), LINES, strict=True):
        sent.clear()
        await press(routine.get_by_role("button").last)
        await page.locator(".notice", has_text="Wall is at").wait_for()
        [played] = [each for each in map(json.loads, sent) if each["type"] != "query"]
        events = played.get("events", [played])
        assert len(events) == len(expected), line
        assert all(map(is_read_as, events, expected)), (line, events)

import csv
import io
import json
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.async_api import expect

from tests.console.parts import box, button, open_tab, pc, region
from tests.support.messages import attack, command, creature, damage, observe, settings

HER = {"id": "mira"}
DEVIL = "Dévil <img src=x>"


@pytest.fixture
def play(bridge, table):
    async def send(*messages):
        async with bridge.client(**table) as client:
            for message in messages:
                assert (await client.ask(message))["type"] == "outcome"

    return send


@pytest.fixture
async def history(console, play):
    """Mira goes 80, 71, 66, back to 71 and by hand to 75; the devil goes 60, 38 and dies at -10."""
    mira, devil = pc(hp=80, max_hp=80), creature("devil", name=DEVIL, hp=60, max_hp=60)
    first, second = {"encounter": "Crypt", "round": 1}, {"encounter": "Crypt", "round": 2}
    critical = {
        "damage": [{"total": 10, "crit_total": 22}],
        "rolled": {"attack": 20, "confirm": 15},
    }
    stab = attack(5, HER, attacker={"id": "assassin", "name": "Assassin"}, secret=True, **first)
    await play(
        settings(rules="koth"),
        attack(attacker=mira, target=devil, **critical, **first),
        attack(9, HER, attacker={"id": "devil"}, **first),
        stab,
        command("undo", stab),
        observe(mira | {"hp": 75}, **second),
        attack(48, devil | {"hp": 38}, attacker=HER, rolled={"attack": 15}, **second),
        attack(41, encounter="Bridge", rolled={"attack": 15, "save": 20}),
    )
    await open_tab(console, "History")
    await expect(entries(console)).to_have_count(8)
    return console


def entries(page):
    return region(page, "Events").get_by_role("article")


def chart(page, title):
    return page.get_by_role("img", name=title)


async def choose_fight(page, name):
    fight = await box(page, "Fight").locator("option", has_text=name).get_attribute("value")
    await box(page, "Fight").select_option(fight)


async def download(page, form):
    async with page.expect_download() as started:
        await button(page, f"Download .{form}").click()
    return (await (await started.value).path()).read_bytes().decode()


async def sizes(marks, attribute):
    return [float(await mark.get_attribute(attribute)) for mark in await marks.all()]


async def test_events_are_found_by_fight_round_kind_and_date(history):
    await choose_fight(history, "Crypt")
    await box(history, "Round").fill("2")
    await history.keyboard.press("Enter")
    await expect(entries(history)).to_contain_text(["48", "set by hand"])
    await button(history, "Clear").click()
    await box(history, "Kind").select_option(label="Criticals")
    await expect(entries(history)).to_have_count(1)
    await expect(button(entries(history), DEVIL)).to_be_visible()

    await box(history, "To").fill("2001-01-01")
    await expect(region(history, "Events")).to_contain_text("Nothing found")
    await box(history, "Round").fill("99999999999")
    await history.keyboard.press("Enter")
    await expect(history.get_by_role("alert")).to_contain_text("Round")


async def test_a_name_leads_to_a_timeline_with_rules_edits_and_undos(history):
    await button(history, "Mira").first.click()
    await expect(entries(history)).to_have_count(4)
    await expect(entries(history)).to_contain_text(["71 → 75", "Assassin", "Later undone", DEVIL])
    await expect(entries(history)).to_contain_text(["koth on srd35"] * 4)


async def test_the_charts_and_figures_match_the_fight(history):
    await choose_fight(history, "Crypt")
    await button(history, "Statistics").click()
    await expect(region(history, "Biggest hit")).to_contain_text(f"48Mira → {DEVIL}")
    mira = history.get_by_role("row", name="Mira").get_by_role("cell")
    await expect(mira).to_have_text(["70", "9", "0", "2", "2 (100%)", "1 (50%)", *"0000001"])

    dots = chart(history, "Hit points").locator("circle", has_text="Mira")
    hit_points = [80, 71, 75]  # the stab that was undone is left out
    await expect(dots).to_contain_text([f"Mira: {hp} at" for hp in hit_points])
    top, *rest = await sizes(dots, "cy")
    assert [9 * (y - top) / (rest[0] - top) for y in rest] == pytest.approx([9, 5])

    widths = await sizes(chart(history, "Damage by creature").locator("rect"), "width")
    assert [70 * width / max(widths) for width in widths] == pytest.approx([70, 9, 9, 70])
    heights = await sizes(chart(history, "Mira’s d20s").locator("rect"), "height")
    rolled = {face: 2 * tall / max(heights) for face, tall in enumerate(heights, 1) if tall}
    assert rolled == pytest.approx({15: 2, 20: 1})

    await button(history, "Clear").click()
    await expect(region(history, "House rules")).to_contain_text("Massive damage, threshold")
    await expect(chart(history, "Hit points")).to_have_count(0)
    await history.set_viewport_size({"width": 360, "height": 700})
    assert await history.evaluate("document.documentElement.scrollWidth") == 360


async def test_downloads_follow_the_filters_and_keep_secrets_from_players(history):
    await choose_fight(history, "Crypt")
    await button(history, "Download").click()
    await expect(box(history, "Only what players saw")).to_be_checked()
    await box(history, "Only what players saw").uncheck()
    await expect(region(history, "Download").get_by_text("Not for players")).to_be_visible()
    sheet = await download(history, "csv")
    assert sheet.startswith("\ufeffseq,")
    rows = list(csv.DictReader(io.StringIO(sheet)))
    assert {row["encounter"] for row in rows} == {"Crypt"}
    assert {"Assassin", DEVIL} <= {row["attacker"] for row in rows}
    assert (await download(history, "md")).startswith("## Crypt")

    await box(history, "Only what players saw").check()
    for form in ("md", "csv", "jsonl"):
        text = await download(history, form)
        assert "Mira" in text
        assert "Assassin" not in text
        assert "AC 15" not in text


async def test_a_replay_lists_what_other_rules_would_have_changed(history):
    await button(history, "Replay").click()
    replay = region(history, "Replay")
    await box(replay, "Pack").select_option("srd35")
    await expect(box(replay, "Book")).to_be_hidden()
    await button(replay, "Replay them").click()
    await expect(replay).to_contain_text("1 fewer save forced")
    await expect(replay.get_by_role("listitem").last).to_contain_text("no save")

    await box(replay, "Pack").select_option("koth")
    await expect(replay.get_by_role("listitem")).to_have_count(0)
    await button(replay, "Replay them").click()
    await expect(replay).to_contain_text("None of 4 blows")


async def test_dates_are_shown_filtered_and_printed_by_the_browsers_clock(console, vtt):
    at = (await vtt(damage(1)))["at"]
    bridges_day = datetime.fromtimestamp(at).astimezone().date()
    # These are 25 hours apart, so it is another day in at least one of them.
    zones = map(ZoneInfo, ("Pacific/Kiritimati", "Pacific/Pago_Pago"))
    there = next(t for z in zones if (t := datetime.fromtimestamp(at, z)).date() != bridges_day)
    devtools = await console.context.new_cdp_session(console)
    await devtools.send("Emulation.setTimezoneOverride", {"timezoneId": str(there.tzinfo)})

    await open_tab(console, "History")
    await box(console, "From").fill(str(bridges_day))
    await box(console, "To").fill(str(bridges_day))
    await expect(region(console, "Events")).to_contain_text("Nothing found")
    await box(console, "From").fill(str(there.date()))
    await box(console, "To").fill(str(there.date()))
    await expect(entries(console)).to_contain_text([f"{there:%b} {there.day}, {there.year}"])
    await button(console, "Statistics").click()
    await expect(region(console, "Damage")).to_contain_text("1")
    await button(console, "Download").click()
    assert f"{there:%Y-%m-%d}" in await download(console, "csv")
    await button(console, "Replay").click()
    await button(console, "Replay them").click()
    await expect(region(console, "Replay")).to_contain_text("of 1 blow")


async def test_a_namesake_has_one_number_in_every_view(console, play):
    first, second = (creature(id, name="Devil") for id in ("b", "a"))
    await play(damage(1, first, encounter="Crypt"), damage(7, second, encounter="Bridge"))
    await open_tab(console, "History")
    await choose_fight(console, "Bridge")
    await button(console, "Statistics").click()
    for title in ("Hit points", "Damage by creature"):
        await expect(chart(console, title)).to_contain_text("Devil (2)")
    await button(region(console, "Figures"), "Devil (2)").click()
    await expect(box(console, "Creature").locator("option:checked")).to_have_text("Devil (2)")
    await expect(button(entries(console), "Devil (2)")).to_be_visible()
    await expect(entries(console)).to_contain_text(["200 → 193"])


async def test_a_withdrawn_amendment_and_a_death_by_hand_are_told(console, play):
    hit = attack(3, pc(hp=8))
    amendment = command("amend", hit, overrides={"amount": 30})
    edit = observe(HER, changes={"hp": -12, "ac": 18})
    await play(hit, amendment, command("withdraw", hit), edit)
    await open_tab(console, "History")
    await expect(entries(console).first).to_contain_text("5 → -12 hp, dead; AC 15 → 18")
    await expect(entries(console).filter(has_text="Later withdrawn")).to_have_count(1)


async def test_history_is_not_asked_for_until_opened_and_comes_a_page_at_a_time(
    page, bridge, table, play
):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    await play(*(damage(1, name=f"Dart {number}.") for number in range(1, 31)))
    await page.goto(bridge.link(table))
    await expect(page.get_by_role("main")).to_be_visible()
    assert {json.loads(frame).get("about") for frame in sent} == {
        None,
        "table",
        "rules",
        "outcomes",
    }

    await open_tab(page, "History")
    await expect(entries(page)).to_have_count(25)
    await button(page, "Older").click()
    await expect(entries(page)).to_contain_text([f"Dart {number}." for number in range(5, 0, -1)])
    await expect(entries(page)).to_have_count(5)
    await button(page, "Newer").click()
    await expect(entries(page).first).to_contain_text("Dart 30.")

    await play(damage(1, name="Latecomer"))
    await page.get_by_role("button", name="Refresh").click()
    await expect(entries(page).first).to_contain_text("Latecomer")


async def test_a_download_that_loses_its_connection_comes_out_whole_and_once(
    page, bridge, table, play
):
    connections = []

    def relay(browser_side):
        """The first connection goes dead after a piece of the file."""
        connections.append(browser_side)
        is_first, bridge_side = len(connections) == 1, browser_side.connect_to_server()

        def pass_on(frame):
            reply = json.loads(frame)
            if is_first and reply["type"] == "answer" and "text" in reply:
                return browser_side.close()
            return browser_side.send(frame)

        bridge_side.on_message(pass_on)

    await page.route_web_socket(re.compile("/tables/"), relay)
    await play(damage(1), damage(2), damage(3))
    await page.goto(bridge.link(table))
    await open_tab(page, "History")
    await button(page, "Download").click()
    await box(page, "Only what players saw").uncheck()
    lines = (await download(page, "jsonl")).splitlines()
    assert [json.loads(line)["result"]["damage"] for line in lines] == [1, 2, 3]
    assert len(connections) == 2

"""The page tells a bridge that has hung from one that is only slow."""

import json
from urllib.parse import urlencode

import pytest
from playwright.async_api import expect

from tests.support.messages import damage
from tests.support.process import Bridge, until
from tests.support.wire import Wire
from vtt_bridge.server.connection import MOST_SLOW_QUERIES

BEAT = 2500
ASK_SLOWLY = "length => { window.asked = Array.from({ length }, () => link.query('fights')); }"
LINK = """async ([url, key]) => {
    const { Link } = await import("/console/link.js");
    window.statuses = [];
    await new Promise((onWelcome) => {
        window.link = new Link({ url, key, onWelcome, onStatus: (s) => statuses.push(s) });
    });
}"""


@pytest.fixture
async def wire(bridge):
    async with Wire(bridge) as wire:
        yield wire


async def stop_the_clock(page):
    await page.clock.install(time=0)
    await page.clock.pause_at(3600)


async def bare_link(page, server, table):
    """A link with no console around it, as Foundry has, and the frames that it receives."""
    received = []

    def listen(socket):
        socket.on("framereceived", lambda frame: received.append(json.loads(frame)))

    page.on("websocket", listen)
    await stop_the_clock(page)
    await page.goto(server.url("/health"))
    await page.evaluate(
        LINK, [f"ws://127.0.0.1:{server.port}/tables/{table['table']}", table["key"]]
    )
    return received


async def answered_beats(page, received, count):
    for _ in range(count):
        received.clear()
        await page.clock.run_for(BEAT)
        await until(lambda: received)


async def test_an_idle_page_notices_a_hung_bridge_in_ten_seconds_and_comes_back(page, wire, table):
    light = page.locator("header [role=status]").first
    await stop_the_clock(page)
    await page.goto(wire.url(f"/#{urlencode(table)}"))
    await expect(page.get_by_role("main")).to_be_visible()
    await page.clock.run_for(200)

    wire.flowing.clear()
    await page.clock.run_for(7000)
    assert await light.text_content() == "Connected"
    await page.clock.run_for(3000)
    await expect(light).to_have_text("Reconnecting")

    wire.flowing.set()
    await page.clock.run_for(1000)
    await expect(light).to_have_text("Connected")


async def test_a_sleep_or_a_throttled_timer_is_not_taken_for_silence(page, wire, table):
    received = await bare_link(page, wire, table)
    wire.flowing.clear()
    await page.clock.run_for(BEAT)  # it falls asleep with a question on its way
    await page.clock.fast_forward("08:00:00")
    await page.clock.run_for(BEAT)  # and the Wi-Fi is slow to wake
    wire.flowing.set()
    await until(lambda: received[-1]["type"] == "pong")

    for _ in range(5):
        received.clear()
        await page.clock.fast_forward("01:00")
        await until(lambda: received)
    assert await page.evaluate("statuses") == ["open"]


async def test_any_number_of_slow_questions_keep_the_line_and_hold_up_no_roll(page, tmp_path):
    """Without a worker to take them, they are as slow as can be."""
    with Bridge(tmp_path, patches={"server.workers.MOST_WORKERS": 0}) as bridge:
        table = bridge.new_table()
        received = await bare_link(page, bridge, table)
        await page.evaluate(ASK_SLOWLY, MOST_SLOW_QUERIES * 3)
        await answered_beats(page, received, 6)
        assert (await page.evaluate("hit => link.send(hit)", damage(5)))["seq"] == 1
        assert await page.evaluate("statuses") == ["open"]


async def test_slow_questions_that_wait_their_turn_are_all_answered(page, bridge, table):
    await bare_link(page, bridge, table)
    await page.evaluate(ASK_SLOWLY, MOST_SLOW_QUERIES + 2)
    answers = await page.evaluate("Promise.all(asked)")
    assert [answer["fights"] for answer in answers] == [[]] * (MOST_SLOW_QUERIES + 2)


async def test_a_bridge_too_old_for_pings_shows_life_by_refusing_them(page, bridge, table):
    received = []

    def relay(browser_side):
        bridge_side = browser_side.connect_to_server()
        browser_side.on_message(lambda frame: bridge_side.send(frame.replace("ping", "unknown")))
        bridge_side.on_message(lambda frame: (browser_side.send(frame), received.append(frame)))

    await page.route_web_socket("**/tables/*", relay)
    await bare_link(page, bridge, table)
    await answered_beats(page, received, 5)
    assert json.loads(received[0])["type"] == "error"
    assert await page.evaluate("statuses") == ["open"]


async def test_a_hello_that_came_too_late_is_not_taken_for_a_wrong_key(page, bridge, table):
    sockets = []

    async def turn_the_first_away(socket):
        sockets.append(socket)
        if len(sockets) == 1:
            await socket.close(code=1008, reason="no hello in time")
        else:
            socket.connect_to_server()

    await page.route_web_socket("**/tables/*", turn_the_first_away)
    await page.goto(bridge.link(table))
    await expect(page.locator("header [role=status]").first).to_have_text("Connected")
    assert len(sockets) == 2

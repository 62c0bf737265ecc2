"""The light, the panel, a token's window and the self-check, against a real bridge."""

import ssl
from uuid import uuid4

import pytest
import trustme
from playwright.async_api import expect

from tests.foundry.game import hud
from tests.foundry.mapped import PATHS, button, join_connected, open_panel, thug
from tests.foundry.standin.files import serving_files
from tests.foundry.tabs import Tabs
from tests.foundry.world import World

CHROME = "Mozilla/5.0 AppleWebKit/537.36 Chrome/147.0.0.0 Safari/537.36"
SAFARI = "Mozilla/5.0 AppleWebKit/605.1.15 Version/18.0 Safari/605.1.15"
FIREFOX = "Mozilla/5.0 Gecko/20100101 Firefox/140.0"


@pytest.fixture
def ask(bridge, table):
    """Sends a message as the console would, and returns the reply."""

    async def send(**message):
        async with bridge.client(**table) as client:
            reply = await client.ask({"id": str(uuid4())} | message)
        assert reply["type"] != "error", reply
        return reply

    return send


@pytest.fixture
def stored(ask):
    """Waits until a part of the bridge's table has a value."""

    async def until(part, value):
        for _ in range(500):
            found = (await ask(type="query", about="table"))[part]
            if found == value:
                break
        assert found == value

    return until


async def open_check(seat):
    await button(await open_panel(seat), "Self-check").click()
    return seat.page.locator("#vtt-bridge-check")


async def test_a_gm_connects_by_pasting_the_link_and_a_player_has_no_light(foundry, bridge, table):
    world = await foundry(generation=12)
    world.add_user("Ann")
    gm, ann = await world.join("GM"), await world.join("Ann")
    light = gm.page.locator(".vtt-light")
    await expect(light).to_have_text("Bridge: Not set up")
    await expect(ann.page.locator(".vtt-light")).to_have_count(0)

    panel = await open_panel(gm)
    for pasted, answer in [
        (table["key"], "That isn’t a connection string"),
        (bridge.link(table | {"key": "wrong"}), "The bridge refused the key"),
        (bridge.link(table | {"owner": "0ffe4ed"}), "This fight"),
    ]:
        await panel.get_by_label("Connection string").fill(pasted)
        await button(panel, "Connect").click()
        await expect(panel).to_contain_text(answer)

    await expect(light).to_have_text("Bridge: Connected")
    await expect(panel.get_by_role("link")).to_have_attribute("href", bridge.url("/"))
    assert table["key"] not in await gm.page.content()
    kept = await gm.page.evaluate("game.settings.get('vtt-bridge', 'connection')")
    assert kept == bridge.link(table)  # without the owner's key


async def test_the_panel_changes_the_table_and_follows_changes_made_elsewhere(
    foundry, bridge, table, ask, stored
):
    gm = await join_connected(await foundry(), bridge, table)
    panel = await open_panel(gm)
    await gm.page.evaluate("standin.openMenu('vtt-bridge.panel')")
    await expect(panel).to_have_count(1)

    await panel.get_by_label("Watch only").check()
    await expect(panel).to_contain_text("Watch only: new rolls")
    await panel.get_by_label("Saves").select_option("ask_pcs")
    await panel.get_by_role("combobox", name="Pack").select_option("koth")
    await expect(panel).to_contain_text("massive damage by size")
    await panel.get_by_role("combobox", name="Book").select_option("modern")
    chosen = {"apply": False, "saves": "ask_pcs", "rules": "koth", "book": "modern"}
    await stored("settings", {"approval": "pc_death", "never_ask": []} | chosen)

    switch = panel.get_by_role("checkbox", name="Critical hits")
    await switch.uncheck()
    await expect(panel.locator(".vtt-changed")).to_contain_text("Critical hits")
    await expect(switch).to_be_focused()
    await stored("options", {"critical.enabled": False})
    await button(panel, "Restore Critical hits").click()
    await expect(switch).to_be_checked()
    await stored("options", {})

    await ask(type="set", options={"critical.enabled": False})
    await expect(switch).not_to_be_checked()


async def test_an_armed_call_keeps_the_others_and_shows_until_an_attack_uses_it(
    foundry, bridge, table, ask, stored
):
    panel = await open_panel(await join_connected(await foundry(), bridge, table))
    await ask(type="set", next={"ac_bonus": 4})
    await expect(panel.get_by_role("button", pressed=True)).to_have_text(["Cover +4"])
    await expect(panel).to_contain_text("Armed for the next attack")

    for call, armed in [
        ("Miss", {"verdict": "miss"}),
        ("Hit", {"verdict": "hit"}),
        ("Hit", {}),
        ("Sniper shot", {"massive_damage": "constitution"}),
    ]:
        pressed = await button(panel, call).get_attribute("aria-pressed")
        await button(panel, call).click()
        await expect(button(panel, call)).not_to_have_attribute("aria-pressed", pressed)
        await stored("next", {"ac_bonus": 4} | armed)

    target = {"id": "guard", "hp": 20, "max_hp": 20, "ac": 12, "con": 12, "fort": 1}
    await ask(type="attack", attacker={"id": "sniper"}, target=target, line="+5 (1d4)")
    await expect(panel.get_by_role("button", pressed=True)).to_have_count(0)
    await expect(panel.locator(".vtt-armed")).to_have_count(0)


@pytest.mark.parametrize("generation", [12, 14])
async def test_a_role_and_an_immunity_are_set_from_the_token_and_for_it_alone(
    foundry, bridge, table, ask, stored, generation
):
    world = await foundry(generation=generation)
    actor = world.add_actor(thug())
    boss, _ = world.add_token(actor, name="<b>Boss</b>"), world.add_token(actor)
    await ask(type="set", creature=f"world:{boss.actor_uuid}", traits={"immunities": ["fire"]})
    gm = await join_connected(world, bridge, table)

    await button(await hud(gm, boss), "House rules").click()
    window = gm.page.locator("#vtt-bridge-token")
    await expect(window.get_by_role("heading")).to_have_text("House rules: <b>Boss</b>")
    await window.get_by_label("Role").select_option("villain")
    await window.get_by_label("Immune to massive damage").check()

    traits = {"role": "villain", "immunities": ["fire", "massive_damage"]}
    await stored("traits", {f"world:{boss.actor_uuid}": traits})


async def test_the_self_check_names_each_faulty_token_and_rival_module(foundry, bridge, table):
    world = await foundry()
    world.set_setting("vtt-bridge.paths", PATHS)
    world.add_token(world.add_actor(thug("Sound")))
    world.add_token(world.add_actor(thug("Robot", con="—")))
    world.add_token(world.add_actor(thug("Vague", defense=None, con="")))
    crate = world.add_actor({"name": "Crate"})
    world.add_token(crate)
    world.add_token(crate, name="Barrel")
    gm = await join_connected(world, bridge, table)
    monks = {"title": "Monk's", "active": True}
    await gm.page.evaluate(
        "(modules) => standin.installModules(...modules)",
        [
            {"id": "nevelas-automation-suite", "title": "Nevela's Suite", "active": True},
            {"id": "midi-qol", "title": "Midi QOL", "active": False},
            {"id": "any", "title": "Koboldworks – Health over Time", "active": True},
            monks | {"id": "monks-combat-details", "settings": {"auto-defeated": "npc-negative"}},
            monks | {"id": "monks-little-details", "settings": {"auto-defeated": "none"}},
        ],
    )

    check = await open_check(gm)

    await expect(check.locator("[data-level=good]")).to_contain_text(
        [f"Connected to {bridge.url()}", "Foundry 13.346", "generic 1.0", "Module and bridge"]
    )
    await expect(check.locator("li:not([data-level=good])")).to_contain_text(
        [
            "Vague: The sheet lacks Armour class, Constitution.",
            "Crate, Barrel: Hit points: the sheet has nothing at system.hp.value.",
            "Nevela's Suite has its own damage automation",
            "Monk's marks creatures defeated",
            "Health over Time plays regeneration",
        ]
    )
    await expect(check.locator("li")).to_have_count(10)

    await gm.page.evaluate("game.modules.get('vtt-bridge').version = '0.0.1'")
    await button(check, "Check again").click()
    await expect(check).to_contain_text("The module is 0.0.1, but the bridge is")


async def test_offline_the_light_counts_rolls_and_the_self_check_says_what_to_do(
    foundry, bridge, table
):
    gm = await join_connected(await foundry(), bridge, table)
    check = await open_check(gm)
    bridge.kill()
    try:
        await expect(check).to_contain_text("Start the bridge on the computer")
        await gm.say("/bridge damage 5")
        await expect(gm.page.locator(".vtt-light")).to_have_text("Bridge: Offline, 1 waiting")
    finally:
        bridge.start()
    await expect(check).to_contain_text("Connected to")


async def test_a_second_tab_and_a_second_gm_are_told_who_holds_the_connection(
    foundry, bridge, table
):
    world = await foundry()
    world.add_user("Helen", gm=True)
    await join_connected(world, bridge, table)

    for name, advice in [("GM", "Another tab or browser holds"), ("Helen", "GM is connected")]:
        seat = await world.join(name, settings={"vtt-bridge.connection": bridge.link(table)})
        await expect(await open_check(seat)).to_contain_text(advice)


async def test_an_https_page_says_that_a_plain_link_is_blocked_and_takes_another(
    browser, bridge, table
):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)
    # The browser refuses this before it looks the name up.
    elsewhere = bridge.link(table).replace("127.0.0.1", "gm-laptop.invalid")
    async with serving_files(tls) as origin:
        tabs = Tabs(browser, origin)
        async with World(tabs) as world:
            gm = await world.join("GM", settings={"vtt-bridge.connection": elsewhere})
            await expect(gm.page.locator(".vtt-light")).to_have_text("Bridge: Link blocked")
            panel = await open_panel(gm)
            await expect(panel).to_contain_text("127.0.0.1 in place of")
            await panel.get_by_label("Connection string").fill(bridge.link(table))
            await button(panel, "Connect").click()
            await expect(gm.page.locator(".vtt-light")).to_have_text("Bridge: Connected")
            assert world.errors == []
        await tabs.close()


async def test_each_way_that_a_browser_blocks_the_bridge_has_its_own_advice(foundry):
    hosted, here, lan = "https://vtt.example", "http://127.0.0.1:8765", "http://192.168.1.20:8765"
    cases = [
        (hosted, here, CHROME, ["NotRunning", "LocalNetworkAccess"]),
        (hosted, here, FIREFOX, ["NotRunning", "FirefoxAccess"]),
        ("http://localhost:30000", here, FIREFOX, ["NotRunning"]),
        (hosted, here, SAFARI, ["Safari"]),
        (hosted, lan, FIREFOX, ["NeedsWss"]),
        (hosted, "https://bridge.example", CHROME, ["NotListening"]),
        ("http://vtt.example", here, CHROME, ["NotRunning", "InsecurePage"]),
        ("http://localhost:30000", lan, CHROME, ["NotListening"]),
    ]
    gm = await (await foundry()).join("GM")

    found = await gm.page.evaluate(
        """async (cases) => {
            const { obstacles } = await import("/modules/vtt-bridge/scripts/ui/reach.js");
            const isWorded = (key) => game.i18n.has(`VTTBRIDGE.Check.Reach.${key}`);
            return cases.map(([page, bridge, browser]) =>
                obstacles(new URL(page), new URL(bridge), browser).filter(isWorded));
        }""",
        [list(case) for case in cases],
    )

    assert found == [advice for *_, advice in cases]

import pytest
from playwright.async_api import expect

from tests.console.parts import box, button, dialog, open_tab, pc, region
from tests.support.messages import attack, creature, message

HER = {"id": "mira"}
ORC = "Orc *1* <img src=x>"
NO_CLIPBOARD = "delete Navigator.prototype.clipboard"  # as on plain http
NEW_BOX = '() => document.body.appendChild(document.createElement("textarea"))'
OPEN_RECAP = """async ({ table, key }) => {
    const { Table } = await import("/console/table.js");
    const { openRecap } = await import("/console/history/recap.js");
    const own = new Table({ table, key }, async () => false);
    await openRecap(own);
    document.querySelector("dialog").addEventListener("close", () => own.close());
}"""


@pytest.fixture
async def fought(console, bridge, table):
    """A VTT's fight with many misses and a secret kill, and then one in the table's order."""
    crypt = {"encounter": "Crypt", "round": 1}
    miss = {"attacker": HER, "rolled": {"attack": 2}, "name": "Rusty old longsword " * 8}
    async with bridge.client(**table) as client:
        for sent in [
            attack(30, creature("devil", name="Devil", hp=5), attacker=pc(), **crypt),
            *(attack(1, creature("imp", name="Imp"), **miss, **crypt) for _ in range(12)),
            attack(30, creature("spy", name="Spy", hp=5), attacker=HER, secret=True, **crypt),
            message("initiative", do="begin", name="The ford", totals={"mira": 9}),
            attack(30, creature("orc", name=ORC, hp=5), attacker=HER),
        ]:
            assert (await client.ask(sent))["type"] == "outcome"
    await console.evaluate(NO_CLIPBOARD)
    return console


async def pasted(page):
    target = (await page.evaluate_handle(NEW_BOX)).as_element()
    await target.press("ControlOrMeta+V")
    return await target.evaluate("(box) => (box.remove(), box.value)")


async def open_pane(page):
    await open_tab(page, "History")
    await button(page, "Recap").click()
    return region(page, "Recap")


async def test_the_recap_is_short_and_the_players_until_the_gm_chooses(fought):
    recap = await open_pane(fought)
    headings = recap.get_by_role("heading")
    await expect(headings).to_contain_text(["A fight with Devil and Imp", "The ford"])
    await expect(recap).to_contain_text(f"Round 1: Mira kills {ORC}.")
    for absent in ("Spy", "Miss", "Not for players"):
        await expect(recap).not_to_contain_text(absent)

    await button(recap, "For the GM").click()
    await expect(recap.get_by_role("article")).to_contain_text(["GM only"])
    await expect(recap).to_contain_text("Mira kills Spy")
    await expect(recap).to_contain_text("Not for players")
    # Before the bridge can answer, the secrets are gone with the warning.
    went = "(button) => (button.click(), button.closest('section').textContent)"
    assert "Spy" not in await button(recap, "For players").evaluate(went)

    await box(fought, "Kind").select_option(label="Criticals")
    await expect(recap).to_contain_text("No kills, falls, criticals or house rules")


async def test_each_piece_is_copied_by_keyboard_and_stays_marked_on_a_phone(fought, vtt):
    await fought.set_viewport_size({"width": 360, "height": 700})
    recap = await open_pane(fought)
    await button(recap, "Full").click()
    first, second = (await vtt(message("query", about="recap", time_zone="UTC")))["pieces"]
    pieces = recap.get_by_role("article")
    await expect(pieces).to_have_count(2)
    await fought.keyboard.press("Tab")
    for key in ("Tab", "Tab", "Enter"):
        await fought.keyboard.press(key)
    await expect(button(pieces.first, "Copy")).to_be_focused()
    copied = await pasted(fought)
    assert copied.split("\n")[1:] == first.split("\n")[1:]
    assert "Orc \\*1\\*" in second

    await button(recap, "Short").click()
    await button(recap, "Full").click()
    await expect(pieces.get_by_role("status")).to_have_text(["✓ Copied", ""])
    assert await fought.evaluate("document.documentElement.scrollWidth") == 360


async def test_a_dialog_has_the_recap_of_the_latest_fight(fought, table):
    await fought.evaluate(OPEN_RECAP, table)
    await expect(dialog(fought).get_by_role("heading", level=3)).to_contain_text(["The ford"])
    await button(dialog(fought), "Copy").click()
    await button(dialog(fought), "Close").click()
    lines = (await pasted(fought)).split("\n")
    assert lines[1:] == [r"- **Round 1:** Mira kills Orc \*1\* \<img src=x\>."]

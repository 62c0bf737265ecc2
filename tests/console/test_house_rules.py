"""Each of the five house rules, with nothing but the console."""

from playwright.async_api import expect

from tests.console.parts import (
    aim,
    box,
    button,
    dialog,
    draft,
    feed,
    fill_sheet,
    open_tab,
    outcomes,
    press,
)
from tests.support.messages import house_rules

TARGET = {"Maximum hit points": "200", "Fortitude": "+40", "Constitution": "12"}


async def set_up(page, pack, *sheets):
    await open_tab(page, "Rules")
    await box(page, "Pack").select_option(pack)
    await open_tab(page, "Fight")
    await button(page, "Add creatures").click()
    for sheet in sheets:
        await button(page, "Type one in by hand").click()
        await fill_sheet(draft(page, "New creature").last, sheet)
    await page.keyboard.press("Enter")
    await expect(dialog(page)).to_have_count(0)


async def roll(panel, label, d20, vtt):
    await box(panel, "Your d20").fill(str(d20))
    await press(button(panel, label))
    await expect(box(panel, "Your d20")).to_be_empty()
    return (await outcomes(vtt, 1))[0]


async def test_koths_three_rules(console, vtt):
    lines = "Great hammer +20 (1d12+7/x3)\nLongsword +10 (1d1+39/19-20)"
    koth = {"Attack lines": lines, "Strength": "21", "Name": "Koth", "Maximum hit points": "88"}
    await set_up(console, "koth", koth, TARGET | {"Name": "Knight", "Armour class": "29"})
    panel = await aim(console, "Koth", "Knight")

    hammer = await roll(panel, "Great hammer +20", 10, vtt)
    assert house_rules(hammer) == ["ability.round_by_score"]
    await expect(feed(console).first).to_contain_text("Strength 21 two-handed rounds up: +1")

    sword = await roll(panel, "Longsword +10", 19, vtt)
    assert (sword["result"]["hit"], sword["result"]["threat"]) == (True, False)
    assert "critical.threat_on_minimum" in house_rules(sword)
    assert sword["result"]["massive"]["threshold"] == 40


async def test_alternitys_two_rules(console, vtt):
    lines = "+0 ranged (2d6, Glock 17)\nCannon +20 ranged (1d1+19)"
    hero = {"Attack lines": lines, "Average levels": "3", "Base attack": "+0", "Name": "Dana"}
    thug = TARGET | {"Name": "Thug", "Armour class": "12"}
    await set_up(console, "alternity", hero | {"Maximum hit points": "20"}, thug)
    panel = await aim(console, "Dana", "Thug")

    shot = await roll(panel, "Glock 17 +0", 10, vtt)
    assert (shot["result"]["attack_total"], shot["result"]["hit"]) == (12, True)

    thugs_row = console.locator(".creature", has_text="Thug")
    await thugs_row.locator("summary").click()
    await box(thugs_row, "Role").select_option("Villain")
    spared = await roll(panel, "Cannon +20", 10, vtt)
    assert spared["result"]["massive"] is None
    assert any(rule.startswith("massive_damage") for rule in house_rules(spared))

    # Last, because a natural 1 on this save drops him.
    await box(thugs_row, "Role").select_option("Ordinary")
    assert (await roll(panel, "Cannon +20", 10, vtt))["result"]["massive"]["threshold"] == 12

"""Each of the five house rules, with nothing but the console."""

from playwright.async_api import expect

from tests.console.parts import (
    act_as,
    box,
    button,
    dialog,
    draft,
    feed,
    fill_sheet,
    open_sheet,
    open_tab,
    outcomes,
    paste,
    press,
    strike,
)
from tests.support.messages import house_rules

CAST = """\
Koth: AC 18, hp 88, Str 21

Dana: AC 14, hp 20

Knight: AC 29, hp 200, Fort +40, Con 12

Thug: AC 12, hp 200, Fort +40, Con 12
"""
KOTH = {"Attack lines": "Great hammer +20 (1d12+7/x3)\nLongsword +10 (1d1+39/19-20)"}
DANA = {
    "Attack lines": "+0 ranged (2d6, Glock 17)\nCannon +20 ranged (1d1+19)",
    "Average levels": "3",
    "Base attack": "+0",
}


async def choose_pack(page, pack):
    await open_tab(page, "Rules")
    await box(page, "Pack").select_option(pack)
    await open_tab(page, "Fight")


async def test_all_five_house_rules_fire_from_the_console_alone(console, vtt):
    async def roll(attacker, label, target, d20):
        """The damage is left to the bridge."""
        await press(button(await act_as(console, attacker), label))
        await box(console, "Their d20").fill(str(d20))
        await strike(console, target)
        await press(button(console, "Roll it for them"))
        await expect(feed(console).first).to_contain_text(f"{target}: {label.rpartition(' ')[0]}")
        return (await outcomes(vtt, 1))[0]

    async def make_the_thug(role):
        await open_sheet(console, "Thug")
        await box(dialog(console), "Role").select_option(role)
        await press(button(dialog(console), "Save"))
        await expect(dialog(console)).to_have_count(0)

    await paste(console, CAST)
    await fill_sheet(draft(console, "Koth"), KOTH)
    await fill_sheet(draft(console, "Dana"), DANA)
    await press(button(console, "Add 4 creatures"))
    await expect(dialog(console)).to_have_count(0)

    await choose_pack(console, "koth")
    assert house_rules(await roll("Koth", "Great hammer +20", "Knight", 10)) == [
        "ability.round_by_score"
    ]
    await expect(feed(console).first).to_contain_text("Strength 21 two-handed rounds up: +1")
    await make_the_thug("Villain")
    sword = await roll("Koth", "Longsword +10", "Knight", 19)
    assert (sword["result"]["hit"], sword["result"]["threat"]) == (True, False)
    assert "critical.threat_on_minimum" in house_rules(sword)
    assert sword["result"]["massive"]["threshold"] == 40

    await choose_pack(console, "alternity")
    shot = await roll("Dana", "Glock 17 +0", "Thug", 10)
    assert (shot["result"]["attack_total"], shot["result"]["hit"]) == (12, True)
    spared = await roll("Dana", "Cannon +20", "Thug", 10)
    assert spared["result"]["massive"] is None
    assert any(rule.startswith("massive_damage") for rule in house_rules(spared))
    # Last, because a natural 1 on this save drops him.
    await make_the_thug("Ordinary")
    assert (await roll("Dana", "Cannon +20", "Thug", 10))["result"]["massive"]["threshold"] == 12

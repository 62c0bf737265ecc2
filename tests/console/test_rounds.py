"""The turns and effects that another client of the table sends."""

from playwright.async_api import expect

from tests.console.parts import (
    box,
    button,
    creature_row,
    dialog,
    expect_hit_points,
    feed,
    fill_sheet,
    open_sheet,
    open_tab,
    pc,
    press,
    region,
    sheets,
    waiting,
)
from tests.support.messages import attack, creature, message, settings


async def test_effects_show_an_idle_turn_does_not_and_a_roll_to_stabilise_is_a_d100(
    console, vtt, bridge, table
):
    ogre = creature(totals=True, conditions=["prone"])
    await vtt(message("effect", target=ogre, name="<b>Hex</b>", rounds=99))
    async with bridge.client(**table) as client:
        for _ in range(60):  # more than a page of the feed
            await client.ask(message("turn", target={"id": "ogre"}))
    for _ in range(2):
        await expect(creature_row(console, "ogre")).to_contain_text("Hex</b> (39 rounds)")
        await expect(feed(console)).to_contain_text(["Hex"])
        await expect(feed(console)).to_have_count(1)
        await console.reload()

    await vtt(settings(saves="ask_pcs"))
    await vtt(message("turn", target=pc(hp=-2)))
    await expect(waiting(console)).to_contain_text(
        "Ask Mira to roll to stabilise: d100, 10 or less"
    )
    await box(waiting(console), "Natural d100").fill("77")
    await press(button(waiting(console), "Answer"))
    await expect_hit_points(console, "Mira", -3)

    await open_sheet(console, "ogre")
    await fill_sheet(dialog(console), {"Armour class": "12"})
    await press(button(dialog(console), "Save"))
    await expect(dialog(console)).to_have_count(0)
    saved = (await sheets(vtt))["ogre"]
    assert [saved[key] for key in ("ac", "totals", "conditions")] == [12, True, ["prone"]]


async def test_what_a_troll_cannot_regenerate_is_asked_once(console, vtt):
    await vtt(attack(10, creature("Troll", regeneration={"amount": 5})))
    question = waiting(console).get_by_role("group", name="What can’t Troll regenerate?")
    await press(button(question, "Acid and fire"))
    await open_tab(console, "Rules")
    await expect(region(console, "Your changes")).to_contain_text("regeneration 5 (acid or fire)")
    assert (await vtt(attack(10, {"id": "Troll"})))["pending"] is None

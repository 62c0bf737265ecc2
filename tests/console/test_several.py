from playwright.async_api import expect

from tests.console.parts import (
    act_as,
    box,
    button,
    dialog,
    expect_hit_points,
    feed,
    pc,
    press,
    strike,
    waiting,
)
from tests.support.messages import creature, fireball, observe, settings


def row(within, title):
    return within.get_by_role("group", name=title, exact=True)


async def test_each_target_of_a_fireball_is_settled_by_itself_and_a_line_asks_for_reflex(
    console, vtt
):
    await vtt(settings(saves="ask_pcs"))
    orc, tam = creature("orc", ref=0), creature("Tam", role="pc", ref=7)
    await vtt(fireball(60, orc, creature(), pc(ref=2), tam, rolls=[20]))
    card = waiting(console)
    await expect(card.get_by_text("Ask ")).to_have_text(
        ["Ask Mira for a Reflex save: d20 +2, DC 15", "Ask Tam for a Reflex save: d20 +7, DC 15"]
    )
    await box(row(card, "Mira"), "Natural d20").fill("1")
    await press(button(row(card, "Mira"), "Answer"))
    await expect(card).to_contain_text("Ask Mira for a Fortitude save: d20 +5")

    await press(button(card, "Amend…"))
    await press(row(dialog(console), "orc").locator("summary"))
    await press(button(row(dialog(console), "orc"), "Undo"))
    await expect(dialog(console)).to_contain_text("170 → 200 hp (undone)")
    await console.keyboard.press("Escape")
    for name, label in {"Mira": "Waive the save", "Tam": "Saved", "ogre": "Drop"}.items():
        await press(button(row(card, name), label))
        await expect(row(card, name)).to_have_count(0)
    await expect(feed(console).first.locator(".players")).to_contain_text("Tam: 200 → 170 hp")

    await vtt(observe(creature("Gunner", attacks=["Flame (20 fire, Reflex DC 99 half)"])))
    await act_as(console, "Gunner")
    await strike(console, "ogre")
    await press(button(console, "Go"))
    await box(dialog(console), "Reflex").fill("-1")
    await console.keyboard.press("Enter")
    await expect(feed(console).first).to_contain_text("Reflex DC 99")
    await expect_hit_points(console, "Mira", 140)

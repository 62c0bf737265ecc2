"""An evening under a table's own rules: counters, offers, a save, switches and a missing number."""

from playwright.async_api import expect

from tests.console.parts import (
    act_as,
    box,
    button,
    creature_row,
    dialog,
    expect_hit_points,
    feed,
    open_sheet,
    open_tab,
    pc,
    press,
    region,
    strike,
    waiting,
)
from tests.support.messages import attack, creature, damage, message, observe, settings
from tests.support.own_rules import OURS, playing

MIRA, OGRE = {"id": "mira"}, {"id": "ogre"}
FAVOUR = "DM's <b>Favour</b>"


async def test_counters_are_edited_spent_given_back_and_armed(console, vtt):
    await vtt(playing())
    await vtt(observe(pc()))
    await vtt(observe(creature(name="Ogre")))
    points = box(creature_row(console, "Mira"), "Mira: Hero points")
    await expect(points).to_have_value("1")
    await expect(creature_row(console, "Ogre").locator(".counter")).to_have_count(0)
    await press(button(console, "Mira: Hero points, add 1"))
    await expect(feed(console).first).to_contain_text("Hero points 1 → 2")
    await press(button(feed(console).first, "Undo"))
    await expect(points).to_have_value("1")

    await open_sheet(console, "Mira")
    await expect(dialog(console).locator(".counter").last).to_have_text("DoomSecret−+")
    on_the_sheet = box(dialog(console), "Mira: Hero points")
    await on_the_sheet.fill("7")
    await press(on_the_sheet)
    await expect(on_the_sheet).to_have_value("3")
    await console.keyboard.press("Escape")

    await vtt(attack(10, OGRE, attacker=MIRA, rolled={"attack": 2}))
    spend = button(feed(console).first, "Hero points: +8 (1 of Mira's hero points)")
    for hp, left in ((190, "2"), (200, "3")):
        await spend.click()
        await expect_hit_points(console, "Ogre", hp)
        await expect(points).to_have_value(left)

    await console.get_by_text("Arm a call for the next attack").click()
    favour = f"{FAVOUR}: +1"
    for label, is_on in (("Hero points: +8", True), (favour, True), (favour, False)):
        call = button(region(console, "Acting"), label)
        await press(call)
        await expect(call).to_have_attribute("aria-pressed", str(is_on).lower())
    armed = await vtt(attack(10, OGRE, attacker=MIRA, rolled={"attack": 2}))
    assert armed["result"]["attack_total"] == 20
    await expect(points).to_have_value("2")


async def test_a_rule_asks_for_a_save_and_for_numbers_and_has_a_switch_and_a_count(console, vtt):
    await vtt(playing())
    await vtt(settings(saves="ask_pcs"))
    await vtt(observe(pc(attacks=["Bash 1d1+4"])))
    await vtt(observe(creature(name="Ogre")))
    await vtt(damage(20, MIRA))
    await expect(waiting(console)).to_contain_text("Ask Mira for a Fortitude save: d20 +5, DC 15")
    await box(waiting(console), "Natural d20").fill("2")
    await press(button(waiting(console), "Answer"))
    await expect(creature_row(console, "Mira")).to_contain_text("Shaken")
    await expect(box(console, "Mira: Doom")).to_have_value("1")

    await act_as(console, "Mira")
    await strike(console, "Ogre")
    lacking = (("Mira", "Shield bonus", "2"), ("Ogre", "Dice for hit points", "4d8"))
    for whose, label, text in lacking:
        await expect(dialog(console)).to_contain_text(f"{whose}'s")
        await box(dialog(console), label).fill(text)
        await press(button(dialog(console), "Fill in and go on"))
    await expect_hit_points(console, "Ogre", 200 - 5 - 2 - 8)

    await open_tab(console, "Rules")
    own = region(console, "Our own rules")
    await expect(own).to_contain_text(FAVOUR)
    await box(own, "Bloodied PCs v2.1").uncheck()
    await expect(region(console, "Your changes")).to_contain_text("Bloodied PCs v2.1: off")
    revision = (await vtt(message("query", about="rules")))["own"]["Ours"]
    await vtt(playing(OURS.replace("At half hit points", "When bloodied"), revision))
    await expect(own).to_contain_text("When bloodied, a PC attacks at -2.")

    await open_tab(console, "History")
    await press(button(console, "Statistics"))
    await expect(region(console, "House rules")).to_contain_text("Shield bash changed 1 result")
    await expect(region(console, "Biggest hit")).to_contain_text("20Taken by Mira")
    assert await region(console, "Figures").evaluate("it => it.scrollWidth <= it.clientWidth")


WOUNDS = """extends = "srd35"
counters.wounds.max = 4
[[rule]]
name = "Wounds"
when = "attack"
add.attack = "-attacker.wounds"
add.ac = "-wounds * hit_dice"
"""


async def test_the_editors_odds_follow_the_tables_creatures_and_ask_for_a_number(console, vtt):
    await vtt(playing(WOUNDS))
    await vtt(observe(creature("troll", name="Troll", attacks=["Bite +8 (1d2)"])))
    await vtt(observe(creature("kyra", name="Kyra", ac=17)))
    for key, wounds in (("troll", 2), ("kyra", 1)):
        await vtt(message("effect", target={"id": key}, counters={"wounds": wounds}))
    await open_tab(console, "Rules")
    await button(console, "Edit your house rules").click()
    odds = region(console, "The odds")
    await button(odds, "Compare the odds").click()
    await expect(odds).to_contain_text("Counters stand at their start.")

    await odds.get_by_text("Choose the attack and its target").click()
    await box(odds, "Against").select_option("Kyra")
    await box(odds, "Attacker").select_option("Troll")
    await expect(odds.get_by_role("alert")).to_contain_text("Kyra's number of hit dice")
    await button(odds, "Fill it in").click()
    await console.keyboard.type("1")
    await console.keyboard.press("Tab")
    await expect(odds).to_contain_text("what is now on Troll (Wounds 2), Kyra (Wounds 1).")
    await expect(odds.get_by_role("row", name="Hit")).to_contain_text("55.00%")


async def test_badges_do_not_squeeze_a_cards_title(console, vtt):
    name = "The bugbear who waits behind the second door"
    targets = [creature("a"), creature("b", name=name)]
    keys = {"damage": [{"total": 5}], "name": "Fireball", "each": {"b": {"secret": True}}}
    await vtt(message("damage", targets=targets, **keys))
    await expect(feed(console).first).to_contain_text(f"Secret: {name}")
    title = await feed(console).first.locator(".vtt-title").bounding_box()
    assert title["width"] > 2 * title["height"]

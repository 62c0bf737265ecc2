from playwright.async_api import expect

from tests.console.blocks import ODD_OGRE
from tests.console.parts import box, button, dialog, fill_sheet, open_tab, pc, region
from tests.support.messages import creature, message
from tests.support.process import Bridge


def cells(page, figure):
    heading = page.get_by_role("rowheader", name=figure, exact=True)
    return page.get_by_role("row").filter(has=heading).get_by_role("cell")


async def open_odds(page):
    await open_tab(page, "Odds")
    await expect(region(page, "Chances")).to_contain_text("Greataxe +4 (1d12+4/x3) against AC 15")


async def test_two_packs_are_compared_exactly_and_charted(console):
    await open_odds(console)
    await box(console, "This table").and_(console.get_by_role("checkbox")).uncheck()
    await box(console, "srd35").check()
    await expect(box(console, "alternity")).to_be_checked()
    await button(console, "Work out the odds").click()
    await expect(console.get_by_role("columnheader")).to_have_text(["Figure", "alternity", "srd35"])
    await expect(cells(console, "Massive damage save")).to_contain_text(["4.75%", "0.00%"])

    fraction = cells(console, "Mean damage").last.get_by_text("231/40", exact=True)
    await expect(fraction).to_be_hidden()
    await box(console, "Exact fractions").check()
    await expect(fraction).to_be_visible()

    await expect(console.get_by_role("figure", name="Spread of damage")).to_contain_text("48: ")
    await box(console, "Figure to chart").select_option("Hit")
    chart = console.get_by_role("figure", name="Hit, by armour class")
    await expect(chart).to_contain_text("srd35: 75% at AC 10")


async def test_a_creature_of_the_table_is_attacked_under_the_tables_own_changes(console, vtt):
    await vtt({"type": "observe", "id": "seen", "target": pc(ac=20)})
    await vtt({"type": "set", "id": "house", "options": {"critical.confirm": False}})
    await open_odds(console)
    await box(console, "Against").select_option("Mira")
    await box(console, "Printed attack").press("Enter")
    await expect(region(console, "Chances")).to_contain_text("against Mira (AC 20")
    await expect(cells(console, "Critical")).to_contain_text(["5.00%", "1.25%"])


async def test_one_from_the_library_attacks_a_pasted_block_with_its_own_lines(console, vtt):
    lines = ["sling +0 (1d1)", "Great hammer +14 (1d1+7)"]
    await vtt(message("library", put=[{"name": "Koth", "strength": 21, "attacks": lines}]))
    await open_odds(console)
    await button(region(console, "The attack"), "Paste or find…").click()
    await box(dialog(console), "Search the library").fill("kot")
    await dialog(console).get_by_role("button", name="Koth").click()
    await box(console, "Its attack").select_option("Great hammer +14")
    await button(region(console, "The target"), "Paste or find…").click()
    await box(dialog(console), "Paste stat blocks").fill(ODD_OGRE)
    await dialog(console).get_by_role("button", name="Ogre").click()
    await expect(region(console, "The target").get_by_role("note")).to_contain_text("most things")

    await box(console, "alternity").uncheck()
    await box(console, "koth").check()
    await button(console, "Work out the odds").click()
    asked = "Koth’s Great hammer +14 against Ogre (AC 16, 34 hp)"
    await expect(region(console, "Chances")).to_contain_text(asked)
    # 95% hit, and 4.75% again for a critical: of 8 by the book, and of 9 with Koth's rounding.
    await expect(cells(console, "Mean damage")).to_contain_text(["7.980", "8.977"])


async def test_a_line_has_the_odds_of_its_round_and_a_choice_of_alternatives(console):
    await open_odds(console)
    await box(console, "Printed attack").fill("bow +4 ranged (1d8) or Sword +4/-1 (29)")
    await box(console, "Printed attack").press("Enter")
    await expect(region(console, "Chances")).to_contain_text("The odds are for bow +4 ranged")
    await box(console, "Which alternative").select_option("Sword +4/-1 (29)")
    await expect(cells(console, "Any hit").first).to_contain_text("62.50%")
    await expect(cells(console, "Sword +4").first).to_have_text("100.00%")


async def test_a_creatures_full_attack_shows_progress_and_can_be_stopped(console, vtt):
    line = "Scythe +20/+15/+10/+5 (2d4+15/19-20/x4 plus 5d6 sneak attack)"
    await vtt(message("observe", target=creature(name="Reaper", attacks=[line])))
    await open_odds(console)
    await box(console, "Attacker").select_option("Reaper")
    await box(console, "Against").select_option("Reaper")
    await expect(box(console, "Its attack")).to_contain_text(f"Full attack: {line}")
    await button(console, "Work out the odds").click()
    await expect(console.get_by_role("progressbar")).to_have_attribute("max", "2000")
    await button(console, "Stop").click()
    await expect(console.get_by_text("Stopped, with no answer.")).to_be_visible()
    await box(console, "Its attack").select_option("Scythe +5")
    await button(console, "Work out the odds").click()
    await expect(cells(console, "Hit").first).to_contain_text("55.00%")


async def test_a_new_packs_file_is_offered_for_odds_and_replay(page, tmp_path):
    (packs := tmp_path / "packs").mkdir()
    with Bridge(tmp_path) as bridge:
        await page.goto(bridge.link({"table": "default", "key": bridge.key}))
        await open_tab(page, "History")
        await button(page, "Replay").click()
        await open_odds(page)
        (packs / "grim.toml").touch()
        await open_tab(page, "History")
        await expect(box(region(page, "Replay"), "Pack")).to_contain_text("grim")
        (packs / "heroic.toml").touch()
        await open_tab(page, "Odds")
        await expect(region(page, "Side by side")).to_contain_text("heroic")


async def test_a_refusal_replaces_the_figures_and_names_the_box_at_fault(console):
    await open_odds(console)
    target = region(console, "The target")
    await fill_sheet(target, {"Fortitude": ""})
    await box(console, "Printed attack").press("Enter")
    await expect(console.get_by_role("alert")).to_contain_text("No answer. The target's Fortitude")
    await expect(box(target, "Fortitude")).to_be_focused()
    await expect(region(console, "Chances")).to_be_hidden()

    await box(console, "Printed attack").fill("a stern look")
    await box(console, "Printed attack").press("Enter")
    await expect(console.get_by_role("alert")).to_contain_text("No answer. Cannot read")


async def test_a_fireball_on_the_party_has_a_row_for_each_pc(console, vtt):
    koth = pc(ref=6) | {"id": "koth", "name": "Koth", "hp": 5}
    targets = [pc(ref=6, evasion="evasion"), koth, creature(name="Ogre")]
    await vtt(message("heal", targets=targets, amount=0))
    await open_odds(console)
    await box(console, "The party, or several").check()
    await box(console, "Printed attack").fill("Fireball (1d1+9 fire, Reflex DC 17 half)")
    await box(console, "Printed attack").press("Enter")
    await expect(region(console, "Chances")).to_contain_text("against Koth, Mira")
    await expect(cells(console, "Anyone falls").first).to_contain_text("50.00%")
    await expect(cells(console, "Mira").nth(4)).to_contain_text("5.000")

    await region(console, "The target").get_by_role("checkbox", name="Ogre").check()
    await box(console, "Printed attack").press("Enter")
    await expect(console.get_by_role("alert")).to_contain_text("Ogre's Reflex")

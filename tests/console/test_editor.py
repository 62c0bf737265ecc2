"""Writing a pack in the Rules tab."""

import re
from pathlib import Path

from playwright.async_api import expect

from tests.console.parts import box, button, dialog, open_tab, pc, region
from tests.support.messages import attack, card, message

OURS = 'extends = "srd35"\nmassive_damage.threshold = 12\n'


def text(page):
    return box(page, "The pack’s text")


async def threshold(vtt):
    outcome = await vtt(attack(60, rolled={"attack": 15, "save": 20}))
    return outcome["result"]["massive"]["threshold"]


async def test_a_recipe_is_added_mended_kept_through_a_reload_and_switched_on(console, vtt):
    await open_tab(console, "Rules")
    await button(console, "Write house rules").click()
    await button(console, "Add a recipe…").click()
    await box(console, "Search the recipes").fill("threshold constitution")
    await button(console, "Add: Threshold from Constitution").click()
    await expect(region(console, "What changes")).to_contain_text("is Constitution")

    typed = (await text(console).input_value()).replace("threshold", "treshold") + "# <b>"
    await text(console).fill(typed)
    editor = region(console, "Your pack")
    await expect(editor).to_contain_text("Line 4massive_damage.treshold: unknown key; did you")
    await expect(editor.locator(".faulty")).to_have_text('massive_damage.treshold = "con"')
    await button(console, "Save and switch on").click()
    await expect(console.get_by_role("alert")).to_contain_text("The pack has a fault")

    await console.reload()
    await expect(text(console)).to_have_value(typed)
    await text(console).fill(typed.replace("treshold", "threshold"))
    await button(console, "Save and switch on").click()
    await expect(editor).to_contain_text("Saved, and in force")
    assert await threshold(vtt) == 14

    await text(console).fill(OURS)
    await button(console, "Save").click()
    await expect(editor).to_contain_text("Saved, and in force")
    assert await threshold(vtt) == 12
    await button(console, "← Back to the rules").click()
    await expect(box(console, "Pack")).to_have_value("Our rules")
    await expect(region(console, "Rule editor")).not_to_contain_text("Not saved")


FUMBLES = """extends = "srd35"
[[rule]]
name = "Fumbles"
when = "fumble"
attacker = ["pc", "villain"]
check = "attack"
pass.verdict = "miss"
fail.efect = "prone"
"""


async def test_a_rule_is_typed_with_the_reference_and_its_odds_and_is_on_the_next_card(
    console, vtt
):
    await open_tab(console, "Rules")
    await button(console, "Start from nothing").click()
    await box(console, "Search the reference").fill("second attack roll")
    await expect(region(console, "What you can write")).to_contain_text('check = "attack"')
    await text(console).fill(FUMBLES)
    await expect(console.locator(".faulty")).to_have_text('fail.efect = "prone"')
    await text(console).fill(FUMBLES.replace("efect", "effect"))
    await expect(region(console, "What changes")).to_contain_text("Fumbles. When an attack is")

    odds = region(console, "The odds")
    await button(odds, "Compare the odds").click()
    await expect(odds).to_contain_text("These odds are the same")
    await odds.get_by_text("Choose the attack and its target").click()
    await box(odds, "Role").first.select_option("PC")
    await expect(odds.get_by_role("row", name="Fumble")).to_contain_text(re.compile("5.00%.*2.50%"))

    await button(console, "Save and switch on").click()
    await expect(region(console, "Your pack")).to_contain_text("Saved, and in force")
    outcome = await vtt(attack(attacker=pc(), rolled={"attack": 1, "rule_check": 1}))
    assert "★ House rule: Fumbles" in card(outcome, "gm")


async def test_a_recipe_is_found_by_its_kind_or_first_by_its_name(console):
    await open_tab(console, "Rules")
    await button(console, "Start from a recipe…").click()
    titles = dialog(console).locator(".recipe strong")
    await box(console, "Search the recipes").fill("fumble")
    await expect(titles.first).to_contain_text("fumble")
    await expect(titles.last).not_to_contain_text("fumble")
    await box(console, "Kind of recipe").select_option("Healing")
    await expect(dialog(console).get_by_text("No recipe has those words.")).to_be_visible()
    await box(console, "Search the recipes").clear()
    await button(console, "Start: Sleep heals your Hit Dice").click()
    await expect(text(console)).to_have_value(re.compile('when = "rest"'))


async def test_a_friends_file_is_uploaded_saved_downloaded_and_deleted(console, vtt):
    await open_tab(console, "Rules")
    content = OURS.replace("\n", "\r\n").encode("utf-16")
    file = {"name": "Zoë’s <grit>.toml.txt", "mimeType": "text/plain", "buffer": content}
    await region(console, "Rule editor").locator("[type=file]").set_input_files(file)
    await expect(text(console)).to_have_value(OURS)
    await button(console, "Save only").click()
    await expect(region(console, "Your pack")).to_contain_text("Saved, but not in force")
    assert await threshold(vtt) == 50

    async with console.expect_download() as started:
        await button(console, "Download").click()
    download = await started.value
    assert download.suggested_filename == "Zoë’s grit.toml"
    assert read(await download.path()) == OURS

    await button(console, "Delete this pack").click()
    await button(dialog(console), "Delete").click()
    await expect(button(console, "Write house rules")).to_be_visible()
    assert (await vtt(message("query", about="rules")))["own"] == {}


def read(path):
    return Path(path).read_text("utf-8")


async def test_what_two_devices_write_at_once_is_both_kept(console, vtt):
    async def save(number, revision):
        pack = {"name": "ours", "text": OURS.replace("12", str(number)), "revision": revision}
        return (await vtt(message("set", pack=pack)))["seq"]

    revision = await save(12, None)
    await open_tab(console, "Rules")
    await button(console, "Edit ours").click()
    await expect(text(console)).to_have_value(OURS)
    revision = await save(13, revision)
    await expect(text(console)).to_have_value(OURS.replace("12", "13"))

    await text(console).fill(OURS.replace("12", "20"))
    await button(console, "← Back to the rules").click()
    await save(14, revision)
    await button(console, "Continue ours").click()
    await button(console, "Save mine as a copy").click()
    await expect(region(console, "Your pack")).to_contain_text("Saved, but not in force")
    kept = [await vtt(message("query", about="pack", name=name)) for name in ("ours", "ours 2")]
    assert [each["text"][-3:] for each in kept] == ["14\n", "20\n"]

from attrs import fields
from playwright.async_api import expect

from tests.console.blocks import ODD_OGRE, OGRE, ORC
from tests.console.parts import (
    act_as,
    box,
    button,
    dialog,
    draft,
    feed,
    fill_sheet,
    open_sheet,
    paste,
    pc,
    press,
    sheets,
    strike,
)
from tests.support.messages import creature, message, observe
from vtt_bridge.engine.creature import Creature

# Every click and paste counts, and so does each box that is typed in.
_COUNT_ACTIONS = """() => {
    window.actions = 0;
    const filled = new Set();
    addEventListener("click", () => actions++, true);
    addEventListener("input", ({ target, inputType }) => {
        if (inputType === "insertFromPaste" || !filled.has(target)) actions++;
        filled.add(target);
    });
}"""

WHOLE_SHEET = creature(
    name="Troll", role="villain", size="large", type="giant", subtypes=["aquatic", "shapechanger"],
    alignment="chaotic evil", hp=50, temp_hp=3, nonlethal=2, touch_ac=9, flat_footed_ac=14,
    con=None, hit_dice=6, hp_formula="6d8+36", ref=-1, will=0, initiative=2, dex=14,
    threshold_feats=1, fortification=25, immunities=["massive_damage", "fire", "critical", "magic"],
    resistances={"cold": 10, "acid": 5}, vulnerabilities=["sonic"],
    dr=["10/cold iron and good", "5/-"], evasion="improved", spell_resistance=18,
    regeneration={"amount": 5, "except": ["acid", "good and silver"]}, fast_healing=2,
    fights_on=True, special=["mirror image", "displacement (at night, or in fog)"], strength=23,
    levels={"good": 1, "average": 2, "poor": 3}, base_attack=4, noncombatant=True,
    attacks=["2 claws +9 (1d6+6) and bite +4 (1d6+3)", "Rend 2d6+9"],
    channel_resistance=2, negative_energy_affinity=True, force_ac=4, ferocity=True,
    armour=4, shield=0, natural_armour=5, features=["Skill Focus (Heal, Ride)", "hide"],
)  # fmt: skip


async def test_eight_orcs_and_three_ogres_with_their_attacks_take_eight_actions(console, vtt):
    await console.evaluate(_COUNT_ACTIONS)
    await paste(console, ORC, OGRE)
    for name, count in {"Orc": "8", "Ogre": "3"}.items():
        await box(draft(console, name), "How many").click()
        await console.keyboard.type(count)
    await expect(dialog(console)).to_contain_text("8 × Orc · 3 × Ogre")
    await button(console, "Add 11 creatures").click()
    await expect(dialog(console)).to_have_count(0)
    assert await console.evaluate("actions") == 8

    await expect(console.locator(".creature")).to_have_count(11)
    panel = await act_as(console, "Orc 8")
    await expect(panel.locator(".stored strong")).to_have_text(["Battleaxe +4", "Javelin +1"])


async def test_what_was_not_read_is_shown_and_corrected_and_none_is_added_twice(console, vtt):
    await paste(console, ORC, ODD_OGRE)
    orc, ogre = draft(console, "Orc"), draft(console, "Ogre")
    await expect(ogre.get_by_role("note")).to_contain_text("most things")
    await expect(orc.get_by_role("note")).to_have_count(0)
    await expect(ogre).to_contain_text("AC 16")
    await expect(button(console, "1 sheet to check")).to_be_visible()
    await fill_sheet(orc, {"Dice for hit points": "1d1+40"})
    await box(orc, "Hit points").select_option("Rolled")
    await box(ogre, "Role").select_option("Villain")
    await fill_sheet(ogre, {"Maximum hit points": "60", "Resistances": "plenty"})

    await press(button(console, "Add 2 creatures"))
    await expect(dialog(console).get_by_role("alert")).to_contain_text("Resistances: ")
    await expect(box(ogre, "Resistances")).to_be_focused()
    await box(ogre, "Resistances").fill("cold and fire 10")
    await press(button(console, "Add 1 creature"))
    await expect(dialog(console)).to_have_count(0)

    added = await sheets(vtt)
    assert {name: sheet["hp"] for name, sheet in added.items()} == {"Orc": 41, "Ogre": 60}
    assert added["Ogre"]["resistances"] == {"cold": 10, "fire": 10}
    assert added["Ogre"]["role"] == "villain"


async def test_every_key_has_a_box_whose_text_the_bridge_reads_back_the_same(console, vtt):
    elsewhere = {"seq", "state", "removed", "never_ask", "public_name"}
    elsewhere |= {"effects", "totals", "conditions"}
    assert {key.name for key in fields(Creature)} - elsewhere == set(WHOLE_SHEET)
    await vtt(observe(WHOLE_SHEET))
    await vtt(observe(creature("copy")))
    controls = dialog(console).locator("input, select, textarea")
    await open_sheet(console, "Troll")
    shown = await controls.evaluate_all("all => all.map(({value, checked}) => ({value, checked}))")
    await console.keyboard.press("Escape")

    await open_sheet(console, "copy")
    await controls.evaluate_all("(all, as) => all.map((c, at) => Object.assign(c, as[at]))", shown)
    await box(dialog(console), "Name").fill("Copy")
    await press(button(console, "Save"))
    await expect(dialog(console)).to_have_count(0)
    now = await sheets(vtt)
    assert now["Copy"] == now["Troll"] | {"id": "copy", "name": "Copy"}


async def test_one_creature_or_all_the_dead_are_removed_and_brought_back(console, vtt):
    await vtt(observe(pc()))
    await vtt(message("add", id="rats", creature={"name": "Rat", "max_hp": 2}, count=3))
    for rat in ("rats:1", "rats:3"):
        await vtt(observe({"id": rat}, changes={"hp": -20}))
    rows = console.locator(".creature .name > strong")
    await expect(console.locator(".creature.dead")).to_have_count(2)
    await press(button(console, "Remove the dead"))
    await expect(rows).to_have_text(["Mira", "Rat 2"])
    await press(button(feed(console).first, "Undo"))
    await expect(rows).to_have_count(4)

    await press(button(await act_as(console, "Mira"), "Remove"))
    await expect(rows).to_have_count(3)
    await button(console.locator(".notice", has_text="Removed Mira."), "Undo").click()
    await expect(rows).to_have_count(4)


async def test_a_missing_number_is_asked_for_and_nothing_lands_without_it(console, vtt):
    await vtt(observe(pc(attacks=2 * ["dagger +30 (1d1+4) and maul +30 (1d1+59)"])))
    await vtt(observe({"id": "giant", "name": "Giant", "hp": 200, "max_hp": 200, "ac": 15}))
    await vtt(message("set", next={"verdict": "hit"}, options={"massive_damage.threshold": 5}))
    await expect(button(await act_as(console, "Mira"), "Full attack")).to_have_count(1)
    await strike(console, "Giant")
    await expect(dialog(console)).to_contain_text("Giant's Fortitude")
    await press(button(dialog(console), "Cancel"))
    await expect(console.get_by_role("alert")).to_contain_text("Not done. Giant's Fortitude")
    assert (await sheets(vtt))["Giant"]["hp"] == 200

    await strike(console, "Giant")
    await box(dialog(console), "Fortitude").fill("tough")
    await console.keyboard.press("Enter")
    await expect(dialog(console).get_by_role("alert")).to_contain_text("Fortitude: ")
    await box(dialog(console), "Fortitude").fill("+12")
    await console.keyboard.press("Enter")
    await expect(feed(console).first).to_contain_text("Mira → Giant")
    assert (await sheets(vtt))["Giant"]["fort"] == 12

from playwright.async_api import expect

from tests.console.parts import (
    act_as,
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
    sheets,
    strike,
    type_amount,
    waiting,
)
from tests.support.messages import attack, creature, damage, heal, message, observe


async def test_a_hit_is_amended_then_restored_then_undone(console, vtt):
    await vtt(attack(10, rolled={"attack": 6}))
    await button(feed(console), "Amend…").click()
    await button(dialog(console), "Cover +4").click()
    await expect_hit_points(console, "ogre", 200)
    await button(dialog(console), "Clear: Cover +4").click()
    await expect(button(dialog(console), "Cover +4")).to_have_attribute("aria-pressed", "false")
    await expect_hit_points(console, "ogre", 190)

    await console.keyboard.press("Escape")
    await button(feed(console), "Undo").click()
    await expect_hit_points(console, "ogre", 200)
    await expect(feed(console)).to_have_count(1)


async def test_the_sniper_shot_is_armed_for_one_attack(console, vtt):
    await console.get_by_text("Arm a call").click()
    await button(console.get_by_role("group", name="Next attack"), "Sniper shot").click()
    await expect(console.get_by_role("banner")).to_contain_text("attack: Sniper shot")
    shot = await vtt(attack(20, pc(), rolled={"attack": 15, "save": 20}))
    assert shot["result"]["massive"]["threshold"] == 14
    await expect(button(console, "Disarm")).to_be_hidden()


async def test_typed_lines_are_played_and_kept_and_secret_ones_are_not_in_the_recap(console, vtt):
    await vtt(observe(pc()))
    await vtt(observe(creature(name="Stalker")))
    panel = await act_as(console, "Stalker")
    await press(button(panel, "Secret"))
    await type_amount(console, "7d1 fire")
    await expect_hit_points(console, "Stalker", 193)

    await box(panel, "Any other line").fill("Slam +11 (1d1+4)")
    await press(button(panel, "Slam +11"))
    await box(panel, "Their d20").fill("12")
    await box(panel, "Damage rolled").fill("5")
    await strike(console, "Mira")
    await expect(feed(console).filter(has_text="Secret")).to_have_count(2)

    await press(button(panel, "Keep on Stalker’s sheet"))
    await expect(box(panel, "Any other line")).to_be_empty()
    assert (await sheets(vtt))["Stalker"]["attacks"] == ["Slam +11 (1d1+4)"]

    await act_as(console, "Mira")
    await expect(button(panel, "Secret")).to_have_attribute("aria-pressed", "false")
    await type_amount(console, "2d1+1", "Heal")
    await expect_hit_points(console, "Mira", 198)
    recap = await vtt(message("query", about="export", format="md", players=True))
    assert "Mira" in recap["text"]
    assert "Stalker" not in recap["text"]


async def test_a_hand_edit_keeps_the_sheet_and_a_new_hit(console, vtt):
    await vtt(observe(creature(dr=["5/silver"], resistances={"fire": 10})))
    ogre = creature_row(console, "ogre")
    await open_sheet(console, "ogre")
    await vtt(attack(15, {"id": "ogre"}))
    await expect_hit_points(console, "ogre", 190)
    await box(console, "Temporary").fill("8")
    await expect(box(dialog(console), "Resistances")).to_have_value("fire 10")
    await fill_sheet(dialog(console), {"Resistances": "fire: 10; acid and cold 5"})
    await button(console, "Save").click()
    await expect(ogre).to_contain_text("+8 temporary")
    await vtt(attack(15, {"id": "ogre"}))
    await expect_hit_points(console, "ogre", 188)
    frost = await vtt(damage(target={"id": "ogre"}, damage=[{"type": "cold", "total": 9}]))
    assert frost["result"]["damage"] == 4


async def test_a_hand_edit_in_the_feed_has_the_name_that_it_set(console, vtt):
    await vtt(observe(creature(name="Ogre")))
    await vtt(observe(creature(name="Oni")))
    await console.reload()
    await expect(feed(console)).to_contain_text(["Oni: sheet set", "Ogre: sheet set"])


async def test_the_feed_keeps_its_length_and_loads_older_events_when_asked(console, bridge, table):
    async with bridge.client(**table) as client:
        for hp in range(110):
            await client.ask(heal(1, creature(hp=hp)))
    await expect_hit_points(console, "ogre", 110)
    shown = await feed(console).count()
    await button(console, "Show older").click()
    await expect(feed(console)).to_have_count(110)
    assert shown == 100


async def test_hostile_names_stay_text_and_nothing_scrolls_sideways_on_a_phone(console, vtt):
    name = "<img src=x onerror=alert(1)>" + "W" * 60
    target = creature("__proto__", name=name)
    await console.set_viewport_size({"width": 360, "height": 740})
    await vtt(message("set", creature="__proto__", traits={"role": "villain"}))
    await vtt(attack(5, target, name=name))
    await vtt(damage(5, target, allows=name))
    await expect(waiting(console)).to_contain_text(name)
    await expect(creature_row(console, name)).to_be_visible()

    await console.locator("details").evaluate_all("all => all.forEach((d) => d.open = true)")
    for tab in ("Rules", "Library", "Odds", "Fight"):
        await open_tab(console, tab)
        assert await console.evaluate("document.documentElement.scrollWidth") <= 360
    await expect(console.locator("main img")).to_have_count(0)


async def test_a_sheet_that_a_vtt_stores_stays_out_of_the_feed(console, vtt):
    await vtt({"type": "set", "id": "kept", "sheet": {"id": "ogre", "ac": 16}})
    await vtt({"type": "set", "id": "told", "settings": {"saves": "ask_pcs"}})
    await expect(feed(console)).to_contain_text(["players roll their own"])
    await expect(feed(console)).to_have_count(1)

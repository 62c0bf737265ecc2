"""A whole round on one screen: eight orcs and three ogres against four heroes."""

import pytest
from playwright.async_api import expect

from tests.console.blocks import OGRE, ORC
from tests.console.parts import (
    act_as,
    acting,
    box,
    button,
    creature_row,
    dialog,
    expect_hit_points,
    feed,
    outcomes,
    pc,
    press,
    region,
    strike,
    type_amount,
    waiting,
)
from tests.support.messages import attack, creature, damage, message, observe, settings

HEROES = {
    "Koth": ["Great hammer +12/+7 (1d12+7/x3)"],
    "Mira": ["Dagger +3 (1d4)", "Fireball (7d6+30 fire, Reflex DC 17 half)"],
    "Vex": ["Rapier +10 (1d6+2/18-20)"],
    "Tam": ["Mace +8 (1d8+3)"],
}
OGRES, ORCS = [f"Ogre {n}" for n in range(1, 4)], [f"Orc {n}" for n in range(1, 9)]
STURDY = {"hp": 900, "max_hp": 900, "immunities": ["massive_damage"]}

_COUNT = """() => {
    window.counted = { click: 0, keydown: 0 };
    for (const kind in counted) addEventListener(kind, () => counted[kind]++, true);
}"""


async def muster(vtt, order):
    """Begins the fight, and its first turn. Only an orc can fall."""
    ids = {name: name for name in HEROES}
    for name, attacks in HEROES.items():
        await vtt(observe(creature(name, role="pc", attacks=attacks, flat_footed_ac=15, **STURDY)))
    for block, names, keys in ((OGRE, OGRES, STURDY), (ORC, ORCS, {})):
        [sheet] = (await vtt(message("query", about="stat_block", text=block)))["creatures"]
        added = await vtt(message("add", creature=sheet | keys, count=len(names)))
        ids |= dict(zip(names, added["event"]["creatures"], strict=True))
    totals = {ids[name]: 30 - at for at, name in enumerate(order)}
    await vtt(message("initiative", do="begin", name="The ford", totals=totals))
    await vtt(message("initiative", do="next"))


async def expect_turn(page, name):
    await expect(acting(page).locator(".actor-name")).to_have_text(name)
    await expect(creature_row(page, name)).to_have_attribute("aria-current", "true")


@pytest.mark.parametrize(
    ("order", "ends_turns", "clicks"),
    [
        # Two of the six orcs have acted when the fireball kills them.
        (["Koth", *ORCS[:2], *OGRES, "Mira", *ORCS[2:], "Vex", "Tam"], False, 29),
        # All fifteen act, and the switch is one more click.
        (["Koth", *ORCS, *OGRES, "Vex", "Tam", "Mira"], True, 23),
    ],
)
async def test_a_round_of_fifteen_takes_few_clicks_and_no_typing(
    console, vtt, order, ends_turns, clicks
):
    await muster(vtt, order)
    await console.set_viewport_size({"width": 1280, "height": 800})
    await console.evaluate(_COUNT)
    if ends_turns:
        await box(console, "A roll ends the turn").check()
    burnt = []
    for name in order:
        if name in burnt:
            continue
        await expect_turn(console, name)
        if name == "Mira":
            before, burnt = await console.evaluate("counted.click"), ORCS[:6]
            await button(console, "Fireball").click()
            for orc in burnt:
                await creature_row(console, orc).click()
            await button(console, "Go").click()
            assert await console.evaluate("counted.click") - before == 8
        else:
            await button(console, f"Attack {'Ogre 1' if name in HEROES else 'Koth'}").click()
        if not ends_turns:
            await button(console, "Next turn").click()

    await expect(region(console, "Creatures")).to_contain_text("Round 2")
    assert await console.evaluate("counted") == {"click": clicks, "keydown": 0}
    await expect(console.locator(".creature.dead")).to_have_count(6)

    await vtt(damage(999, {"id": "Tam"}, secret=True))
    await expect(waiting(console)).to_contain_text("Secret")
    assert await console.evaluate("document.documentElement.scrollHeight") == 800
    in_view = [*await console.locator(".creature").all(), waiting(console), feed(console).first]
    for part in (*in_view, button(console, "Full attack"), box(console, "Their d20")):
        await expect(part).to_be_in_viewport(ratio=0.99)


async def test_a_fight_is_begun_played_and_ended_by_the_keyboard_alone(console, vtt):
    await vtt(observe(pc(attacks=HEROES["Mira"], initiative=0, flat_footed_ac=15)))
    for name in ("Ogre 1", "Ogre 2"):
        await vtt(
            observe(creature(name, ref=0, flat_footed_ac=15, **STURDY, attacks=HEROES["Tam"]))
        )
    await expect_hit_points(console, "Ogre 2", 900)
    await press(button(console, "Begin a fight…"))
    await console.keyboard.type("The ford\n20\n10\n5\n")
    await expect_turn(console, "Mira")
    await expect(button(console, "Fireball")).to_be_visible()

    async def keys(*each):
        for key in each:
            await console.keyboard.press(key)

    await keys("2", "Enter", "ArrowDown", "Enter", "g")
    await expect(feed(console).first).to_contain_text("Mira → 2 targets: Fireball")
    await keys("n")
    await expect_turn(console, "Ogre 1")
    await keys("f", "d", "1", "3", "Tab", "Tab", "9", "Enter", "Enter", "Enter")
    await expect_hit_points(console, "Mira", 191)
    assert (await outcomes(vtt, 1))[0]["result"]["attack_total"] == 23
    await keys("u", "Enter")
    await expect_hit_points(console, "Mira", 200)

    await keys("e")
    await keys(*"Haste", "Tab", "2", "Enter", "Enter")
    await expect(creature_row(console, "Ogre 1")).to_contain_text("Haste (2 rounds)")
    await press(button(console, "End Haste"))
    await expect(creature_row(console, "Ogre 1")).not_to_contain_text("Haste")
    await press(button(console, "End the fight"))
    await press(button(console, "Recap…"))
    await press(button(dialog(console), "Full"))
    await expect(dialog(console)).to_contain_text("The ford")


async def test_a_players_dice_are_asked_for_and_the_damage_is_a_weapons(console, vtt):
    await vtt(settings(rules="koth"))
    await vtt(observe(creature("Koth")))
    await vtt(observe(creature("Giant", attacks=["Club +12/+7 (2d8+9)"])))
    await box(await act_as(console, "Giant"), "Their d20").fill("2")
    await strike(console, "Koth")
    for label, number in [("Their d20", 20), ("To confirm", 15), ("Damage rolled", 45)]:
        await dialog(console).get_by_label(label).fill(str(number))
        await console.keyboard.press("Enter")
    await expect(feed(console).first.get_by_text("45 forces a save")).to_be_visible()
    miss, critical = await outcomes(vtt, 2)
    assert (critical["result"]["damage"], miss["result"]["attack_total"]) == (45, 14)

    await vtt(observe(creature("Koth")))
    await expect_hit_points(console, "Koth", 200)
    await act_as(console, "Koth")
    await type_amount(console, "45")
    await expect(feed(console).get_by_text("45 forces a save")).to_have_count(2)


async def test_a_full_attack_is_one_card_and_a_miss_is_one_line(console, vtt):
    for natural in (15, 2):
        await vtt(
            attack(
                10, {"id": "ogre"} if natural == 2 else None, rolled={"attack": natural}, group="g"
            )
        )
    await vtt(attack(10, {"id": "ogre"}, rolled={"attack": 2}, name="A very long name " * 9))
    await expect(feed(console)).to_have_count(2)
    miss, full = await feed(console).all()
    assert (await miss.bounding_box())["height"] < 35

    working = full.get_by_text("15 + 10 = 25")
    await expect(working).to_be_hidden()
    await press(full.locator(".gist").first)
    await expect(working).to_be_visible()
    await press(button(full, "Undo all"))
    await expect(feed(console).first.locator(".undone")).to_have_count(2)
    await expect_hit_points(console, "ogre", 200)


async def test_what_is_left_of_a_full_attack_waits_for_another_target(console, vtt):
    await vtt(observe(pc(attacks=["2 fists +30 (1d1+20)"])))
    for name in ("Orc 1", "Orc 2"):
        await vtt(observe(creature(name, hp=5)))
    await vtt(message("set", next={"verdict": "hit"}))
    await act_as(console, "Mira")
    await strike(console, "Orc 1")
    await expect(region(console, "Creatures")).to_contain_text("Still to roll: Fists +30")
    await act_as(console, "Orc 2")  # a click on a name only looks at it
    await act_as(console, "Mira")
    await strike(console, "Orc 2")
    await expect(feed(console).first).to_contain_text("Mira → Orc 2")
    assert [each["event"]["target"] for each in await outcomes(vtt, 2)] == ["Orc 1", "Orc 2"]


async def test_another_attacker_inherits_no_line_switch_or_die(console, vtt):
    for name in ("Koth", "Tam"):
        await vtt(observe(creature(name, attacks=HEROES[name])))
    panel = await act_as(console, "Koth")
    await box(panel, "Their d20").fill("17")
    await press(button(panel, "Power Attack"))
    await box(panel, "Any other line").fill("Boulder +9 (2d6)")
    await expect(button(panel, "Boulder +9")).to_be_visible()
    await act_as(console, "Tam")
    await expect(panel.locator("[aria-pressed=true]")).to_contain_text(["Mace +8"])
    await expect(panel.locator("[aria-pressed=true]")).to_have_count(1)
    for label in ("Their d20", "Any other line"):
        await expect(box(panel, label)).to_be_empty()


async def test_on_a_phone_a_roll_says_what_it_came_to(page, bridge, table, vtt):
    await muster(vtt, [*HEROES, *OGRES, *ORCS])
    await vtt(message("set", next={"verdict": "miss"}))
    await page.set_viewport_size({"width": 360, "height": 740})
    await page.goto(bridge.link(table))
    await button(page, "Attack Mira").click()
    await expect(page.locator(".notice")).to_contain_text("Miss")
    assert await page.evaluate("document.documentElement.scrollWidth") == 360


async def test_a_turn_that_another_device_ends_does_not_move_what_is_being_typed(console, vtt):
    await muster(vtt, [*HEROES, *OGRES, *ORCS])
    await expect_turn(console, "Koth")
    await box(acting(console), "Amount").press("1")
    await vtt(message("initiative", do="next"))
    await expect(acting(console)).to_contain_text("Out of turn")
    await console.keyboard.type("2\n")
    await expect_hit_points(console, "Koth", 888)


async def test_secret_pressed_between_two_turns_counts_and_outlasts_a_look_at_another(console, vtt):
    await muster(vtt, [*HEROES, *OGRES, *ORCS])
    await expect_turn(console, "Koth")
    await console.evaluate(
        "for (const key of 'ns') dispatchEvent(new KeyboardEvent('keydown', {key}))"
    )
    await expect_turn(console, "Mira")
    await act_as(console, "Tam")
    await console.keyboard.press("Escape")
    await strike(console, "Ogre 1")
    await expect(feed(console).first).to_contain_text("Secret")

from playwright.async_api import expect

from tests.console.parts import (
    box,
    button,
    creature_row,
    expect_hit_points,
    feed,
    open_tab,
    pc,
    region,
    waiting,
)
from tests.support.messages import attack, creature, damage, message

FIREBALL = {"name": "Fireball", "allows": "Reflex half, DC 17"}

CLICK_WHEN_IT_CHANGES = """(element) => {
    const click = new MouseEvent("click", { bubbles: true, detail: 1 });
    const clickFirst = () => element.querySelector("button")?.dispatchEvent(click);
    new MutationObserver(clickFirst).observe(element, { childList: true, subtree: true });
}"""


async def test_a_death_waits_for_approval_and_a_held_amendment_can_be_withdrawn(console, vtt):
    hit = await vtt(attack(3, pc(hp=8)))
    await vtt(message("amend", of=hit["id"], overrides={"amount": 30}))
    await button(waiting(console), "Withdraw").click()
    await expect(waiting(console)).to_have_count(0)

    await vtt(attack(30, {"id": "mira"}))
    await expect(waiting(console)).to_contain_text("This kills Mira")
    await expect_hit_points(console, "Mira", 5)
    await button(waiting(console), "Approve").click()
    await expect_hit_points(console, "Mira", -25)
    await expect(creature_row(console, "Mira")).to_contain_text("Dead")


async def test_a_save_is_answered_and_a_new_roll_does_not_disturb_the_typing(console, vtt):
    await vtt(message("set", settings={"saves": "ask_pcs"}))
    await vtt(attack(60, pc()))
    await expect(waiting(console)).to_contain_text("d20 +5, DC 15")

    await box(waiting(console), "Natural d20").press("1")
    await vtt(attack(10))
    await expect_hit_points(console, "ogre", 190)
    await console.keyboard.type("2\n")
    await expect(region(console, "Feed")).to_contain_text("17 (12 + 5)")
    await expect_hit_points(console, "Mira", 140)


async def test_a_waiting_card_follows_the_hit_points_and_keeps_what_is_being_typed(console, vtt):
    await vtt(attack(31, pc(hp=19)))
    await expect(waiting(console)).to_contain_text("19 → -12 hp")
    await box(waiting(console), "Amount").press("1")
    await vtt(damage(16, {"id": "mira"}))
    await expect(waiting(console)).to_contain_text("3 → -28 hp")
    await console.keyboard.press("2")
    await expect(box(waiting(console), "Amount")).to_have_value("12")

    await button(waiting(console), "Half").click()
    await expect(waiting(console)).to_contain_text("3 → -12 hp")
    await expect_hit_points(console, "Mira", 3)


async def test_a_click_does_not_approve_a_card_that_has_only_just_changed(guarded, vtt):
    await vtt(damage(20, **FIREBALL))
    await button(waiting(guarded), "Approve").click(trial=True)
    await waiting(guarded).evaluate(CLICK_WHEN_IT_CHANGES)
    await vtt(damage(5, {"id": "ogre"}))
    await expect(waiting(guarded)).to_contain_text("195 → 175 hp")
    await button(waiting(guarded), "None").click()
    await expect(waiting(guarded)).to_have_count(0)
    await expect_hit_points(guarded, "ogre", 195)


async def test_a_failed_save_that_would_kill_is_waived(console, vtt):
    await vtt(attack(60, pc(), rolled={"attack": 15, "save": 2}))
    await button(waiting(console), "Waive the save").click()
    await expect_hit_points(console, "Mira", 140)

    await feed(console).first.locator(".gist").click()
    await console.get_by_text("What players see").click()
    await button(console, "Copy").click()
    await expect(button(console, "Copied")).to_be_visible()
    assert "Mira: 200 → 140 hp" in await console.evaluate("getSelection().toString()")


async def test_a_second_click_does_not_settle_the_item_that_slides_into_place(guarded, vtt):
    for name in ("orc 1", "orc 2"):
        await vtt(damage(20, creature(name), **FIREBALL))
    await expect(waiting(guarded)).to_have_count(2)
    await waiting(guarded).locator("..").evaluate(CLICK_WHEN_IT_CHANGES)

    await button(waiting(guarded).first, "Approve").click()
    await expect(waiting(guarded)).to_have_count(1)
    await guarded.mouse.down(click_count=2)
    await guarded.mouse.up(click_count=2)

    await button(waiting(guarded), "None").click()
    await expect(waiting(guarded)).to_have_count(0)
    await expect_hit_points(guarded, "orc 1", 180)
    await expect_hit_points(guarded, "orc 2", 200)


async def test_a_held_hit_takes_a_typed_amount_or_another_target_or_is_dropped(console, vtt):
    for name in ("orc 1", "orc 2", "orc 3"):
        await vtt(damage(20, creature(name), **FIREBALL))
    first, second, third = (waiting(console).filter(has_text=f"orc {n}: Fire") for n in (1, 2, 3))

    await button(third, "Drop").click()
    await second.get_by_text("More choices").click()
    await box(second, "Another target").select_option("orc 3")
    await button(second, "Move it").click()
    await box(first, "Amount").fill("7")
    await button(first, "Apply").click()
    for name, hp in {"orc 1": 193, "orc 2": 200, "orc 3": 180}.items():
        await expect_hit_points(console, name, hp)


async def test_not_asking_again_about_a_creature_is_listed_and_reversible(console, vtt):
    await vtt(attack(10, creature("troll", special=["regeneration 5"])))
    await waiting(console).get_by_text("More choices").click()
    await button(waiting(console), "For troll").click()
    await open_tab(console, "Rules")
    changes = region(console, "Your changes").get_by_role("listitem")
    await expect(changes).to_contain_text("troll: don’t ask about special defences")
    assert (await vtt(attack(10, {"id": "troll"})))["pending"] is None

    await button(changes, "Restore").click()
    await expect(changes).to_have_count(0)
    assert (await vtt(attack(10, {"id": "troll"})))["pending"] == "approval"


async def test_the_gm_stops_being_asked_about_an_attacker_that_fights_on(console, vtt):
    boar = creature("boar", hp=-3)
    await vtt(attack(10, attacker=boar))
    await expect(waiting(console)).to_contain_text("boar is dying, and cannot attack")
    await waiting(console).get_by_text("More choices").click()
    await button(waiting(console), "For boar").click()
    await expect(feed(console).filter(has_text="Your changes to boar")).to_have_count(1)
    assert (await vtt(attack(10, attacker=boar)))["pending"] is None

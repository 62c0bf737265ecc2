"""The real PlanarAlly, in a browser. These need PLANARALLY_URL."""

from playwright.async_api import expect

from tests.console.parts import button, feed
from tests.planarally.evening import LIVE, OGRE, TROLL, begin, evening_at
from tests.planarally.screens import Screen, live_only, open_game
from vtt_bridge.planarally.custom_data import REFERENCE

pytestmark = live_only

PASTE = """(input, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    input.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}"""


async def test_a_player_throws_a_massive_hit_and_the_gm_undoes_it(browser, shared_bridge):
    async with (
        evening_at(LIVE, shared_bridge) as evening,
        await browser.new_context() as players,
        await browser.new_context() as gms,
    ):
        await begin(evening)
        giant = await evening.gm.add("*Giant* <b", 90, OGRE, x=600, y=200)
        player = await open_game(players, evening, evening.player)
        await player.locator("#Dice-selector").click()  # early, as it takes a while to load
        gm = await open_game(gms, evening, evening.gm)
        console = await gms.new_page()
        await console.goto(shared_bridge.link(evening.table))
        await evening.console("set", next={"verdict": "hit", "save": "fail"})
        await gm.mouse.click(590, 200)
        tracker, last_post = gm.locator(".selection-tracker-value"), player.locator(".message").last
        await expect(tracker).to_have_text("90 / 90")

        await player.locator("#chat textarea").fill("!throw Koth > *Giant* <b: Hammer +12 (60/x3)")
        await player.keyboard.press("Enter")
        await expect(last_post).to_contain_text("throw 1d20")
        await player.locator("#input").press_sequentially("1d20")
        await player.locator("#roll-button").click()

        await expect(last_post.locator("strong")).to_have_text("Koth → *Giant* <b: Hammer — Hit")
        await expect(player.locator("#lastroll-result")).not_to_have_text("-")
        face = int(await player.locator("#lastroll-result").inner_text())
        await expect(last_post).to_contain_text(f"Attack {face + 12}, 60 damage rolled")
        await expect(feed(console).first).to_contain_text("Large threshold 50, DC 16; failed")
        await expect(tracker).to_have_text("-11 / 90")
        assert (await evening.gm.look_at(giant))["is_defeated"]

        await button(feed(console).first, "Undo").click()
        await expect(last_post).to_contain_text("Undone")
        await expect(tracker).to_have_text("90 / 90")
        assert not (await evening.gm.look_at(giant))["is_defeated"]


async def test_a_players_dice_tray_shows_nothing_of_a_monster(browser, shared_bridge):
    async with evening_at(LIVE, shared_bridge) as evening, await browser.new_context() as players:
        await evening.gm.add("Zoe", 9, {"AC": 18}, owner=evening.player.name, x=600, y=200)
        await evening.gm.add("Giant", 90, OGRE, x=800, y=200)
        await evening.gm.add("Spy", 9, OGRE, is_invisible=True)
        await begin(evening)
        player = await open_game(players, evening, evening.player)
        await player.locator("#Dice-selector").click()
        tray, offers = player.locator("#input"), player.locator("#auto-complete .ref-value")
        for start, koths in {
            "{ac": ["18"] * 2,
            "{br": [],
            "{fo": ["9"],
            "{#b": [],
            "{nu": [],
        }.items():
            await tray.press_sequentially(start)
            await expect(offers).to_have_text(koths)
            for _ in start:
                await tray.press("Backspace")

        names = ("AC", REFERENCE, REFERENCE[1:], "numbers", "/")
        await tray.evaluate(PASTE, "1d1+" + "".join(f"{{{name}}}" for name in names))
        for x, name, found in [(590, "Zoe", 1), (790, "Giant", 0)]:
            await player.locator("#Select-selector").click()
            await player.mouse.click(x, 200)
            await expect(player.locator("#selection-name")).to_have_text(name)
            await player.locator("#Dice-selector").click()
            await expect(tray.locator(".reference")).to_have_count(4)  # the # makes one no name
            await expect(tray.locator(".reference:not(.incomplete)")).to_have_count(found)


async def test_a_closed_initiative_window_stays_closed(browser, shared_bridge):
    async with evening_at(LIVE, shared_bridge) as evening, await browser.new_context() as players:
        await (await begin(evening)).gm.join_initiative(evening.koth, isVisible=True)
        await evening.gm.call("Initiative.Active.Set", True)
        player = await open_game(players, evening, evening.player)
        window = player.locator("#initiative-container")
        await expect(window).to_be_visible()
        await player.locator(".initiative-modal .header-close").click()
        await expect(window).to_be_hidden()

        await evening.gm.set_hp(evening.koth, -2)
        await evening.gm.ask("!heal Koth: 2")
        await expect(player.locator(".message").last).to_contain_text("disabled")
        assert await window.is_hidden()
        assert evening.gm.effects(evening.koth) == ["Disabled"]


async def test_the_menu_posts_no_hidden_name_and_no_line_of_a_monsters(browser, shared_bridge):
    async with (
        evening_at(LIVE, shared_bridge) as evening,
        await browser.new_context() as players,
        await browser.new_context() as gms,
    ):
        gm, evening.mod = evening.gm, True
        troll = await gm.add("*Troll*", 63, TROLL, x=625, y=125)
        orc = await gm.add("Orc", 30, OGRE, x=725, y=125)
        await gm.type_data(evening.koth, "Attacks", "Sword +9 (4) | Sweep 7")
        await begin(evening)
        ann = Screen(await open_game(players, evening, evening.player))
        dm = Screen(await open_game(gms, evening, gm))

        await ann.right_click(orc, "Koth attacks Orc")  # her only token needs no choosing
        await ann.reads("Koth → Orc: Sword")
        await ann.select(troll, orc)
        await ann.right_click(orc, "Koth's actions on these", "Sweep 7")
        await ann.reads("Koth → Several targets: Sweep")
        assert await gm.trackers(troll) == {"HP": 63, "Nonlethal": 7}

        await gm.type_data(troll, "Attack lines", "Claw +9 (6) | 2 claws +9 (6) and bite +4 (3)")
        await dm.right_click(troll, "Act as *Troll*")
        await dm.right_click(orc)
        await expect(dm.menu).to_contain_text("*Troll* attacks Orc")
        await expect(dm.menu).not_to_contain_text("+9")
        await gm.call("Shape.Options.Invisible.Set", {"shape": orc["uuid"], "value": True})
        await expect(dm.menu).to_contain_text("roll in the console")
        await expect(dm.menu).not_to_contain_text("Orc")

"""Three rounds in the real PlanarAlly, in which the DM types nothing. This needs PLANARALLY_URL.

Damage is fixed, and the console calls the hits on which the story depends. All other dice are real.
"""

import json
import re

from playwright.async_api import expect

from tests.planarally.evening import LIVE, begin, evening_at
from tests.planarally.screens import Screen, live_only, open_game

pytestmark = live_only

ORC = "Medium humanoid; AC 13; Fort +3, Ref +0; Con 12; Melee falchion +4 (13) or javelin +1 (6)"
# In the order of initiative: where each stands, and its numbers.
CAST = {
    "Zoe": (
        (825, 125),
        "Medium humanoid; hp 24; AC 13; Fort +3; Con 12;"
        " Attacks: Fireball (30 fire, Reflex DC 14 half) | effect Haste 2 rounds",
    ),
    "Koth": (
        (925, 225),
        "Medium humanoid; hp 200; AC 18; Fort +9, Ref +8; Con 16; evasion;"
        " Attacks: Greataxe +12 (14/x3) | Potion (heals 9)",
    ),
    "Troll": (
        (975, 225),
        "Large giant; hp 63; AC 16; Fort +11, Ref +4; Con 23; regeneration 5 (acid or fire);"
        " Melee 2 claws +9 (6) and bite +4 (3)",
    ),
    "Orc 1": ((1025, 275), f"hp 5; {ORC}"),
    "Orc 2": ((875, 75), f"hp 5; {ORC}"),
    "Orc 3": ((825, 225), f"hp 70; {ORC}"),
}
PCS = ("Zoe", "Koth")
BLAST = {"x": 1000, "y": 200}


class Fight:
    def __init__(self, evening):
        self.evening, self.gm, self.tokens = evening, evening.gm, {}

    async def set_up(self, gms, players):
        evening, gm = self.evening, self.gm
        spare = [evening.koth["uuid"], evening.ogre["uuid"]]
        await gm.call("Shapes.Remove", {"uuids": spare, "temporary": False})
        for name, ((x, y), _) in CAST.items():
            owner = evening.player.name if name in PCS else None
            self.tokens[name] = await gm.add(name, x=x, y=y, owner=owner)
        evening.mod = None  # as when the GM gives no flag
        await begin(evening)
        await evening.console("set", settings={"saves": "ask_pcs"})

        dm = self.dm = Screen(await open_game(gms, evening, gm))
        await dm.press("Toggle Initiative State")
        await dm.move_the_list_aside()
        for name, (_, numbers) in CAST.items():
            await dm.type(f"!stats {name}: {numbers}")
            await dm.reads(f"{name}: HP")
        for name in reversed(CAST):
            await dm.right_click(self.tokens[name], "Add initiative")
        for place, name in enumerate(CAST):
            value = dm.entry(name).locator(".initiative-value")
            await value.fill(str(20 - place))
            await value.blur()
            await expect(dm.page.locator(".actor-name").nth(place)).to_have_text(name)
        await dm.press("Reset rounds/turns")
        self.ann = Screen(await open_game(players, evening, evening.player))
        await self.ann.load_the_dice()
        await self.ann.move_the_list_aside()

    async def attack(self, screen, target, card, **calls):
        await self.evening.console("set", next=calls or None)
        await screen.right_click(self.tokens[target], f"Attack {target} on this turn")
        await screen.reads(card)

    async def save(self, name, dice):
        await self.ann.reads(f"!save {name}")
        await self.ann.right_click(self.tokens[name], f"Throw {name}'s save")
        await self.ann.throw(dice)
        await self.gm.catch_up()  # the tray's own total fades in only later
        return int(json.loads(self.gm.heard["Dice.Roll.Result"][-1]["roll"])["result"])

    async def trolls_turn(self):
        """Gives its nonlethal damage."""
        await self.dm.move_on_to("Troll")
        await self.attack(self.dm, "Koth", "Troll → Koth: Bite")
        await self.dm.move_on_to("Orc 1")
        await self.dm.move_on_to("Orc 2")
        return (await self.gm.trackers(self.tokens["Troll"]))["Nonlethal"]

    async def first_round(self):
        dm, ann, gm, tokens = self.dm, self.ann, self.gm, self.tokens
        await ann.right_click(tokens["Zoe"], "Act as Zoe")
        await ann.right_click(tokens["Koth"], "Zoe's actions on Koth", "effect Haste")
        await ann.reads("now Haste")
        await ann.place_a_burst(BLAST, feet=10)
        await ann.right_click(BLAST, "Zoe's actions on this area", "Fireball")
        await expect(ann.posts.filter(has_text="catches Koth, Orc 1, Troll.")).to_be_visible()
        await ann.right_click(BLAST, "Delete shapes")
        has_evaded = await self.save("Koth", "1d20") + 8 + 1 >= 14  # with haste
        assert await gm.hp(tokens["Koth"]) == (200 if has_evaded else 170)
        assert await gm.hp(tokens["Troll"]) in (33, 48)
        assert await gm.marks(tokens["Orc 1"]) == ["defeated"]

        await dm.move_on_to("Koth")
        await expect(ann.entry("Koth").locator(".effect-turn-counter")).to_have_value("2r")
        await self.attack(ann, "Troll", "Koth → Troll: Greataxe — Hit", verdict="hit")
        assert await self.trolls_turn() == 14 - 5
        await self.attack(dm, "Zoe", "24 → 11 hp", verdict="hit")
        await dm.move_on_to("Orc 3")
        await self.attack(dm, "Zoe", "11 → -2 hp, dying", verdict="hit")

    async def second_round(self):
        """Gives whether Zoe is stable."""
        dm, ann, gm, tokens = self.dm, self.ann, self.gm, self.tokens
        await dm.move_on_to("Zoe")
        is_stable = await self.save("Zoe", "1d100") <= 10
        assert await gm.hp(tokens["Zoe"]) == (-2 if is_stable else -3)
        label = ann.entry("Zoe").locator("textarea")
        await expect(label).to_have_value("Stable" if is_stable else "Dying")

        await dm.move_on_to("Koth")
        await self.attack(ann, "Orc 3", "Orc 3 is dead", verdict="critical", save="fail")
        assert "threshold 40" in str((await self.evening.events())[-1]["cards"])
        assert await gm.hp(tokens["Orc 3"]) == -11

        await dm.page.reload()
        await dm.page.locator("#chat-title").click()
        await dm.move_the_list_aside()
        await dm.press("Previous")
        await dm.move_on_to("Koth")
        assert await self.trolls_turn() == 14 - 10
        await self.attack(dm, "Koth", "Orc 2 → Koth: Falchion")
        await dm.move_on_to("Orc 3")
        return is_stable

    async def third_round(self, *, is_stable):
        dm, ann, tokens = self.dm, self.ann, self.tokens
        await dm.move_on_to("Zoe")
        await ann.reads("Haste ends")
        if not is_stable:
            await self.save("Zoe", "1d100")
        await dm.move_on_to("Koth")
        await ann.right_click(tokens["Koth"], "Act as Koth")
        await ann.right_click(tokens["Zoe"], "Koth's actions on Zoe", "Potion")
        await ann.reads(re.compile(r"Zoe: -\d → \d hp, up"))
        assert await self.trolls_turn() == 0
        await dm.right_click(tokens["Orc 2"], "Act as Orc 2")
        await dm.right_click(tokens["Koth"], "Orc 2 attacks Koth")
        await dm.reads("Orc 2 → Koth: Falchion")
        await dm.move_on_to("Orc 3")


async def test_a_troll_and_orcs_a_fireball_a_massive_hit_and_a_dying_pc(browser, shared_bridge):
    async with (
        evening_at(LIVE, shared_bridge) as evening,
        await browser.new_context() as players,
        await browser.new_context() as gms,
    ):
        fight = Fight(evening)
        await fight.set_up(gms, players)
        await fight.first_round()
        await fight.third_round(is_stable=await fight.second_round())

        seen = await fight.ann.page.locator("#chat-container").inner_text()
        assert not re.search(r"(?i)\+[49]|javelin|regenerat|nonlethal|threshold|AC \d", seen), seen
        assert [await evening.gm.labels(fight.tokens[name]) for name in PCS] == [[], []]
        await evening.gm.catch_up()
        assert await evening.turns() == [f"{name} {n}" for n in (1, 2, 3) for name in CAST]

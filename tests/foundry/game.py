"""A game night on the stand-in for Foundry: a GM, Ann with her PC, an ogre, and a real bridge."""

from playwright.async_api import expect

from tests.foundry import d35e, pf1

HP = "system.attributes.hp.value"
SYSTEMS = {"pf1": pf1, "D35E": d35e}

_FOLLOW = """async () => {
    const { bridge } = await import("/modules/vtt-bridge/scripts/bridge.js");
    const { enqueue } = await import("/modules/vtt-bridge/scripts/queue.js");
    do await enqueue(() => {});
    while ((await bridge.query("table")).seq > game.settings.get("vtt-bridge", "progress").seq);
}"""


class Game:
    def __init__(self, world, bridge, table, system, layout=None):
        self.world, self.bridge, self.table = world, bridge, table
        self.make = SYSTEMS.get(system)
        self._layout = {"layout": layout} if layout else {}
        world.add_user("Ann")

    def cast(self, name, *, owner=None, **numbers):
        """A token. A player's is linked to its actor, and a monster's is not."""
        actor = self.world.add_actor(self.make.actor(name, **numbers, **self._layout), owner=owner)
        return self.world.add_token(actor, linked=bool(owner))

    def cast_troll(self, **numbers):
        numbers = {"hp": 63, "con": 23, "system": self.make.healing_traits(5)} | numbers
        return self.cast("Troll", **numbers)

    async def seat_gm(self, name="GM", light="open"):
        connection = {"vtt-bridge.connection": self.bridge.link(self.table)}
        seat = await self.world.join(name, settings=connection)
        await light_shows(seat, light)
        return seat

    async def begin(self):
        self.gm = await self.seat_gm()
        self.ann = await self.world.join("Ann")

    def hits(self, attacker, targets, *damages):
        attacks = [{"natural": 15, "bonus": 10, "damage": damage} for damage in damages]
        return self.make.attack_message(attacker, targets, attacks, **self._layout)

    def casts(self, what, *arguments, **keys):
        """`what` is "spell", "heal", "inflict" or "save"."""
        return getattr(self.make, f"{what}_message")(*arguments, **keys, **self._layout)

    async def conditions(self, token):
        """pf1 keeps them as statuses, and D35E on the sheet."""
        on_the_sheet = await self.gm.read(token, "system.attributes.conditions") or {}
        return await self.gm.statuses(token) | {name for name, on in on_the_sheet.items() if on}

    async def icons(self, token):
        """Those of the bridge's effects."""
        statuses = await self.gm.statuses(token)
        return {each.removeprefix("vtt-bridge-") for each in statuses if "vtt-bridge" in each}

    async def turns(self):
        """Whose have been played, in order."""
        await self.followed()
        return [outcome["event"]["target_name"] for outcome in await self.journal("turn")]

    async def tell_bridge(self, message):
        """As from the console."""
        async with self.bridge.client(**self.table) as client:
            reply = await client.ask(message)
        assert reply["type"] != "error", reply
        return reply

    async def followed(self):
        """Waits until the GM's browser has dealt with every change and outcome."""
        await self.gm.catch_up()
        await self.gm.page.evaluate(_FOLLOW)

    async def journal(self, *kinds):
        answer = await self.tell_bridge({"type": "query", "id": "q", "about": "outcomes"})
        return [outcome for outcome in answer["outcomes"] if outcome["answers"] in kinds]


async def hud(seat, token):
    await seat.page.evaluate("(uuid) => standin.showTokenHud(uuid)", token.uuid)
    return seat.page.locator("#token-hud")


async def light_shows(seat, status):
    await expect(seat.page.locator(".vtt-light")).to_have_attribute("data-status", status)


def gm_cards(seat):
    return seat.chat.locator("section:has(.vtt-gm)")


def public_cards(seat):
    return seat.chat.locator("section:has(.vtt-all)")


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


async def amend(card, name):
    await card.get_by_text("Amend", exact=True).click()
    await button(card, name).click()


async def press_at_once(card, *labels):
    """Before the card can be drawn again."""
    await card.evaluate(
        """(card, labels) => {
            const buttons = [...card.querySelectorAll("button")];
            for (const label of labels) buttons.find((b) => b.textContent === label).click();
        }""",
        list(labels),
    )

"""One game system's real adapter, in a page of the stand-in, with a real table to judge for it."""

from contextlib import asynccontextmanager
from functools import partial

from tests.foundry.world import World
from tests.support.tables import new_table, scripted
from vtt_bridge.protocol.typed import with_typed

_CALL = """async ([name, body, values]) => {
    const folder = "/modules/vtt-bridge/scripts/systems";
    const { [name]: adapter } = await import(`${folder}/${name}.js`);
    const { Unreadable } = await import(`${folder}/unreadable.js`);
    try {
        return { value: await (0, eval)(body)(adapter, ...values) };
    } catch (error) {
        if (error instanceof Unreadable) return { refusal: error.message };
        throw error;
    }
}"""
_READ_MESSAGE = """(adapter, id) => {
    const use = adapter.readMessage(game.messages.get(id));
    const targets = use?.targets.map((token) => token.uuid);
    return use && { ...use, attacker: use.attacker?.uuid ?? null, targets };
}"""
_WRITE = """async (adapter, uuid, before, after) => {
    const actor = fromUuidSync(uuid);
    await actor.update(adapter.numbersUpdate(actor, after));
    await adapter.showState(actor, before, after);
    await adapter.showState(actor, before, after);
}"""


class UnreadableError(Exception):
    """The adapter's refusal, in the words that the GM would see."""


@asynccontextmanager
async def reading(tabs, system, builders, **options):
    async with World(tabs, system, system_version=options.get("layout")) as world:
        yield Reader(world, await world.join("GM", module=False), system, builders, options)
        assert world.errors == []


class Reader:
    def __init__(self, world, gm, system, builders, options):
        self.world, self.gm, self.system = world, gm, system
        self._actor = partial(builders.actor, **options)
        self.attack = partial(builders.attack_message, **options)
        self.spell = partial(builders.spell_message, **options)
        self.cure = partial(builders.heal_message, **options)
        self.inflict = partial(builders.inflict_message, **options)
        self.save = partial(builders.save_message, **options)
        self.healing_traits = builders.healing_traits
        self.manoeuvre = partial(builders.manoeuvre_message, **options)
        self.card = partial(builders.card, **options)
        self.hero, self.ogre = self.cast(), self.cast()

    def cast(self, **numbers):
        return self.place(self._actor("Creature", **numbers))

    def place(self, source):
        return self.world.add_token(self.world.add_actor(source))

    async def call(self, function, *values):
        """Runs a JavaScript function of the adapter and these values."""
        await self.gm.catch_up()
        reply = await self.gm.page.evaluate(_CALL, [self.system.lower(), function, list(values)])
        if "refusal" in reply:
            raise UnreadableError(reply["refusal"])
        return reply["value"]

    async def use(self, message):
        return await self.call(_READ_MESSAGE, await self.gm.post(message))

    async def roll(self, message):
        [only] = (await self.use(message))["rolls"]
        return only

    async def sheet(self, token):
        """With what is typed on it read, as the bridge does."""
        read = "(adapter, uuid) => adapter.readSheet(fromUuidSync(uuid))"
        return with_typed(await self.call(read, token.actor_uuid), "sheet", strict=False)

    async def afflict(self, token, *conditions):
        if self.system == "D35E":
            changes = {"system.attributes.conditions": dict.fromkeys(conditions, True)}
            return await self.gm.update(token, changes)
        afflict = "(_, uuid, conditions) => fromUuidSync(uuid).setConditions(conditions)"
        return await self.call(afflict, token.actor_uuid, dict.fromkeys(conditions, True))

    async def conditions(self, token):
        if self.system == "pf1":
            return await self.gm.statuses(token)
        conditions = await self.gm.read(token, "system.attributes.conditions")
        return {name for name, active in conditions.items() if active}

    async def write(self, token, before, after):
        """Each of `before` and `after` is hit points and a state."""
        vitals = [
            {"hp": hp, "temp_hp": 0, "nonlethal": 0, "state": state}
            for hp, state in (before, after)
        ]
        await self.call(_WRITE, token.actor_uuid, *vitals)

    async def play(self, message, attacker, target, rules="koth", dice=(), options=None, **keys):
        """The outcome of each of the message's rolls. The bridge may roll only `dice`."""
        use = await self.use(message)
        book = await self.call("(adapter) => adapter.book")
        table = new_table(rules, book, scripted(*dice), approval="pc_death")
        table.receive({"type": "set", "id": "options", "options": options or {}})
        cast = {
            "attacker": await self.sheet(attacker) | {"id": "attacker"},
            "target": await self.sheet(target) | {"id": "target", "seq": 0},
        }
        return [
            table.receive(roll | cast | {"id": f"roll{number}"} | keys)
            for number, roll in enumerate(use["rolls"])
        ]

    async def result(self, *situation, **options):
        [outcome] = await self.play(*situation, **options)
        return outcome["result"]

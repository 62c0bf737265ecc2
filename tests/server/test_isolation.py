"""One table's flood or fault is no other table's trouble."""

import asyncio
from contextlib import AsyncExitStack

import psutil
import pytest

from tests.support.messages import after, attack, creature, message
from tests.support.process import until


async def test_a_table_that_floods_does_not_starve_another(shared_bridge):
    bridge = shared_bridge
    loud_table, quiet_table = bridge.new_table(), bridge.new_table()
    async with bridge.client(**loud_table) as loud, bridge.client(**quiet_table) as quiet:
        await loud.send_all(attack() for _ in range(1500))
        flooded_before = len(bridge.stored_ids(loud_table["table"]))
        for _ in range(20):
            await quiet.ask(attack())
        assert flooded_before < len(bridge.stored_ids(loud_table["table"])) < 1500
        assert [(await loud.receive())["seq"] for _ in range(1500)] == list(range(1, 1501))


@pytest.mark.parametrize("rubbish", [b"{", b"\xff"], ids=["not json", "not utf-8"])
async def test_a_fault_costs_only_its_event_and_not_the_others_in_its_commit(bridge, rubbish):
    async with bridge.client() as client:
        await client.ask(attack(1, creature("cursed")))
    await until(lambda: bridge.sql("SELECT 1 FROM moments"))
    bridge.sql("UPDATE moments SET moment = CAST(? AS TEXT)", rubbish)
    bridge.patches["safety.serving.LARGEST_CHECKED_FIRST"] = 0  # or it would be repaired
    bridge.restart()
    tables = [bridge.new_table(), {"table": "default"}, bridge.new_table()]
    events = [attack(10), attack(10, {"id": "cursed"}), attack(10)]

    async with AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(bridge.client(**table)) for table in tables]
        server = psutil.Process(bridge.process.pid)
        server.suspend()  # so that it finds all three at once
        await asyncio.gather(*(c.send(event) for c, event in zip(clients, events, strict=True)))
        server.resume()
        first, spoiled, last = [await client.receive() for client in clients]

        assert (spoiled["id"], spoiled["code"]) == (events[1]["id"], "invalid")
        assert [(outcome["seq"], after(outcome)) for outcome in (first, last)] == [(1, 190)] * 2
        assert (await clients[1].ask(message("query", about="table")))["code"] == "invalid"
        assert (await clients[1].ask(attack(attacker={"id": "other"})))["seq"] == 2
    assert [len(bridge.stored_ids(table["table"])) for table in tables] == [1, 2, 1]
    assert "met a fault" in bridge.log()

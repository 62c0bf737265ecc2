"""The real server process, through real sockets."""

import asyncio
import re
import subprocess
import sys
from contextlib import closing
from itertools import pairwise
from socket import IPPROTO_TCP, TCP_NODELAY

import pytest
from websockets.asyncio.client import connect

from tests.support.in_process import call
from tests.support.messages import after, attack, creature, message
from tests.support.process import Client
from tests.support.shared import CHECKOUT, as_creature, stat_blocks
from vtt_bridge.errors import InvalidError
from vtt_bridge.journal.database import open_journal
from vtt_bridge.journal.owner_key import OwnerKey
from vtt_bridge.printed.lines import parse_line
from vtt_bridge.server.bridge import running_bridge


async def test_an_outcome_reaches_every_client_of_its_table_in_its_own_encoding(bridge):
    other_key = bridge.add_table("other")
    async with (
        bridge.client() as sender,
        bridge.client(binary=True) as listener,
        bridge.client("other", key=other_key) as stranger,
    ):
        outcome = await sender.ask(attack(12, creature(hp=29), id="hit"))
        assert (outcome["seq"], after(outcome)) == (1, 17)
        assert await listener.receive() == outcome

        assert await listener.ask(attack(id="hit")) == outcome | {"repeat": True}
        assert (await sender.ask(attack()))["seq"] == 2
        assert after(await stranger.ask(attack(1, id="hit"))) == 199


@pytest.mark.parametrize("binary", [False, True], ids=["json", "msgpack"])
async def test_an_export_comes_as_progress_and_then_an_answer(shared_bridge, binary):
    async with shared_bridge.client(**shared_bridge.new_table(), binary=binary) as client:
        await client.ask(attack(name="Épée"))
        replies = [await client.ask(message("query", about="export", format="md"))]
        while replies[-1]["type"] == "progress":
            replies.append(await client.receive())
    assert (replies[0]["type"], replies[-1]["type"]) == ("progress", "answer")
    assert "koth → ogre: Épée" in "".join(reply.get("text", "") for reply in replies)


async def test_bad_input_leaves_the_connection_open(shared_bridge):
    table = shared_bridge.new_table()
    async with shared_bridge.client(**table) as client:
        for frame in ("{", b"\xc1", '{"id": "\\ud800"}', '{"id": "a", "type": "\\ud800"}'):
            await client.socket.send(frame)
            assert (await client.receive())["code"] == "invalid"
        assert (await client.ask(attack(id="a")))["seq"] == 1


async def test_a_wrong_key_and_an_unknown_table_look_alike(shared_bridge):
    wrong_key = await shared_bridge.refusal(key="guess")
    assert wrong_key.code == 1008
    assert await shared_bridge.refusal("nowhere") == wrong_key
    assert await shared_bridge.refusal(key=shared_bridge.new_table()["key"]) == wrong_key


async def test_a_key_is_stored_hashed_and_can_be_replaced_while_the_server_runs(bridge):
    new_key = call("table", "key", "default", "--data", bridge.data).stdout.split()[1]
    assert (await bridge.refusal()).code == 1008
    async with bridge.client(key=new_key) as client:
        assert client.welcome["settings"]["rules"] == "srd35"
    assert not any(new_key.encode() in file.read_bytes() for file in bridge.data.glob("journal*"))


async def test_a_first_message_that_is_no_hello_is_told_so(shared_bridge):
    async with shared_bridge.socket() as socket:
        assert "must be 'hello'" in (await Client(socket).ask(attack()))["message"]
        await socket.wait_closed()
        assert socket.close_code == 1008


async def test_catching_up_during_play_misses_and_repeats_nothing(shared_bridge):
    table = shared_bridge.new_table()
    async with shared_bridge.client(**table) as sender:
        for _ in range(250):
            await sender.ask(attack())

        async def keep_playing():
            for _ in range(50):
                await sender.ask(attack())

        playing = asyncio.create_task(keep_playing())
        async with shared_bridge.client(**table, since=7) as latecomer:
            assert [(await latecomer.receive())["seq"] for _ in range(293)] == list(range(8, 301))
        await playing


def published_fight():
    monsters = [block for block in stat_blocks("srd35") if all(block["parsed"].values())]
    for attacker, target in pairwise(monsters[:60]):
        try:
            lines = [printed.text for printed in parse_line(attacker["full_attack"])]
        except InvalidError:
            continue
        stale = as_creature(target) | {"seq": 0}
        yield from (attack(line=line, target=stale, rolled={}) for line in lines)


@pytest.mark.parametrize("binary", [False, True], ids=["json", "msgpack"])
async def test_published_monsters_fight_through_a_kill_with_nothing_lost_or_doubled(bridge, binary):
    events = list(published_fight())
    async with bridge.client(binary=binary) as client:
        answered = [await client.ask(event) for event in events[:40]]
        for event in events[40:60]:
            await client.send(event)
        bridge.restart()

    async with bridge.client(binary=binary, since=30) as client:
        caught_up = [await client.receive() for _ in range(client.welcome["seq"] - 30)]
        assert caught_up[:10] == answered[30:]
        outcomes = [await client.ask(event) for event in events]

    assert [outcome["seq"] for outcome in outcomes] == list(range(1, len(events) + 1))
    assert sum("repeat" in outcome for outcome in outcomes) == client.welcome["seq"]
    hit_points = {event["target"]["id"]: event["target"]["hp"] for event in events}
    for update in (update for outcome in outcomes for update in outcome["updates"]):
        assert update["before"]["hp"] == hit_points[update["creature"]]
        hit_points[update["creature"]] = update["after"]["hp"]


def test_the_manuals_client_works(bridge):
    manual = (CHECKOUT / "docs/protocol.md").read_text(encoding="utf-8")
    [client] = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    command = [sys.executable, "-X", "utf8", "-c", client, bridge.url("/tables/default", "ws")]
    printed = subprocess.check_output([*command, bridge.key], encoding="utf-8", timeout=60)
    assert "Ogre: 29 → 15 hp" in printed


async def test_a_seat_holds_one_client_at_a_time(shared_bridge):
    table = shared_bridge.new_table()
    async with (
        shared_bridge.client(**table, seat="world"),
        shared_bridge.client(**table, seat="another world"),
    ):
        assert (await shared_bridge.refusal(**table, seat="world")).code == 4409
    async with shared_bridge.client(**table, seat="world") as successor:
        assert successor.welcome["type"] == "welcome"


async def test_only_a_client_that_asks_hears_of_its_own_tables_seats(shared_bridge):
    table, other = shared_bridge.new_table(), shared_bridge.new_table()
    async with (
        shared_bridge.client(**table, seats=True) as console,
        shared_bridge.client(**table) as unasked,
    ):
        async with shared_bridge.client(**other, seat="a"), shared_bridge.client(**table, seat="b"):
            pass
        assert [(await console.receive())["seats"] for _ in range(3)] == [[], ["b"], []]
        assert (await unasked.ask(attack()))["type"] == "outcome"


async def test_no_frame_waits_for_the_one_before_it_to_be_acknowledged(tmp_path):
    with closing(open_journal(tmp_path)) as db:
        async with running_bridge(db, OwnerKey()) as bridge:
            port = await bridge.listen("127.0.0.1", 0)
            async with connect(f"ws://127.0.0.1:{port}/tables/default", proxy=None):
                [connection] = bridge._servers["127.0.0.1"].connections
                assert connection.transport.get_extra_info("socket").getsockopt(
                    IPPROTO_TCP, TCP_NODELAY
                )

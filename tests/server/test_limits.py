"""What a client sees at each of the server's limits."""

import asyncio
import json

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.messages import attack
from tests.support.process import Bridge
from vtt_bridge.server.admission import MOST_KEPT_WAITING, WRONG_KEYS_A_MINUTE


async def test_a_frame_of_256_kib_is_read_and_a_longer_one_closes_with_1009(shared_bridge):
    async with shared_bridge.client(**shared_bridge.new_table()) as client:
        await client.socket.send(json.dumps(attack()).ljust(256 * 1024))
        assert (await client.receive())["seq"] == 1
        await client.socket.send(json.dumps(attack()).ljust(256 * 1024 + 1))
        await client.socket.wait_closed()
        assert client.socket.close_code == 1009


async def test_a_client_that_says_no_hello_in_time_is_turned_away(tmp_path):
    with Bridge(tmp_path, patches={"server.admission.SECONDS_TO_SAY_HELLO": 0.1}) as bridge:
        async with bridge.socket() as socket:
            await socket.wait_closed()
        assert (socket.close_code, socket.close_reason) == (1008, "no hello in time")


async def test_wrong_keys_are_slowed_while_the_right_key_still_gets_in(bridge):
    for _ in range(WRONG_KEYS_A_MINUTE):
        assert (await bridge.refusal(key="guess")).code == 1008
    guesses = [asyncio.create_task(bridge.refusal(key="x")) for _ in range(MOST_KEPT_WAITING + 1)]
    [one_too_many], waiting = await asyncio.wait(guesses, return_when=asyncio.FIRST_COMPLETED)
    assert one_too_many.result().code == 1013

    async with bridge.client() as client:
        assert client.welcome["type"] == "welcome"
    assert {refusal.code for refusal in await asyncio.gather(*waiting)} == {1008}


async def test_a_full_table_turns_the_next_client_away_and_no_other_tables(tmp_path):
    with Bridge(tmp_path, patches={"server.audience.MOST_AT_A_TABLE": 2}) as bridge:
        async with bridge.client(), bridge.client():
            refusal = await bridge.refusal()
            assert (refusal.code, refusal.reason) == (1013, "too many clients at this table")
            async with bridge.client(**bridge.new_table()) as neighbour:
                assert (await neighbour.ask(attack()))["seq"] == 1


async def test_a_full_server_answers_503_until_a_client_leaves(tmp_path):
    with Bridge(tmp_path, patches={"server.routes.MOST_CONNECTIONS": 2}) as bridge:
        async with bridge.client() as first:
            async with bridge.client():
                with pytest.raises(InvalidStatus, match="503"):
                    await bridge.socket()
            await first.ask(attack())
            async with bridge.client() as successor:
                assert successor.welcome["seq"] == 1

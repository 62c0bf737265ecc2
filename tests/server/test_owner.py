"""The owner's key, and what it can do that a table's key can't."""

import base64
import re
import sys
from urllib.parse import parse_qsl

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.support.in_process import call
from tests.support.messages import after, attack, message
from tests.support.owning import as_owner, owner_of, owners_key, to_the_end
from tests.support.process import Bridge, Client, run, until

# Another address of this computer stands in for its address on a network.
ON_A_NETWORK = {"owner.phone.own_network_address": "lambda: '127.0.0.2'"}


def link(bridge, *arguments):
    printed = call("link", *arguments, "--data", bridge.data).stdout
    return dict(parse_qsl(printed.strip().partition("#")[2]))


async def test_a_link_can_be_had_again_and_lasts_as_long_as_the_first_key(bridge):
    again = link(bridge)
    assert again.keys() == {"table", "key"}
    async with bridge.client() as foundry, bridge.client(**again) as console:
        assert await console.ask(attack()) == await foundry.receive()
    await as_owner(bridge, "sample")
    assert link(bridge, "--owner") == link(bridge) | {"owner": owners_key(bridge)}
    other = bridge.new_table()["table"]
    assert (await bridge.refusal(other, key=again["key"])).code == 1008
    assert "name one" in call("link", "--data", bridge.data).stderr
    call("table", "key", "default", "--data", bridge.data)
    assert (await bridge.refusal(**again)).code == 1008


async def test_a_tables_key_gives_none_of_the_owners_powers(shared_bridge):
    bridge, table = shared_bridge, shared_bridge.new_table()
    for key in (table["key"], link(bridge, table["table"])["key"]):
        with pytest.raises(ConnectionClosed, match="1008"):
            async with owner_of(bridge, key=key):
                pass
    async with bridge.client(**table) as client:
        for kind in ("status", "add_table", "restore", "remove_table", "quit", "back_up", "check"):
            assert "not a message type" in (await client.ask(message(kind)))["message"]


async def test_the_owner_adds_backs_up_restores_and_removes_tables_and_stops_the_bridge(bridge):
    async with owner_of(bridge) as owner:
        added = await owner.ask(message("add_table", name="friday", rules="pf1"))
        assert "already" in (await owner.ask(message("add_table", name="Friday")))["text"]
        async with bridge.client("friday", key=added["key"]) as gm:
            hit = await gm.ask(attack(12))
            answer, file = await to_the_end(gm, message("query", about="backup"))
            assert answer["bytes"] == len(file)
            for name, content in {"good": file, "bad": b"a letter"}.items():
                for at in range(0, len(content), 100_000):
                    data = base64.b64encode(content[at : at + 100_000]).decode()
                    await owner.ask(message("upload", file=name, data=data))
            refusal, _ = await to_the_end(owner, message("restore", file="bad"))
            assert refusal["text"].startswith("That file is no backup")
            copy, _ = await to_the_end(owner, message("restore", file="good"))
            await to_the_end(owner, message("remove_table", name="friday"))
            await gm.socket.wait_closed()

        status = await owner.ask(message("status"))
        listed = [(each["name"], each["outcomes"]) for each in status["tables"]]
        assert listed == [("default", 0), ("friday-2", 1)]
        [kept] = status["backups"]
        assert (kept["table"], kept["outcomes"], kept["has_table"]) == ("friday", 1, False)
        assert (await owner.ask(message("restore", backup="../owner.key")))["code"] == "not_found"
        back, _ = await to_the_end(owner, message("restore", backup=kept["file"]))
        for table in (copy, back):
            async with bridge.client(table["name"], key=table["key"], since=0) as gm:
                assert await gm.receive() == hit
                assert after(await gm.ask(attack(1, {"id": "ogre"}))) == 187
        assert (await owner.ask(message("quit")))["type"] == "answer"
    assert (bridge.wait(), bridge.output.splitlines()[-1]) == (0, "Stopped. Everything is saved.")
    assert call("check", "--data", bridge.data).returncode == 0


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
async def test_a_phone_reaches_the_bridge_only_while_the_owner_lets_it(tmp_path):
    with Bridge(tmp_path, patches=ON_A_NETWORK) as bridge:
        address = f"ws://127.0.0.2:{bridge.port}/tables/default"
        async with owner_of(bridge) as owner:
            opened = await owner.ask(message("phone", on=True))
            assert opened["origin"] == f"http://127.0.0.2:{bridge.port}"
            async with connect(address, proxy=None) as phone:
                await Client(phone).ask({"type": "hello", "protocol": 1, "key": bridge.key})
                await owner.ask(message("phone", on=False))
                await phone.wait_closed()
        with pytest.raises(ConnectionRefusedError):
            await connect(address, proxy=None)


@pytest.fixture
def opened_links(tmp_path, monkeypatch):
    """A script that notes its address stands in for the browser."""
    script, notes = tmp_path / "browser.py", tmp_path / "opened"
    script.write_text(f"import sys; open({str(notes)!r}, 'a').write(sys.argv[1] + '\\n')")
    notes.touch()
    python, script = (str(each).replace("\\", "/") for each in (sys.executable, script))
    monkeypatch.setenv("BROWSER", f'"{python}" "{script}" %s')
    return lambda: notes.read_text().split()


async def test_each_start_opens_the_console_signed_in_and_a_second_opens_the_running_one(
    tmp_path, opened_links
):
    with Bridge(tmp_path / "data", "--browser") as bridge:
        await until(opened_links)
        bridge.restart()
        await until(lambda: len(opened_links()) == 2)
        second = run("serve", "--browser", "--data", bridge.data)
        assert (second.returncode, "already running" in second.stdout) == (0, True)
        [address] = {*opened_links()}
        assert (len(opened_links()), address in bridge.output) == (3, True)
        key, owners = re.fullmatch(
            rf"{bridge.url()}/#table=default&key=(\w+)&owner=(\w+)", address
        ).groups()
        async with bridge.client(key=key), owner_of(bridge, key=owners):
            assert owners not in bridge.log()

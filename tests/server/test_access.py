"""Replaced keys, certificates, the warning and the log."""

import json
import ssl
from contextlib import suppress
from http.client import HTTPSConnection
from socket import gethostname

import pytest
import trustme
from websockets.exceptions import ConnectionClosed

from tests.support.in_process import call
from tests.support.messages import attack
from tests.support.process import Bridge, Client, until
from vtt_bridge.server.address import Address, is_loopback

# The server listens on loopback all the same, and only believes that it doesn't.
BEYOND_LOOPBACK = {"server.address.is_loopback": "lambda host: False"}


def replace_key(bridge):
    return call("table", "key", "default", "--data", bridge.data).stdout.split()[1]


async def test_a_new_key_disconnects_those_with_the_old_one_and_they_change_nothing_more(bridge):
    async with bridge.client() as ousted, bridge.client(**bridge.new_table()) as neighbour:
        ousted.socket.transport.pause_reading()  # so that it plays on, deaf to the close
        new_key = replace_key(bridge)
        await until(lambda: "key was replaced" in bridge.log())
        with suppress(ConnectionClosed):
            await ousted.send(attack())
        ousted.socket.transport.resume_reading()
        await ousted.socket.wait_closed()
        assert ousted.socket.close_code == 1008
        assert (await neighbour.ask(attack()))["seq"] == 1
    async with bridge.client(key=new_key) as successor:
        assert successor.welcome["seq"] == 0


async def test_a_certificate_gives_wss_and_https_and_needs_no_warning(tmp_path):
    authority, trust = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trust)
    issued, cert, key = authority.issue_cert("127.0.0.1"), tmp_path / "cert", tmp_path / "key"
    issued.cert_chain_pems[0].write_to_path(cert)
    issued.private_key_pem.write_to_path(key)

    with Bridge(tmp_path, "--cert", cert, "--cert-key", key, patches=BEYOND_LOOPBACK) as bridge:
        async with bridge.socket(scheme="wss", ssl=trust) as socket:
            await Client(socket).ask({"type": "hello", "protocol": 1, "key": bridge.key})
            assert (await Client(socket).ask(attack()))["seq"] == 1
        https = HTTPSConnection("127.0.0.1", bridge.port, context=trust)
        https.request("GET", "/foundry/module.json")
        assert json.load(https.getresponse())["download"].startswith(bridge.url(scheme="https"))
    assert bridge.url("/tables/default", "wss") in bridge.output
    assert "Warning" not in bridge.output


@pytest.mark.parametrize("name", ["rubbish.pem", "missing.pem"])
def test_a_bad_certificate_gets_one_sentence(tmp_path, name):
    (tmp_path / "rubbish.pem").write_text("not a certificate")
    refused = call("serve", "--data", tmp_path, "--port", 0, "--cert", tmp_path / name)
    [complaint] = refused.stderr.splitlines()
    assert refused.returncode == 1
    assert f"{name} cannot be used" in complaint
    assert "_ssl.c" not in complaint


def test_only_this_computers_own_addresses_are_loopback():
    assert all(map(is_loopback, ["127.0.0.1", "127.8.9.10", "::1", "localhost"]))
    assert not any(map(is_loopback, ["0.0.0.0", "::", "", "192.0.2.1", "localhost.example"]))


def test_a_bridge_on_every_interface_has_a_link_for_this_computer_and_one_for_others(tmp_path):
    named = f"{gethostname()}:8000"
    Address.of_server("0.0.0.0", 8000, encrypted=False).remember(tmp_path)
    advice = call("table", "add", "monday", "--data", tmp_path).stderr
    assert "Console: http://127.0.0.1:8000/#table=monday" in advice
    assert f"On another computer, put http://{named} in place of" in advice
    assert Address.of_server("0.0.0.0", 8000, encrypted=True) == Address(f"https://{named}")


def test_listening_beyond_loopback_without_a_certificate_gets_a_warning(tmp_path, shared_bridge):
    with Bridge(tmp_path, patches=BEYOND_LOOPBACK) as exposed:
        assert "unencrypted" in exposed.output
    assert "unencrypted" not in shared_bridge.output


async def test_the_log_says_who_came_and_who_was_turned_away_and_never_holds_a_key(bridge):
    key = bridge.key
    async with bridge.client(f"default?key={key}", seat=key) as client:
        await client.ask(attack(id=key))
        await client.ask({"type": key})
    await bridge.refusal(key)
    await bridge.refusal(key=key + "0")
    async with bridge.socket() as socket:
        await Client(socket).ask({"type": key, key: key})
    await until(lambda: "bad hello" in bridge.log())

    log = bridge.log()
    assert f"Serving at {bridge.url()}" in log
    assert "A client at 127.0.0.1 joined default" in log
    assert log.count("Turned away a client at 127.0.0.1: wrong table or key") == 2
    assert key not in log

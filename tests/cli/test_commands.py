import json
import signal
import sys

import pytest

from tests.support.in_process import call
from tests.support.messages import attack, creature
from tests.support.process import Bridge, run


@pytest.fixture
def bridge(tmp_path):
    with Bridge(tmp_path / "data", "--rules", "srd35", cold=True) as running:
        yield running


def test_the_first_start_prints_the_address_and_the_key_and_later_ones_do_not(bridge):
    assert f"ws://127.0.0.1:{bridge.port}/tables/default" in bridge.output
    assert f"{bridge.url('/')}#table=default&key={bridge.key}" in bridge.output
    assert len(bridge.key) == 32
    bridge.restart()
    assert bridge.key not in bridge.output
    assert "count only at the first start" in bridge.output


@pytest.mark.skipif(sys.platform == "win32", reason="a test cannot press Ctrl-C on Windows")
async def test_ctrl_c_stops_the_server_cleanly(bridge):
    async with bridge.client() as client:
        await client.ask(attack())
        bridge.process.send_signal(signal.SIGINT)
        await client.socket.wait_closed()
    assert (bridge.wait(), client.socket.close_code) == (0, 1001)
    assert bridge.output.endswith("Ctrl-C stops the bridge.\nStopped. Everything is saved.\n")


def test_a_port_in_use_gets_one_sentence_and_uses_up_no_key(shared_bridge, tmp_path):
    bridge = shared_bridge
    second = run("serve", "--port", bridge.port, "--data", tmp_path)
    assert (second.returncode, second.stdout) == (1, "")
    assert second.stderr.startswith(f"Port {bridge.port} is in use")
    assert second.stderr.count("\n") == 1
    assert "no tables" in call("table", "list", "--data", tmp_path).stdout


def test_tables_are_added_all_together_or_not_at_all(tmp_path):
    added = call("table", "add", "monday", "friday", "--book", "pf1", "--data", tmp_path)
    assert [line.split()[0] for line in added.stdout.splitlines()] == ["monday", "friday"]
    assert "already" in call("table", "add", "sunday", "Monday", "--data", tmp_path).stderr
    assert "cannot name a table" in call("table", "add", "../x", "--data", tmp_path).stderr
    assert "did you mean 'friday'" in call("table", "key", "fryday", "--data", tmp_path).stderr
    listed = call("table", "list", "--data", tmp_path).stdout
    assert listed == "monday  koth on pf1, 0 outcomes\nfriday  koth on pf1, 0 outcomes\n"


def test_resolve_names_a_bad_line_and_plays_the_others():
    lines = [attack(7), attack(target=creature(size="larg")), attack(9, {"id": "ogre"})]
    done = run("resolve", "--json", "-", stdin="\n\n".join(map(json.dumps, lines)))
    first, error, last = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, first["seq"], last["updates"][0]["after"]["hp"]) == (1, 1, 184)
    assert error["message"].startswith("line 3: target.size:")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_resolve_reads_files_as_windows_saves_them(tmp_path, encoding):
    line = json.dumps(attack(target=creature(name="[bold]Zoë")), ensure_ascii=False)
    (tmp_path / "fight.jsonl").write_bytes(f"{line}\r\n".encode(encoding))
    done = call("resolve", tmp_path / "fight.jsonl")
    assert (done.returncode, done.stderr) == (0, "")
    assert "[bold]Zoë: 200 → 190 hp" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["resolve", "missing.jsonl"], "missing.jsonl: No such file"),
        (["resolve", "-"], "no messages"),
        (["resolve", "--rules", "kth", "-"], "did you mean 'koth'?"),
        (["resolve", "--rules", "pf1", "--book", "pf2", "-"], "did you mean 'pf1'?"),
        (["bab", "rouge", "3"], "did you mean 'rogue'?"),
        (["bab", "rogue"], "expected a class and its level"),
    ],
)
def test_a_mistake_gets_one_line(arguments, complaint):
    done = call(*arguments)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert complaint in done.stderr


@pytest.mark.parametrize(
    ("classes", "house", "book"),
    [
        ("fast 1 tough 1 dedicated 1", "+2", "+0"),
        ("Wizard 8", "+6/+1", "+4"),
        ("poor:8 --noncombatant", "+4", "+4"),
        ("fighter 12/rogue 9", "the table ends at level 20", "+18/+13/+8/+3"),
    ],
)
def test_bab_sets_the_house_rule_beside_the_book(classes, house, book):
    _, house_line, book_line = call("bab", *classes.split()).stdout.splitlines()
    assert house_line.startswith(f"  House rule   {house}")
    assert book_line == f"  By the book  {book}"


def test_the_demo_shows_each_house_rule():
    shown = run("demo").stdout
    assert "No threat: 19 is the minimum roll" in shown
    assert "Strength 21 two-handed rounds up" in shown
    assert "Medium threshold 40, DC 16; failed with 11" in shown
    assert "Base attack by character level is +2" in shown
    assert "14 forces no save" in shown

import subprocess
import sys

import pytest

from tests.support.in_process import call
from tests.support.messages import attack, settings
from vtt_bridge.cli.app import COMMANDS

SERVING = {"asyncio", "websockets", "aiohttp", "vtt_bridge.table", "cattrs", "pydantic"}
PLAYING = SERVING | {"vtt_bridge.engine.actions", "vtt_bridge.protocol", "rich"}
RULES = PLAYING | {"vtt_bridge.engine"}

_LIST_MODULES = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
import vtt_bridge.__main__
"""


@pytest.mark.parametrize(
    ("command", "needless"),
    [
        ("--help", RULES - {"rich"}),
        ("bab fast 1", PLAYING),
        ("rules list", PLAYING),
        ("table list", RULES),
        ("link", RULES),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_simple_command_does_not_import_what_is_slow_and_needless(tmp_path, command, needless):
    call("table", "add", "one", "--data", tmp_path)
    options = [] if command == "--help" else ["--data", tmp_path]
    arguments = [sys.executable, "-c", _LIST_MODULES, *command.split(), *options]
    done = subprocess.run(arguments, capture_output=True, check=True)
    imported = set(done.stderr.decode().split())
    assert "vtt_bridge.cli.app" in imported
    assert not imported & needless


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_is_listed_and_has_help_of_its_own(command):
    assert f" {command} " in call("--help").stdout
    assert "Usage: vtt-bridge " + command in call(command, "--help").stdout


def test_a_command_runs_after_a_double_dash():
    assert "Character level 1" in call("--", "bab", "fast", "1").stdout


async def test_the_list_of_tables_counts_outcomes_that_are_not_catalogued_yet(bridge):
    async with bridge.client() as client:
        await client.ask(attack())
        await client.ask(settings(rules="koth", book="pf1"))
    bridge.kill()
    for _ in ("as the server left it", "with nothing catalogued"):
        listed = call("table", "list", "--data", bridge.data).stdout
        assert listed.strip() == "default  koth on pf1, 2 outcomes"
        bridge.sql("DELETE FROM facts")
        bridge.sql("UPDATE catalogued SET up_to = 0")

"""The real command, and the real server as a process of its own."""

import asyncio
import json
import os
import re
import subprocess
import sys
from contextlib import asynccontextmanager, closing
from itertools import count
from typing import ClassVar
from urllib.parse import urlencode

import msgpack
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.support.forked import Forked
from tests.support.in_process import call
from vtt_bridge.journal.database import open_journal
from vtt_bridge.journal.transactions import transaction
from vtt_bridge.settings.state import create_table

COMMAND = [sys.executable, "-m", "vtt_bridge"]
PATIENCE = 30

_table_names = (f"table{number}" for number in count(1))


def run(*arguments, stdin=""):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", timeout=PATIENCE * 4
    )


def _patched(patches):
    lines = [
        f"import vtt_bridge.{name.rpartition('.')[0]}; vtt_bridge.{name} = {value}"
        for name, value in patches.items()
    ]
    return [sys.executable, "-c", "\n".join([*lines, "import vtt_bridge.__main__"])]


def _without_a_go_between():
    """On Windows, a venv's python.exe only starts the real one, which tests watch and kill."""
    if sys.platform != "win32":
        return {}
    variables = os.environ | {"__PYVENV_LAUNCHER__": sys.executable}  # as multiprocessing does
    return {"executable": sys._base_executable, "env": variables}


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.005)


class Bridge:
    forks = False  # the tests turn this on, and the benchmarks don't
    usual_patches: ClassVar = {}

    def __init__(self, data, *arguments, patches=None, cwd=None, cold=False):
        """`patches` gives source text for names, such as {"server.audience.MOST_AT_A_TABLE": 2}.

        A `cold` one is never a fork: it is for tests of a process's start, end or memory.
        """
        self.patches, self.cold = (
            self.usual_patches | (patches or {}),
            cold or cwd or not self.forks,
        )
        self.data, self.cwd = data, cwd
        self.arguments = [str(argument) for argument in arguments]
        self.port = 0
        self.key = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        """Starts the server, on the port that it had before if it has run."""
        arguments = ["serve", "--data", str(self.data), "--port", str(self.port), *self.arguments]
        self.process = self._spawn(arguments) if self.cold else Forked(arguments, self.patches)
        self.output = ""
        for line in self.process.stdout:
            self.output += line
            if "Ctrl-C" in line:
                break
        self.port = int(re.search(r":(\d+)/foundry/", self.output)[1])
        self.key = self.key or re.search(r"Key +(\w+)|$", self.output)[1]

    def _spawn(self, arguments):
        return subprocess.Popen(
            (_patched(self.patches) if self.patches else COMMAND) + arguments,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            cwd=self.cwd,
            **_without_a_go_between(),
        )

    def kill(self):
        self.process.kill()
        self.wait()

    def wait(self):
        if not self.process.stdout.closed:
            self.output += self.process.communicate(timeout=PATIENCE)[0]
        return self.process.returncode

    def restart(self):
        self.kill()
        self.start()

    def log(self):
        return (self.data / "bridge.log").read_text(encoding="utf-8")

    def sql(self, statement, *values):
        """Straight to the journal's file, behind the server's back."""
        with closing(open_journal(self.data)) as journal:
            return journal.execute(statement, values).fetchall()

    def stored_ids(self, table="default"):
        query = "SELECT e.id FROM entries e JOIN tables t ON t.id = table_id WHERE name = ?"
        return [event for (event,) in self.sql(f"{query} ORDER BY seq", table)]

    def url(self, path="", scheme="http"):
        return f"{scheme}://127.0.0.1:{self.port}{path}"

    def add_table(self, name, *arguments):
        return call("table", "add", name, "--data", self.data, *arguments).stdout.split()[1]

    def new_table(self, rules="srd35"):
        """The name and key of a fresh table, made without the cost of a process."""
        name = next(_table_names)
        with closing(open_journal(self.data)) as journal, transaction(journal):
            return {"table": name, "key": create_table(journal, name, rules, None)[1]}

    def link(self, table):
        return self.url(f"/#{urlencode(table)}")

    def socket(self, table="default", scheme="ws", **options):
        return connect(self.url(f"/tables/{table}", scheme), proxy=None, **options)

    async def refusal(self, table="default", **hello):
        """The frame with which a hello is turned away."""
        with pytest.raises(ConnectionClosed) as closed:
            async with self.client(table, **hello):
                pass
        return closed.value.rcvd

    @asynccontextmanager
    async def client(self, table="default", *, binary=False, **hello):
        async with self.socket(table, ping_interval=None) as socket:  # it may be behind a queue
            client = Client(socket, binary)
            hello = {"type": "hello", "protocol": 1, "key": self.key} | hello
            client.welcome = await client.ask(hello)
            yield client


class Client:
    def __init__(self, socket, binary=False):
        self.socket = socket
        self.binary = binary

    async def send(self, message):
        await self.socket.send(msgpack.packb(message) if self.binary else json.dumps(message))

    async def receive(self):
        frame = await asyncio.wait_for(self.socket.recv(), PATIENCE)
        assert isinstance(frame, bytes) == self.binary
        return msgpack.unpackb(frame) if self.binary else json.loads(frame)

    async def send_all(self, messages):
        for message in messages:
            await self.send(message)

    async def ask(self, message):
        await self.send(message)
        return await self.receive()

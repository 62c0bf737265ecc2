"""`vtt-bridge demo`."""

import asyncio
import json
import sqlite3
import tomllib
from contextlib import closing
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from websockets.asyncio.client import connect

from vtt_bridge.cli.display import console, show_card
from vtt_bridge.journal.database import open_journal
from vtt_bridge.journal.owner_key import OwnerKey
from vtt_bridge.journal.transactions import transaction
from vtt_bridge.protocol.events import PROTOCOL
from vtt_bridge.server.bridge import running_bridge
from vtt_bridge.settings.state import create_table


def demo() -> None:
    """Watch each house rule come up in a short fight, on a real server that keeps nothing."""
    script = tomllib.loads(files("vtt_bridge.cli").joinpath("demo.toml").read_text("utf-8"))
    with TemporaryDirectory() as folder, closing(open_journal(Path(folder))) as db:
        asyncio.run(_play(db, script))
    console.print("For your own game, run `vtt-bridge serve`.")


async def _play(db: sqlite3.Connection, script: dict[str, list[Any]]) -> None:
    with transaction(db):
        keys = {pack: create_table(db, pack, pack, None)[1] for pack in script}
    async with running_bridge(db, OwnerKey()) as bridge:
        port = await bridge.listen("127.0.0.1", 0)
        for pack, scenes in script.items():
            address = f"ws://127.0.0.1:{port}/tables/{pack}"
            console.rule(f"The {pack} house rules, at {address}", align="left")
            await _fight(address, keys[pack], scenes)


async def _fight(address: str, key: str, scenes: list[Any]) -> None:
    async with connect(address, proxy=None) as socket:
        await socket.send(json.dumps({"type": "hello", "protocol": PROTOCOL, "key": key}))
        await socket.recv()
        for number, scene in enumerate(scenes):
            console.print(f"\n{scene.pop('story')}\n", style="italic")
            await socket.send(json.dumps({"type": "attack", "id": str(number), **scene}))
            outcome = json.loads(await socket.recv())
            show_card(outcome, "gm", "  GM       ")
            show_card(outcome, "all", "  Players  ")
    console.print()

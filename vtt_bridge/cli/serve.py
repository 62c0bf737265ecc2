"""`vtt-bridge serve`."""

import asyncio
import logging
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from ssl import SSLContext
from typing import Annotated

import typer

from vtt_bridge.cli import hosting
from vtt_bridge.cli.address import Address, is_loopback
from vtt_bridge.cli.options import DEFAULT_DATA, Book, Data
from vtt_bridge.cli.rules import warn_of_hidden_packs
from vtt_bridge.journal.database import open_journal
from vtt_bridge.journal.tables import all_tables
from vtt_bridge.journal.transactions import sole_use, transaction
from vtt_bridge.packs.files import DEFAULT_PACK
from vtt_bridge.server.bridge import running_bridge
from vtt_bridge.server.foundry import MANIFEST_PATH
from vtt_bridge.settings.state import create_table

FIRST_TABLE = "default"

_UNENCRYPTED = (
    "Warning: other computers can reach the bridge, and without --cert its keys and cards cross"
    " the network unencrypted. Do this only on a network that you trust."
)

_log = logging.getLogger(__name__)


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 for any.")] = 8765,
    data: Data = DEFAULT_DATA,
    rules: Annotated[
        str | None,
        typer.Option(metavar="PACK", help="The pack of the table that the first start makes."),
    ] = None,
    book: Book = None,
    cert: Annotated[Path | None, typer.Option(help="A PEM certificate, for https and wss.")] = None,
    cert_key: Annotated[Path | None, typer.Option(help="Its key, if in another file.")] = None,
) -> None:
    """Run the bridge for every table, until Ctrl-C. The first start makes a table."""
    warn_of_hidden_packs(data)
    tls = hosting.tls_context(cert, cert_key)
    with closing(open_journal(data)) as db, sole_use(data), suppress(KeyboardInterrupt):
        hosting.start_logging(data)
        hosting.tune_process()
        asyncio.run(_serve(db, host, port, tls, data, rules, book))
    print("Stopped. Everything is saved.")


async def _serve(
    db: sqlite3.Connection,
    host: str,
    port: int,
    tls: SSLContext | None,
    data: Path,
    rules: str | None,
    book: str | None,
) -> None:
    # The table is made only once the port is ours: a start that fails must not use up its key.
    async with running_bridge(db, host, port, tls) as port:
        address = Address.of_server(host, port, encrypted=bool(tls))
        _log.info("Serving at %s", address.origin)
        if not tls and not is_loopback(host):
            _log.warning(_UNENCRYPTED)
        address.remember(data)
        if tables := all_tables(db):
            _greet_again(address, [table.name for table in tables], ignored=bool(rules or book))
        else:
            with transaction(db):
                _, key = create_table(db, FIRST_TABLE, rules or DEFAULT_PACK, book)
            _greet_newcomer(address, key, rules or DEFAULT_PACK)
        if address.for_others:
            print(address.advice_for_others)
        print(f"\nFor Foundry, install the module from {address.origin}{MANIFEST_PATH}")
        print("and paste the console's link, with its key, into the module's settings.")
        print(f"\nThe journal is in {data}. Leave this window open; Ctrl-C stops the bridge.")
        await asyncio.Future()


def _greet_newcomer(address: Address, key: str, rules: str) -> None:
    print(f"vtt-bridge is running, and has made your first table under the {rules} rules.\n")
    print(f"  Console  {address.console(FIRST_TABLE, key)}")
    print(f"  Address  {address.socket(FIRST_TABLE)}")
    print(f"  Key      {key}\n")
    print("Next, open the console's link in your browser. It holds the key, so keep it from your")
    print(f"players. It is shown only now; `vtt-bridge table key {FIRST_TABLE}` makes another.")


def _greet_again(address: Address, names: list[str], *, ignored: bool) -> None:
    print(f"vtt-bridge is running. The console is at {address.origin}/\n")
    for name in names:
        print(f"  {address.socket(name)}")
    print("\nLost a key? `vtt-bridge table key NAME` makes another.")
    if ignored:
        print("--rules and --book count only at the first start: change the rules in the console.")

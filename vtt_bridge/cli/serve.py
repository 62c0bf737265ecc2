"""`vtt-bridge serve`."""

import asyncio
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Annotated

import typer

from vtt_bridge.cli import hosting
from vtt_bridge.cli.display import progress_bar
from vtt_bridge.cli.greeting import Greeting, open_the_running_one
from vtt_bridge.cli.options import DEFAULT_DATA, Book, Data
from vtt_bridge.cli.rules import warn_of_hidden_packs
from vtt_bridge.journal.incidents import recent_incidents
from vtt_bridge.journal.owner_key import OwnerKey
from vtt_bridge.journal.transactions import LockedError, sole_use
from vtt_bridge.owner.owner import Owner
from vtt_bridge.owner.running import run
from vtt_bridge.safety.serving import back_up_at_the_end
from vtt_bridge.server.address import USUAL_PORT

_SPARE_PORTS = 9


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="The port; 0 for any.", show_default=str(USUAL_PORT)),
    ] = None,
    data: Data = DEFAULT_DATA,
    rules: Annotated[
        str | None,
        typer.Option(metavar="PACK", help="The pack of the table that the first start makes."),
    ] = None,
    book: Book = None,
    cert: Annotated[Path | None, typer.Option(help="A PEM certificate, for https and wss.")] = None,
    cert_key: Annotated[Path | None, typer.Option(help="Its key, if in another file.")] = None,
    browser: Annotated[
        bool | None,
        typer.Option(
            "--browser/--no-browser",
            help="Open the console, signed in. By default it does so when run in a terminal.",
            show_default=False,
        ),
    ] = None,
) -> None:
    """Run the bridge for every table, until Ctrl-C. The first start makes a table."""
    warn_of_hidden_packs(data)
    tls = hosting.tls_context(cert, cert_key)
    is_watched = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
    opens = is_watched if browser is None else browser
    # A GM who double-clicks can't choose another port.
    ports = range(USUAL_PORT, USUAL_PORT + 1 + _SPARE_PORTS * opens) if port is None else [port]
    with ExitStack() as stack:
        try:
            stack.enter_context(sole_use(data))
        except LockedError:
            if opens and open_the_running_one(data):
                return
            raise
        hosting.tune_process()
        hosting.start_logging(data)
        for incident in recent_incidents(data):
            print(incident.warning["text"], end="\n\n")
        owner, began = Owner(data, OwnerKey.of(data), host), time.time()
        greeting = Greeting(owner, ports[0], rules, book, opens, shows_keys=is_watched or opens)
        with suppress(KeyboardInterrupt):
            asyncio.run(run(owner, ports, tls, greeting.give))
        with suppress(KeyboardInterrupt), progress_bar("Backing up") as progress:
            back_up_at_the_end(data, progress)
    is_as_usual = all(incident.at < began for incident in recent_incidents(data))
    print("Stopped.", "Everything is saved." if is_as_usual else "Read the warning above.")

"""`vtt-bridge planarally`."""

import asyncio
import logging
import os
import sys
from contextlib import suppress
from importlib.util import find_spec
from typing import Annotated

import typer

from vtt_bridge.errors import InvalidError
from vtt_bridge.planarally.addresses import game_address, table_address

# Neither is a flag, which other users of the computer could read.
PASSWORD = "PLANARALLY_PASSWORD"
CONSOLE_LINK = "VTT_BRIDGE_LINK"

_NO_EXTRA = (
    'This needs the planarally extra. In the bridge\'s folder, run: pip install ".[planarally]"'
    "\nIt is the extra vtt-bridge[planarally]; `python -m vtt_bridge.launch planarally` installs"
    " it by itself."
)


def planarally(
    game: Annotated[
        str | None, typer.Argument(help="The game's address, as your browser shows it.")
    ] = None,
    user: Annotated[
        str | None, typer.Option(metavar="NAME", help="The bridge's own PlanarAlly account.")
    ] = None,
    mod: Annotated[
        bool | None,
        typer.Option(
            "--mod/--no-mod",
            help="Install the right-click menu, or remove it. The choice is remembered.",
            show_default=False,
        ),
    ] = None,
) -> None:
    """Join a PlanarAlly game as a co-DM, until Ctrl-C. It asks for whatever it lacks.

    The password and the console's link may be in PLANARALLY_PASSWORD and VTT_BRIDGE_LINK.
    """
    if not (find_spec("socketio") and find_spec("aiohttp")):
        raise InvalidError(_NO_EXTRA)
    from vtt_bridge.planarally.adapter import Adapter
    from vtt_bridge.planarally.game import Account

    address = game_address(game or typer.prompt("The game's address"))
    user = user or typer.prompt("The bridge's account in PlanarAlly").strip()
    password = os.environ.get(PASSWORD) or typer.prompt("Its password", hide_input=True)
    table = table_address(os.environ.get(CONSOLE_LINK) or typer.prompt("The console's link"))

    logging.basicConfig(stream=sys.stdout, format="%(asctime)s  %(message)s", datefmt="%H:%M")
    logging.getLogger("vtt_bridge").setLevel(logging.INFO)
    logging.getLogger("engineio.client").setLevel(logging.CRITICAL)  # we tell of a loss ourselves
    with suppress(KeyboardInterrupt):
        asyncio.run(Adapter(address, Account(user, password), table, mod=mod).run())
    print("Stopped.")

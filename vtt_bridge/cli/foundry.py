"""`vtt-bridge foundry`."""

from pathlib import Path
from typing import Annotated

import typer

from vtt_bridge.cli.options import DEFAULT_DATA, Data
from vtt_bridge.server.address import Address
from vtt_bridge.server.foundry import module_zip


def foundry(
    file: Annotated[Path, typer.Argument(dir_okay=False)] = Path("vtt-bridge.zip"),
    data: Data = DEFAULT_DATA,
) -> None:
    """Write the Foundry module as a zip, for a Foundry on another computer or in Docker."""
    address = Address.last_used(data)
    file.write_bytes(module_zip(address.for_others or address.origin))
    print(f"Wrote {file}. Upload it to your host, or unpack it into Data/modules/vtt-bridge.")

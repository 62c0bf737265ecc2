"""The `vtt-bridge` command."""

import io
import sys

import typer

from vtt_bridge.cli import (
    bab,
    backup,
    demo,
    foundry,
    history,
    library,
    odds,
    planarally,
    replay,
    resolve,
    rules,
    serve,
    stats,
    table,
)
from vtt_bridge.errors import BridgeError

app = typer.Typer(
    help="House rules for 3.5, d20 Modern and Pathfinder 1, applied to your VTT's rolls.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.command()(demo.demo)
app.add_typer(table.app, name="table")
app.add_typer(library.app, name="library")
app.command()(foundry.foundry)
app.command()(planarally.planarally)
app.command()(history.history)
app.command()(history.fights)
app.command()(stats.stats)
app.command()(replay.replay)
app.command()(backup.backup)
app.command()(backup.restore)
app.add_typer(rules.app, name="rules")
app.command()(odds.odds)
app.command()(resolve.resolve)
app.command()(bab.bab)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # on Windows, a pipe is not UTF-8 by itself
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    try:
        app(prog_name="vtt-bridge")
    except BridgeError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except Exception as fault:
        sys.exit(f"vtt-bridge has a fault and had to stop: {fault!r}")

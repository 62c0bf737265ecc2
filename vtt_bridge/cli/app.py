"""The `vtt-bridge` command. It imports only the command that is run, to start quickly."""

import atexit
import gc
import io
import sys
from importlib import import_module

import typer

from vtt_bridge.errors import BridgeError

# A command's module, and its line in `--help`. The module has an `app` of subcommands, or else a
# function of the command's name.
COMMANDS = {
    "serve": ("serve", "Run the bridge for every table, until Ctrl-C."),
    "demo": ("demo", "Watch each house rule come up in a short fight."),
    "table": ("table", "Add, list and manage tables, and replace lost keys."),
    "link": ("link", "Print a link that signs in to the console."),
    "library": ("library", "Import, list and remove a table's own creatures."),
    "foundry": ("foundry", "Write the Foundry module as a zip."),
    "planarally": ("planarally", "Join a PlanarAlly game as a co-DM, until Ctrl-C."),
    "history": ("history", "Show what happened, with its working, or export it."),
    "fights": ("history", "List a table's encounters, and its other stretches of play."),
    "stats": ("stats", "Add up the figures of a campaign or of one fight."),
    "replay": ("replay", "Say what would have gone differently under other rules."),
    "backup": ("backup", "Copy a table's whole campaign to one new file."),
    "restore": ("backup", "Add a backup as a new table. Nothing is overwritten."),
    "check": ("check", "Look for damage in the journal, and say what is hurt."),
    "rules": ("rules", "Write house rules of your own, and see what they do."),
    "odds": ("odds", "Work out exact odds, with packs side by side."),
    "resolve": ("resolve", "Play a file of messages at a table that is not stored."),
    "bab": ("bab", "Work out base attack and extra attacks from class levels."),
}


def app_for(arguments: list[str]) -> typer.Typer:
    """The other commands are there only by name, for `--help` and for "Did you mean"."""
    app = typer.Typer(
        help="House rules for 3.5, d20 Modern and Pathfinder 1, applied to your VTT's rolls.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    chosen = next((word for word in arguments if not word.startswith("-")), None)
    for name, (module, summary) in COMMANDS.items():
        if name != chosen:
            app.command(name, help=summary)(lambda: None)
            continue
        loaded = import_module(f"vtt_bridge.cli.{module}")
        if hasattr(loaded, "app"):
            app.add_typer(loaded.app, name=name)
        else:
            app.command(name)(getattr(loaded, name))
    return app


def main() -> None:
    # What is imported stays to the end, so searching it for garbage only slows the start and exit.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # on Windows, a pipe is not UTF-8 by itself
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    try:
        app_for(sys.argv[1:])(prog_name="vtt-bridge")
    except BridgeError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except Exception as fault:
        sys.exit(f"vtt-bridge has a fault and had to stop: {fault!r}")

"""`vtt-bridge rules`: tools for the author of a pack."""

import json
import re
import sys
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from vtt_bridge import shipped
from vtt_bridge.cli.options import DEFAULT_DATA, Book, Data
from vtt_bridge.engine.own.form import COUNTERS
from vtt_bridge.engine.pack import EFFECTS
from vtt_bridge.errors import InvalidError, quoted
from vtt_bridge.journal.folder import PACKS
from vtt_bridge.packs.advice import advice
from vtt_bridge.packs.describe import in_force
from vtt_bridge.packs.files import SHIPPED, name_of
from vtt_bridge.packs.handout import handout
from vtt_bridge.packs.keys import KEYS, written
from vtt_bridge.packs.loading import description_of, hidden_packs, library, load_pack, locate
from vtt_bridge.packs.reference import json_schema, reference
from vtt_bridge.packs.rule_reference import rule_reference
from vtt_bridge.packs.spelling_out import rule_lines
from vtt_bridge.schema.printable import printable
from vtt_bridge.shipped import DEFAULT_PACK

app = typer.Typer(help="Write house rules of your own, and see what they do.", no_args_is_help=True)

PackName = Annotated[str, typer.Argument(help="A pack's name, or a file's path.")]


def warn_of_hidden_packs(data: Path) -> None:
    for warning in hidden_packs(data / PACKS).values():
        print(warning, file=sys.stderr)


@app.command("list")
def list_packs(data: Data = DEFAULT_DATA) -> None:
    """List the packs that can be chosen by name."""
    packs = library(data / PACKS)
    for name, path in packs.items():
        print(f"{name:{max(map(len, packs))}}  {printable(description_of(path))}")
    print(f"\nYour own go in {data / PACKS}. `vtt-bridge rules new NAME` starts one.")
    warn_of_hidden_packs(data)


@app.command()
def new(
    name: str,
    extends: Annotated[str, typer.Option(help="The pack to start from.")] = DEFAULT_PACK,
    data: Data = DEFAULT_DATA,
) -> None:
    """Start a pack in the data folder or, if NAME ends in .toml, at that path."""
    is_path = name.lower().endswith(".toml")
    if not is_path and not re.fullmatch(r"\w[\w -]{0,63}", name):
        raise InvalidError(f"{quoted(name)} cannot name a pack: use letters, digits, - and _")
    warn_of_hidden_packs(data)
    file = Path(name) if is_path else data / PACKS / f"{name}.toml"
    name = name_of(file)
    if name.casefold() in SHIPPED:
        fix = f"choose another name, with --extends {name.casefold()}"
        raise InvalidError(f"There is a shipped pack named {name!r} already: {fix}")
    is_in_library = file.parent.resolve() == (data / PACKS).resolve()
    if is_in_library and name.casefold() in map(str.casefold, library(data / PACKS)):
        raise InvalidError(f"There is a pack named {name!r} already")
    parent = locate(extends, data / PACKS)
    is_near = parent.parent in (shipped.RULES, file.parent.resolve())
    starter = files("vtt_bridge.packs").joinpath("starter.toml").read_text("utf-8")
    link = json.dumps(name_of(parent) if is_near else str(parent), ensure_ascii=False)
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("x", encoding="utf-8") as opened:
        opened.write(starter.replace('"EXTENDS"', link))
    print(f"Wrote {file}. Open it in any text editor.")


@app.command()
def check(pack: PackName, book: Book = None, data: Data = DEFAULT_DATA) -> None:
    """Look for faults. If there is one, name its file and key, and exit with 1."""
    for file, warning in hidden_packs(data / PACKS).items():
        if name_of(file).casefold() == pack.casefold():  # a pass would be for the wrong file
            raise InvalidError(warning)
    warn_of_hidden_packs(data)
    loaded = load_pack(pack, book, data / PACKS)
    print(f"{loaded.title} has no faults.")
    for sentence in advice(loaded):
        print(f"Note: {printable(sentence)}")


@app.command()
def show(pack: PackName, book: Book = None, data: Data = DEFAULT_DATA) -> None:
    """Show every value, counter and rule in force, and the file that it came from."""
    warn_of_hidden_packs(data)
    loaded = load_pack(pack, book, data / PACKS)
    print(f"# {loaded.title}")
    settings = loaded.book + loaded.house_in_force
    named = {each.key for each in settings if each.section in (EFFECTS, COUNTERS)}
    for key in (*KEYS, *sorted(named)):
        for setting in in_force(key, settings).values():
            line = f"{setting.path} = {json.dumps(written(setting.value), ensure_ascii=False)}"
            print(printable(f"{line:72}  # {setting.source or 'default'}"))
    for line, source in rule_lines(settings):
        print(printable(f"{line:72}  # {source}" if source else line))


@app.command()
def explain(pack: PackName, book: Book = None, data: Data = DEFAULT_DATA) -> None:
    """Write a pack out in plain language, as a handout for the players."""
    warn_of_hidden_packs(data)
    print("\n".join(handout(load_pack(pack, book, data / PACKS))))


@app.command("reference")
def print_reference() -> None:
    """List every key, and every word of a rule of your own, with its meaning."""
    print(f"## The book's rules and numbers\n\n{reference()}\n{rule_reference()}", end="")


@app.command()
def schema() -> None:
    """Print a JSON Schema, with which an editor can check and complete a pack."""
    print(json.dumps(json_schema(), indent=2))

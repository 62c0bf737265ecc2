"""`vtt-bridge resolve`."""

import sys
from contextlib import closing
from typing import Annotated

import typer

from vtt_bridge.cli.display import console, show_card
from vtt_bridge.cli.message_file import message_on, numbered_lines
from vtt_bridge.cli.options import DEFAULT_DATA, Book, Data, Rules
from vtt_bridge.cli.rules import warn_of_hidden_packs
from vtt_bridge.errors import BridgeError
from vtt_bridge.journal.database import open_journal
from vtt_bridge.journal.folder import PACKS
from vtt_bridge.packs.loading import locate
from vtt_bridge.protocol import replies
from vtt_bridge.protocol.frames import Message, encode
from vtt_bridge.schema.printable import printable
from vtt_bridge.settings.state import create_table
from vtt_bridge.shipped import DEFAULT_PACK
from vtt_bridge.table.batches import Preceded, as_sent
from vtt_bridge.table.queries import reply_to
from vtt_bridge.table.table import Table


def resolve(
    file: Annotated[str, typer.Argument(help="A message on each line; - for standard input.")],
    rules: Rules = DEFAULT_PACK,
    book: Book = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print each reply as JSON.")] = False,
    data: Data = DEFAULT_DATA,
) -> None:
    """Play a JSON Lines file of messages at a table that is not stored."""
    warn_of_hidden_packs(data)
    refused, path = False, str(locate(rules, data / PACKS))
    with closing(open_journal(None)) as db:
        table = Table(create_table(db, "unstored", path, book, approval="never")[0])
        for number, line in numbered_lines(file):
            for reply in as_sent(_reply(table, number, line)):
                refused |= reply["type"] == "error"
                if as_json:
                    print(encode(reply, binary=False))
                elif not (isinstance(reply, Preceded) and reply["type"] == "answer"):  # a batch's
                    _show(reply)
    raise typer.Exit(int(refused))


def _reply(table: Table, number: int, line: str) -> Message:
    try:
        reply = reply_to(message_on(line), table)
    except BridgeError as refusal:
        reply = replies.error(refusal)
    if reply["type"] == "error":
        reply |= {"line": number, "message": f"line {number}: {reply['message']}"}
    return reply


def _show(reply: Message) -> None:
    if reply["type"] == "error":
        print(printable(f"Refused, {reply['message']}"), file=sys.stderr)
    elif reply["type"] == "answer":
        console.print_json(data=reply)
    elif reply.get("repeat"):
        console.print(f"{reply['id']!r} was played already, and changes nothing.\n")
    elif reply["cards"]:
        show_card(reply, "gm")
        console.print()
    else:
        console.print(f"{reply['id']!r} is noted.\n")

"""The owner adds, restores and removes tables, and replaces their keys."""

from pathlib import Path

from attrs import frozen

from vtt_bridge.errors import BridgeError, InvalidError, NotFoundError, quoted
from vtt_bridge.journal.tables import check_new_name, replace_key, table_named
from vtt_bridge.owner.owner import Request
from vtt_bridge.packs.files import Book
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.library import read_keys
from vtt_bridge.safety.automatic_backups import automatic_backups
from vtt_bridge.schema.bounds import Id, Text
from vtt_bridge.server.uploads import discard
from vtt_bridge.server.workers import raised_if_an_error
from vtt_bridge.settings.state import create_table
from vtt_bridge.shipped import DEFAULT_PACK

LARGEST_BACKUP = 1024**3


@frozen(kw_only=True)
class _About:
    id: Id
    name: Text


@frozen(kw_only=True)
class _New(_About):
    rules: Text = DEFAULT_PACK
    book: Book | None = None


@frozen(kw_only=True)
class _Restore:
    id: Id
    file: Id | None = None  # an upload
    backup: Id | None = None  # an automatic one
    name: Text | None = None


def too_large() -> BridgeError:
    return InvalidError("The console takes backups of up to 1 GiB. Use `vtt-bridge restore`.")


async def add(request: Request) -> Message:
    new = read_keys(request.message, _New)
    with request.changing_tables() as db:
        create_table(db, new.name, new.rules, new.book)
    return request.name_and_key(new.name)


async def new_key(request: Request) -> Message:
    name = read_keys(request.message, _About).name
    with request.changing_tables() as db:
        replace_key(db, name)
    return request.name_and_key(name)


async def remove(request: Request) -> Message:
    table = table_named(request.bridge.db, read_keys(request.message, _About).name)
    done = await _by_a_worker(request, "remove", name=table.name)
    return {"backup": done["backup"]}


async def restore(request: Request) -> Message:
    order = read_keys(request.message, _Restore)
    if order.name:
        check_new_name(request.bridge.db, order.name)
    file = request.uploads.take(order.file) if order.file else _automatic(request, order.backup)
    try:
        done = await _by_a_worker(request, "restore", path=str(file), name=order.name)
    except BridgeError as refusal:  # which names the file as the bridge keeps it
        raise type(refusal)(str(refusal).replace(str(file), "That file")) from None
    finally:
        if order.file:
            discard(file)
    return request.name_and_key(done["name"]) | {"notice": done["notice"]}


def _automatic(request: Request, name: str | None) -> Path:
    for backup in automatic_backups(request.owner.data):
        if backup.file.name == name:
            return backup.file
    raise NotFoundError(f"backup: there is no automatic backup named {quoted(name)}")


async def _by_a_worker(request: Request, kind: str, **keys: object) -> Message:
    job = {"type": kind, "id": request.message["id"], **keys}
    return raised_if_an_error(await request.bridge.workers.answer(0, job, request.client.relay))

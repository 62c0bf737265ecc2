"""The owner's connection, from its hello to its last message."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import closing

from websockets.asyncio.server import ServerConnection

from vtt_bridge.errors import BridgeError, InvalidError, quoted, suggestion
from vtt_bridge.journal.folder import TEMPORARY
from vtt_bridge.owner import phone, planarally, sample, status, tables
from vtt_bridge.owner.owner import Owner, Request
from vtt_bridge.protocol import replies
from vtt_bridge.protocol.frames import Message, decode
from vtt_bridge.protocol.reading import read_id
from vtt_bridge.safety.damage import refusal_for
from vtt_bridge.server.bridge import Bridge
from vtt_bridge.server.uploads import Uploads

_log = logging.getLogger(__name__)


async def _quit(request: Request) -> Message:
    request.owner.has_quit.set()
    return {}


async def _upload(request: Request) -> Message:
    return request.uploads.receive(request.message)


_HANDLERS: dict[str, Callable[[Request], Awaitable[Message]]] = {
    "status": status.status,
    "add_table": tables.add,
    "replace_key": tables.new_key,
    "remove_table": tables.remove,
    "upload": _upload,
    "restore": tables.restore,
    "phone": phone.let_in,
    "sample": sample.begin,
    "join_planarally": planarally.join,
    "leave_planarally": planarally.leave,
    "quit": _quit,
}


async def serve_the_owner(owner: Owner, bridge: Bridge, socket: ServerConnection) -> None:
    """Each message has a task, so that a ping is answered during a restore."""
    client = await bridge.admission.admitted_owner(socket)
    client.post({"type": "welcome"})
    working: set[asyncio.Task[None]] = set()
    uploads = Uploads(owner.data / TEMPORARY, tables.LARGEST_BACKUP, tables.too_large)
    with closing(uploads):
        try:
            async for frame in socket:
                task = asyncio.create_task(
                    _answer(Request(owner, bridge, client, uploads, {}), frame)
                )
                working.add(task)
                task.add_done_callback(working.discard)
                await asyncio.sleep(0)
        finally:
            for task in working:
                task.cancel()
            await asyncio.gather(*working, return_exceptions=True)


async def _answer(request: Request, frame: str | bytes) -> None:
    message: Message = {}
    try:
        message = decode(frame)
        if (kind := message.get("type")) == "ping":
            return request.client.post({"type": "pong"})
        if not isinstance(kind, str) or kind not in _HANDLERS:
            hint = suggestion(kind, _HANDLERS)
            raise InvalidError(f"type: {quoted(kind)} is not a message of the owner's{hint}")
        message_id = read_id(message)
        reply = replies.answer(message_id, await _HANDLERS[kind](request._replace(message=message)))
    except Exception as fault:
        if not isinstance(fault, BridgeError):
            _log.error("A message of the owner's met a fault: %r", fault)
        reply = replies.error(refusal_for(fault), message)
    request.client.post(reply)

"""What the owner of a test's data folder can do."""

from base64 import b64decode
from contextlib import asynccontextmanager

from websockets.asyncio.client import connect

from tests.support.messages import message
from tests.support.process import Client
from vtt_bridge.journal.owner_key import OwnerKey


def owners_key(bridge):
    return OwnerKey.of(bridge.data).text


@asynccontextmanager
async def owner_of(bridge, tls=None, key=None):
    async with connect(bridge.url("/owner", "wss" if tls else "ws"), proxy=None, ssl=tls) as socket:
        client = Client(socket)
        await client.ask({"type": "hello", "protocol": 1, "key": key or owners_key(bridge)})
        yield client


async def to_the_end(client, asked):
    """Its last reply, and the file that came before it."""
    reply, file = await client.ask(asked), b""
    while reply["type"] == "progress":
        file += b64decode(reply.get("data", ""))
        reply = await client.receive()
    return reply, file


async def as_owner(bridge, kind, /, tls=None, **keys):
    """The last reply to one message."""
    async with owner_of(bridge, tls) as owner:
        return (await to_the_end(owner, message(kind, **keys)))[0]

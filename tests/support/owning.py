"""What the owner of a test's data folder can do."""

from websockets.asyncio.client import connect

from tests.support.messages import message
from tests.support.process import Client
from vtt_bridge.journal.owner_key import OwnerKey


def owners_key(bridge):
    return OwnerKey.of(bridge.data).text


async def as_owner(bridge, kind, /, tls=None, **keys):
    """The last reply to one message."""
    async with connect(bridge.url("/owner", "wss" if tls else "ws"), proxy=None, ssl=tls) as socket:
        client = Client(socket)
        await client.ask({"type": "hello", "protocol": 1, "key": owners_key(bridge)})
        reply = await client.ask(message(kind, **keys))
        while reply["type"] == "progress":
            reply = await client.receive()
    return reply

"""What must hold of any message, however it was spoiled."""

import json

import msgpack

from tests.fuzz.mutations import naming
from tests.support.messages import command
from vtt_bridge.errors import BridgeError
from vtt_bridge.protocol import replies
from vtt_bridge.protocol.frames import decode, encode
from vtt_bridge.table.batches import Preceded
from vtt_bridge.table.queries import reply_to
from vtt_bridge.table.table import Table


def check_sendable(reply):
    assert json.loads(encode(reply, binary=False)) == msgpack.unpackb(encode(reply, binary=True))


def checked_reply(table, message):
    """Any exception is a fault, as a refusal comes back as a reply."""
    before = table.seq, table.state, table.log.last_seq()
    reply = reply_to(message, table)
    check_sendable(reply)
    played = reply.outcomes if isinstance(reply, Preceded) else []
    assert all(table.log.outcome_of(each["id"]) for each in played)
    if played and reply["type"] == "answer":
        return reply
    if reply["type"] != "outcome" or "repeat" in reply:
        assert (table.seq, table.state, table.log.last_seq()) == before
    else:
        assert table.log.outcome_of(reply["id"]) == reply
    return reply


def check_frame(table, frame):
    """What is accepted can also be amended and undone by a table that has only the journal."""
    with naming(frame):
        try:
            message = decode(frame)
        except BridgeError as refusal:
            check_sendable(replies.error(refusal))
            return table
        reply = checked_reply(table, message)
        if reply["type"] != "outcome":
            return table
        reopened = Table(table.log, lambda sides: sides)
        assert (reopened.state, reopened.pack) == (table.state, table.pack)
        if event := reply["event"]:
            checked_reply(reopened, command("amend", event, overrides={"verdict": "critical"}))
            checked_reply(reopened, command("undo", event))
        return reopened

"""Where any message after the hello is handed in, and gets exactly one reply."""

from vtt_bridge.errors import BridgeError
from vtt_bridge.protocol import replies
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.reading import read_query
from vtt_bridge.table.queries import answer
from vtt_bridge.table.table import Table


def reply_to(message: Message, table: Table) -> Message:
    try:
        if message.get("type") == "query":
            return answer(table, read_query(message))
        return table.receive(message)
    except BridgeError as refusal:
        return replies.error(refusal, message)

"""The two encodings: JSON in a text frame, MessagePack in a binary one."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

import msgpack
import orjson

from vtt_bridge.errors import InvalidError, quoted

Message = dict[str, Any]

LARGEST_FRAME = 256 * 1024
LONGEST_ARRAY = 4096

_pack: Callable[[Message], bytes] = msgpack.Packer().pack
# Room for an array is set aside on its header's word, and a frame can nest a thousand headers.
_unpack = partial(msgpack.unpackb, max_array_len=LONGEST_ARRAY)


def decode(frame: str | bytes) -> Message:
    encoding = "JSON" if isinstance(frame, str) else "MessagePack"
    try:
        # Not orjson, which refuses a NaN without saying whose key it was.
        message = json.loads(frame) if isinstance(frame, str) else _unpack(frame)
    except json.JSONDecodeError as error:
        raise InvalidError(f"this is not JSON: {error.msg} at character {error.pos + 1}") from None
    except (ValueError, RecursionError, OverflowError):
        raise InvalidError(f"this is not {encoding}, or part is too long or too deep") from None
    if not isinstance(message, dict):
        raise InvalidError(f"a message is one map of keys, not {quoted(message)}")
    return message


class Choices(list[Message]):
    """Buttons that many outcomes share. They are half of each, so they are encoded only once."""

    def __init__(self, groups: list[Message]):
        super().__init__(groups)
        self.json, self.packed = orjson.Fragment(orjson.dumps(groups)), msgpack.packb(groups)


def encode(message: Message, *, binary: bool) -> str | bytes:
    if not binary:
        return json_of(message).decode()
    if isinstance(choices := message.get("choices"), Choices):
        rest = message.copy()
        del rest["choices"]
        rest["choices"] = None  # now the last key, and its value the last byte
        return _pack(rest)[:-1] + choices.packed  # type: ignore[no-any-return]
    return _pack(message)


def json_of(message: Message) -> bytes:
    choices = message.get("choices")
    return orjson.dumps(
        message | {"choices": choices.json} if isinstance(choices, Choices) else message
    )

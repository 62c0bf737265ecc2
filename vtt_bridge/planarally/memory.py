"""What outlasts a lost connection."""

import time
from collections import deque

from attrs import define, field

from vtt_bridge.planarally.chat import Heard, Typed
from vtt_bridge.planarally.effects import Removed
from vtt_bridge.planarally.lines import Rolls
from vtt_bridge.planarally.tokens import Token
from vtt_bridge.protocol.frames import Message


@define(kw_only=True)
class Declared:
    typed: Typed
    rolls: Rolls
    targets: list[Token]
    is_an_area: bool = False
    dice_wanted: int = 0
    sides: int = 20
    faces: list[int] = field(factory=list)
    is_secret: bool = False
    at: float = field(factory=time.monotonic)


@define
class Memory:
    heard: deque[Heard] = field(factory=deque)
    unthrown: dict[str, Declared] = field(factory=dict)  # by author
    last_sent: Declared | None = None
    unanswered: Message | None = None  # its batch or save, until the table has answered
    lacking: Declared | None = None  # the last that was refused for a missing number
    unrolled: dict[str, Declared] = field(factory=dict)  # what is left of a full attack, by author
    remarks: deque[str] = field(factory=deque)  # for chat, once the cards before them are posted
    removed: deque[Removed] = field(factory=deque)
    last_seen: dict[str, Token] = field(factory=dict)  # by uuid, deleted ones included
    unshown: dict[str, str] = field(factory=dict)  # conditions that have no effect, by uuid
    reported: dict[str, Message] = field(factory=dict)  # sheets that no roll has changed, by id
    maps_seen: set[int | None] = field(factory=set)
    exposed: dict[str, list[str]] = field(factory=dict)  # keys that the GM's log has named
    unwarned: set[str] = field(factory=set)  # tokens that chat has yet to name

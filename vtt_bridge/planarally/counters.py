"""What `!count` does to a counter of the table's own rules, such as hero points."""

import re

from vtt_bridge.planarally.commands import MistypedError
from vtt_bridge.printed.text import plain
from vtt_bridge.protocol.frames import Message

_EDIT = re.compile(r"(?P<name>.{1,100}?) +(?P<sign>[+-]?) ?(?P<number>[0-9]{1,6})")


def counter_edit(line: str) -> Message:
    """A number with a sign is added, and one without is set."""
    if not (found := _EDIT.fullmatch(plain(line))):
        raise MistypedError("Name the counter, and then a number:", "count")
    key = "add_to_counters" if found["sign"] else "counters"
    return {"type": "effect", key: {found["name"]: int(found["sign"] + found["number"])}}

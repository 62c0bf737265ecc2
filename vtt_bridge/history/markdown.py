"""Text that stays text in the Markdown that forums and Discord share."""

import re
from collections.abc import Iterable

from vtt_bridge.schema.printable import printable

_MARKUP = str.maketrans({mark: f"\\{mark}" for mark in "\\`*_~|[]<>#&"})
# Discord also makes an invitation of "discord.gg/x", and a picture of ":skull:".
_PING_OR_LINK = re.compile(r"(?i)@|:(?=//|\w+:)|(?<=www)(?=\.)|(?<=\w)(?=\.[a-z]+/)")
_LIKE_A_LIST = re.compile(r"^[0-9]*(?=[-+.)])")


def escaped(text: str) -> str:
    """A zero-width space stops a name from pinging a server, or from becoming a link."""
    one_line = " ".join(printable(text).split())
    return _PING_OR_LINK.sub(lambda found: f"{found[0]}\u200b", one_line).translate(_MARKUP)


def item(text: str) -> str:
    """Escaped to follow a bullet, where "1. " would begin another list."""
    return _LIKE_A_LIST.sub(r"\g<0>\\", escaped(text))


def listed(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last

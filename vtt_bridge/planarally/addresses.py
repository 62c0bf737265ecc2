"""The two links that a GM pastes: the game's and the console's."""

import re
from ssl import SSLContext
from urllib.parse import parse_qs, quote, unquote

from attrs import field, frozen

from vtt_bridge.errors import InvalidError

_SERVER = r"(?P<server>https?://[^/?#\s]+[^?#\s]*?)"
_GAME = re.compile(rf"{_SERVER}/game/(?P<creator>[^/?#]+)/(?P<name>[^/?#]+)/?(?:[?#].*)?")
_CONSOLE = re.compile(rf"{_SERVER}/?#(?P<keys>\S+)")


@frozen
class GameAddress:
    server: str
    creator: str
    name: str


@frozen
class TableAddress:
    url: str
    key: str = field(repr=False)
    tls: SSLContext | None = None  # in place of the usual checks


def game_address(link: str) -> GameAddress:
    parts = _GAME.fullmatch(_unwrapped(link))
    if not parts:
        raise InvalidError(
            "That is not a game's address: open the game, and copy the browser's address, which"
            " looks like http://127.0.0.1:8000/game/YOU/YOUR-GAME."
        )
    return GameAddress(parts["server"], unquote(parts["creator"]), unquote(parts["name"]))


def table_address(link: str) -> TableAddress:
    parts = _CONSOLE.fullmatch(_unwrapped(link))
    keys = parse_qs(parts["keys"]) if parts else {}
    if not (parts and "table" in keys and "key" in keys):
        raise InvalidError(
            "That is not the console's whole link, which ends in #table=…&key=…;"
            " `vtt-bridge link` prints it."
        )
    server = f"ws{parts['server'].removeprefix('http')}"
    return TableAddress(f"{server}/tables/{quote(keys['table'][0], safe='')}", keys["key"][0])


def _unwrapped(link: str) -> str:
    return link.strip().strip("\"'<>")

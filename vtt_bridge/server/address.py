"""Where the server can be reached, for the links that the commands print."""

import socket
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from attrs import frozen

from vtt_bridge.files import write_private
from vtt_bridge.journal.folder import ADDRESS

USUAL_PORT = 8765

# The hosts that mean every interface, which no browser can open.
_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@frozen
class Address:
    origin: str = f"http://127.0.0.1:{USUAL_PORT}"
    for_others: str = ""  # if other computers need another

    @classmethod
    def of_server(cls, host: str, port: int, *, encrypted: bool) -> "Address":
        def origin(name: str) -> str:
            scheme = "https" if encrypted else "http"
            return f"{scheme}://[{name}]:{port}" if ":" in name else f"{scheme}://{name}:{port}"

        if host not in _LOOPBACK_OF:
            return cls(origin(host))
        named = origin(socket.gethostname())
        # A certificate is for a name. Without one, an https page may reach only loopback.
        return cls(named) if encrypted else cls(origin(_LOOPBACK_OF[host]), named)

    @classmethod
    def last_used(cls, data: Path) -> "Address":
        file = data / ADDRESS
        return cls(*file.read_text(encoding="utf-8").split()) if file.exists() else cls()

    def remember(self, data: Path) -> None:
        write_private(data / ADDRESS, f"{self.origin} {self.for_others}")

    def answers(self) -> bool:
        parts = urlsplit(self.origin)
        with suppress(OSError), socket.create_connection((parts.hostname, parts.port or 0), 1):
            return True
        return False

    @property
    def is_encrypted(self) -> bool:
        return self.origin.startswith("https")

    @property
    def advice_for_others(self) -> str:
        return f"On another computer, put {self.for_others} in place of {self.origin}."

    def console(self, table: str, key: str) -> str:
        """The key is in the fragment, which a browser never sends and no log ever sees."""
        return f"{self.origin}/#table={table}&key={key}"

    def socket(self, table: str) -> str:
        return f"ws{self.origin.removeprefix('http')}/tables/{table}"

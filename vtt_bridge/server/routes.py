"""What the port answers over plain HTTP: fixed pages, none of which holds a table's data."""

import json
from collections.abc import Callable
from http import HTTPStatus
from importlib.metadata import version
from urllib.parse import unquote

from attrs import frozen
from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from vtt_bridge.server import foundry
from vtt_bridge.shipped import CONSOLE

MOST_CONNECTIONS = 4096

_TABLES = "/tables/"

# Not `mimetypes`, which on Windows reads the registry and may call a script plain text.
_MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".json": "application/json",
    ".zip": "application/zip",
    ".txt": "text/plain; charset=utf-8",
}
_HEADERS = {
    "Access-Control-Allow-Origin": "*",  # a VTT's page asks for /health before it connects
    "Cache-Control": "no-cache",
    "Connection": "close",
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self';"
    " img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none';"
    " frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


@frozen
class Page:
    body: bytes
    suffix: str = ".txt"
    status: HTTPStatus = HTTPStatus.OK

    def response(self) -> Response:
        kind = {"Content-Type": _MEDIA_TYPES[self.suffix], "Content-Length": str(len(self.body))}
        return Response(self.status, self.status.phrase, Headers(_HEADERS | kind), self.body)


_NOT_FOUND = Page(b"Nothing is here. The GM's console is at /.\n", status=HTTPStatus.NOT_FOUND)
_FULL = Page(
    b"The bridge has all the clients that it takes.\n", status=HTTPStatus.SERVICE_UNAVAILABLE
)


class Routes:
    """Pages are looked up by name, so a request's path never touches the file system."""

    def __init__(self, connections: Callable[[], int]):
        self._connections = connections
        self._pages = {
            f"/console/{file.relative_to(CONSOLE).as_posix()}": Page(file.read_bytes(), file.suffix)
            for file in CONSOLE.rglob("*")
            if file.suffix in _MEDIA_TYPES
        }
        self._pages["/"] = self._pages.pop("/console/index.html", _NOT_FOUND)
        health = {"status": "ok", "version": version("vtt-bridge")}
        self._pages["/health"] = Page(json.dumps(health).encode(), ".json")

    def answer(self, socket: ServerConnection, request: Request) -> Response | None:
        """The response, or None to go on and open a WebSocket."""
        path = request.path.partition("?")[0]
        if table_name(path) is not None or is_the_owners(path):
            return _FULL.response() if self._connections() >= MOST_CONNECTIONS else None
        if path == foundry.MANIFEST_PATH:
            return Page(foundry.manifest(_origin(socket, request)), ".json").response()
        if path == foundry.ZIP_PATH:
            return Page(foundry.module_zip(_origin(socket, request)), ".zip").response()
        return self._pages.get(path, _NOT_FOUND).response()


def _origin(socket: ServerConnection, request: Request) -> str:
    """The address by which this client reached us, through a reverse proxy if there is one."""
    host = next(iter(request.headers.get_all("Host")), "127.0.0.1")
    encrypted = socket.transport.get_extra_info("sslcontext") is not None
    proxied = "https" in request.headers.get_all("X-Forwarded-Proto")
    return f"{'https' if encrypted or proxied else 'http'}://{host}"


def is_the_owners(target: str) -> bool:
    return target.partition("?")[0] == "/owner"


def table_name(target: str) -> str | None:
    path = target.partition("?")[0]
    return unquote(path.removeprefix(_TABLES)).rstrip("/") if path.startswith(_TABLES) else None

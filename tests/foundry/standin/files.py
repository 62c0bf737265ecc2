"""Serves the files of the stand-in and the module, from one address so that tabs can cache them."""

from contextlib import asynccontextmanager
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from websockets.asyncio.server import serve
from websockets.datastructures import Headers
from websockets.http11 import Response

from vtt_bridge.server.foundry import module_files

_HERE = Path(__file__).parent
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
}


@asynccontextmanager
async def serving_files(tls=None):
    """Gives the origin at which they are served."""
    files = {f"/modules/vtt-bridge/{path}": body for path, body in module_files().items()} | {
        f"/standin/{file.relative_to(_HERE).as_posix()}": file.read_bytes()
        for file in _HERE.rglob("*")
        if file.suffix in _MEDIA_TYPES
    }

    def answer(_, request):
        path = urlsplit(request.path).path
        path = "/standin/index.html" if path == "/game" else path
        status = HTTPStatus.OK if path in files else HTTPStatus.NOT_FOUND
        body = files.get(path, b"")
        headers = {
            "Content-Type": f"{_MEDIA_TYPES.get(Path(path).suffix, 'text/plain')}; charset=utf-8",
            "Content-Length": str(len(body)),
            "Cache-Control": "max-age=3600",
            "Connection": "close",
        }
        return Response(status, status.phrase, Headers(headers), body)

    async with serve(None, "127.0.0.1", 0, process_request=answer, ssl=tls) as listener:
        yield f"{'https' if tls else 'http'}://127.0.0.1:{listener.sockets[0].getsockname()[1]}"

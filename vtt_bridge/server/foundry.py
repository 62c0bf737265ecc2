"""The Foundry module, put together for Foundry's installer."""

import json
from functools import cache
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from vtt_bridge import shipped

MANIFEST_PATH = "/foundry/module.json"
ZIP_PATH = "/foundry/vtt-bridge.zip"

_MANIFEST = "module.json"
_SOURCE = shipped.MANIFESTS / "foundry"
_SHARED_WITH_THE_CONSOLE = {
    "scripts/link.js": "link.js",
    "scripts/dom.js": "dom.js",
    "styles/cards.css": "cards.css",
}


def module_files() -> dict[str, bytes]:
    own = {
        file.relative_to(_SOURCE).as_posix(): file.read_bytes()
        for file in sorted(_SOURCE.rglob("*"))
        if file.suffix in (".js", ".json", ".css")
    }
    return own | {
        to: (shipped.CONSOLE / name).read_bytes() for to, name in _SHARED_WITH_THE_CONSOLE.items()
    }


def manifest(origin: str) -> bytes:
    """`module.json`, saying that the module and its updates come from the bridge at `origin`."""
    keys: dict[str, Any] = json.loads((_SOURCE / _MANIFEST).read_bytes())
    keys |= {"manifest": origin + MANIFEST_PATH, "download": origin + ZIP_PATH}
    return json.dumps(keys, indent=2).encode()


def module_zip(origin: str) -> bytes:
    """Foundry keeps the zip's own `module.json`, and looks for updates where that says."""
    packed = BytesIO(_zip_without_manifest())
    with ZipFile(packed, "a") as archive:
        archive.writestr(_MANIFEST, manifest(origin))
    return packed.getvalue()


@cache
def _zip_without_manifest() -> bytes:
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for path, content in module_files().items():
            if path != _MANIFEST:
                archive.writestr(path, content)
    return packed.getvalue()

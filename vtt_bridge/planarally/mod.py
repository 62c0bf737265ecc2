"""Keeps the bridge's mod, which adds to the tokens' right-click menu, installed in the game."""

import logging
from hashlib import sha256
from io import BytesIO
from typing import Any
from zipfile import ZipFile, ZipInfo

from vtt_bridge import shipped
from vtt_bridge.planarally.board import Board
from vtt_bridge.planarally.game import UploadRefusedError
from vtt_bridge.planarally.progress import Progress

TAG = "vtt-bridge"

_FILES = ("mod.toml", "index.js", "index.css")
_INSTALLED = "Reload the page to get the bridge's right-click menu on tokens."
_REFUSED = "The right-click menu could not be installed, but every command works in chat."

_log = logging.getLogger(__name__)


def packed() -> bytes:
    """The same bytes at any time and on any system, as PlanarAlly knows a mod by their hash."""
    pam = BytesIO()
    with ZipFile(pam, "w") as archive:
        for name in _FILES:
            file = ZipInfo(name)
            file.create_system = 0
            archive.writestr(file, (shipped.MANIFESTS / "planarally" / name).read_text("utf-8"))
    return pam.getvalue()


class Mod:
    def __init__(self, board: Board, progress: Progress):
        self._board, self._progress = board, progress
        self._linked: list[dict[str, str]] = []
        board.game.listeners.append(self._hear)

    async def set_up(self, *, is_wanted: bool | None) -> list[str]:
        """Gives what chat should hear. Unless the GM says, one that was removed stays away."""
        if is_wanted is None:
            is_wanted = bool(self._linked) or not self._progress.has_settled_the_mod
            if not is_wanted:
                _log.info("The right-click menu is off. To install it, join again, or use --mod.")
        pam = packed()
        current = sha256(pam).hexdigest() if is_wanted else None
        is_due = bool(current and not self._has(current))
        if current and is_due and (reason := await self._install(pam, current)):
            _log.warning("%s %s", _REFUSED, reason)
            return [_REFUSED]
        for old in self._linked:
            if old["hash"] != current:
                await self._board.game.attempt("Mods.Room.Remove", old)
        self._progress.has_settled_the_mod = True
        return [_INSTALLED] * is_due

    async def _install(self, pam: bytes, its_hash: str) -> str | None:
        """Gives the reason if it fails."""
        try:
            uploaded = await self._board.game.upload("mod/upload", pam)
        except UploadRefusedError as refusal:
            return f"PlanarAlly answered: {refusal}"
        await self._board.game.attempt("Mods.Room.Link", _link_to(uploaded))
        await self._board.refresh(force=True)
        return None if self._has(its_hash) else "PlanarAlly did not add it to the game."

    def _has(self, its_hash: str) -> bool:
        return any(mod["hash"] == its_hash for mod in self._linked)

    def _hear(self, event: str, data: Any) -> None:
        if event == "Room.Info.Set":
            self._linked = [_link_to(mod) for mod in data.get("mods", ()) if mod["tag"] == TAG]


def _link_to(mod: dict[str, Any]) -> dict[str, str]:
    return {key: mod[key] for key in ("tag", "version", "hash")}

"""Keeps the PlanarAlly adapter in one game, as a task of the server, and says how it fares."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextvars import ContextVar
from importlib import import_module
from typing import TYPE_CHECKING

from attrs import field, frozen

from vtt_bridge.errors import BridgeError, FaultError, InvalidError
from vtt_bridge.planarally.addresses import TableAddress, game_address
from vtt_bridge.protocol.frames import Message

if TYPE_CHECKING:
    from vtt_bridge.planarally.adapter import Adapter

SECONDS_BETWEEN_TRIES = 2.0

_MOST_NOTES = 100
_NO_EXTRA = (
    "This copy of the bridge was installed without its PlanarAlly part. In the bridge's folder, run"
    ' pip install ".[planarally]", and then start the bridge again.'
)
_KEEPS_TRYING = "The bridge keeps trying."

_log = logging.getLogger(__name__)
_notes: ContextVar[deque[str]] = ContextVar("notes")


class _NoteTaker(logging.Handler):
    """What the adapter would print in a window of its own goes to the console of its table."""

    def emit(self, record: logging.LogRecord) -> None:
        if (notes := _notes.get(None)) is not None:
            notes.append(record.getMessage())


logging.getLogger("vtt_bridge.planarally").addHandler(_NoteTaker())


@frozen
class Invitation:
    game: str
    account: str
    password: str = field(repr=False)
    menu: bool
    remember: bool


class Attendance:
    def __init__(self, invitation: Invitation, *, is_new: bool = False):
        self.invitation = invitation
        self._is_new = is_new  # later, the GM may have removed the menu in PlanarAlly
        self._adapter: Adapter | None = None
        self._state = "joining"
        self._problem: str | None = None
        self._notes: deque[str] = deque(maxlen=_MOST_NOTES)

    def report(self) -> Message:
        state, problem, told = self._state, self._problem, self.invitation
        if self._adapter and self._adapter.is_connected:
            state, problem = "connected", None
        elif self._adapter and self._adapter.has_been_connected:
            state, problem = "waiting", f"The connection is lost. {_KEEPS_TRYING}"
        keys = {"game": told.game, "account": told.account, "menu": told.menu}
        keys |= {
            "name": game_address(told.game).name,
            "remember": told.remember,
            "notes": [*self._notes],
        }
        return keys | {"state": state, "problem": problem}

    async def run(self, locate: Callable[[], TableAddress | None]) -> None:
        """Until the table is gone. It is looked up at each try, as its key may be replaced."""
        _notes.set(self._notes)
        self._state, self._problem = "joining", None
        while table := locate():
            if self._state != "failed":
                await self._try(table)
            await asyncio.sleep(SECONDS_BETWEEN_TRIES)

    async def _try(self, table: TableAddress) -> None:
        try:
            await _import_the_adapter()
            await self._stay_in_the_game(table)
        except BridgeError as refusal:
            self._fail(str(refusal))
        except Exception as fault:
            self._fail(f"The game was left: {FaultError(fault)}.")
        finally:
            self._is_new &= not (self._adapter and self._adapter.has_been_connected)
            self._adapter = None

    async def _stay_in_the_game(self, table: TableAddress) -> None:
        from vtt_bridge.planarally.adapter import Adapter, SilenceError
        from vtt_bridge.planarally.game import Account
        from vtt_bridge.planarally.link import KeyRefusedError

        told = self.invitation
        account = Account(told.account, told.password)
        mod = None if told.menu and not self._is_new else told.menu
        self._adapter = Adapter(game_address(told.game), account, table, mod=mod)
        try:
            await self._adapter.run()
        except KeyRefusedError:
            self._state, self._problem = "joining", None
        except SilenceError as silence:
            self._state, self._problem = "waiting", f"{silence} {_KEEPS_TRYING}"

    def _fail(self, problem: str) -> None:
        _log.warning("The bridge is not in its PlanarAlly game. %s", problem)
        self._state, self._problem = "failed", problem


async def _import_the_adapter() -> None:
    """In a thread, as its libraries take longer to load than a roll may wait."""
    try:
        await asyncio.to_thread(import_module, "vtt_bridge.planarally.adapter")
    except ModuleNotFoundError:
        raise InvalidError(_NO_EXTRA) from None
    logging.getLogger("engineio.client").setLevel(logging.CRITICAL)  # we tell of a loss ourselves

"""One connection to a PlanarAlly game. Its protocol is internal, so one release is named."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

import aiohttp
import socketio
from attrs import field, frozen

from vtt_bridge.errors import InvalidError, quoted
from vtt_bridge.planarally.addresses import GameAddress

RELEASE = "2026.1.2"
NAMESPACE = "/planarally"
PATIENCE = 60  # seconds; a large map takes many to load
SECONDS_BEFORE_DOUBT = 1.0

_log = logging.getLogger(__name__)


class GameLostError(Exception):
    """PlanarAlly has stopped answering, and may come back."""


class UploadRefusedError(Exception):
    pass


@frozen
class Account:
    name: str
    password: str = field(repr=False)


class Game:
    def __init__(
        self,
        client: Any,
        http: aiohttp.ClientSession,
        address: GameAddress,
        user: str,
        wake: Callable[[], None],
    ):
        self.address, self.user = address, user
        self.listeners: list[Callable[[str, Any], None]] = []
        self._client, self._http, self._wake = client, http, wake
        self._gone: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._loaded: asyncio.Future[None] | None = None
        client.on("*", self._hear, NAMESPACE)
        client.on("disconnect", self._lose, NAMESPACE)

    def check(self) -> None:
        if self._gone.done():
            raise GameLostError

    async def ask(self, event: str, data: object = None) -> Any:
        reply = await self._send(event, data)
        if not await self._arrives(reply, PATIENCE):
            raise GameLostError
        return reply.result()

    async def load(self, event: str, data: object = None) -> None:
        """Asks for a map. The acknowledgement can be lost if somebody leaves meanwhile."""
        loaded = self._loaded = asyncio.get_running_loop().create_future()
        await self._send(event, data)
        if not await self._arrives(loaded, PATIENCE):
            raise GameLostError

    async def attempt(self, event: str, data: object) -> Any:
        """Like `ask`, but None if PlanarAlly drops the request, as it does for a deleted token.

        It answers in order, so a later answer tells a dropped request from a slow one.
        """
        reply = await self._send(event, data)
        if not await self._arrives(reply, SECONDS_BEFORE_DOUBT):
            await self.ask("Room.List")
        return reply.result() if reply.done() else None

    async def upload(self, route: str, content: bytes) -> Any:
        url = f"{self.address.server}/api/{route}"
        try:
            async with self._http.post(url, data=content) as response:
                if not response.ok:
                    raise UploadRefusedError(f"{response.status} {quoted(await response.text())}")
                return await response.json()
        except (aiohttp.ClientError, TimeoutError) as error:
            raise UploadRefusedError(repr(error)) from error

    async def _send(self, event: str, data: object) -> "asyncio.Future[Any]":
        reply = asyncio.get_running_loop().create_future()
        try:
            await self._client.emit(event, data, NAMESPACE, lambda a=None: reply.set_result(a))
        except socketio.exceptions.BadNamespaceError:
            raise GameLostError from None
        return reply

    async def _arrives(self, reply: "asyncio.Future[Any]", seconds: float) -> bool:
        either = [reply, self._gone]
        await asyncio.wait(either, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        self.check()
        return reply.done()

    def _hear(self, event: str, data: Any = None) -> None:
        for listener in self.listeners:
            listener(event, data)
        if event == "Location.Loaded" and self._loaded and not self._loaded.done():
            self._loaded.set_result(None)
        self._wake()

    def _lose(self, _reason: object = None) -> None:
        if not self._gone.done():
            self._gone.set_result(None)
        self._wake()


@asynccontextmanager
async def joined(
    address: GameAddress, account: Account, wake: Callable[[], None]
) -> AsyncIterator[Game]:
    """An `InvalidError` is a refusal that trying again won't cure."""
    async with aiohttp.ClientSession(
        cookie_jar=aiohttp.CookieJar(unsafe=True),  # or it keeps none for a bare IP address
        timeout=aiohttp.ClientTimeout(total=PATIENCE, connect=10),
    ) as http:
        client = socketio.AsyncClient(
            reconnection=False,
            handle_sigint=False,
            http_session=http,
            websocket_extra_options={"max_msg_size": 0},  # a floor comes in one message
        )
        try:
            game = Game(client, http, address, await _log_in(http, address, account), wake)
            query = urlencode({"user": address.creator, "room": address.name}, quote_via=quote)
            await client.connect(
                f"{address.server}?{query}",
                transports=["websocket"],
                namespaces=[NAMESPACE],
                socketio_path=f"{urlsplit(address.server).path}/socket.io",
                wait_timeout=PATIENCE,
            )
        except (aiohttp.ClientError, TimeoutError, socketio.exceptions.ConnectionError) as error:
            raise GameLostError from error
        try:
            yield game
        finally:
            await client.disconnect()


async def _log_in(http: aiohttp.ClientSession, address: GameAddress, account: Account) -> str:
    """Gives the account's name as PlanarAlly spells it."""

    async def get(route: str) -> Any:
        async with http.get(f"{address.server}/api/{route}", raise_for_status=True) as response:
            return await response.json()

    credentials = {"username": account.name, "password": account.password}
    async with http.post(f"{address.server}/api/login", json=credentials) as response:
        if response.status == HTTPStatus.UNAUTHORIZED:
            raise InvalidError(
                f"PlanarAlly has no account {quoted(account.name)} with that password."
            )
        response.raise_for_status()
    user: str = (await get("auth"))["username"]
    _check_game(address, user, (await get("rooms"))["joined"])
    if (release := (await get("version"))["release"]) != RELEASE:
        _log.warning("This is PlanarAlly %s. The bridge is tested only with %s.", release, RELEASE)
    return user


def _check_game(address: GameAddress, user: str, games: list[dict[str, Any]]) -> None:
    if user == address.creator:
        raise InvalidError("The bridge needs an account of its own, as it moves from map to map.")
    theirs = [game["name"] for game in games if game["creator"] == address.creator]
    if address.name not in theirs:
        raise InvalidError(
            f"{user} has not joined a game of {address.creator}'s called {quoted(address.name)}:"
            " check the address, and open the game's invitation link as that account."
        )

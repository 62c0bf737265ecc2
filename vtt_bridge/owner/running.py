"""The bridge from its start to its stop. It pauses to put the journal right, if it has to."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from ssl import SSLContext
from typing import Any

from websockets.frames import CloseCode

from vtt_bridge.errors import BridgeError, InvalidError, StorageError
from vtt_bridge.journal.folder import LOCK
from vtt_bridge.journal.transactions import sole_use
from vtt_bridge.owner import planarally
from vtt_bridge.owner.conversation import serve_the_owner
from vtt_bridge.owner.owner import Owner
from vtt_bridge.safety.serving import served_journal
from vtt_bridge.safety.watch import Mishap
from vtt_bridge.server.address import Address
from vtt_bridge.server.bridge import Bridge, PortInUseError, running_bridge
from vtt_bridge.server.safeguard import SECONDS_BETWEEN_LOOKS


async def run(
    owner: Owner,
    ports: Sequence[int],
    tls: SSLContext | None,
    on_ready: Callable[[Bridge, Mishap | None], Awaitable[None]],
) -> None:
    """It takes the first of `ports` that is free. Its caller has sole use of the folder."""
    locking, mishap = asyncio.create_task(_renew_a_deleted_lock(owner.data)), None
    try:
        while not owner.has_quit.is_set():
            with served_journal(owner.data, mishap) as (db, is_damaged):
                for_the_owner = partial(serve_the_owner, owner)
                async with running_bridge(db, owner.key, tls, for_the_owner) as bridge:
                    await _listen(owner, bridge, [owner.port] if owner.port else ports)
                    await on_ready(bridge, mishap)
                    mishap = await _serve(owner, bridge, is_damaged=is_damaged)
    finally:
        locking.cancel()


async def _serve(owner: Owner, bridge: Bridge, *, is_damaged: bool) -> Mishap | None:
    """Until the owner quits, or something befalls the journal."""
    guard = bridge.safeguard
    jobs = [owner.has_quit.wait, guard.until_the_file_is_gone, guard.keep_note_of_the_seqs]
    async with planarally.attending(owner, bridge):
        mishap: Mishap = await _first_of(jobs + [guard.until_damage_is_found] * (not is_damaged))
    if owner.has_quit.is_set():
        return None
    bridge.close_code = CloseCode.SERVICE_RESTART
    return mishap


async def _renew_a_deleted_lock(data: Path) -> None:
    """Or a second bridge could start, and write to the same journal."""
    with ExitStack() as locks:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            if not (data / LOCK).exists():
                with suppress(BridgeError):
                    locks.enter_context(sole_use(data))


async def _listen(owner: Owner, bridge: Bridge, ports: Sequence[int]) -> None:
    for port in ports:
        try:
            owner.port = await bridge.listen(owner.host, port)
            break
        except PortInUseError:
            if port == ports[-1]:
                raise
    if owner.phone_host:
        with suppress(InvalidError):  # it listens there already, or has left that network
            await bridge.listen(owner.phone_host, owner.port)
    owner.address = Address.of_server(owner.host, owner.port, encrypted=bool(bridge.tls))
    with suppress(StorageError):  # the folder may have been deleted, with the journal
        owner.key.keep(owner.data)
        owner.address.remember(owner.data)


async def _first_of(jobs: Sequence[Callable[[], Coroutine[Any, Any, Any]]]) -> Any:
    tasks = [asyncio.create_task(job()) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        return done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)

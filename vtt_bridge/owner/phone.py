"""Lets a phone on the same network reach a bridge that listens only on its own computer."""

import socket

from attrs import frozen

from vtt_bridge.errors import InvalidError
from vtt_bridge.owner.owner import Owner, Request
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.library import read_keys
from vtt_bridge.schema.bounds import Id
from vtt_bridge.server.address import Address, is_loopback

_ELSEWHERE = ("192.0.2.1", 9)  # reserved for examples. Connecting a UDP socket sends nothing


@frozen(kw_only=True)
class _Phone:
    id: Id
    on: bool


async def let_in(request: Request) -> Message:
    owner, bridge, wanted = request.owner, request.bridge, read_keys(request.message, _Phone).on
    if wanted and not owner.phone_host:
        host = own_network_address()
        if is_loopback(owner.host):
            await bridge.listen(host, owner.port)
        owner.phone_host = host
    elif owner.phone_host and not wanted:
        if not is_loopback(owner.host):
            raise InvalidError("The bridge was started with --host, so it is open until it stops.")
        host, owner.phone_host = owner.phone_host, None
        await bridge.stop_listening(host)
    return {"origin": origin(owner)}


def origin(owner: Owner) -> str | None:
    if not owner.phone_host:
        return None
    return Address.of_server(
        owner.phone_host, owner.port, encrypted=owner.address.is_encrypted
    ).origin


def own_network_address() -> str:
    """The one by which this computer would reach another."""
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.connect(_ELSEWHERE)
            return str(probe.getsockname()[0])
    except OSError:
        raise InvalidError(
            "This computer is on no network. Connect it to the phone's Wi-Fi."
        ) from None

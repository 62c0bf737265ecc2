"""The owner has the server itself join a PlanarAlly game, so that no second window is needed."""

import ssl
from contextlib import AbstractAsyncContextManager
from functools import partial

from attrs import field, frozen

from vtt_bridge.journal.tables import all_tables, table_named
from vtt_bridge.owner.attendance import Invitation
from vtt_bridge.owner.owner import Owner, Request
from vtt_bridge.planarally.addresses import TableAddress, game_address
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.library import read_keys
from vtt_bridge.schema.bounds import Id, LongText, Text
from vtt_bridge.server.address import Address
from vtt_bridge.server.bridge import Bridge


@frozen(kw_only=True)
class _Leave:
    id: Id
    table: Text


@frozen(kw_only=True)
class _Join(_Leave):
    game: LongText
    account: Text
    password: Text = field(repr=False)
    menu: bool = True
    remember: bool = False


async def join(request: Request) -> Message:
    """It is answered at once, and `status` tells how the joining goes."""
    order = read_keys(request.message, _Join)
    table = table_named(request.bridge.db, order.table)
    game_address(order.game)
    invitation = Invitation(order.game, order.account, order.password, order.menu, order.remember)
    await request.owner.games.join(table.uid, invitation)
    return {}


async def leave(request: Request) -> Message:
    table = table_named(request.bridge.db, read_keys(request.message, _Leave).table)
    await request.owner.games.leave(table.uid)
    return {}


def attending(owner: Owner, bridge: Bridge) -> AbstractAsyncContextManager[None]:
    return owner.games.attended(partial(_address_of, owner, bridge))


def _address_of(owner: Owner, bridge: Bridge, uid: str) -> TableAddress | None:
    """As the server reaches itself."""
    table = next((each for each in all_tables(bridge.db) if each.uid == uid), None)
    if not table:
        return None
    url = Address.of_server(owner.host, owner.port, encrypted=False).socket(table.name)
    if not bridge.tls:
        return TableAddress(url, owner.key.key_for(table))
    # The certificate is for the name that others use, and this connection stays on this computer.
    unchecked = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    unchecked.check_hostname, unchecked.verify_mode = False, ssl.CERT_NONE
    return TableAddress(url.replace("ws", "wss", 1), owner.key.key_for(table), unchecked)

"""What a start says and shows, once the port is ours: one that fails must not use up a key."""

import logging
import sqlite3
import time
import webbrowser
from pathlib import Path
from threading import Thread

from attrs import define

from vtt_bridge.cli.link import owners_link
from vtt_bridge.journal.database import FILE_NAME, reading_as_it_is
from vtt_bridge.journal.incidents import recent_incidents
from vtt_bridge.journal.tables import all_tables
from vtt_bridge.journal.transactions import transaction
from vtt_bridge.owner.owner import Owner
from vtt_bridge.safety.automatic_backups import automatic_backups, latest_backups
from vtt_bridge.safety.watch import Mishap
from vtt_bridge.server.address import Address, is_loopback
from vtt_bridge.server.bridge import Bridge
from vtt_bridge.server.foundry import MANIFEST_PATH
from vtt_bridge.settings.state import create_table
from vtt_bridge.shipped import DEFAULT_PACK

FIRST_TABLE = "default"
SECONDS_FOR_ANOTHER_TO_START = 30

_UNENCRYPTED = (
    "Warning: other computers can reach the bridge, and without --cert its keys and cards cross"
    " the network unencrypted. Do this only on a network that you trust."
)

_log = logging.getLogger(__name__)


@define
class Greeting:
    owner: Owner
    wanted_port: int
    rules: str | None
    book: str | None
    opens_the_browser: bool
    shows_keys: bool  # a person reads this, and not a service's log

    async def give(self, bridge: Bridge, after: Mishap | None) -> None:
        owner, address, has_tables = self.owner, self.owner.address, bool(all_tables(bridge.db))
        _log.info("Serving at %s", address.origin)
        if after and has_tables:
            return
        if not bridge.tls and not is_loopback(owner.host):
            _log.warning(_UNENCRYPTED)
        is_new = not (has_tables or automatic_backups(owner.data))
        if is_new:
            self._make_a_table(bridge.db)
        elif has_tables:
            self._list_the_tables(bridge.db)
        else:
            self._offer_the_backups()
        link = owners_link(bridge.db, owner.data)
        if self.shows_keys:
            print(
                "\nIf your browser doesn't open, use this link. It is the owner's: it also has the"
            )
            print("sample fight, and can add and restore tables. Keep it to yourself.")
            print(f"\n  {link}")
        else:
            print("\n`vtt-bridge link --owner` prints a link that can also add and restore tables.")
        self._conclude()
        if self.opens_the_browser:
            Thread(target=webbrowser.open, args=[link], daemon=True).start()  # it may not return

    def _make_a_table(self, db: sqlite3.Connection) -> None:
        rules, address = self.rules or DEFAULT_PACK, self.owner.address
        is_first = not (
            recent_incidents(self.owner.data) or db.execute("SELECT 1 FROM tables").fetchone()
        )
        with transaction(db):
            _, key = create_table(db, FIRST_TABLE, rules, self.book)
        if not is_first:
            print("The journal has no table, and the data folder has no automatic backup.")
        which = "your first table" if is_first else "a new, empty table"
        print(f"vtt-bridge is running, and has made {which} under the {rules} rules.\n")
        print(f"  Console  {address.console(FIRST_TABLE, key)}")
        print(f"  Address  {address.socket(FIRST_TABLE)}")
        print(f"  Key      {key}\n")
        print("The console's link holds the table's key, so keep it from your players.")
        print("If you lose it, `vtt-bridge link` prints another.")

    def _list_the_tables(self, db: sqlite3.Connection) -> None:
        address = self.owner.address
        print(f"vtt-bridge is running. The console is at {address.origin}/\n")
        for table in all_tables(db):
            print(f"  {address.socket(table.name)}")
        print("\nLost a table's link? `vtt-bridge link NAME` prints one.")
        if self.rules or self.book:
            print(
                "--rules and --book count only at the first start: change the rules in the console."
            )

    def _offer_the_backups(self) -> None:
        print(f"vtt-bridge is running at {self.owner.address.origin}/, but has no table.")
        print("Restore the latest backup in the owner's console, or with its command:\n")
        for each in sorted(latest_backups(self.owner.data).values(), reverse=True):
            print(f"  {each.table}, as it was on {each.when}")
            print(f'    vtt-bridge restore "{each.file}" --data "{self.owner.data}"')

    def _conclude(self) -> None:
        owner, address = self.owner, self.owner.address
        if self.wanted_port not in (0, owner.port):
            print(f"\nAnother program has port {self.wanted_port}, so this is on {owner.port}.")
            print("If your VTT has a link with the other port, give it the new one.")
        if address.for_others:
            print(address.advice_for_others)
        print(f"\nFor Foundry, install the module from {address.origin}{MANIFEST_PATH}")
        print("The console's Setup tab has the rest, for PlanarAlly too.")
        print(f"\nThe journal is in {owner.data}. Leave this window open; Ctrl-C stops the bridge.")


def open_the_running_one(data: Path) -> bool:
    """Whether there is one. After a double-click too many, it is still starting."""
    give_up = time.monotonic() + SECONDS_FOR_ANOTHER_TO_START
    while not Address.last_used(data).answers():
        if time.monotonic() > give_up:
            return False
        time.sleep(0.2)
    with reading_as_it_is(data / FILE_NAME) as db:
        link = owners_link(db, data)
    print(f"vtt-bridge is already running, so this opens its console:\n\n  {link}")
    webbrowser.open(link)
    return True

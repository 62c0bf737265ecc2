"""The server side of the stand-in for Foundry: its documents, and who may write them."""

import asyncio
import json
import re
from copy import deepcopy
from urllib.parse import parse_qs, urlsplit

from websockets.asyncio.server import broadcast, serve
from websockets.exceptions import ConnectionClosed

PLAYER, GAMEMASTER = 1, 4
OWNER = 3


class Server:
    def __init__(self, description):
        self.documents = {}
        self.revision = 0
        self._users = {}
        self._description = description

    async def start(self):
        self._listener = await serve(
            self._attend,
            "127.0.0.1",
            0,
            ping_interval=None,
            max_size=None,
            compression=None,
        )
        self.port = self._listener.sockets[0].getsockname()[1]

    async def stop(self):
        self._listener.close()
        await self._listener.wait_closed()

    async def absence_of(self, user):
        """Waits until the user's closed tabs have been noticed."""
        for page in [page for page, owner in self._users.items() if owner == user]:
            await page.wait_closed()
        await asyncio.sleep(0)

    def commit(self, action, uuid, data, *, options=None, writer=None, request=None):
        """Makes a change, and tells every page of it."""
        if action == "delete":
            for key in [key for key in self.documents if f"{key}.".startswith(f"{uuid}.")]:
                del self.documents[key]
        else:
            _merge(self.documents.setdefault(uuid, {"_id": uuid.rpartition(".")[2]}), data)
        self.revision += 1
        change = {"action": action, "uuid": uuid, "data": data, "options": options or {}}
        change["userId"] = self._users.get(writer)
        for page in self._users:
            reply = {"change": change, "request": request if page is writer else None}
            broadcast([page], json.dumps(reply))

    async def _attend(self, page):
        [user] = parse_qs(urlsplit(page.request.path).query)["user"]
        self._mark(user, active=True)
        self._users[page] = user
        state = {"documents": list(self.documents.items()), "revision": self.revision}
        broadcast([page], json.dumps(self._description | state | {"userId": user}))
        try:
            async for frame in page:
                self._write(page, **json.loads(frame))
        except ConnectionClosed:
            pass  # A closed tab doesn't say goodbye.
        finally:
            del self._users[page]
            self._mark(user, active=False)

    def _mark(self, user, *, active):
        if user not in self._users.values():
            self.commit("update", f"User.{user}", {"active": active})

    def _write(self, page, request, action, uuid, data, options):
        if refusal := self._refusal(self._users[page], action, uuid, data):
            broadcast([page], json.dumps({"request": request, "refusal": refusal}))
        else:
            self.commit(action, uuid, data, options=options, writer=page, request=request)

    def _refusal(self, user, action, uuid, data):
        kind, identifier = uuid.split(".")[-2:]
        if action == "create" and not re.fullmatch("[A-Za-z0-9]{16}", identifier):
            return f"The _id [{identifier}] must be 16 letters and digits"
        if action == "create" and uuid in self.documents:
            return f"The _id [{identifier}] already exists"
        if action != "create" and kind != "Setting" and uuid not in self.documents:
            return f"{kind} [{identifier}] does not exist"
        account = self.documents[f"User.{user}"]
        if account["role"] != GAMEMASTER and not self._owns(user, uuid, data):
            return f"User {account['name']} lacks permission to {action} {kind} [{identifier}]"
        return None

    def _owns(self, user, uuid, data):
        source = self.documents.get(uuid, data)
        match uuid.split("."):
            case ["User", identifier]:
                return identifier == user and "role" not in data
            case ["Combat", _]:  # a player can end their turn
                return data.keys() <= {"round", "turn"} and bool(data)
            case ["ChatMessage", _]:
                return source.get("author") == data.get("author", user) == user
            case ["Actor", actor, *_] | ["Scene", _, "Token", _, "Actor", actor, *_]:
                pass
            case ["Scene", _, "Token", _] | ["Combat", _, "Combatant", _]:
                actor = source["actorId"]
            case _:
                return False
        ownership = self.documents.get(f"Actor.{actor}", {}).get("ownership", {})
        return ownership.get(user, ownership.get("default")) == OWNER


def _merge(source, changes):
    for key, value in changes.items():
        if key.startswith("-="):
            source.pop(key[2:], None)
        elif isinstance(value, dict):
            if not isinstance(source.get(key), dict):
                source[key] = {}
            _merge(source[key], value)
        else:
            source[key] = deepcopy(value)

"""What outlasts the adapter, above all the last outcome that the tokens have.

PlanarAlly stores it, so it always goes with them. It also sends each save to every browser on the
map, so nothing secret belongs here.
"""

import json
from collections import deque

from attrs import asdict

from vtt_bridge.planarally.fight import Fight
from vtt_bridge.planarally.game import Game, GameLostError
from vtt_bridge.protocol.frames import Message

_MOST_EVENTS = 100


class Progress:
    def __init__(self, game: Game):
        self.table: str | None = None
        self.seq = 0
        self.withheld: deque[str] = deque(maxlen=_MOST_EVENTS)  # events that had no card
        self.held: deque[str] = deque(maxlen=_MOST_EVENTS)  # events that chat knows to be waiting
        self.unfinished: list[Message] = []  # commands, as `unfinished.py` describes them
        self.fights: dict[str, Fight] = {}  # by map
        self.has_seen_every_map = False
        self.has_settled_the_mod = False  # it has been installed or declined
        self._game = game
        self._stored: str | None = None
        # The account's own block, as any player could write to the game's.
        name = f"{game.address.creator}/{game.address.name}"
        self._block = {"category": "user", "source": "vtt-bridge", "name": name}

    async def load(self) -> None:
        if stored := await self._read():
            data = json.loads(stored)
            self.table, self.seq = data["table"], data["seq"]
            self.withheld.extend(data["withheld"])
            self.held.extend(data.get("held", ()))
            self.unfinished = data.get("unfinished", [])
            self.has_seen_every_map = data.get("has_seen_every_map", False)
            self.has_settled_the_mod = data.get("has_settled_the_mod", False)
            self.fights = {place: Fight(**keys) for place, keys in data.get("fights", {}).items()}

    def is_of(self, welcome: Message) -> bool:
        return bool(self.table == welcome["table"] and self.seq <= welcome["seq"])

    async def advance_to(self, table: str, seq: int) -> None:
        self.table, self.seq = table, seq
        await self.save()

    async def save(self) -> None:
        kept = {key: value for key, value in vars(self).items() if not key.startswith("_")}
        kept["fights"] = {place: asdict(fight) for place, fight in self.fights.items()}
        if (data := json.dumps(kept, default=list)) == self._stored:
            return
        event = "DataBlock.Save" if self._stored else "DataBlock.Create"
        await self._game.attempt(event, self._block | {"data": data})
        if await self._read() != data:
            raise GameLostError  # to play on without it could apply a hit twice

    async def _read(self) -> str | None:
        block = await self._game.ask("DataBlock.Load", self._block)
        self._stored = block["data"] if block else None
        return self._stored

"""The soak's stand-in for a VTT, which checks every outcome as it comes, in bounded memory."""

import random
from collections import deque
from hashlib import sha256

import orjson
from attrs import define

from tests.benchmarks.workload import play

_IN_FLIGHT = 4
_MOST_TOKENS = 20  # the party, and the monsters of the last few fights
_UNHURT = {"temp_hp": 0, "nonlethal": 0, "state": "up"}


@define
class Heard:
    """A table's outcomes so far, as one digest."""

    seq: int = 0
    digest: bytes = b""

    def add(self, outcome):
        assert outcome["seq"] == self.seq + 1, f"seq {outcome['seq']} follows {self.seq}"
        self.seq += 1
        self.digest = sha256(
            self.digest + orjson.dumps(outcome, option=orjson.OPT_SORT_KEYS)
        ).digest()


class Vtt:
    def __init__(self, table, seed, retired):
        """`retired` is a file, for the hit points of tokens that have left the map."""
        self.name, self.heard = table["table"], Heard()
        self.resent = self.caught_up = 0
        self._key, self._retired = table["key"], retired
        self._messages = self._evening(seed)
        self._unanswered = deque()
        self._tokens = {}  # vitals by id, the one that was last played last

    async def play(self, bridge, wants_more):
        """One connection, until no more is wanted and all is answered."""
        hello = {"key": self._key, "since": self.heard.seq}
        async with bridge.client(self.name, binary=True, **hello) as client:
            missed = client.welcome["seq"] - self.heard.seq
            assert missed >= 0, f"{self.name} has lost {-missed} answered events"
            assert missed <= len(self._unanswered), f"{self.name} has more events than were sent"
            await client.send_all(self._unanswered)
            stored = [await client.receive() for _ in range(missed)]
            self.resent += len(self._unanswered)
            self.caught_up += missed
            for outcome in stored:
                self._apply(outcome)
            for outcome in stored:
                again = await client.receive()
                assert again == outcome | {"repeat": True}, f"{outcome['id']} was played again"
            while True:
                while len(self._unanswered) < _IN_FLIGHT and wants_more():
                    self._unanswered.append(next(self._messages))
                    await client.send(self._unanswered[-1])
                if not self._unanswered:
                    return
                self._apply(await client.receive())

    def hit_points(self):
        """Of every creature that it has had, each with its id."""
        self._retired.seek(0)
        yield from map(orjson.loads, self._retired)
        yield from ((key, token["hp"]) for key, token in self._tokens.items())

    def _apply(self, outcome):
        """A connection's messages are answered in order, so any other is lost or doubled."""
        sent = self._unanswered.popleft()
        assert (outcome["type"], outcome["id"]) == ("outcome", sent["id"]), (sent, outcome)
        self.heard.add(outcome)
        if sent["type"] == "observe":
            self._tokens[sent["target"]["id"]] = _unhurt(sent["target"])
        for update in outcome["updates"]:
            token, before, after = (
                self._tokens[update["creature"]],
                update["before"],
                update["after"],
            )
            assert before["hp"] == token["hp"], f"{sent['id']}: {update} doesn't follow {token}"
            token |= after | {"hp": token["hp"] + after["hp"] - before["hp"]}

    def _evening(self, seed):
        """The usual workload. One event in 50 is undone, and the GM raises a PC who has died."""
        chance = random.Random(seed)
        yield {"type": "set", "id": "unattended", "settings": {"approval": "never"}}
        for event in play(seed):
            target = event["target"]
            token = self._tokens.get(target["id"])
            if token and token["state"] == "dead" and target.get("role") == "pc":
                yield {
                    "type": "observe",
                    "id": f"raise-{event['id']}",
                    "target": target | _unhurt(target),
                }
            sides = {key: self._read(event[key]) for key in ("attacker", "target") if key in event}
            if token and chance.random() < 1 / 3:  # only the bridge's own count can be right
                sides["target"] = {"id": target["id"]}
            yield event | sides
            if chance.random() < 1 / 50:
                yield {"type": "undo", "id": f"undo-{event['id']}", "of": event["id"]}

    def _read(self, sheet):
        """As its token stands, which is behind the events in flight."""
        token = self._tokens[sheet["id"]] = self._tokens.pop(sheet["id"], None) or _unhurt(sheet)
        if len(self._tokens) > _MOST_TOKENS:
            oldest = next(key for key in self._tokens if key.startswith("monster"))
            self._retired.write(orjson.dumps([oldest, self._tokens.pop(oldest)["hp"]]) + b"\n")
        return sheet | token | {"seq": self.heard.seq}


def _unhurt(sheet):
    return _UNHURT | {"hp": sheet["max_hp"]}

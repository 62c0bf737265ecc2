"""One fight at a real table, under the default settings."""

import random
from collections import Counter
from typing import NamedTuple

from tests.benchmarks.fights.encounters import text_of
from tests.benchmarks.fights.tally import INEXPRESSIBLE, Tally
from tests.support.messages import message, observe
from tests.support.tables import new_table, query, seeded
from vtt_bridge.table.batches import as_sent
from vtt_bridge.table.queries import reply_to

CAN_ACT = ("up", "staggered", "disabled")


class Habits(NamedTuple):
    """The GM's."""

    pastes_descriptions: bool = True
    stops_when_down: bool = True  # or else every roll of a full attack is played


class Fight:
    def __init__(self, encounter, seed, habits):
        self._habits = habits
        self.book = encounter.book
        self.chance = random.Random(f"tactics {seed}")
        self.tally = Tally()
        self.sheets = {}  # by id, kept up to date as a VTT would
        self.round = 0
        self._used = Counter()
        self._table = new_table(encounter.rules, self.book, seeded(seed), approval="pc_death")

    def add_hero(self, sheet):
        self.sheets[sheet["id"]] = sheet | {"role": "pc", "hp": sheet["max_hp"]}
        self.send(observe(self.sheets[sheet["id"]]), is_counted=False)

    def add_foes(self, foes):
        text = text_of(foes.block, self.book, is_described=self._habits.pastes_descriptions)
        [sheet] = query(self._table, "stat_block", text=text)["creatures"]
        sheet |= {"role": foes.role}
        [added] = self.send(message("add", creature=sheet, count=foes.count), is_counted=False)
        self.sheets |= {each: sheet.copy() for each in added["event"]["creatures"]}
        return added["event"]["creatures"]

    def begin(self, name):
        """The 3.5 and d20 Modern data lack the row for initiative, so the GM types those."""
        totals = {
            who: self.chance.randint(1, 20) + (sheet["dex"] - 10) // 2
            for who, sheet in self.sheets.items()
            if "initiative" not in sheet
        }
        self.order("begin", name=name, creatures=list(self.sheets), totals=totals)

    def next_turn(self):
        order = self.order("next")[-1]["order"]
        self.round = order["round"]
        return order["current"]

    def order(self, do, **keys):
        return self.send(message("initiative", do=do, **keys), is_counted=do == "next")

    def state(self, who):
        return self.sheets[who].get("state", "up")

    def side(self, *states, heroes):
        found = (who for who, sheet in self.sheets.items() if (sheet["role"] == "pc") == heroes)
        return [who for who in found if self.state(who) in (states or CAN_ACT)]

    def enemies(self, who, most=1):
        standing = self.side(heroes=self.sheets[who]["role"] != "pc")
        return self.chance.sample(standing, min(most, len(standing)))

    def spends(self, who, what, uses=1):
        self._used[who, what] += 1
        return self._used[who, what] <= uses

    def routines(self, line):
        return query(self._table, "line", line=line)["routines"]

    def use(self, who, line, targets, **keys):
        """A line's first routine. A full attack is all at one target."""
        rolls, group = self.routines(line)[0]["attacks"], message("batch")
        aimed = [{"id": each} for each in targets]
        keys |= {"targets": aimed} if len(aimed) > 1 else {"target": aimed[0]}
        keys |= {"attacker": {"id": who}, "group": group["id"]}
        rolls = rolls if self.state(who) == "up" else rolls[:1]
        events = [message("") | roll | keys for roll in rolls]
        return self.send(group | {"events": events, "until_down": self._habits.stops_when_down})

    def affect(self, who, name, targets, *, is_counted=False, **keys):
        aimed = [{"id": each} for each in targets]
        event = message("effect", attacker={"id": who}, targets=aimed, name=name, **keys)
        self.send(event, is_counted=is_counted)

    def send(self, sent, *, is_counted=True):
        replies = as_sent(reply_to(sent, self._table))
        if replies[-1]["type"] == "error":
            assert is_counted, replies[-1]
            for _ in sent.get("events", [sent]):
                self.tally.leave(INEXPRESSIBLE, f"Refused: {replies[-1]['message']}")
        outcomes = [each for each in replies if each["type"] == "outcome"]
        for outcome in outcomes:
            for update in outcome["updates"]:
                self.sheets[update["creature"]] |= update["after"]
            if is_counted and outcome["parts"]:
                self.tally.count(outcome)
        for outcome in outcomes:
            if outcome["pending"]:
                self._answer(outcome)
        return outcomes

    def _answer(self, held):
        """The GM drops an attack on one who has fallen, names a troll's banes, and approves."""
        event, buttons = held["event"], (b for each in held["choices"] for b in each["buttons"])
        is_dropped = any(hold["kind"] == "dropped" for hold in event["holds"])
        banes = next((each for each in buttons if each["label"] == "Acid and fire"), None)
        answer = {"type": "undo"} if is_dropped else banes["send"] if banes else {"type": "approve"}
        self.send(message("", of=event["id"]) | answer, is_counted=False)
        if banes:
            self.send(message("") | banes["then"], is_counted=False)

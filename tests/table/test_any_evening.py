"""Events, commands and restarts in any order."""

from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.support.messages import creature
from tests.support.strategies import attacks, creatures, d20
from tests.support.tables import new_table, query, seeded
from vtt_bridge.journal.database import open_journal
from vtt_bridge.journal.log import Log
from vtt_bridge.packs.files import BOOKS, SHIPPED
from vtt_bridge.table.queries import reply_to
from vtt_bridge.table.table import Table

IDS = ("mira", "koth", "troll")

known = st.sampled_from(IDS).map(lambda creature_id: {"id": creature_id})
events = st.one_of(
    attacks(known),
    attacks(known).map(lambda keys: keys | {"group": "g", "secret": True}),
    st.fixed_dictionaries({"type": st.just("heal"), "target": known, "amount": st.integers(0, 90)}),
    st.fixed_dictionaries({"type": st.just("observe"), "target": creatures(IDS)}),
)
overrides = st.sampled_from(
    [{"half": True}, {"verdict": "critical"}, {"verdict": None}, {"amount": 70}, {"save": "fail"}]
)
revisions = st.fixed_dictionaries({}, optional={"overrides": overrides, "target": known})
changes = st.fixed_dictionaries(
    {},
    optional={
        "settings": st.fixed_dictionaries(
            {},
            optional={
                "rules": st.sampled_from(SHIPPED),
                "book": st.sampled_from(BOOKS),
                "approval": st.sampled_from(["pc_death", "never", "always"]),
                "saves": st.sampled_from(["ask_pcs", "auto"]),
                "apply": st.sampled_from([True, True, False]),
            },
        ),
        "options": st.fixed_dictionaries({"massive_damage.threshold": st.none() | st.just(15)}),
        "next": overrides,
    },
)


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.dice = seeded(7)
        self.table = new_table("koth", None, self.dice, Path(self.folder.name), "pc_death")
        self.ids = map(str, count())
        self.outcomes = []
        self.tokens = {}  # what a VTT that only ever writes updates would show

    def teardown(self):
        self.table.log.db.close()
        self.folder.cleanup()

    def send(self, message):
        reply = reply_to({"id": next(self.ids)} | message, self.table)
        if reply["type"] == "outcome":
            self.outcomes.append(reply)
            self.write_tokens(reply, message)
        return reply

    def write_tokens(self, outcome, message):
        if message["type"] == "observe":
            self.tokens[message["target"]["id"]] = self.vitals(message["target"]["id"])
        for update in outcome["updates"]:
            assert update["before"] == self.tokens[update["creature"]]
            self.tokens[update["creature"]] = update["after"]

    def vitals(self, creature_id):
        sheet = self.table.log.creature(creature_id)
        return {key: getattr(sheet, key) for key in ("hp", "temp_hp", "nonlethal", "state")}

    def pick(self, data, outcomes):
        return data.draw(st.sampled_from([o["event"]["id"] for o in outcomes if o["event"]]))

    @initialize()
    def seat_everyone(self):
        self.send({"type": "set", "settings": {"saves": "ask_pcs"}})
        self.send({"type": "observe", "target": creature("mira", role="pc", hp=90, max_hp=90)})
        self.send({"type": "observe", "target": creature("koth", role="pc", temp_hp=9)})
        self.send({"type": "observe", "target": creature("troll", special=["regeneration 5"])})

    @rule(event=events)
    def play(self, event):
        assert self.send(event)["type"] == "outcome"

    @rule(event=events, approves=st.booleans(), roll=d20)
    def play_and_undo(self, event, approves, roll):
        before = dict(self.tokens), self.table.waiting()
        outcome = self.send(event)
        event_id = outcome["id"]
        while approves and outcome["pending"]:
            answer = {"type": "save", "roll": roll}
            step = answer if outcome["pending"] == "save" else {"type": "approve"}
            outcome = self.send(step | {"of": event_id})
        self.send({"type": "undo", "of": event_id})
        assert (self.tokens, self.table.waiting()) == before

    @rule(change=changes)
    def change_the_settings(self, change):
        assert self.send({"type": "set"} | change)["type"] == "outcome"

    @precondition(lambda self: self.table.waiting())
    @rule(data=st.data(), kind=st.sampled_from(["approve", "save", "withdraw"]))
    def settle(self, data, kind):
        self.send({"type": kind, "of": self.pick(data, self.table.waiting())})

    @rule(data=st.data(), revision=revisions)
    def amend(self, data, revision):
        self.send({"type": "amend", "of": self.pick(data, self.outcomes)} | revision)

    @precondition(lambda self: any(outcome["event"] for outcome in self.outcomes[4:]))
    @rule(data=st.data())
    def undo(self, data):
        self.send({"type": "undo", "of": self.pick(data, self.outcomes[4:])})

    @rule()
    def restart(self):
        self.table.log.db.close()
        log = Log(open_journal(Path(self.folder.name)), self.table.log.table_id)
        self.table = Table(log, self.dice)

    @invariant()
    def the_table_read_back_from_its_journal_equals_the_live_one(self):
        read_back = Table(self.table.log)
        assert query(read_back, "table") == query(self.table, "table")
        assert read_back.pack == self.table.pack
        assert read_back.log.outcomes(0, read_back.seq) == self.outcomes

    @invariant()
    def the_tokens_show_what_the_table_believes(self):
        assert self.tokens == {creature_id: self.vitals(creature_id) for creature_id in IDS}

    @invariant()
    def nothing_held_or_secret_reaches_the_players(self):
        outcome = self.outcomes[-1]
        if outcome["pending"] == "approval":
            assert not outcome["updates"]
        if outcome["pending"] == "approval" or (outcome["event"] or {}).get("secret"):
            assert [card["audience"] for card in outcome["cards"]] == ["gm"]


TestAnyEvening = Evening.TestCase
TestAnyEvening.settings = settings(max_examples=20, stateful_step_count=40)

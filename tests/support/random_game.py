"""A random game, and where the standing results alone would take each of its creatures.

The messages go as frames to the server's own writer. The standing results are worked out here,
from the outcomes alone, and played at a fresh table that is never asked to correct anything.
"""

import random

from tests.support.messages import attack, creature, damage, fireball, heal, message, observe
from tests.support.tables import new_table, seeded
from vtt_bridge.protocol.codec import as_keys
from vtt_bridge.protocol.frames import decode, encode
from vtt_bridge.server.writer import Writer

START = [
    creature("mira", role="pc", hp=70, max_hp=80, temp_hp=10, ref=4, evasion="evasion"),
    creature("ogre", hp=60, max_hp=100, dr=["2/-"], ref=3),
]
ORC = {"name": "Orc", "max_hp": 90, "ac": 13, "con": 12, "fort": 3, "ref": 0}
NUMBERS = ("hp", "temp_hp", "nonlethal")
KILLS_OVER = 45


def sheets(table):
    """Those that are removed too."""
    ids = table.log.rows("SELECT creature FROM names WHERE table_id = ?").fetchall()
    blank = {"temp_hp": 0, "nonlethal": 0, "removed": False}
    return {key: blank | as_keys(table.log.creature(key)) for (key,) in ids}


class Game:
    """`standing` has each ((event id, part), kind, creature, result), in their order."""

    def __init__(self, rules, seed):
        self.rules, self.seed, self.dice = rules, seed, random.Random(seed)
        self.table = new_table(rules, dice=seeded(seed), approval="pc_death")
        self.writer = Writer(self.table.log.db)
        self.writer._tables[self.table.log.table_id] = self.table  # for its seeded dice
        self.events, self.standing, self.start = {}, [], list(START)

    sheets = staticmethod(sheets)

    async def begun(self):
        self.seat(self.table)
        await self.send(message("set", settings={"saves": ["auto", "ask_pcs"][self.seed % 2]}))
        await self.send(message("set", options={"massive_damage.kills_over": KILLS_OVER}))
        await self.send(attack(5, {"id": "mira"}))
        return self

    def seat(self, table):
        for sheet in self.start:
            table.receive(observe(sheet | {"removed": False}))

    async def send(self, sent):
        replies, before = [], sheets(self.table)
        frame = encode(sent, binary=True)
        await self.writer.submit(self.table.log.table_id, decode(frame), replies.append)
        [reply] = replies
        if reply["type"] == "error":
            is_expected = (
                reply["message"].startswith(("of:", "part:", "target:"))
                or "been removed" in reply["message"]
            )
            assert reply["code"] == "settled" or is_expected, reply
        elif reply["event"]:
            self.note(sent, reply, before)
        return reply

    def note(self, sent, outcome, before):
        event, target = outcome["event"], outcome["event"]["target"]
        self.events.setdefault(event["id"], sent)
        if sent["type"] in ("add", "remove"):
            self.note_listing(sent, event)
        elif sent["type"] == "observe":
            self.standing.append(
                ((event["id"], 0), "edit", target, edit(sent, before[target], event))
            )
        elif sent["type"] != "undo" and "hp" in sent.get("target", {}):
            more = sent["target"]["hp"] - before[target]["hp"]
            self.standing.append((None, "edit", target, {"hp": more}))
            if before[target]["removed"]:
                self.standing.append((None, "listing", target, False))
        for number, part in enumerate(outcome["parts"] or [event]):
            key, result = (event["id"], number), part.get("result")
            if part["status"] == "undone":
                self.standing = [each for each in self.standing if each[0] != key]
            elif part["status"] != "held" and result and sent["type"] != "withdraw":
                ruled = part.get("overrides", event["overrides"])
                self.place(key, part["target"], self.results(self.events[key[0]], result, ruled))

    def note_listing(self, sent, event):
        """One that is added was there from the start, but removed."""
        removed = sent["type"] == "remove"
        for key in event["creatures"]:
            self.standing.append(((event["id"], 0), "listing", key, removed))
            if not removed:
                self.start.append(sheets(self.table)[key] | {"removed": True})

    def results(self, sent, result, ruled):
        if result["saving_throw"] and result["saving_throw"]["saved"] is None:
            return {}
        if sent["type"] == "heal":
            return {"heal": ruled.get("amount", sent["amount"] // (2 if "half" in ruled else 1))}
        found = {"hit": (result["damage"], sent.get("nonlethal", False))}
        if (result.get("knockout") or {}).get("saved") is False:
            found["save"] = {"state": "unconscious"}
        if (result["massive"] or {}).get("saved") is False:
            kills = self.rules == "koth" and result["damage"] > KILLS_OVER
            found["save"] = {"hp": -11, "state": "dead"} if kills else {"hp": -1}
        return found

    def place(self, event_id, target, results):
        """What still stands on the same creature keeps its place. The rest counts from now."""
        kept = []
        for each in self.standing:
            if each[0] != event_id:
                kept.append(each)
            elif each[2] == target and each[1] in results:
                kept.append((*each[:3], results.pop(each[1])))
        self.standing = kept + [(event_id, kind, target, it) for kind, it in results.items()]

    def fresh(self):
        table = new_table(self.rules)
        self.seat(table)
        removed = {sheet["id"]: sheet.get("removed", False) for sheet in self.start}
        for _, kind, target, result in self.standing:
            if kind == "listing":
                removed[target] = result
            else:
                self.play(table, kind, result, target)
        return {key: sheet | {"removed": removed[key]} for key, sheet in self.sheets(table).items()}

    def play(self, table, kind, result, target):
        table.receive(plainly(kind, result, sheets(table)[target]))

    def any_event(self):
        pick, number = self.dice.choice, self.dice.randint
        sheet = sheets(self.table)[pick(self.start)["id"]] | {"removed": False}
        if self.dice.random() < 0.15:
            removal = message("remove", creatures=[sheet["id"], "koth"])
            return pick([removal, message("add", creature=ORC, count=number(1, 2))])
        it = {"id": sheet["id"]}
        differing = sheet | {"hp": min(sheet["hp"] + number(1, 9), sheet["max_hp"])}
        listed = [{"id": key} for key, each in sheets(self.table).items() if "ref" in each]
        several = self.dice.sample(listed, 2)
        return pick(
            [
                fireball(number(1, 60), *several, source="weapon"),
                fireball(number(1, 60), *several, source="weapon"),
                message("heal", amount=number(1, 50), targets=several),
                attack(number(1, 30), it, rolled={}),
                attack(number(1, 30), it, nonlethal=True),
                attack(number(38, 60), it),
                attack(number(1, 20), differing if sheet["hp"] > 0 == sheet["nonlethal"] else it),
                heal(number(1, 50), it),
                heal(number(1, 50), it),
                observe(it, changes={"hp": number(-12, sheet["max_hp"])}),
                observe(it, changes=pick([{"temp_hp": number(0, 15)}, {"ac": number(10, 20)}])),
                observe(it, changes={"max_hp": sheet["max_hp"] + 10}),
            ]
        )

    def any_command(self):
        pick, of = self.dice.choice, self.dice.choice(list(self.events))
        if waiting := self.table.waiting() if self.dice.random() < 0.6 else None:
            of = pick(waiting)["event"]["id"]
            return message(pick(["approve", "approve", "save", "withdraw", "undo"]), of=of)
        ruling = pick(
            [
                {"overrides": pick([{"half": True}, {"half": None}, {"amount": pick([0, 9, 55])}])},
                {"overrides": {"verdict": pick(["miss", "hit", "critical"])}},
                {"overrides": {"save": pick(["pass", "fail"])}},
                {"overrides": {"saving_throw": pick(["pass", "fail"])}},
                {"target": {"id": pick(["mira", "ogre"])}},
            ]
        )
        part = pick([{}, *({"part": each["id"]} for each in self.events[of].get("targets", ()))])
        return pick([message("undo", of=of), message("amend", of=of, **ruling)]) | part


def edit(sent, sheet, event):
    """The difference that it made, and whether it lifted a state."""
    made = {
        key: new - sheet[key] if key in NUMBERS else new for key, new in sent["changes"].items()
    }
    made = {key: value for key, value in made.items() if key in NUMBERS or value != sheet[key]}
    return made | {"lifts": event["former_state"] == "dead" != event["state"]}


def plainly(kind, result, sheet):
    """One result as a message that needs no dice and no correction."""
    it = {"id": sheet["id"]}
    if kind == "heal":
        return heal(result, it)
    if kind == "hit":
        ruled = {"amount": result[0], "massive_damage": "skip", "save": "pass"}
        return damage(1, it, nonlethal=result[1], overrides=ruled)
    is_dead = sheet["state"] == "dead"
    if kind == "save":
        changes = (
            {}
            if is_dead or "hp" not in result
            else {"hp": min(sheet["hp"], result["hp"]), "temp_hp": 0}
        )
        is_down = sheet["state"] in ("dying", "stable", "dead") and result.get("state") != "dead"
        return observe(
            it,
            changes=changes
            | ({} if is_down or "state" not in result else {"state": result["state"]}),
        )
    changes = {key: value for key, value in result.items() if key != "lifts"}
    changes |= {key: sheet[key] + changes.get(key, 0) for key in NUMBERS}
    changes["hp"] = min(changes["hp"], changes.get("max_hp", sheet["max_hp"]))
    changes["temp_hp"] = max(changes["temp_hp"], 0)
    if result.get("lifts"):
        return observe(it, changes=changes, clear=["state"])
    return observe(it, changes=changes | ({"state": "dead"} if is_dead else {}))

"""A random game with turns and effects. Its fresh table's turns only count effects down."""

import re

from tests.support.messages import attack, creature, heal, message
from tests.support.random_game import Game, plainly, sheets
from tests.support.tables import query

START = [
    creature("mira", role="pc", hp=12, max_hp=40, hit_dice=4),
    creature("ogre", hp=9, max_hp=30, hit_dice=5),
    creature("imp", hp=6, max_hp=20, hit_dice=3, fast_healing=2),
]
IDS = [sheet["id"] for sheet in START]
ONLY_COUNTING = dict.fromkeys(
    ("dying.enabled", "ongoing.enabled", "regeneration.fast_healing"), False
)


class GameInRounds(Game):
    def __init__(self, rules, seed):
        super().__init__(rules, seed)
        self.start, self.steps, self.count = list(START), [], 0

    @staticmethod
    def sheets(table):
        effects = query(table, "table")["effects"]
        return {
            key: sheet | {"effects": [each["text"] for each in effects.get(key, ())]}
            for key, sheet in sheets(table).items()
        }

    def seat(self, table):
        """A turn's card tells only of those whose effects it counts, so all have one of each."""
        super().seat(table)
        for caster in IDS:
            spell = {"attacker": {"id": caster}, "name": f"{caster}'s mark", "rounds": 999}
            table.receive(message("effect", targets=[{"id": key} for key in IDS], **spell))
        if table is not self.table:
            table.receive(message("set", options=ONLY_COUNTING))

    def note(self, sent, outcome, before):
        self.outcome = outcome
        super().note(sent, outcome, before)

    def results(self, sent, result, ruled):
        if sent["type"] == "effect":
            return {"effect": sent | {"overrides": ruled}}
        if sent["type"] not in ("turn", "first_aid"):
            return super().results(sent, result, ruled)
        if sent["type"] == "first_aid":
            return {"aid": result["stabilised"]}
        shown = (re.match(r"(Wound \d+): .* (\d+) taken", s["text"]) for s in self.outcome["steps"])
        found = {"turn": ({each[1]: int(each[2]) for each in shown if each}, self.was_dead())}
        return found | ({} if result["stabilised"] is None else {"roll": result["stabilised"]})

    def was_dead(self):
        [part] = self.table.log.record_of(self.outcome["event"]["id"]).parts
        return part.standing.resolution.before.state == "dead"

    def play(self, table, kind, result, target):
        it = {"id": target}
        if kind == "effect":
            table.receive(result | message("effect", target=it))
        elif kind == "aid":
            check = {"check": "pass" if result else "fail"}
            table.receive(message("first_aid", target=it, overrides=check))
        elif kind == "turn":
            self.take_turn(table, target, *result)
        elif kind != "roll":
            super().play(table, kind, result, target)
        elif (sheet := sheets(table)[target])["state"] == "dying":
            changes = {"state": "stable"} if result else {"hp": sheet["hp"] - 1}
            table.receive(message("observe", target=it, changes=changes))

    def take_turn(self, table, target, wounds, was_dead):
        table.receive(message("turn", target={"id": target}))
        sheet = self.sheets(table)[target]
        if "fast_healing" in sheet and not was_dead:
            table.receive(heal(sheet["fast_healing"], {"id": target}))
        sheet = self.sheets(table)[target]
        for name, amount in wounds.items() if sheet["state"] != "dead" else ():
            if any(f"{text} ".startswith(f"{name} ") for text in sheet["effects"]):
                table.receive(plainly("hit", (amount, False), sheet))

    def any_event(self):
        pick, number = self.dice.choice, self.dice.randint
        it, self.count = {"id": pick(IDS)}, self.count + 1
        wound = {"name": f"Wound {self.count}", "ongoing": [{"total": number(1, 4)}]}
        effects = [
            wound,
            wound | {"bleed": True, "adds_up": True},
            {"name": pick(["con damage", "con drain", "negative levels"]), "amount": number(1, 2)},
            {"name": "temp hp", "amount": number(1, 9)},
            {"name": "rage"},
            {"name": pick(["con damage", "temp hp", f"Wound {self.count - 2}"]), "ends": True},
        ]
        timed = pick([{}, {"rounds": number(1, 3), "attacker": {"id": pick(IDS)}}])
        return pick(
            [
                *(message("turn", target=it) for _ in range(5)),
                *(message("effect", target=it, **pick(effects), **timed) for _ in range(3)),
                *(attack(number(4, 16), it, overrides={"verdict": "hit"}) for _ in range(2)),
                heal(number(1, 9), it),
                message("first_aid", target=it, bonus=6),
            ]
        )

    def any_command(self):
        pick, of = self.dice.choice, self.dice.choice(list(self.events))
        if waiting := self.table.waiting():
            answer = pick(["approve", "approve", "save", "save", "withdraw", "undo"])
            return message(answer, of=pick(waiting)["event"]["id"])
        if self.events[of]["type"] in ("attack", "heal"):
            return message("undo", of=of)
        rulings = [{"check": "pass"}, {"check": "fail"}, {"rounds": 1}]
        rulings += [{"half": True}] * (self.events[of].get("target") != {"id": "imp"})
        ruling = pick([*({"overrides": each} for each in rulings), {"target": {"id": pick(IDS)}}])
        return pick([message("undo", of=of), message("amend", of=of, **ruling)])

"""Packs of rules that nobody would write, made from every word of the vocabulary."""

import json

from vtt_bridge.engine.own import vocabulary as words
from vtt_bridge.engine.words import STATES
from vtt_bridge.errors import InvalidError
from vtt_bridge.packs.own_rules import read_rules

COUNTERS = "counters.luck = { start = 2, max = 3 }\ncounters.doom = { secret = true, min = -2 }\n"
_KINDS = ["pc", "ordinary", ["pc", "villain"], "medium", "undead"]
_EFFECTS = [
    *("prone", "shaken", "marked", {"name": "stunned", "rounds": "1d2"}),
    *({"name": "bleed", "amount": "1 + luck"}, {"name": "con damage", "amount": 2}),
]
_OF_ANYONE = [*words.OF_A_CREATURE, *["hp", "luck", "doom", "has('prone')", "pc"] * 6]


def as_toml(value):
    return json.dumps(value, separators=(",", "="))


class RuleMaker:
    """Those that are `secret` are called Hush. Their `dice` can be few, for brute force."""

    def __init__(self, chance, moments=words.ALWAYS, dice=("1d6", "2d4", "(luck)d3")):
        self.chance, self.pick, self.moments, self.dice = chance, chance.choice, moments, dice

    def pack(self, count):
        book = self.pick(["srd35", "pf1", "modern", "koth"])
        rules = (self.sound_rule(number) for number in range(count))
        blocks = ("".join(f"{k} = {as_toml(v)}\n" for k, v in rule.items()) for rule in rules)
        return "[[rule]]\n".join([f'extends = "{book}"\n{COUNTERS}', *blocks])

    def sound_rule(self, number):
        while True:
            try:
                read_rules([rule := self.rule(number)])
            except InvalidError:
                continue
            return rule

    def rule(self, number):
        self.when = self.chance.sample(self.moments, self.pick([1, 1, 1, 2]))
        is_secret = self.often(0.2)
        name = f"{'Hush' if is_secret else 'Rule'} {number}"
        rule = {"name": name, "when": self.when, "secret": is_secret} | self.block(0)
        for key, values in {
            "attacker": _KINDS,
            "target": _KINDS,
            "offer": [True, "try"],
            "cost": ["luck", {"doom": 2}, {"attacker": {"luck": 1}}],
        }.items():
            rule |= {key: self.pick(values)} if self.often(0.12) else {}
        return rule

    def block(self, depth):
        keys = {"if": self.formula()} if self.often(0.3) else {}
        keys |= {"on": self.pick(["attacker", "target"])} if self.often(0.2) else {}
        for _ in range(self.pick([1, 1, 2, 3])):
            keys |= self.consequence(depth)
        return keys

    def consequence(self, depth):
        match self.chance.randrange(12 if depth < 2 else 9):
            case 0 | 1 | 2 | 3:
                places = [p for p in self.suiting(words.PLACES) if p not in words.DAMAGE_WORDS]
                place = self.pick([*places, "luck", "doom", "fire"])
                return {self.pick(["add", "add", "set"]): {place: self.formula()}}
            case 4:
                return {"verdict": self.pick([*words.VERDICTS])}
            case 5:
                return self.pick([{"state": self.pick(STATES)}, {"stop": True}, {"say": "Oh"}])
            case 6 | 7:
                return self.pick([{"effect": self.pick(_EFFECTS)}] * 3 + [{"ends": "prone"}])
            case 8:
                return {"dice": self.pick([*words.WAYS_TO_ROLL])}
            case 9:
                entries = [{"say": "This"} | self.consequence(depth + 1), "That"]
                return {"table": entries, "draws": self.pick([1, 2])}
        rolls = ["attack", "fort", "will", "con_mod", self.pick(self.dice)]
        ends = {key: self.block(depth + 1) for key in ("pass", "fail")}
        return {"check": self.pick(rolls), "dc": self.pick([3, 14, self.formula()])} | ends

    def formula(self, depth=0):
        if depth > 1 or self.often(0.5):
            return self.term()
        form = self.pick(
            [
                *(f"({{}} {sign} {{}})" for sign in ("+", "-", "*", "/", "<", ">=", "or", "and")),
                *("min({}, {})", "max({}, {})", "if({}, {}, {})", "(not {})", "(-{})"),
            ]
        )
        return form.format(*(self.formula(depth + 1) for _ in range(3)))

    def term(self):
        numbers, kinds = self.suiting(words.EVENT_NUMBERS), self.suiting(words.EVENT_KINDS)
        whose = self.pick(["", "attacker."])
        return self.pick(
            [
                *(str(self.pick([1, 2, 3, 5, 20, 60])) for _ in range(3)),
                *(self.pick(self.dice), whose + self.pick(_OF_ANYONE)),
                *(self.pick(numbers), self.pick(kinds or numbers)),
            ]
        )

    def suiting(self, vocabulary):
        return [name for name, word in vocabulary.items() if {*word.moments} & {*self.when}]

    def often(self, share):
        return self.chance.random() < share

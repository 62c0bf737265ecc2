"""A short reference of a table's own rules, made from the words that the engine reads."""

import tomllib
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from vtt_bridge.engine.own.form import RULE
from vtt_bridge.engine.own.vocabulary import (
    ALWAYS,
    ATTACKER,
    CREATURE_KINDS,
    CREATURE_NUMBERS,
    EVENT_KINDS,
    EVENT_NUMBERS,
    MOMENTS,
    PLACES,
    QUESTIONS,
    SAVES,
    VERDICTS,
    WAYS_TO_ROLL,
    Word,
)
from vtt_bridge.engine.words import STATES, capitalised
from vtt_bridge.packs.keys import COUNTER_KEYS
from vtt_bridge.packs.own_rules import KEYS_OF_A_RULE, read_rules
from vtt_bridge.packs.rule_wording import rules_in_words

EXAMPLE = """[[rule]]
name = "Bloodied"
when = "attack"
attacker = ["pc", "villain"]
if = "attacker.hp <= attacker.max_hp / 2"
add.attack = -2
"""


class Use(NamedTuple):
    """Of a key."""

    example: str
    meaning: str


RULE_KEYS = {
    "name": Use(
        'name = "Bloodied"',
        "Names the rule on its cards, in the handout and on its switch. Blocks in a row that share"
        " a name are one rule.",
    ),
    "when": Use('when = "hit"', "The moment at which the rule runs, or a list of moments."),
    "attacker": Use(
        'attacker = ["pc", "villain"]', "Keeps the rule to attackers of that role, type or size."
    ),
    "target": Use('target = "undead"', "Keeps the rule to targets of that role, type or size."),
    "offer": Use(
        'offer = "Reroll"', "Makes the rule a button on your card, which applies it when pressed."
    ),
    "cost": Use(
        "cost.hero_points = 1",
        "Takes that much from a counter. The rule applies only if the creature can pay.",
    ),
    "description": Use(
        'description = "Hurt heroes fight worse."', "Explains the rule in the players' handout."
    ),
    "secret": Use("secret = true", "Keeps the rule out of the handout and off the players' cards."),
    "enabled": Use("enabled = false", "The rule is off until you switch it on."),
    "if": Use('if = "melee and hp < 10"', "The rule applies only if this formula is true."),
    "on": Use(
        'on = "attacker"',
        "Whom the rule changes, and who rolls its save. Without this key, that is the target, or"
        " the attacker in a fumble rule.",
    ),
    "add": Use(
        "add.attack = -2", "Adds to a number of the event or the creature, or to a counter."
    ),
    "set": Use(
        'set.dr = "armour / 2"', "Sets a number of the event or the creature, or a counter."
    ),
    "verdict": Use('verdict = "miss"', "Decides whether the attack misses, hits or is a critical."),
    "state": Use('state = "stable"', f"Puts the creature in a state: {', '.join(STATES)}."),
    "effect": Use(
        'effect = { name = "stunned", rounds = 1 }',
        "Gives the creature a condition or another effect, or a list of them.",
    ),
    "ends": Use('ends = "bleed"', "Ends the creature's effect of that name."),
    "dice": Use('dice = "maximum"', "How the dice of the damage or healing are rolled."),
    "say": Use('say = "You drop your weapon"', "Puts these words on the card."),
    "table": Use(
        'table = ["1-4: You stumble", { say = "5-6: You fall", effect = "prone" }]',
        "Rolls on a table. An entry is words for the card, or things to do. Write table.fire for"
        " a table that is only for one damage type.",
    ),
    "check": Use(
        'check = "attack"',
        f"Makes a further roll: a second attack roll, a save ({', '.join(SAVES)}), a d20 plus a"
        " formula, or plain dice.",
    ),
    "stop": Use("stop = true", "No later rule for this moment applies."),
    "dice_for": Use(
        'dice_for = "weapon"', "Keeps the rule's way of rolling to the weapon's own dice."
    ),
    "table_dice": Use(
        'table_dice = "2d6"', "The dice to roll on the table, in place of one plain die."
    ),
    "draws": Use("draws = 2", "How many times to roll on the table."),
    "dc": Use(
        "dc = 15", "What the check must reach. A second attack roll needs none, as it uses the AC."
    ),
    "pass": Use('pass.verdict = "miss"', "What the rule does if the check passes."),
    "fail": Use('fail.effect = "prone"', "What the rule does if the check fails."),
}
KEYS_OF_A_COUNTER = {
    "for": Use(
        'for = "pc"', "The roles, types or sizes that have the counter. Without this key, all do."
    ),
    "start": Use(
        "start = 1", "The number or formula at which the counter starts. Without this key, it is 0."
    ),
    "min": Use("min = -3", "The least that the counter can be. Without this key, it is 0."),
    "max": Use('max = "hit_dice"', "The most that the counter can be, as a number or a formula."),
    "secret": Use("secret = true", "Players don't see the counter."),
}

_FORMULAS = [
    ("+ - * / ( )", "Arithmetic, in whole numbers. A division rounds down."),
    ("< <= = != >= >", "Comparisons. A true one counts as 1, and a false one as 0."),
    ("and, or, not", "Join two conditions, or give the opposite of one."),
    ("min(a, b), max(a, b)", "The lowest, and the highest."),
    ("if(condition, a, b)", "Gives a if the condition is true, and otherwise b."),
    ("2d6, (hit_dice)d8", "Dice. A formula in brackets can give their number or their sides."),
    (
        f"{ATTACKER}hp",
        "A word after attacker. is about the attacker. By itself, it is about the target.",
    ),
]

# A rule's handout has a few words for each of these, which are too few to learn them by.
_IN_FULL = {
    "hit_die": "how many sides its Hit Die has",
    "size": "its size in steps from Medium, so Large is 1 and Small is -1",
    "threshold_feats": "how many Improved Damage Threshold feats it has",
    "hp_before": "its hit points before this event",
    "death_point": "the hit points at which it dies",
    "bleeding": "the most damage that its bleeding can deal in a turn",
    "hit_dice_roll": "a new roll of all its Hit Dice, without bonuses",
    "down": "whether it is unconscious, stable, dying or dead",
    "margin": "the check's total less its DC",
}

Row = tuple[str, str]


def rule_topics() -> dict[str, list[Row]]:
    """By title, each word with its meaning."""
    return {
        "A rule’s keys": [RULE_KEYS[key] for key in KEYS_OF_A_RULE],
        "Moments, for when": [(name, _sentence(said)) for name, said in MOMENTS.items()],
        "What add and set can change": _rows(PLACES),
        "Verdicts": _rows(VERDICTS),
        "Ways to roll, for dice": _rows(WAYS_TO_ROLL, "the dice {}"),
        "Formulas": _FORMULAS,
        "In a formula: a creature’s numbers": _rows(CREATURE_NUMBERS, "its {}"),
        "In a formula: what a creature is": _rows(CREATURE_KINDS, "whether it is {}"),
        "In a formula: the event’s numbers": _rows(EVENT_NUMBERS),
        "In a formula: the kind of event": _rows(EVENT_KINDS),
        "In a formula: a feat, subtype, effect or weapon by name": [
            (f"{name}('…')", _sentence(said.format("…")).replace("….", "…"))
            for name, said in QUESTIONS.items()
        ],
        "Counters": [
            ("[counters.hero_points]", "Declares a number that creatures keep. Its keys follow."),
            *(KEYS_OF_A_COUNTER[key] for key in COUNTER_KEYS),
        ],
    }


def example_in_words() -> str:
    return rules_in_words(read_rules(tomllib.loads(EXAMPLE)[RULE]))


def rule_reference() -> str:
    """In Markdown."""
    lines = ["## A rule of your own", "", f"```toml\n{EXAMPLE}```", "", example_in_words()]
    for title, rows in rule_topics().items():
        lines += ["", f"### {title}", "", "| Write | Meaning |", "|---|---|"]
        lines += [f"| `{word}` | {meaning} |" for word, meaning in rows]
    return "\n".join(lines) + "\n"


def _rows(words: Mapping[str, Word], form: str = "{}") -> list[Row]:
    return [
        (name, _sentence(_IN_FULL.get(name) or form.format(word.meaning)) + _when(word.moments))
        for name, word in words.items()
    ]


def _sentence(words: str) -> str:
    return f"{capitalised(words)}."


def _when(moments: Iterable[str]) -> str:
    """By the shorter of the two lists."""
    at = [each for each in ALWAYS if each in moments]
    if not (not_at := [each for each in ALWAYS if each not in at]):
        return ""
    return (
        f" Not at {', '.join(not_at)}." if len(not_at) < len(at) else f" Only at {', '.join(at)}."
    )

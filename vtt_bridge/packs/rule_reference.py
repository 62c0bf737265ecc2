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
        "For its cards, the handout and its switch. Blocks in a row with one name are one rule.",
    ),
    "when": Use('when = "hit"', "Its moment, or a list of them."),
    "attacker": Use(
        'attacker = ["pc", "villain"]', "Only for an attacker of such a role, type or size."
    ),
    "target": Use('target = "undead"', "Only for a target of such a role, type or size."),
    "offer": Use('offer = "Reroll"', "Makes it a button on the card. It waits to be pressed."),
    "cost": Use("cost.hero_points = 1", "What it takes from a counter, which must have that much."),
    "description": Use('description = "Hurt heroes fight worse."', "Your words for the handout."),
    "secret": Use("secret = true", "Leaves it out of the handout and the players' cards."),
    "enabled": Use("enabled = false", "Its switch begins off."),
    "if": Use('if = "melee and hp < 10"', "Only while this formula holds."),
    "on": Use(
        'on = "attacker"',
        "Whom it changes, and who rolls its save. Otherwise it is the target or, at a fumble,"
        " the attacker.",
    ),
    "add": Use("add.attack = -2", "Adds a number or a formula to something, or to a counter."),
    "set": Use('set.dr = "armour / 2"', "Sets something, or a counter, to a number or a formula."),
    "verdict": Use('verdict = "miss"', "What the attack comes to."),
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
        "Rolls for one entry: words, or keys such as these. table.fire is for one damage type.",
    ),
    "check": Use(
        'check = "attack"',
        f"A further roll: attack for a second attack roll, a save ({', '.join(SAVES)}), a bonus"
        " for a d20, or dice.",
    ),
    "stop": Use("stop = true", "No later rule for this moment applies."),
    "dice_for": Use('dice_for = "weapon"', "With dice: only the weapon's own dice."),
    "table_dice": Use('table_dice = "2d6"', "With table: its roll, if that is not one plain die."),
    "draws": Use("draws = 2", "With table: how many times it is rolled on."),
    "dc": Use("dc = 15", "What the check must reach. For a second attack roll it is the AC."),
    "pass": Use('pass.verdict = "miss"', "What follows if the check passes, in keys like these."),
    "fail": Use('fail.effect = "prone"', "What follows if the check fails, in keys like these."),
}
KEYS_OF_A_COUNTER = {
    "for": Use('for = "pc"', "The roles, types or sizes that have it. Otherwise all do."),
    "start": Use("start = 1", "What each begins with: a number or a formula. Otherwise 0."),
    "min": Use("min = -3", "The least that it can be. Otherwise 0."),
    "max": Use('max = "hit_dice"', "The most that it can be: a number or a formula."),
    "secret": Use("secret = true", "Players don't see it."),
}

_FORMULAS = [
    ("+ - * / ( )", "Arithmetic, in whole numbers. A division rounds down."),
    ("< <= = != >= >", "Comparisons. What holds counts as 1, and what doesn't as 0."),
    ("and, or, not", "Join conditions, or turn one round."),
    ("min(a, b), max(a, b)", "The lowest, and the highest."),
    ("if(condition, a, b)", "The first if the condition holds, and otherwise the second."),
    ("2d6, (hit_dice)d8", "Dice, whose number and sides can be worked out."),
    (f"{ATTACKER}hp", "The attacker's number, kind or counter. A name alone is the target's."),
]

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
        (name, _sentence(form.format(word.meaning)) + _when(word.moments))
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

"""The formulas of a table's own rules, which add conditions to those of `formula.py`.

    either  = both { "or" both }
    both    = denial { "and" denial }
    denial  = "not" denial | sum { ("=" | "!=" | "<" | "<=" | ">" | ">=") sum }
    product = dice { ("*" | "/") dice }
    dice    = factor [ "d" factor ]
    factor  = … | "if" "(" either "," either "," either ")" | question "(" text ")"

What holds is 1, and what doesn't is 0. Any name is read, as only the whole pack knows its counters.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated

from attrs import frozen

from vtt_bridge.engine.dice import Dice
from vtt_bridge.engine.formula import (
    DEEPEST_NESTING,
    MOST_SIDES,
    DiceNode,
    Formula,
    Lookup,
    Node,
    Operation,
    Parser,
)
from vtt_bridge.engine.own.vocabulary import QUESTIONS, SPELLINGS
from vtt_bridge.engine.words import PLAIN_PUNCTUATION
from vtt_bridge.errors import InvalidError, quoted
from vtt_bridge.schema.bounds import LARGEST_NUMBER, Parsed

MOST_RULE_DICE = 100  # of one kind, in a formula that works out how many

_COMPARISONS = {
    **{sign: sign for sign in ("=", "!=", "<", "<=", ">", ">=")},
    **{"==": "=", "≠": "!=", "≤": "<=", "≥": ">="},
}
_FIXES = {  # by what stands where a formula should end
    ".": "numbers are whole; for 1.5 times the damage, write 3 * damage / 2",
    "%": "for 50% of the damage, write damage / 2",
    "&": "write 'and' to join conditions",
    "|": "write 'or' to join conditions",
    "(": "only min, max and if take brackets; for half rounded up, write (hp + 1) / 2",
}
_KEYWORDS = ("and", "or", "not", "d")
_NAME = r"[^\W\d]+(?:\.[^\W\d]+)?"


class _TooManyDiceError(ValueError):
    pass


@frozen
class _Choice:
    condition: Node
    if_so: Node
    otherwise: Node

    def value(self, of: Callable[[Node], int]) -> int:
        return of(self.if_so if of(self.condition) else self.otherwise)


@frozen
class _CountedDice:
    count: Node
    sides: Node
    position: int

    def value(self, of: Callable[[Node], int]) -> int:
        count, sides = of(self.count), of(self.sides)
        if count > MOST_RULE_DICE or sides > MOST_SIDES:
            raise _TooManyDiceError
        return of(DiceNode(count, sides, self.position)) if count > 0 and sides > 0 else 0


@frozen
class _BySize:
    """How many dice there are may differ when an event is judged again, and so do their names."""

    dice: Dice

    def roll(self, name: str, sides: int, count: int = 1) -> int:
        return self.dice.roll(f"{name}.{count}d{sides}", sides, count)

    def face(self, name: str, sides: int, count: int, index: int) -> int:
        return self.dice.face(f"{name}.{count}d{sides}", sides, count, index)


def worked_out(formula: Formula, dice: Dice, name: str, lookup: Lookup) -> int:
    try:
        value = formula.roll(_BySize(dice), name, lookup)
    except ZeroDivisionError:
        raise InvalidError(f"{quoted(formula)} divides by 0") from None
    except _TooManyDiceError:
        limit = f"{MOST_RULE_DICE} dice, or {MOST_SIDES} sides"
        raise InvalidError(f"{quoted(formula)} comes to more than {limit}") from None
    return max(min(int(value), LARGEST_NUMBER), -LARGEST_NUMBER)


def plain_words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))


def spelled_name(text: str) -> str:
    """One spelling for `Target.Armor` and `armour`."""
    owner, _, word = re.sub(r"[\s-]+", "_", text.strip().casefold()).rpartition(".")
    word = SPELLINGS.get(word, word)
    return f"{owner}.{word}" if owner and owner != "target" else word


@lru_cache(maxsize=1024)
def parse_expression(text: str) -> Formula:
    return _Parser(text, (), dice=True).formula()


Expression = Annotated[Formula, Parsed(parse_expression, from_number=True)]


class _Parser(Parser):
    TOKEN = re.compile(rf"""[0-9]*d(?:[0-9]+|%)|[0-9]+|{_NAME}|'[^']*'|"[^"]*"|[<>=!]=|\S""")
    PLAIN = PLAIN_PUNCTUATION | str.maketrans("×÷‘’“”", "*/''\"\"")  # noqa: RUF001

    def _whole(self) -> Node:
        root = self._either(depth=0)
        if self._token in _FIXES:
            self._fail(_FIXES[self._token])
        if self._token:
            self._fail("expected + - * /, a comparison, 'and' or 'or'")
        return root

    def _either(self, depth: int) -> Node:
        node = self._both(depth)
        while self._take("or"):
            node = _Choice(node, 1, Operation("!=", self._both(depth), 0))
        return node

    def _both(self, depth: int) -> Node:
        node = self._denial(depth)
        while self._take("and"):
            node = _Choice(node, Operation("!=", self._denial(depth), 0), 0)
        return node

    def _denial(self, depth: int) -> Node:
        if depth <= DEEPEST_NESTING and self._take("not"):
            return Operation("=", self._denial(depth + 1), 0)
        node = left = self._sum(depth)
        while sign := self._take(*_COMPARISONS):  # as in 0 < hp <= 10
            right = self._sum(depth)
            compared = Operation(_COMPARISONS[sign], left, right)
            node, left = compared if node is left else _Choice(node, compared, 0), right
        return node

    def _product(self, depth: int) -> Node:
        node = self._counted_dice(depth)
        while symbol := self._take("*", "/"):
            if (symbol, self._token) == ("/", "0"):
                self._fail("nothing can be divided by 0")
            node = Operation(symbol, node, self._counted_dice(depth))
        return node

    def _counted_dice(self, depth: int) -> Node:
        """As in `(hit_dice)d8` and `1d(hit_die)`."""
        if sign := depth <= DEEPEST_NESTING and self._take("+", "-"):
            return Operation(sign, 0, self._counted_dice(depth + 1))
        count = 1 if self._token == "d" else self._factor(depth)
        if self._take("d"):
            sides = self._factor(depth)
        elif re.fullmatch("d[0-9]+", self._token):
            sides = int(self._token[1:])
            self._at += 1
        else:
            return count
        most = count if isinstance(count, int) else MOST_RULE_DICE
        return _CountedDice(count, sides, self._throw(most, 1).position)

    def _factor(self, depth: int) -> Node:
        if depth > DEEPEST_NESTING or not self._take("if"):
            return super()._factor(depth)
        self._expect("(")
        parts = []
        for ending in ",,)":
            parts.append(self._either(depth + 1))
            self._expect(ending)
        return _Choice(*parts)

    def _brackets(self, depth: int) -> Node:
        if not self._take("("):
            return super()._brackets(depth)
        node = self._either(depth)
        self._expect(")")
        return node

    def _term(self) -> Node:
        if self._token in ("true", "false"):
            return int(self._token == "true")
        if self._token[:1] in ("'", '"'):
            self._fail("a word goes without quotes, as in attacker.pc; or write has('Dodge')")
        if self._token in _KEYWORDS or not re.fullmatch(_NAME, self._token):
            if not re.fullmatch("[0-9]+|[0-9]*d[0-9%]+", self._token):
                self._fail("expected a number, dice such as 2d6, or a word such as hp")
            return super()._term()
        name = spelled_name(self._token)
        if name in QUESTIONS:
            name = f"{name}:{self._asked_about(name)}"
        self._named.add(name)
        return name

    def _asked_about(self, question: str) -> str:
        """It stops on the closing bracket."""
        self._at += 1
        if not (self._take("(") and self._token[:1] in ("'", '"') and plain_words(self._token)):
            self._fail(f"expected a name in single quotes, as in {question}('Dodge')")
        words = plain_words(self._token)
        self._at += 1
        if self._token != ")":
            self._fail("expected ')'")
        return words

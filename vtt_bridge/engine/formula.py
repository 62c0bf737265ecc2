"""The one parser of formulas, for damage (`2d6+4`) and for packs (`max(50, max_hp / 2)`).

    sum     = product { ("+" | "-") product }
    product = factor { ("*" | "/") number }, or number "*" factor
    factor  = ("+" | "-") factor | dice | number | name | [ "min" | "max" ] "(" sum { "," sum } ")"

Division rounds down. Multiplying only by plain numbers keeps every result small. A table's own
rules have a wider grammar, in `own/expression.py`.
"""

import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, NoReturn, Protocol

from attrs import frozen

from vtt_bridge.engine.dice import Cup, Dice
from vtt_bridge.engine.words import PLAIN_PUNCTUATION
from vtt_bridge.errors import quoted, suggestion
from vtt_bridge.schema.bounds import LARGEST_NUMBER, Parsed

MOST_DICE = 500
MOST_SIDES = 1000
DEEPEST_NESTING = 10

Lookup = Callable[[str], int]

_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "min": min,
    "max": max,
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@frozen
class DiceNode:
    count: int
    sides: int
    position: int


@frozen
class Operation:
    symbol: str
    left: "Node"
    right: "Node"


class Computed(Protocol):
    """A node of a wider grammar, which works out only those of its parts that it needs."""

    def value(self, of: Callable[["Node"], int]) -> int: ...


Node = int | str | DiceNode | Operation | Computed


class Formula(str):
    """Its own text, so that it is shown and stored as it was written."""

    dice: int  # how many
    sides: int  # of the first, or 0
    names: frozenset[str]
    _root: Node

    def roll(self, dice: Dice, name: str, lookup: Lookup | None = None) -> int:
        """The formula's value, with its dice rolled as `name`.0, `name`.1 and so on."""
        return _value(self._root, lookup, dice, name)

    def value(self, lookup: Lookup) -> int:
        """The value of a formula that was parsed without dice."""
        return _value(self._root, lookup, None, "")

    @property
    def least(self) -> int:
        """With every die on its lowest face."""
        return self.roll(Cup(lambda _: 1), "")

    @property
    def greatest(self) -> int:
        """With every die on its highest face."""
        return self.roll(Cup(lambda sides: sides), "")

    @property
    def flat(self) -> int:
        """Without its dice."""
        return self.roll(Cup(lambda _: 0), "")

    @property
    def added_dice(self) -> list[DiceNode] | None:
        """None unless it only adds them up, so that each die can be changed by itself."""
        return _added_dice(self._root)


@lru_cache(maxsize=4096)
def parse_formula(text: str, names: tuple[str, ...] = (), *, dice: bool = True) -> Formula:
    """`text` as a formula that may use `names`. A `ValueError` says where it went wrong."""
    return Parser(text, names, dice).formula()


DiceFormula = Annotated[Formula, Parsed(parse_formula, from_number=True)]


class Parser:
    TOKEN = re.compile(r"[0-9]*d(?:[0-9]+|%)|[0-9]+|[a-z_]+|\S")
    PLAIN = PLAIN_PUNCTUATION

    def __init__(self, text: str, names: tuple[str, ...], dice: bool):
        self._text = text
        self._dice = dice
        self._names = names
        plain = text.translate(self.PLAIN).lower()
        self._tokens = [(match[0], match.start()) for match in self.TOKEN.finditer(plain)]
        self._tokens.append(("", len(text)))
        self._at = 0
        self._throws: list[DiceNode] = []
        self._named: set[str] = set()

    def formula(self) -> Formula:
        formula = Formula(self._text.strip())
        formula._root = self._whole()
        formula.dice, formula.names = self._dice_so_far, frozenset(self._named)
        formula.sides = self._throws[0].sides if self._throws else 0
        return formula

    def _whole(self) -> Node:
        root = self._sum(depth=0)
        if self._token:
            self._fail("expected + or -")
        if _reach(root) > LARGEST_NUMBER:
            raise ValueError(f"{quoted(self._text)} could come to more than {LARGEST_NUMBER}")
        return root

    @property
    def _dice_so_far(self) -> int:
        return sum(max(throw.count, 1) for throw in self._throws)

    def _sum(self, depth: int) -> Node:
        node = self._product(depth)
        while symbol := self._take("+", "-"):
            node = Operation(symbol, node, self._product(depth))
        return node

    def _product(self, depth: int) -> Node:
        node = self._factor(depth)
        while symbol := self._take("*", "/"):
            start = self._at
            other = self._factor(depth)
            if not (isinstance(other, int) and other) and (symbol == "/" or type(node) is not int):
                self._at = start
                self._fail("expected a plain number above 0")
            node = Operation(symbol, node, other)
        return node

    def _factor(self, depth: int) -> Node:
        if depth > DEEPEST_NESTING:
            self._fail(f"nested more than {DEEPEST_NESTING} deep")
        if sign := self._take("+", "-"):
            return Operation(sign, 0, self._factor(depth + 1))
        if self._token in ("min", "max", "("):
            return self._brackets(depth + 1)
        node = self._term()
        self._at += 1
        return node

    def _brackets(self, depth: int) -> Node:
        function = self._take("min", "max")
        self._expect("(")
        node = self._sum(depth)
        while function and self._take(","):
            node = Operation(function, node, self._sum(depth))
        self._expect(")")
        return node

    def _term(self) -> Node:
        token = self._token
        if token in self._names:
            self._named.add(token)
            return token
        if re.fullmatch("[0-9]+", token):
            return int(token)
        if throw := re.fullmatch("([0-9]*)d([0-9]+|%)", token):
            return self._throw(int(throw[1] or 1), 100 if throw[2] == "%" else int(throw[2]))
        if self._names and token.isidentifier():
            self._fail(f"{token!r} is not known", suggestion(token, self._names))
        self._fail("expected a number or dice such as 2d6")

    def _throw(self, count: int, sides: int) -> DiceNode:
        if not self._dice:
            self._fail("this key takes no dice")
        if not 1 <= sides <= MOST_SIDES:
            self._fail(f"a die has 1 to {MOST_SIDES} sides")
        if count + self._dice_so_far > MOST_DICE:
            self._fail(f"a formula has at most {MOST_DICE} dice")
        self._throws.append(DiceNode(count, sides, len(self._throws)))
        return self._throws[-1]

    @property
    def _token(self) -> str:
        return self._tokens[self._at][0]

    def _take(self, *wanted: str) -> str | None:
        token = self._token
        if token not in wanted:
            return None
        self._at += 1
        return token

    def _expect(self, wanted: str) -> None:
        if not self._take(wanted):
            self._fail(f"expected {wanted!r}")

    def _fail(self, problem: str, hint: str = "") -> NoReturn:
        where = f"character {self._tokens[self._at][1] + 1}" if self._token else "its end"
        raise ValueError(f"cannot read {quoted(self._text)} at {where}: {problem}{hint}")


def _value(node: Node, lookup: Lookup | None, dice: Dice | None, name: str) -> int:
    if isinstance(node, int):
        return node
    if isinstance(node, Operation):
        left = _value(node.left, lookup, dice, name)
        return _OPERATORS[node.symbol](left, _value(node.right, lookup, dice, name))
    if isinstance(node, DiceNode):
        assert dice
        return dice.roll(f"{name}.{node.position}", node.sides, node.count)
    if isinstance(node, str):
        assert lookup
        return lookup(node)
    return node.value(lambda part: _value(part, lookup, dice, name))


def _added_dice(node: Node) -> list[DiceNode] | None:
    if not isinstance(node, Operation):
        return [node] if isinstance(node, DiceNode) else []
    left, right = _added_dice(node.left), _added_dice(node.right)
    if left is None or right is None:
        return None
    is_added = node.symbol == "+" or (not right and (node.symbol == "-" or not left))
    return left + right if is_added else None


def _reach(node: Node) -> int:
    """A bound on the size of a node's value, counting each name as 1."""
    match node:
        case int():
            return node
        case str():
            return 1
        case DiceNode():
            return node.count * node.sides
    assert isinstance(node, Operation)
    left, right = _reach(node.left), _reach(node.right)
    return {"*": left * right, "+": left + right, "-": left + right}.get(
        node.symbol, max(left, right)
    )

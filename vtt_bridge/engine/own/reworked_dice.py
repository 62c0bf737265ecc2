"""Damage or healing dice that a rule maximises, explodes or rerolls."""

from collections.abc import Callable
from functools import partial

from attrs import evolve

from vtt_bridge.engine.critical_damage import critical_amounts
from vtt_bridge.engine.damage_part import DamagePart, Face
from vtt_bridge.engine.dice import Dice
from vtt_bridge.engine.formula import DiceNode, Formula
from vtt_bridge.engine.own.terms import WayToRoll
from vtt_bridge.engine.rules import CriticalRules
from vtt_bridge.engine.working import Working
from vtt_bridge.schema.values import value

MOST_EXPLOSIONS = 5  # of one die

Piece = Callable[[Dice], int]

_DIE_BY_DIE = ("explode", "reroll_ones")


@value
class Reworked:
    how: WayToRoll
    formula: Formula
    total: int | None = None  # that a VTT or a player has rolled,
    times: int = 1  # of so many rolls of the formula
    faces: tuple[Face, ...] = ()

    def roll(self, dice: Dice, name: str) -> int:
        return sum(piece(dice) for piece in self.pieces(name))

    def pieces(self, name: str) -> list[Piece]:
        """Which share no dice, so that the odds of each can be found by itself."""
        if self.how.way not in _DIE_BY_DIE:
            return [partial(self._as_a_whole, name)]
        if self.total is not None:
            faces = enumerate(self.faces)
            more = (partial(self._more, f"{name}.face{at}", f.sides, f.face) for at, f in faces)
            return [lambda _: self.total or 0, *more]
        nodes = self.formula.added_dice or ()
        each = (partial(self._die, name, node, at) for node in nodes for at in range(node.count))
        return [lambda _: self.formula.flat, *each]

    def tell(self, amount: int, dice: Dice, name: str, working: Working) -> None:
        """If it made a difference."""
        rolled = f"{self.formula}{f', {self.times} times,' * (self.times > 1)}"
        if self.how.way == "maximum":
            _say(self.how, f"{rolled} counts as {amount}", working)
        elif self.how.way == "roll_once":
            _say(self.how, f"{self.formula} is {amount // self.times}, ×{self.times}", working)
        elif (first := self._first(name, dice)) != amount:
            _say(self.how, f"{rolled} comes to {amount}, not {first}", working)
        elif self.total is None:
            working.note("damage.roll", f"{rolled} rolls {amount}")

    def _first(self, name: str, dice: Dice) -> int:
        return self.formula.roll(dice, name) if self.total is None else self.total

    def _as_a_whole(self, name: str, dice: Dice) -> int:
        way, most = self.how.way, self.formula.greatest * self.times
        if way == "maximum":
            return most
        if way == "roll_once":
            return self._first(name, dice) * self.times
        if way == "reroll_low" and 2 * (first := self._first(name, dice)) >= most:
            return first
        again = sum(self.formula.roll(dice, f"{name}.again{n}") for n in range(self.times))
        return max(again, self._first(name, dice)) if way == "best_of_two" else again

    def _die(self, name: str, node: DiceNode, index: int, dice: Dice) -> int:
        name = f"{name}.{node.position}"  # as the plain formula has it
        face = dice.face(name, node.sides, node.count, index)
        return face + self._more(f"{name}.die{index}", node.sides, face, dice)

    def _more(self, name: str, sides: int, face: int, dice: Dice) -> int:
        """What one die gains."""
        if self.how.way == "reroll_ones":
            return dice.roll(f"{name}.again.d{sides}", sides) - 1 if face == 1 else 0
        more = 0
        for turn in range(MOST_EXPLOSIONS):
            if face != sides or sides == 1:
                break
            face = dice.roll(f"{name}.more{turn}.d{sides}", sides)
            more += face
        return more


def reworked_amounts(
    part: DamagePart, rolls: int, how: WayToRoll, rule: CriticalRules, working: Working
) -> list[int | Formula | Reworked]:
    """What a part that counts so many times adds up."""
    formula, amounts = part.formula, list[int | Formula | Reworked]([part.once])
    if how.way == "roll_once":
        if rolls > 1 and formula:
            return [Reworked(how, formula, part.total, rolls)]
        return [(part.total or 0) * rolls] if rolls > 1 else amounts
    if how.way == "extra_maximum":
        if rolls > 1 and formula and formula.dice and rule.dice == "roll":
            rule, text = (
                evolve(rule, dice="extra_maximum"),
                f"each extra {formula} counts as {formula.greatest}",
            )
            _say(how, text, working)
            return list(_without_its_dice(part, rolls, rule, working))
        return [*critical_amounts(part, rolls, rule, working)] if rolls > 1 else amounts
    if rolls > 1:
        amounts = [*critical_amounts(part, rolls, rule, working)]
    for at, amount in enumerate(amounts):
        if isinstance(amount, Formula):
            amounts[at] = reworked(how, amount, working) or amount
        elif at == 0 and isinstance(amount, int) and (rolls == 1 or rule.dice != "maximum"):
            is_whole = rolls > 1 and part.crit_total == amount and rule.dice == "roll"
            times, faces = (rolls, part.crit_faces) if is_whole else (1, part.faces)
            amounts[at] = reworked(how, formula, working, amount, times, faces) or amount
    return amounts


def _say(how: WayToRoll, text: str, working: Working) -> None:
    working.house(how.rule, f"{how.name}: {text}")
    if working.own and how.is_shown:
        working.own.tell(how.name)


def _without_its_dice(
    part: DamagePart, rolls: int, rule: CriticalRules, working: Working
) -> list[int | Formula]:
    """The pack's key for the same thing would say it again."""
    amounts = critical_amounts(part, rolls, rule, working)
    working.steps[:] = [step for step in working.steps if step.rule != "critical.dice"]
    return amounts


def reworked(
    how: WayToRoll,
    formula: Formula | None,
    working: Working,
    total: int | None = None,
    times: int = 1,
    faces: tuple[Face, ...] = (),
) -> Reworked | None:
    """None if there is nothing to do. What can't be done is left to the GM."""
    if formula is None:
        working.warn(how.rule, f"{how.name} is left to you: no formula came with the {total}")
        return None
    if not formula.dice:
        return None
    if how.way not in _DIE_BY_DIE or (total is not None and faces):
        return Reworked(how, formula, total, times, faces)
    if (nodes := formula.added_dice) is None:
        working.warn(how.rule, f"{how.name} is left to you: {formula} does more than add its dice")
        return None
    if total is None:
        return Reworked(how, formula)
    sides = [node.sides for node in nodes for _ in range(node.count)] * times
    if (known := _telling_faces(how.way, sides, total - formula.flat * times)) is None:
        text = f"{how.name} is left to you: the bridge was not told the dice of this {total}"
        working.warn(how.rule, text)
        return None
    return Reworked(how, formula, total, times, known)


def _telling_faces(way: str, sides: list[int], shown: int) -> tuple[Face, ...] | None:
    """Those that matter to `way`, if what the dice showed in all leaves no doubt."""
    if not len(sides) <= shown <= sum(sides):
        return None
    if len(sides) == 1 or shown in (len(sides), sum(sides)):
        return tuple(Face(sides=n, face=min(n, shown - len(sides) + 1)) for n in sides)
    room = shown - len(sides) if way == "explode" else sum(sides) - shown
    return () if room < min(sides) - 1 else None

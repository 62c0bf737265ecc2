"""Reads what follows from a rule, from a check's pass or fail, and from an entry of a table."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from attrs import define, fields_dict

from vtt_bridge.engine.effects import Infliction, Rider
from vtt_bridge.engine.formula import DiceFormula, Formula
from vtt_bridge.engine.own.expression import Expression, parse_expression, spelled_name
from vtt_bridge.engine.own.form import (
    COUNTER_NAME,
    Adjustment,
    Check,
    Entry,
    Inflicted,
    Table,
    Then,
)
from vtt_bridge.engine.own.vocabulary import (
    ATTACKER,
    CREATURE_NUMBERS,
    OF_THE_EVENT,
    PLACES,
    SAVES,
    VERDICTS,
    WAYS_TO_ROLL,
)
from vtt_bridge.engine.pack import EFFECTS, SECTIONS
from vtt_bridge.engine.table_faces import faces_of
from vtt_bridge.engine.words import CREATURE_TYPES, DAMAGE_TYPES, ROLES, SIZES, State, folded
from vtt_bridge.errors import InvalidError, quoted, suggestion
from vtt_bridge.schema.bounds import LONGEST_LIST, LongText, Text
from vtt_bridge.schema.reader import read

DEEPEST_BLOCK = 3
_DOING = (
    *("add", "set", "verdict", "state", "effect", "ends", "dice", "say"),
    *("table", "check", "stop"),
)
_GOES_WITH = {"dice_for": "dice", "table_dice": "table", "draws": "table"} | dict.fromkeys(
    ("dc", "pass", "fail"), "check"
)
KEYS_OF_A_BLOCK = ("if", "on", *_DOING, *_GOES_WITH)
_OF_AN_ENTRY = tuple(key for key in KEYS_OF_A_BLOCK if key != "if")
_ALONE = re.compile(r"""'[^']*'|"[^"]*"|[\w.]+""")
KINDS = (*ROLES, *SIZES, *CREATURE_TYPES)
_OF_AN_EFFECT = tuple(fields_dict(Infliction))


class Keys:
    """One table of TOML, which has no key but those that are `known`."""

    def __init__(self, written: object, known: Collection[str], path: str = ""):
        if not isinstance(written, dict):
            example = f'{path}say = "…"'
            raise InvalidError(
                f"{path[:-1]}: expected keys, as in {example}, not {quoted(written)}"
            )
        for key in written:
            if key not in known:
                shown = quoted(key).strip("'")
                raise InvalidError(f"{path}{shown}: unknown key{_fix_for(key, known)}")
        self.written: dict[str, Any] = written
        self.path = path

    def get(self, key: str, kind: object, default: Any = None) -> Any:
        return read(self.written[key], kind, self.path + key) if key in self.written else default

    def formula(self, key: str) -> Formula | None:
        return _formula(self.written[key], self.path + key) if key in self.written else None

    def word(self, key: str, words: Collection[str]) -> str | None:
        return (
            word_among(words, self.written[key], self.path + key) if key in self.written else None
        )

    def list_of(self, key: str) -> list[Any]:
        """One thing stands for a list of it."""
        return _as_a_list(self.written.get(key, []), self.path + key)


def word_among(words: Collection[str], written: object, path: str) -> str:
    text = folded(read(written, Text, path))
    if found := next((word for word in words if folded(word) == text), None):
        return found
    hint = "" if text.startswith("no") else suggestion(written, words)  # "no fumble" is no slip
    if re.search(r",| and | or ", text):
        hint = '; for several, write a list, as in ["pc", "villain"]' * (words is KINDS)
    hint = hint or f"; expected one of: {', '.join(words)}"
    raise InvalidError(f"{path}: {quoted(written)} is not known{hint}")


def kinds(written: Collection[Any], path: str) -> tuple[str, ...]:
    """Of creature."""
    return tuple(word_among(KINDS, each, path) for each in written)


@define
class Blocks:
    _numbers: Iterator[int]

    def block(self, keys: Keys, *, on_attacker: bool, depth: int = 0) -> Then:
        """Whom it is `on` holds for the blocks inside it too."""
        written, path, number = keys.written, keys.path, next(self._numbers)
        if depth > DEEPEST_BLOCK:
            raise InvalidError(f"{path[:-1]}: this is nested more than {DEEPEST_BLOCK} deep")
        for key, other in _GOES_WITH.items():
            if key in written and other not in written:
                raise InvalidError(f"{path}{key}: this goes with {other!r}, which is missing")
        if not written.keys() & {*_DOING, "offer", "cost"}:
            raise InvalidError(f"{path}add: it does nothing; give it one of: {', '.join(_DOING)}")
        if written.get("verdict") in ("pass", "fail"):
            fix = "to decide a save, write set.roll = 20 or set.roll = 1"
            raise InvalidError(f"{path}verdict: this is for an attack; {fix}")
        on = keys.word("on", ("attacker", "target"))
        on_attacker = on == "attacker" if on else on_attacker
        return Then(
            number=number,
            path=path,
            on_attacker=on_attacker,
            condition=keys.formula("if"),
            adjustments=(
                *_adjustments(keys, "set", on_attacker),
                *_adjustments(keys, "add", on_attacker),
            ),
            verdict=keys.word("verdict", VERDICTS),
            dice=keys.word("dice", WAYS_TO_ROLL),
            weapon_only=keys.word("dice_for", ("weapon", "all")) == "weapon",
            state=keys.get("state", State),
            effects=tuple(
                _effect(each, f"{path}effect", on_attacker) for each in keys.list_of("effect")
            ),
            ends=tuple(_name(each, f"{path}ends") for each in keys.list_of("ends")),
            say=keys.get("say", LongText, "").strip(),
            table=self._table(keys, on_attacker, depth + 1) if "table" in written else None,
            check=self._check(keys, on_attacker, depth + 1) if "check" in written else None,
            stop=keys.get("stop", bool, False),
        )

    def costs(self, keys: Keys, *, on_attacker: bool) -> tuple[Adjustment, ...]:
        if isinstance(cost := keys.written.get("cost"), str):
            keys = Keys({"cost": {cost: 1}}, ("cost",))
        return tuple(_adjustments(keys, "cost", on_attacker))

    def _check(self, keys: Keys, on_attacker: bool, depth: int) -> Check:
        try:
            roll = _formula(keys.written["check"], f"{keys.path}check")
        except InvalidError as error:
            raise InvalidError(
                f'{error}. A check is "attack", "fort", "ref", "will" or a formula'
            ) from None
        dc = keys.formula("dc")
        if on_attacker and spelled_name(roll) not in SAVES:
            roll = _formula(_ALONE.sub(_as_the_attackers, roll), f"{keys.path}check")
        if not dc and roll.casefold() != "attack":
            raise InvalidError(f"{keys.path}dc: a check needs one, as in dc = 15")
        passed, failed = (
            tuple(
                self.block(
                    Keys(each, KEYS_OF_A_BLOCK, f"{keys.path}{key}."),
                    on_attacker=on_attacker,
                    depth=depth,
                )
                for each in map(_as_keys, keys.list_of(key))
            )
            for key in ("pass", "fail")
        )
        return Check(roll, dc or parse_expression("ac"), passed, failed)

    def _table(self, keys: Keys, on_attacker: bool, depth: int) -> Table:
        path, written, dice = f"{keys.path}table", keys.written["table"], keys.formula("table_dice")
        by_type = []
        for kind, rows in (written if isinstance(written, dict) else {"any": written}).items():
            kind = word_among((*sorted(DAMAGE_TYPES), "any"), kind, path)
            if not (isinstance(rows, list) and rows):
                raise InvalidError(
                    f'{path}: expected a list of entries, as in ["Trips", "Drops it"]'
                )
            entries = [
                Keys(_as_keys(row), _OF_AN_ENTRY, f"{path}.") for row in _as_a_list(rows, path)
            ]
            try:
                faces = faces_of(
                    [each.get("say", LongText, "") for each in entries], is_from_1=not dice
                )
            except ValueError as error:
                raise InvalidError(f"{path}: {error}") from None
            blocks = (
                Entry(
                    low,
                    high,
                    self.block(
                        Keys(each.written | {"say": text}, _OF_AN_ENTRY, each.path),
                        on_attacker=on_attacker,
                        depth=depth,
                    ),
                )
                for each, (low, high, text) in zip(entries, faces, strict=True)
            )
            by_type.append((kind, tuple(blocks)))
        return Table(tuple(by_type), dice, keys.formula("draws"))


def _as_the_attackers(word: re.Match[str]) -> str:
    """In a check's roll, a number alone is that of the one who rolls it."""
    return ATTACKER * (spelled_name(word[0]) in CREATURE_NUMBERS) + word[0]


def _as_keys(written: object) -> object:
    return {"say": written} if isinstance(written, str) else written


def _as_a_list(written: object, path: str) -> list[Any]:
    if isinstance(written, list) and len(written) > LONGEST_LIST:
        raise InvalidError(f"{path}: has {len(written)} entries; the limit is {LONGEST_LIST}")
    return written if isinstance(written, list) else [written]


def _formula(written: object, path: str) -> Formula:
    if isinstance(written, bool):
        written = int(written)
    if not isinstance(written, int | str):
        raise InvalidError(f'{path}: expected a whole number or a "formula", not {quoted(written)}')
    if written in ("max", "maximum"):
        raise InvalidError(f'{path}: for dice at their maximum, write dice = "maximum"')
    formula: Formula = read(written, Expression, path)
    return formula


def _adjustments(keys: Keys, key: str, on_attacker: bool) -> Iterator[Adjustment]:
    written, path = keys.written.get(key, {}), keys.path + key
    if not isinstance(written, dict):
        example = "hero_points = 1" if key == "cost" else "attack = 2"
        raise InvalidError(f"{path}: say what it changes, as in {key}.{example}")
    for outer, inner in _as_pairs(written, path):
        name, where = spelled_name(outer), f"{path}." + quoted(outer).strip("'")
        place = name.removeprefix(ATTACKER)
        if not re.fullmatch(COUNTER_NAME, place):
            raise InvalidError(f"{where}: unknown key{suggestion(place, PLACES)}")
        is_the_attackers = place != name or (on_attacker and not outer.startswith("target."))
        yield Adjustment(place, _formula(inner, where), key != "set", is_the_attackers)


def _as_pairs(written: dict[str, Any], path: str) -> list[tuple[str, object]]:
    pairs: list[tuple[str, object]] = []
    for outer, inner in written.items():
        is_whose = outer in ("attacker", "target") and isinstance(inner, dict)
        pairs += (
            [(f"{outer}.{key}", it) for key, it in inner.items()] if is_whose else [(outer, inner)]
        )
    return _as_a_list(pairs, path)


def _effect(written: object, path: str, on_attacker: bool) -> Inflicted:
    keys = Keys(
        {"name": written} if isinstance(written, str) else written, _OF_AN_EFFECT, f"{path}."
    )
    terms = {key: value for key, value in keys.written.items() if key not in ("amount", "rounds")}
    amount = keys.formula("amount")
    if amount and amount.dice:
        with suppress(InvalidError):  # plain dice stay dice, which bleeding rolls at each turn
            read(str(amount), DiceFormula)
            terms["amount"], amount = str(amount), None
    sent = read(terms | {"name": _name(terms.get("name", ""), f"{path}.name")}, Rider, path)
    return Inflicted(sent, amount, keys.formula("rounds"), on_attacker)


def _name(written: object, path: str) -> str:
    name: str = read(written, Text, path).strip()
    if not folded(name):
        raise InvalidError(f'{path}: expected the name of an effect, such as "prone"')
    return name


def _fix_for(key: str, known: Collection[str]) -> str:
    if key in (*SECTIONS, EFFECTS, "extends", "book", "counters"):
        return "; this is no key of a rule, so move it above the first [[rule]]"
    if "add" in known and key in PLACES:
        return f"; did you mean 'add.{key}'?"
    if "if" in known and key in OF_THE_EVENT:
        return f'; did you mean if = "{key}"?'
    return suggestion(key, known) or f"; expected one of: {', '.join(known)}"

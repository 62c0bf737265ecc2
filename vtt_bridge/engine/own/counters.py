"""A creature's counters, such as wounds or hero points. Each is kept among its effects."""

from contextlib import suppress

from vtt_bridge.engine.actions import Affecting
from vtt_bridge.engine.changes import Counting
from vtt_bridge.engine.creature import Creature, MissingStatisticError, NoConstitutionError
from vtt_bridge.engine.formula import Formula
from vtt_bridge.engine.own.expression import spelled_name
from vtt_bridge.engine.own.form import Counter, OwnRules, is_among
from vtt_bridge.engine.working import Working
from vtt_bridge.errors import InvalidError, quoted, suggestion
from vtt_bridge.schema.bounds import LARGEST_NUMBER
from vtt_bridge.schema.values import copy_with


def amount_of(counter: Counter, bearer: Creature) -> int:
    """It stands at its start until something changes it."""
    if not is_among(bearer, counter.whose):
        return 0
    kept = bearer.effects.counter(counter.name)
    if kept:
        return kept.amount
    start = _worked_out(counter.start, counter, bearer) or 0
    most = maximum_of(counter, bearer)
    return max(start if most is None else min(start, most), counter.min)


def maximum_of(counter: Counter, bearer: Creature) -> int | None:
    return _worked_out(counter.max, counter, bearer)


def counting(counter: Counter, bearer: Creature, amount: int, *, adds: bool) -> Counting:
    kept, most = bearer.effects.counter(counter.name), maximum_of(counter, bearer)
    return Counting(
        counter.name,
        amount,
        adds,
        start=kept.start if kept else amount_of(counter, bearer),
        least=counter.min,
        most=LARGEST_NUMBER if most is None else most,
        secret=counter.secret,
    )


def counters_of(bearer: Creature, own: OwnRules | None) -> list[tuple[Counter, int, int | None]]:
    """Each with its amount and its maximum, unless the sheet lacks a number for those."""
    found = []
    for counter in own.counters.values() if own and bearer.hp is not None else ():
        if is_among(bearer, counter.whose):
            with suppress(MissingStatisticError):
                found.append((counter, amount_of(counter, bearer), maximum_of(counter, bearer)))
    return found


def edits_of(action: Affecting, own: OwnRules | None, working: Working) -> tuple[Counting, ...]:
    """Like any edit by hand, each counts as the difference that it made."""
    counters, bearer, edits = own.counters if own else {}, action.target, []
    for key, numbers in (
        ("counters", action.counters),
        ("add_to_counters", action.add_to_counters),
    ):
        for name, number in numbers.items():
            if not (counter := counters.get(spelled_name(name))):
                hint = suggestion(name, counters)
                raise InvalidError(f"{key}: the pack has no counter {quoted(name)}{hint}")
            if not is_among(bearer, counter.whose):
                working.warn("counters", f"{counter.label} are not for {bearer.label}")
                continue
            now, edit = amount_of(counter, bearer), counting(counter, bearer, 0, adds=True)
            wanted = number if key == "counters" else now + number
            if (kept := max(min(wanted, edit.most), edit.least)) != wanted:
                limit = f"{'most' if wanted > kept else 'least'} {kept}"
                working.warn("counters", f"{counter.label} can be at {limit}, so not {wanted}")
            edits.append(copy_with(edit, amount=kept - now))
    return tuple(edits)


def _worked_out(formula: Formula | None, counter: Counter, bearer: Creature) -> int | None:
    try:
        return bearer.work_out(formula, f"for its {counter.label.lower()}") if formula else None
    except NoConstitutionError:
        return 0

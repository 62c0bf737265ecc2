"""Faults that only a whole pack shows, as its rules may use another file's counters and effects."""

from collections.abc import Iterator
from difflib import get_close_matches

from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.known_effects import known_as
from vtt_bridge.engine.own.form import COUNTERS, RULE, Inflicted, OwnRule, names_read
from vtt_bridge.engine.own.gathering import BLOCKS, ENABLED, all_rules, declared_counters
from vtt_bridge.engine.own.vocabulary import (
    ATTACKER,
    OF_A_CREATURE,
    OF_THE_EVENT,
    PLACES,
    QUESTIONS,
    RESERVED,
)
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.words import folded
from vtt_bridge.errors import InvalidError, quoted, suggestion
from vtt_bridge.packs.own_rules import MOST_RULES, where_is

MOST_COUNTERS = 20
MOST_DICE_IN_ALL = 2000

_FIXES = {  # for words that a GM may well try
    **dict.fromkeys(
        ("wis", "int", "cha", "wis_mod", "int_mod", "cha_mod", "caster_level"),
        "sheets don't have this, so declare a counter for it, and fill that in for each creature",
    ),
    "miss_chance": 'write check = "1d100", dc = 21 and fail.verdict = "miss" for one of 20%',
    "saved": "to decide a save, write set.roll = 20 or set.roll = 1",
}


def check_pack(pack: Pack) -> None:
    settings = {each.key: each for each in pack.house if each.section in (RULE, COUNTERS)}
    if not settings:
        return
    values = {key: each.value for key, each in settings.items()}
    rules, declared = list(pack.written_rules), {*declared_counters(values)}
    read = names_read(rules) | {cost.place for rule in rules for cost in rule.costs}
    counters = (
        declared | ({place for rule in rules for _, place in _changed(rule)} & read)
    ) - RESERVED
    if excess := _too_much(rules, counters):
        raise InvalidError(f"{[*settings.values()][-1].source}: {excess}")
    for key, setting in settings.items():
        faults = _faults_of(key, values, counters, pack.rules_for(Creature(id="")))
        if fault := next(faults, None):
            raise InvalidError(f"{setting.source}: {fault}")


def _faults_of(
    key: str, values: dict[str, object], counters: set[str], rules: Rules
) -> Iterator[str]:
    section, name, last = key.split(".")
    if section == COUNTERS and name in RESERVED:
        yield f"{COUNTERS}.{name}: formulas have this word already; choose another name"
    if section == RULE and last == ENABLED and f"{RULE}.{name}.{BLOCKS}" not in values:
        hint = suggestion(name, (each.name for each in all_rules(values)))
        yield f"rule {quoted(name)}: when: this is needed, as it extends no such rule{hint}"
    if isinstance(group := values[key], tuple) and last == BLOCKS:
        for at, rule in enumerate(group, 1):
            where = where_is(rule.name, at, len(group))
            yield from (f"{where}: {fault}" for fault in _of_a_rule(rule, counters, rules))


def _of_a_rule(rule: OwnRule, counters: set[str], rules: Rules) -> Iterator[str]:
    for path, place in _changed(rule):
        if place not in PLACES and place not in counters:
            yield f"{path}: unknown key{_fix_for(place, [*PLACES, *counters])}"
    for cost in rule.costs:
        if cost.place not in counters:
            yield f"cost.{cost.place}: this is no counter{_fix_for(cost.place, [*counters])}"
        yield from _unknown_names(f"cost.{cost.place}", cost.amount.names, counters, rules)
    for then in rule.then.with_all_inside():
        for key, formula in then.formulas():
            yield from _unknown_names(then.path + key, formula.names, counters, rules)
        for effect in then.effects:
            yield from (f"{then.path}effect: {fault}" for fault in _of_an_effect(effect, rules))
        yield from (f"{then.path}ends: {f}" for name in then.ends for f in _misspelt(name, rules))


def _changed(rule: OwnRule) -> Iterator[tuple[str, str]]:
    for then in rule.then.with_all_inside():
        for each in then.adjustments:
            yield then.path + each.key, each.place


def _unknown_names(
    path: str, names: frozenset[str], counters: set[str], rules: Rules
) -> Iterator[str]:
    own = [*OF_A_CREATURE, *counters]
    known = [*own, *(ATTACKER + name for name in own), *OF_THE_EVENT]
    for name in sorted(names):
        word = name.rpartition(".")[2]
        if name not in known and name.partition(":")[0] not in QUESTIONS:
            hint = _fix_for(name, known)
            if word in OF_THE_EVENT:
                hint = f"; did you mean {word!r}?"
            elif rules.effect_named(word):
                hint = f"; did you mean {name.removesuffix(word)}has('{word}')?"
            yield f"{path}: {quoted(name)} is not known{hint}"


def _fix_for(name: str, known: list[str]) -> str:
    if fix := _FIXES.get(name.rpartition(".")[2]):
        return f"; {fix}"
    if name in ("con", "dex", "strength"):
        example = '{ name = "con damage", amount = 2 }' if name == "con" else '"fatigued"'
        return f"; an effect changes a score, as in effect = {example}"
    if name in RESERVED:
        return f"; a rule can change only a counter, or: {', '.join(PLACES)}"
    near = get_close_matches(name, known, n=1)
    declare = f"f it is a counter, declare it with the line [counters.{name.rpartition('.')[2]}]"
    return f"; did you mean {near[0]!r}? I{declare}" if near else f"; i{declare}"


def _of_an_effect(effect: Inflicted, rules: Rules) -> Iterator[str]:
    terms, (name, known) = effect.terms, known_as(effect.terms, rules)
    has_one = effect.amount or terms.amount
    if not terms.stated:
        yield from _misspelt(terms.name, rules)
    counts = terms.counts or known.counts
    is_ongoing = terms.ongoing or known.ongoing
    bleeds = terms.bleed or known.bleed
    if not has_one and (
        (counts and (not known.amount or "caster_level" in known.amount.names))
        or (bleeds and not is_ongoing)
    ):
        yield f'{name} needs its amount, as in effect = {{ name = "{terms.name}", amount = 2 }}'
    if has_one and not (counts or is_ongoing or bleeds):
        yield f"{name} has no amount; for how long it lasts, write rounds"


def _misspelt(name: str, rules: Rules) -> Iterator[str]:
    """Any other name is a label."""
    near = get_close_matches(folded(name), rules.effects, n=1, cutoff=0.8)
    if near and not rules.effect_named(name):
        yield (
            f"{quoted(name)} is not known; did you mean {near[0]!r}? If it is one of your own,"
            f' give it a section [effects."{folded(name)}"] with the line visible = true'
        )


def _too_much(rules: list[OwnRule], counters: set[str]) -> str | None:
    blocks = (then for rule in rules for then in rule.then.with_all_inside())
    amounts = {
        "rules": (len(rules), MOST_RULES),
        "counters": (len(counters), MOST_COUNTERS),
        "dice in its rules": (
            sum(f.dice for then in blocks for _, f in then.formulas()),
            MOST_DICE_IN_ALL,
        ),
    }
    found = (
        f"it has {n} {what}; the limit is {most}" for what, (n, most) in amounts.items() if n > most
    )
    return next(found, None)

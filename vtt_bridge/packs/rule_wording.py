"""A table's own rule in whole sentences, for the handout and beside its switch."""

import re
from collections.abc import Iterator, Sequence

from vtt_bridge.engine.effect_wording import terms_in_words
from vtt_bridge.engine.formula import Formula
from vtt_bridge.engine.own.expression import spelled_name
from vtt_bridge.engine.own.form import Adjustment, Check, Counter, Inflicted, OwnRule, Table, Then
from vtt_bridge.engine.own.vocabulary import (
    ATTACKER,
    CREATURE_KINDS,
    CREATURE_NUMBERS,
    JUDGING,
    MOMENTS,
    OF_THE_EVENT,
    PLACES,
    QUESTIONS,
    SAVES,
    VERDICTS,
    WAYS_TO_ROLL,
    WITHOUT_AN_ATTACKER,
)
from vtt_bridge.engine.words import capitalised
from vtt_bridge.packs.sentences import whom_in_words

_WHO = ("the target", "the attacker")
_PIECE = re.compile(
    r"(?P<not>\bnot\s+)?(?P<name>(?!not\b)\b[^\W\d]+(?:\.[^\W\d]+)?\b)"
    r"""(?:\s*\(\s*['"‘“](?P<text>[^'"’”]*).\s*\))?"""  # noqa: RUF001
)
_INNERMOST = re.compile(r"(?:\b(min|max|if)\s*)?\(([^()]*)\)")
_TARGET = re.compile("(“[^”]*”)|the target")  # but not in its author's words
_SIGNS = {"<=": "≤", ">=": "≥", "!=": "≠", "==": "=", "*": "×"}
_DENIALS = {" is ": " is not ", " deals ": " does not deal ", " has ": " does not have "}
_GRAMMAR = ("and", "or", "min", "max", "if", "d", "true", "false")


def rules_in_words(rules: Sequence[OwnRule]) -> str:
    """Of those that share a name, in Markdown. Its author's own words come first."""
    described = " ".join(rule.description for rule in rules).strip()
    if not (described or rules[1:]):
        return _rule(rules[0])
    points = ("\n  - " + _rule(rule).replace("\n", "\n  ") for rule in rules)
    return described + "".join(points)


def counter_in_words(counter: Counter) -> str:
    limits = [f"starts at {_formula(counter.start, 'their')}"] if counter.start else []
    limits += [f"goes up to {_formula(counter.max, 'their')}"] if counter.max else []
    whose = f" of {whom_in_words(counter.whose)}" if counter.whose else ""
    return f"{counter.label}{whose}: the count {' and '.join(limits)}." if limits else ""


def _rule(rule: OwnRule) -> str:
    said = f"When {' or '.join(MOMENTS[each] for each in rule.when)}"
    by = "by" if {*rule.when} <= {*JUDGING, "before_damage", "heal"} else "caused by"
    whom = [f"{by} {whom_in_words(rule.attacker)}"] if rule.attacker else []
    is_its_own = {*rule.when} <= {*WITHOUT_AN_ATTACKER, "save", "death"}
    whom += [f"{'for' if is_its_own else 'on'} {whom_in_words(rule.target)}"] if rule.target else []
    said += f" ({', '.join(whom)})" * bool(whom)
    said += f", if {_formula(rule.then.condition)}" if rule.then.condition else ""
    if price := " and ".join(f"{_formula(c.amount)} of {_place(c)}" for c in rule.costs):
        said += f", for {price}"
    said += ", by choice" * (rule.offer is not None)
    does = _block(rule.then) or rule.offer or rule.name
    is_closed = does.endswith(("\n", ".", "!", "?", "”"))
    text = f"{said}: {does}".replace("\n; ", "\n  - ").rstrip() + "." * (not is_closed)
    return _TARGET.sub(lambda found: found[1] or "the creature", text) if is_its_own else text


def _block(then: Then) -> str:
    return "; ".join(_consequences(then))


def _consequences(then: Then) -> Iterator[str]:
    who = _WHO[then.on_attacker]
    yield from map(_adjustment, sorted(then.adjustments, key=lambda each: each.place == "hp"))
    if then.verdict:
        yield f"it is {VERDICTS[then.verdict].meaning}"
    if then.dice:
        yield f"the {'weapon’s ' * then.weapon_only}dice {WAYS_TO_ROLL[then.dice].meaning}"
    if then.state:
        yield f"{who} is {then.state}"
    yield from map(_effect, then.effects)
    yield from (f"{who}'s {name} ends" for name in then.ends)
    if then.say:
        yield f"“{then.say}”"
    if then.stop:
        yield "no later rule for this moment applies"
    if then.check:
        yield _check(then.check, who)
    if then.table:
        yield _table(then.table)


def _place(piece: Adjustment) -> str:
    if not piece.is_of_a_creature:
        return PLACES[piece.place].meaning
    meaning = (
        PLACES[piece.place].meaning if piece.place in PLACES else piece.place.replace("_", " ")
    )
    return f"{_WHO[piece.on_attacker]}'s {meaning}"


def _adjustment(piece: Adjustment) -> str:
    if piece.place == "precision":
        return "there is no precision damage"
    if not piece.adds:
        return f"set {_place(piece)} to {_formula(piece.amount)}"
    if re.fullmatch(r"[-+]?[0-9]+", piece.amount):
        return f"{int(piece.amount):+} to {_place(piece)}"
    amount = _formula(piece.amount)
    if _is_one_term_negated(piece.amount):
        return f"take {amount[1:]} off {_place(piece)}"
    return f"add {amount} to {_place(piece)}"


def _is_one_term_negated(formula: str) -> bool:
    while _INNERMOST.search(formula):
        formula = _INNERMOST.sub("x", formula)
    return bool(re.fullmatch(r"-[\w.]+", formula))


def _effect(effect: Inflicted) -> str:
    amount, terms = effect.amount or effect.terms.amount, terms_in_words(effect.terms)
    said = f"{_WHO[effect.on_attacker]} gets {effect.terms.name}"
    said += (f" {_formula(amount)}" if amount else "") + f" ({terms})" * bool(terms)
    said += ", on top of any that it has" * effect.terms.adds_up
    if not effect.rounds:
        return said
    return f"{said} for {_formula(effect.rounds)} round{'s' * (effect.rounds != '1')}"


def _check(check: Check, who: str) -> str:
    dc, ways = _formula(check.dc), ("on a pass", "on a failure")
    if check.word == "attack":
        said, ways = f"a second attack roll is made against {dc}", ("if it hits", "if it misses")
    elif check.word in SAVES:
        said = f"{who} makes a {SAVES[check.word].title()} save, of DC {dc}"
    else:
        said = f"{'d20 + ' * (not check.roll.dice)}{_formula(check.roll)} is rolled against {dc}"
    results = [
        f"{way}{f' and if {_formula(then.condition)}' if then.condition else ''}, {_block(then)}"
        for way, blocks in zip(ways, (check.passed, check.failed), strict=True)
        for then in blocks
    ]
    if "\n" in (ends := "; ".join(results)):  # brackets can't go round a table
        return f"{said}; {ends}"
    return said + f" ({ends})" * bool(ends)


def _table(table: Table) -> str:
    said = f"roll {_formula(table.dice)} on this table" if table.dice else "roll on this table"
    said += f", as many times as {_formula(table.draws)}" if table.draws else ""
    rows = (
        f"  - {f'{capitalised(kind)}, ' * (kind != 'any')}{row.low}"
        f"{f'-{row.high}' * (row.high > row.low)}: {_block(row.then)}\n"
        for kind, entries in table.by_type
        for row in entries
    )
    return f"{said}:\n{''.join(rows)}"


def _formula(formula: Formula, whose: str = "the target's") -> str:
    text = _PIECE.sub(lambda piece: _piece(piece, whose), formula)
    while found := _INNERMOST.search(text):
        text = (
            text[: found.start()] + _bracketed(found[1], found[2].split(",")) + text[found.end() :]
        )
    text = re.sub(r"[<>!=]=|\*", lambda sign: _SIGNS[sign[0]], text)
    return text.translate(str.maketrans("⟦⟧⸴", "(),"))


def _piece(piece: re.Match[str], whose: str) -> str:
    """Its own commas and brackets are disguised until the formula's have been read."""
    name = spelled_name(piece["name"])
    if name in _GRAMMAR:
        return piece[0].lower()
    word = name.removeprefix(ATTACKER)
    if name in QUESTIONS:
        said = QUESTIONS[name].format(piece["text"])
    elif name in OF_THE_EVENT:
        said = OF_THE_EVENT[name].meaning
    elif word in CREATURE_KINDS:
        said = f"{_WHO[word != name]} is {CREATURE_KINDS[word].meaning}"
    else:
        meaning = (
            CREATURE_NUMBERS[word].meaning if word in CREATURE_NUMBERS else word.replace("_", " ")
        )
        said = f"{whose} {meaning}" if word == name else f"the attacker's {meaning}"
    if piece["not"]:
        verb = next((each for each in _DENIALS if each in said), None)
        said = said.replace(verb, _DENIALS[verb], 1) if verb else f"not {said}"
    return said.translate(str.maketrans("(),", "⟦⟧⸴"))


def _bracketed(function: str | None, parts: list[str]) -> str:
    parts = [part.strip() for part in parts]
    if function == "if":
        return f"⟦{parts[1]} if {parts[0]}⸴ otherwise {parts[2]}⟧"
    if function:
        return f"⟦the {'lowest' if function == 'min' else 'highest'} of {'⸴ '.join(parts)}⟧"
    return f"⟦{parts[0]}⟧"

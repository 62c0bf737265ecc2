"""Reads a pack's `[[rule]]` blocks. A fault names the rule, the key and the likely fix."""

from collections.abc import Iterator
from itertools import count, groupby
from typing import Annotated, Any

from vtt_bridge.engine.own.form import RULE, OwnRule, key_of_rule
from vtt_bridge.engine.own.gathering import BLOCKS, ENABLED
from vtt_bridge.engine.own.vocabulary import MOMENTS
from vtt_bridge.errors import InvalidError, quoted
from vtt_bridge.packs.consequences import KEYS_OF_A_BLOCK, Blocks, Keys, kinds, word_among
from vtt_bridge.packs.timing import check_timing
from vtt_bridge.schema.bounds import Length, LongText
from vtt_bridge.schema.reader import read

MOST_RULES = 100
KEYS_OF_A_RULE = (
    *("name", "when", "attacker", "target", "offer", "cost"),
    *("description", "secret", "enabled", *KEYS_OF_A_BLOCK),
)

_Label = Annotated[str, Length(1, 80)]


def rule_values(written: object) -> Iterator[tuple[str, object]]:
    """By their keys among a pack's settings. Rules that share a name share its switch."""
    blocks = [written] if isinstance(written, dict) else written
    if not (isinstance(blocks, list) and all(isinstance(each, dict) for each in blocks)):
        raise InvalidError("rule: each rule begins with the line [[rule]]")
    if len(blocks) > MOST_RULES:
        raise InvalidError(f"rule: a pack has at most {MOST_RULES} rules")
    named, seen = [(_key_of(each, number), each) for number, each in enumerate(blocks, 1)], set()
    for key, pairs in groupby(named, key=lambda pair: pair[0]):
        group = [each for _, each in pairs]
        where = f"rule {quoted(group[0]['name'])}"
        if key in seen:
            raise InvalidError(f"{where}: name: rules that share a name go next to each other")
        seen.add(key)
        switches = [read(each.get(ENABLED, True), bool, f"{where}: {ENABLED}") for each in group]
        yield f"{RULE}.{key}.{ENABLED}", all(switches)
        if group[1:] or group[0].keys() != {"name", ENABLED}:  # else it is another file's
            yield f"{RULE}.{key}.{BLOCKS}", group


def read_rules(group: Any) -> tuple[OwnRule, ...]:
    """Those of one name."""
    numbers, rules = count(), []
    for at, written in enumerate(group, 1):
        try:
            rules.append(rule := _rule(written, numbers))
            check_timing(rule)
        except InvalidError as error:
            raise InvalidError(f"{where_is(written['name'], at, len(group))}: {error}") from None
    return tuple(rules)


def where_is(name: str, at: int, of: int) -> str:
    return f"rule {quoted(name)}" + f" ({at} of {of})" * (of > 1)


def _key_of(written: dict[str, Any], number: int) -> str:
    where = f"rule number {number}: name"
    if "name" not in written:
        Keys(written, KEYS_OF_A_RULE, f"rule number {number}: ")  # it may be misspelt
        raise InvalidError(f'{where}: each rule needs one, as in name = "Bloodied"')
    if not (key := key_of_rule(read(written["name"], _Label, where))):
        raise InvalidError(f"{where}: this is blank")
    return key


def _rule(written: dict[str, Any], numbers: Iterator[int]) -> OwnRule:
    keys = Keys(written, KEYS_OF_A_RULE)
    if not (when := tuple(word_among(MOMENTS, each, "when") for each in keys.list_of("when"))):
        raise InvalidError(f"when: say when it happens: {', '.join(MOMENTS)}")
    attacker, target = (kinds(keys.list_of(key), key) for key in ("attacker", "target"))
    blocks = Blocks(numbers)
    then = blocks.block(keys, on_attacker=when == ("fumble",))
    is_the_attackers = then.on_attacker or ("on" not in written and bool(attacker and not target))
    return OwnRule(
        name=written["name"].strip(),
        when=tuple(dict.fromkeys(when)),
        attacker=attacker,
        target=target,
        offer=_offer(keys),
        costs=blocks.costs(keys, on_attacker=is_the_attackers),
        secret=keys.get("secret", bool, False),
        description=keys.get("description", LongText, ""),
        then=then,
        written=written,
    )


def _offer(keys: Keys) -> str | None:
    """Its label, which is empty for `offer = true`."""
    if isinstance(offer := keys.written.get("offer", False), bool):
        return "" if offer else None
    label: str = keys.get("offer", _Label)
    return label.strip()

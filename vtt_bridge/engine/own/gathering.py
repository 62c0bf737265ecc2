"""A pack's rules and counters, gathered from its settings. A later file's replace by name."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from attrs import evolve

from vtt_bridge.engine.own.form import COUNTERS, RULE, Counter, OwnRule, OwnRules
from vtt_bridge.engine.own.vocabulary import PLACES

BLOCKS, ENABLED = "blocks", "enabled"  # the keys of one rule's name: `rule.bloodied.enabled`


def all_rules(values: Mapping[str, Any]) -> Iterator[OwnRule]:
    for key, value in values.items():
        if key.startswith(f"{RULE}.") and key.endswith(f".{BLOCKS}"):
            yield from value


def declared_counters(values: Mapping[str, Any]) -> dict[str, Counter]:
    keys: dict[str, dict[str, Any]] = defaultdict(dict)
    for path, value in values.items():
        if path.startswith(f"{COUNTERS}."):
            _, name, key = path.split(".")
            keys[name]["whose" if key == "for" else key] = value
    return {name: Counter(name=name, **own) for name, own in keys.items()}


def own_rules(values: Mapping[str, Any], *, makes_offers: bool) -> OwnRules | None:
    """A name that a rule adds to or sets is a counter, though no section declares it.

    One that only secret rules change is secret too, unless the pack says otherwise.
    """
    rules, counters = list(all_rules(values)), declared_counters(values)
    changers = defaultdict(list)
    for rule in rules:
        inside = (each for then in rule.then.with_all_inside() for each in then.adjustments)
        for each in (*inside, *rule.costs):
            if each.place not in PLACES:
                changers[each.place].append(rule)
    for name, its_rules in changers.items():
        secret = values.get(f"{COUNTERS}.{name}.secret", all(rule.secret for rule in its_rules))
        counters[name] = evolve(counters.get(name, Counter(name=name)), secret=secret)
    switched_on = (rule for rule in rules if values[f"{rule.key}.{ENABLED}"])
    in_force = tuple(rule for rule in switched_on if makes_offers or rule.offer is None)
    return OwnRules(in_force, counters) if in_force or counters else None

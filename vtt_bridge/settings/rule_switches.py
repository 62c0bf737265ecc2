"""The options that switch a table's own rules. Each lasts only as long as its rule."""

from collections.abc import Iterator

from attrs import evolve

from vtt_bridge.engine.own.form import COUNTERS, RULE
from vtt_bridge.engine.own.gathering import ENABLED
from vtt_bridge.engine.pack import Pack
from vtt_bridge.errors import InvalidError, quoted, suggestion
from vtt_bridge.packs.keys import read_settings, split_path
from vtt_bridge.protocol.commands import Patch


def rule_names(pack: Pack) -> dict[str, str]:
    """By the paths of their switches."""
    return {f"{rule.key}.{ENABLED}": rule.name for rule in pack.written_rules}


def check_switches(options: Patch, pack: Pack) -> None:
    """A switch is all that an option can change of a pack's rules and counters."""
    if fault := next(_faults(options, pack), None):
        path, reason = fault
        shown = quoted(path).strip("'")
        raise InvalidError(f"{shown}: {reason}", text=reason)


def with_options(pack: Pack, options: Patch) -> tuple[Pack, Patch]:
    """The pack under those that it has a use for, and those.

    A switch that was kept would lie in wait for any later rule of the same name.
    """
    names = rule_names(pack)
    kept = {
        path: value
        for path, value in options.items()
        if path in names or not path.startswith(f"{RULE}.")
    }
    return evolve(pack, options=read_settings(kept)), kept


def _faults(options: Patch, pack: Pack) -> Iterator[tuple[str, str]]:
    names = rule_names(pack)
    for path, value in options.items():
        section, name, key = [*path.split(".", 2), "", ""][:3]
        if section == COUNTERS:
            yield path, "a counter is declared in the pack; change it there"
        elif section == RULE and key != ENABLED:
            switch = f"{RULE}.NAME.{ENABLED}"
            yield path, f"a rule is written in the pack; only its switch, {switch}, is an option"
        elif section == RULE and value is not None and split_path(path)[0] not in names:
            hint = suggestion(name, names.values())
            yield path, f"the pack {pack.name} has no rule {quoted(name)}{hint}"

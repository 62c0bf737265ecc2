"""`{"add": […], "remove": […]}` in place of a list: an edit of that list as it is by now."""

from collections.abc import Iterable, Sequence
from typing import Any

from attrs import evolve, fields_dict, frozen

from vtt_bridge.engine.actions import Overrides
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.words import HoldKind
from vtt_bridge.errors import InvalidError
from vtt_bridge.packs.keys import read_setting, written
from vtt_bridge.packs.precedence import winners
from vtt_bridge.protocol.commands import Patch, Set
from vtt_bridge.protocol.traits import with_traits
from vtt_bridge.schema.reader import read
from vtt_bridge.settings.state import Settings


@frozen(kw_only=True)
class _ListEdit:
    add: tuple[Any, ...] = ()
    remove: tuple[Any, ...] = ()


def with_stop_asking(command: Set) -> Set:
    """It is short for an edit of `never_ask`."""
    if not (stop := command.stop_asking):
        return command
    patch = {"never_ask": {"add": [stop.kind]}}
    if stop.creature is None:
        return evolve(command, settings=patch | command.settings)
    if command.creature is not None:
        raise InvalidError("stop_asking.creature: send this or 'creature', not both")
    return evolve(command, creature=stop.creature, traits=patch)


def whole_settings(patch: Patch, settings: Settings) -> Patch:
    if not isinstance(edit := patch.get("never_ask"), dict):
        return patch
    kinds = _edited(settings.never_ask, edit, tuple[HoldKind, ...], "settings.never_ask")
    return patch | {"never_ask": kinds}


def whole_arm(patch: Patch, armed: Patch | None) -> Patch:
    if not isinstance(edit := patch.get("offers"), dict):
        return patch
    now, kind = (armed or {}).get("offers", ()), fields_dict(Overrides)["offers"].type
    return patch | {"offers": _edited(now, edit, kind, "arm.offers") or None}


def whole_traits(patch: Patch, traits: Patch, sheet: Creature) -> Patch:
    """A list that is left with nothing to say is no longer a trait."""
    # Standing immunities add to the sheet's, but a standing `never_ask` takes the place of its own.
    plain = Creature(id=sheet.id, never_ask=sheet.never_ask)
    now, patch = with_traits(plain, traits), dict(patch)
    for key in ("immunities", "never_ask"):
        if isinstance(edit := patch.get(key), dict):
            kind = fields_dict(Creature)[key].type
            words = _edited(getattr(now, key), edit, kind, f"traits.{key}")
            patch[key] = words if words and set(words) != set(getattr(plain, key)) else None
    return patch


def whole_option(path: str, edit: Patch, pack: Pack) -> list[Any] | None:
    """None once the list is the pack's own again."""
    sent, empty = read(edit, _ListEdit, path), read_setting(path, [])
    others = [empty, *(s for s in pack.book + pack.house_in_force if s.key == empty.key)]
    options = [s for s in pack.options if s.key == empty.key]
    own = [s for s in options if s.path == empty.path]
    others += [s for s in options if s.path != empty.path]
    usual = [setting.value for setting in winners(others, empty.only_for)]
    add, remove = (read_setting(path, list(some)).value for some in (sent.add, sent.remove))
    entries = _applied(own[0].value if own else usual[0], add, remove)
    is_usual = all(set(entries) == set(each) for each in usual)
    return None if is_usual else [written(entry) for entry in entries]


def _edited(now: Sequence[str], edit: Patch, kind: Any, path: str) -> list[str]:
    sent = read(edit, _ListEdit, path)
    return _applied(now, *(read(list(some), kind, path) for some in (sent.add, sent.remove)))


def _applied(now: Iterable[Any], add: Iterable[Any], remove: Sequence[Any]) -> list[Any]:
    return list(dict.fromkeys([*(entry for entry in now if entry not in remove), *add]))

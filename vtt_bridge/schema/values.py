"""Values that are quick to make, copy and store, as a roll does some fifty times. None changes.

A `value` has slots, and only the type checker stops it from changing, as frozen slots take three
times as long to fill. What comes from outside, or is stored under its own keys, is `frozen` without
slots: a dictionary is copied whole, and orjson can store one without our help.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import NOTHING, Factory, define, fields

__all__ = ["copy_with", "is_sparse", "maker", "sparse", "value"]

T = TypeVar("T")

_new, _set = object.__new__, object.__setattr__
_SPARSE: set[type] = set()
_SLOTS_OF: dict[type, Callable[[Any], tuple[Any, ...]]] = {}

if TYPE_CHECKING:
    from attrs import evolve as copy_with  # so that mypy checks each call's keys
    from attrs import frozen as value
else:

    def value(kind):
        kind = define(kind, unsafe_hash=True, weakref_slot=False)
        if slots := kind.__slots__:
            get = attrgetter(*slots)
            _SLOTS_OF[kind] = get if len(slots) > 1 else lambda original: (get(original),)
        return kind

    def copy_with(original, /, **changes):
        kind = type(original)
        if kind in _SLOTS_OF:
            copy = kind(*_SLOTS_OF[kind](original))
            for key in changes:
                setattr(copy, key, changes[key])
        else:
            copy = _new(kind)
            _set(copy, "__dict__", original.__dict__ | changes)
        return copy


def sparse(kind: type[T]) -> type[T]:
    """Leaves the defaults on the class, so that a value from `maker` holds only its own keys.

    The journal then leaves the defaults out too, so one of these must never change.
    """
    for key in fields(kind):  # type: ignore[arg-type]
        if isinstance(key.default, Factory):  # type: ignore[arg-type]
            setattr(kind, key.name, key.default.factory())
        elif key.default is not NOTHING:
            setattr(kind, key.name, key.default)
    _SPARSE.add(kind)
    return kind


def is_sparse(kind: Any) -> bool:
    return kind in _SPARSE


def maker(kind: Any) -> Callable[[dict[str, Any]], Any]:
    """Makes a `kind` of a dictionary that has its required keys and no others but its own."""
    if not is_sparse(kind):
        return lambda keys: kind(**keys)
    check = getattr(kind, "__attrs_post_init__", None)

    def make(keys: dict[str, Any]) -> Any:
        made = _new(kind)
        _set(made, "__dict__", keys)
        if check:
            check(made)
        return made

    return make

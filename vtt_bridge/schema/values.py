"""Frozen values that are quick to make, copy and store, as a roll does some fifty times.

They have no slots: attrs fills a dictionary twice as fast as frozen slots, a dictionary is copied
whole, and orjson can store one without our help.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import NOTHING, Factory, fields

__all__ = ["copy_with", "is_sparse", "maker", "sparse"]

T = TypeVar("T")

_new, _set = object.__new__, object.__setattr__
_SPARSE: set[type] = set()

if TYPE_CHECKING:
    from attrs import evolve as copy_with  # so that mypy checks each call's keys
else:

    def copy_with(original, /, **changes):
        copy = _new(type(original))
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
        value = _new(kind)
        _set(value, "__dict__", keys)
        if check:
            check(value)
        return value

    return make

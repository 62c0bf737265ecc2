"""Reads outside data into a typed value, and words every fault with its path.

Not cattrs, which visits every key that a sheet could have, and takes three times as long. Sound
data is read in one pass, and only faulty data is gone over again to find where the faults are.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    NotRequired,
    TypeVar,
    Union,
    get_args,
    get_origin,
    is_typeddict,
    overload,
)

from attrs import NOTHING, fields, has

from vtt_bridge.errors import InvalidError, quoted, suggestion
from vtt_bridge.schema.bounds import LONGEST_LIST
from vtt_bridge.schema.faults import ALSO
from vtt_bridge.schema.scalars import Reader, bounded, flag
from vtt_bridge.schema.values import maker

T = TypeVar("T")

_Fault = tuple[str, str]  # a path such as ".damage[0].type", and what is wrong there

_MOST_FAULTS = 3


class _FaultsError(ValueError):
    def __init__(self, faults: Iterable[_Fault]):
        self.faults = list(islice(faults, _MOST_FAULTS))


@overload
def read(data: object, kind: type[T], path: str = "") -> T: ...
@overload
def read(data: object, kind: object, path: str = "") -> Any: ...
def read(data: object, kind: Any, path: str = "") -> Any:
    """`data` as a `kind`. An `InvalidError` names each fault from `path` down."""
    try:
        return _reader(kind)(data)
    except ValueError as error:
        faults = ((where.removeprefix("."), text) for where, text in _below(path, error))
        texts = (f"{where}: {text}" if where else text for where, text in faults)
        raise InvalidError(ALSO.join(texts)) from None


@cache
def _reader(kind: Any) -> Reader:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return bounded(*parts)
    if origin in (Union, UnionType):  # sent as its first member, or as null if it has None
        first = _reader(parts[0])
        return (lambda data: None if data is None else first(data)) if _takes_null(kind) else first
    if origin is tuple:
        return _list(_reader(parts[0]))
    if origin is dict:
        return _map(*map(_reader, parts))
    if origin is NotRequired:
        return _reader(parts[0])
    if is_typeddict(kind):
        return _record(kind.__annotations__, kind.__required_keys__, dict)
    if has(kind):
        keys = [key for key in fields(kind) if key.init]
        required = {key.name for key in keys if key.default is NOTHING}
        return _record({key.name: key.type for key in keys}, required, maker(kind))
    return {bool: flag, Any: lambda data: data}[kind]


def _record(keys: dict[str, Any], required: set[str], make: Reader) -> Reader:
    nullable = {name for name, kind in keys.items() if _takes_null(kind)}
    readers = {
        name: _reader(get_args(kind)[0] if name in nullable else kind)
        for name, kind in keys.items()
    }

    def read(data: Any) -> object:
        if type(data) is not dict or len(data) > LONGEST_LIST:
            raise _misshapen(data, dict, "a map of keys")
        try:
            values = {
                name: None if item is None and name in nullable else readers[name](item)
                for name, item in data.items()
            }
        except (KeyError, ValueError):
            raise _FaultsError(faults(data)) from None
        if not required <= values.keys():
            raise _FaultsError(faults(data))
        return make(values)

    def faults(data: dict[Any, Any]) -> Iterator[_Fault]:
        for name in sorted(data.keys() - keys.keys(), key=str):
            yield _step(name), f"unknown key{suggestion(name, keys)}"
        for name, kind in keys.items():
            if name in data:
                yield from _faults_of(data[name], _reader(kind), _step(name))
            elif name in required:
                yield _step(name), "this key is required"

    return read


def _list(read_item: Reader) -> Reader:
    def read(data: Any) -> object:
        if type(data) is not list or len(data) > LONGEST_LIST:
            raise _misshapen(data, list, "a list")
        try:
            return tuple(map(read_item, data))
        except ValueError:
            raise _FaultsError(faults(data)) from None

    def faults(data: list[Any]) -> Iterator[_Fault]:
        for index, item in enumerate(data):
            yield from _faults_of(item, read_item, f"[{index}]")

    return read


def _map(read_key: Reader, read_item: Reader) -> Reader:
    def read(data: Any) -> object:
        if type(data) is not dict or len(data) > LONGEST_LIST:
            raise _misshapen(data, dict, "a map of keys")
        try:
            return {read_key(key): read_item(item) for key, item in data.items()}
        except ValueError:
            raise _FaultsError(faults(data)) from None

    def faults(data: dict[Any, Any]) -> Iterator[_Fault]:
        for key, item in data.items():
            yield from _faults_of(item, read_item, _step(key))
            yield from _faults_of(key, read_key, _step(key))

    return read


def _takes_null(kind: Any) -> bool:
    return NoneType in get_args(kind)


def _misshapen(data: Any, shape: type[Any], noun: str) -> ValueError:
    if type(data) is shape:
        return ValueError(f"has {len(data)} entries; the limit is {LONGEST_LIST}")
    return ValueError(f"expected {noun}, not {quoted(data)}")


def _faults_of(data: object, read: Reader, path: str) -> list[_Fault]:
    try:
        read(data)
    except ValueError as error:
        return _below(path, error)
    return []


def _below(path: str, error: ValueError) -> list[_Fault]:
    faults = error.faults if isinstance(error, _FaultsError) else [("", str(error))]
    return [(path + where, text) for where, text in faults]


def _step(key: object) -> str:
    return "." + quoted(key).strip("'")

"""The protocol's typed values as JSON, and back from the JSON that the journal stores.

What is read back is trusted, and is not held to the limits on input: a later limit can't lock old
history out.
"""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any, TypeVar

import orjson
from attrs import fields
from cattrs import Converter

from vtt_bridge.engine.creature import Creature, Unstated
from vtt_bridge.engine.formula import Formula, parse_formula
from vtt_bridge.engine.reduction import Reduction, parse_reduction
from vtt_bridge.schema.values import is_sparse, maker

T = TypeVar("T")

_converter = Converter(omit_if_default=True, detailed_validation=False)
_converter.register_unstructure_hook(Formula, str)
_converter.register_structure_hook(Formula, lambda text, _: parse_formula(text))
_converter.register_unstructure_hook(Reduction, str)
_converter.register_structure_hook(Reduction, lambda text, _: parse_reduction(text))
_converter.register_structure_hook(
    fields(Creature).con.type, lambda con, _: Unstated(con) if isinstance(con, str) else con
)


@_converter.register_structure_hook_factory(is_sparse)
def _sparse(kind: Any) -> Callable[[dict[str, Any], Any], Any]:
    types = {key.name: key.type for key in fields(kind)}
    hooks, make = {name: _converter.get_structure_hook(types[name]) for name in types}, maker(kind)
    return lambda keys, _: make(
        {name: hooks[name](value, types[name]) for name, value in keys.items() if name in types}
    )


def as_keys(value: object) -> Any:
    """As a client would send it: without the keys that have their default."""
    return _converter.unstructure(value)


to_bytes = partial(orjson.dumps, default=attrgetter("__dict__"))
structured = _converter.structure


def to_json(value: object) -> str:
    return to_bytes(value).decode()


def load(text: str, kind: type[T]) -> T:
    return structured(orjson.loads(text), kind)

"""Merging by key, where null removes one."""

from typing import Any, TypeVar

from attrs import fields_dict

from vtt_bridge.protocol.codec import as_keys
from vtt_bridge.protocol.commands import Patch
from vtt_bridge.schema.reader import read

T = TypeVar("T")


def merged(keys: Patch, patch: Patch, kind: Any) -> Patch:
    """A null for a key that `kind` doesn't have is kept, to be refused when it is read."""
    known = fields_dict(kind)
    return {key: v for key, v in (keys | patch).items() if v is not None or key not in known}


def is_a_list_edit(value: object) -> bool:
    """Any other map is a value of its own, such as the save that ends an effect."""
    return isinstance(value, dict) and bool(value.keys() & {"add", "remove"})


def patched(value: T, patch: Patch, path: str) -> T:
    if not patch:
        return value
    return read(merged(as_keys(value), patch, type(value)), type(value), path)

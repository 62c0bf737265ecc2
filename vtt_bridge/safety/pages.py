"""Reads the rows of an SQLite file page by page, as SQLite stops at the first that is damaged.

It follows sections 1.5 to 2.1 of SQLite's "Database File Format".
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

Value = int | float | str | bytes | None
Cell = tuple[int | None, tuple[Value, ...]]  # its rowid, unless it is an index's, and its columns

_PAGE = 4096  # SQLite's default, which a journal always has
_INDEX_BRANCH, _INDEX_LEAF, _TABLE_LEAF = 2, 10, 13  # a table's branches hold no rows
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}


def cells(path: Path) -> Iterator[Cell]:
    with path.open("rb") as file:
        free = _free_pages(file)
        for number in range(2, path.stat().st_size // _PAGE + 1):
            page = _page(file, number)
            if number in free or page[0] not in (_INDEX_BRANCH, _INDEX_LEAF, _TABLE_LEAF):
                continue
            pointers = 12 if page[0] == _INDEX_BRANCH else 8
            for at in range(pointers, pointers + 2 * _number(page, 3, 2), 2):
                with suppress(IndexError, ValueError, struct.error):
                    yield _cell(file, page, _number(page, at, 2))


def _page(file: BinaryIO, number: int) -> bytes:
    file.seek((number - 1) * _PAGE)
    return file.read(_PAGE).ljust(_PAGE, b"\0")


def _free_pages(file: BinaryIO) -> set[int]:
    """They may still hold rows that were deleted."""
    free, trunk = set[int](), _number(_page(file, 1), 32)
    while trunk and trunk not in free:
        page = _page(file, trunk)
        leaves = range(min(_number(page, 4), _PAGE // 4))
        free |= {trunk, *(_number(page, 8 + 4 * leaf) for leaf in leaves)}
        trunk = _number(page, 0)
    return free


def _cell(file: BinaryIO, page: bytes, at: int) -> Cell:
    size, at = _varint(page, at + 4 * (page[0] == _INDEX_BRANCH))
    rowid, at = _varint(page, at) if page[0] == _TABLE_LEAF else (None, at)
    most = _PAGE - 35 if page[0] == _TABLE_LEAF else (_PAGE - 12) * 64 // 255 - 23
    if size <= most:
        return rowid, _columns(page[at : at + size])
    least = (_PAGE - 12) * 32 // 255 - 23
    here = least + (size - least) % (_PAGE - 4)
    here = here if here <= most else least
    payload, following, seen = bytearray(page[at : at + here]), _number(page, at + here), set()
    while following and following not in seen:
        seen.add(following)
        overflow = _page(file, following)
        payload += overflow[4:]
        following = _number(overflow, 0)
    return rowid, _columns(bytes(payload[:size]))


def _columns(record: bytes) -> tuple[Value, ...]:
    header_end, at = _varint(record, 0)
    start, values = header_end, list[Value]()
    while at < header_end:
        kind, at = _varint(record, at)
        size = (kind - 12) // 2 if kind >= 12 else 8 if kind == 7 else _INTEGER_SIZES.get(kind, 0)
        values.append(_value(kind, record[start : start + size]))
        start += size
    return tuple(values)


def _value(kind: int, data: bytes) -> Value:
    if kind >= 12:
        return data.decode(errors="replace") if kind % 2 else data
    if kind == 7:
        return float(struct.unpack(">d", data)[0])
    return _CONSTANTS[kind] if kind in _CONSTANTS else int.from_bytes(data, signed=True)


def _number(data: bytes, at: int, size: int = 4) -> int:
    return int.from_bytes(data[at : at + size])


def _varint(data: bytes, start: int) -> tuple[int, int]:
    """Its value, and where it ends. No number in a journal needs the ninth byte."""
    value = 0
    for at in range(start, start + 8):
        value = value << 7 | data[at] & 0x7F
        if data[at] < 0x80:
            return value, at + 1
    raise ValueError("too long")

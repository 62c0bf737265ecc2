"""The messages about a table's library, and its creatures as they are kept and sent."""

from base64 import b64decode
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, NamedTuple, TypeVar

from attrs import frozen

from vtt_bridge.engine.creature import Creature
from vtt_bridge.errors import InvalidError
from vtt_bridge.protocol.codec import as_keys, to_bytes
from vtt_bridge.protocol.frames import LARGEST_FRAME, Message
from vtt_bridge.protocol.plausibility import Doubt, ask_about, doubts_of_a_sheet
from vtt_bridge.protocol.typed import with_typed
from vtt_bridge.schema.bounds import Id, Length, LongText, Text
from vtt_bridge.schema.reader import read

T = TypeVar("T")

MOST_CREATURES = 20_000
LARGEST_CREATURE = 32 * 1024
LARGEST_FILE = 64 * 1024 * 1024

_ROOM = LARGEST_FRAME - 4096  # the rest is for an answer's id and its other keys
_OF_ONE_TABLE = ("id", "seq", "removed")


@frozen(kw_only=True)
class Change:
    id: Id
    put: tuple[dict[Text, Any], ...] = ()
    unread_each: tuple[tuple[LongText, ...], ...] = ()
    remove: tuple[Text, ...] = ()
    careful: bool = False

    def __attrs_post_init__(self) -> None:
        if self.unread_each and len(self.unread_each) != len(self.put):
            raise ValueError("unread_each: this needs one list for each creature of 'put'")

    def blocks(self) -> list["Block"]:
        found = []
        for number, keys in enumerate(self.put):
            path, unread = f"put[{number}]", self.unread_each[number] if self.unread_each else ()
            found.append(checked(with_typed(keys, path, strict=True), unread, path))
        if self.careful:
            ask_about(_doubts(found))
        return found


@frozen(kw_only=True)
class Import:
    id: Id
    file: Id
    careful: bool = False  # a file's creatures are not asked about


@frozen(kw_only=True)
class Upload(Import):
    data: Annotated[str, Length(0, LARGEST_FRAME)]

    def decoded(self) -> bytes:
        try:
            return b64decode(self.data, validate=True)
        except ValueError:
            raise InvalidError("data: this is not Base64") from None


class Block(NamedTuple):
    """A creature's keys, without an id, and the sentences on what its text left unread."""

    keys: Message
    unread: list[str]


def read_keys(message: Message, kind: type[T]) -> T:
    return read({key: value for key, value in message.items() if key != "type"}, kind)


def checked(keys: Message, unread: Iterable[str], path: str = "") -> Block:
    """As the library keeps it: the same creature has the same keys, however it was written."""
    prefix = path and f"{path}."
    if "id" in keys:
        raise InvalidError(f"{prefix}id: a creature of the library has only a name")
    creature = read(keys | {"id": "library"}, Creature, path)
    if not (name := " ".join(creature.name.split())):
        raise InvalidError(f"{prefix}name: a creature of the library needs a name")
    kept = {key: value for key, value in as_keys(creature).items() if key not in _OF_ONE_TABLE}
    block = Block(kept | {"name": name}, list(unread))
    if len(to_bytes(tuple(block))) > LARGEST_CREATURE:
        limit = f"{LARGEST_CREATURE // 1024} KiB"
        problem = f"is too long for the library; the limit is {limit}"
        raise InvalidError(f"{path or 'it'} {problem}", text=f"its sheet {problem}")
    return block


def _doubts(blocks: list[Block]) -> Iterator[Doubt]:
    for number, block in enumerate(blocks):
        sheet = read(block.keys | {"id": "library"}, Creature)
        for path, question in doubts_of_a_sheet(sheet, f"put[{number}]"):
            yield path, f"{sheet.name}: {question}" if len(blocks) > 1 else question


def too_many() -> InvalidError:
    return InvalidError(f"A library holds up to {MOST_CREATURES:,} creatures. Nothing was added.")


def too_large() -> InvalidError:
    limit = f"{LARGEST_FILE // 1024**2} MiB"
    return InvalidError(f"A file for the library can be up to {limit}. Split this one.")


def fitting(sizes: Iterable[int]) -> int:
    """How many things of these sizes, from the first, an answer has room for."""
    count = used = 0
    for size in sizes:
        if (used := used + size) > _ROOM:
            break
        count += 1
    return count


def listed(blocks: list[Block]) -> Message:
    return {
        "creatures": [block.keys for block in blocks],
        "unread_each": [block.unread for block in blocks],
    }

"""A pack with every value spelled out, as the journal keeps it: it needs no file to be read."""

from typing import Any

from vtt_bridge.engine.pack import Pack
from vtt_bridge.packs.keys import read_setting, written

_LAYERS = ("book", "house", "options")


def pack_to_document(pack: Pack) -> dict[str, Any]:
    layers = {
        layer: [[setting.path, written(setting.value)] for setting in getattr(pack, layer)]
        for layer in _LAYERS
    }
    return {"name": pack.name, "book_name": pack.book_name, **layers}


def pack_from_document(document: dict[str, Any]) -> Pack:
    book, house, options = (
        tuple(read_setting(path, value) for path, value in document[layer]) for layer in _LAYERS
    )
    name, book_name = document["name"], document["book_name"]
    return Pack(name=name, book_name=book_name, book=book, house=house, options=options)

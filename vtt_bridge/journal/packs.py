"""The rules that were in force, kept by digest so that history outlives any pack file."""

import hashlib
import json
import sqlite3
from functools import lru_cache

from vtt_bridge.engine.pack import Pack
from vtt_bridge.packs.document import pack_from_document, pack_to_document
from vtt_bridge.protocol.codec import to_json


def keep_pack(db: sqlite3.Connection, pack: Pack) -> str:
    digest = digest_of(document := document_of(pack))
    db.execute("INSERT OR IGNORE INTO packs VALUES (?, ?)", (digest, document))
    return digest


def document_of(pack: Pack) -> str:
    return to_json(pack_to_document(pack))


def digest_of(document: str) -> str:
    return hashlib.sha256(document.encode()).hexdigest()[:32]


def is_kept(db: sqlite3.Connection, digest: str) -> bool:
    return bool(db.execute("SELECT 1 FROM packs WHERE digest = ?", (digest,)).fetchone())


def kept_pack(db: sqlite3.Connection, digest: str) -> Pack:
    [document] = db.execute("SELECT document FROM packs WHERE digest = ?", (digest,)).fetchone()
    return _parsed(document)


@lru_cache(maxsize=256)
def _parsed(document: str) -> Pack:
    """Cached, so that tables under the same rules share one `Pack`."""
    return pack_from_document(json.loads(document))

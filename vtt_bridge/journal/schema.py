"""The journal's format, which `schema.sql` describes."""

import sqlite3
from importlib.resources import files

FORMAT = 6
APPLICATION_ID = int.from_bytes(b"VTTB")


def format_of(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    return version


def create_schema(db: sqlite3.Connection) -> None:
    """An upgrade has some of the tables already."""
    schema = files("vtt_bridge.journal").joinpath("schema.sql").read_text(encoding="utf-8")
    for statement in schema.split(";\n"):  # not executescript, which would commit first
        db.execute(statement)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT}")

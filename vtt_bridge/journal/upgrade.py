"""From an older format to this one, in one transaction: a kill leaves the one or the other."""

import logging
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from vtt_bridge.engine.creature import Creature, Vitals
from vtt_bridge.errors import StorageError
from vtt_bridge.files import drafted
from vtt_bridge.journal.catalogue import catalogue
from vtt_bridge.journal.entry import Entry, compress, lines_of, what_it_did
from vtt_bridge.journal.format1 import upgraded_record
from vtt_bridge.journal.live_log import LiveLog
from vtt_bridge.journal.marks import change_marks
from vtt_bridge.journal.packs import kept_pack
from vtt_bridge.journal.record import Part, Record
from vtt_bridge.journal.roster import list_old_pcs
from vtt_bridge.journal.schema import FORMAT, create_schema, format_of
from vtt_bridge.journal.tables import all_tables
from vtt_bridge.journal.timeline import Timelines
from vtt_bridge.journal.transactions import transaction
from vtt_bridge.protocol.codec import structured
from vtt_bridge.protocol.events import Observe
from vtt_bridge.protocol.frames import Message
from vtt_bridge.schema.values import copy_with

COPY_NAME = "journal-format-{}.sqlite3"

_UPGRADING = "Upgrading the journal, which takes %s. The old one is kept as %s."

_log = logging.getLogger(__name__)

# Format 1 needed no death point to correct a hit. Hit points end where it left them regardless.
_ASSUMED = Creature(id="", con=10, hit_dice=1)


class _OldEntry(NamedTuple):
    table_id: int
    seq: int
    at: float
    about: str | None
    pending: str | None
    fight: int | None
    round: int | None
    marks: str
    sheets: str
    pack: str
    message: str
    outcome: str
    record: str | None


def upgrade_journal(db: sqlite3.Connection, path: Path) -> None:
    """Its caller has sole use of the folder."""
    if (version := format_of(db)) < FORMAT:
        copy = path.with_name(COPY_NAME.format(version))
        wait = "a second for 1,000 rolls" if version == 1 else "a moment"
        _log.warning(_UPGRADING, wait, copy.name)
        _keep_a_copy(db, copy)
        _upgrade(db)
    if version == 1:
        with suppress(sqlite3.Error):  # it only gives the disk its space back
            db.execute("VACUUM")
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def upgrade_copy(db: sqlite3.Connection, folder: Path) -> sqlite3.Connection:
    copy = sqlite3.connect(folder / "upgraded.sqlite3", isolation_level=None)
    try:
        db.backup(copy)
        _upgrade(copy)
    except BaseException:
        copy.close()
        raise
    return copy


def _keep_a_copy(db: sqlite3.Connection, file: Path) -> None:
    try:
        with drafted(file) as draft, closing(sqlite3.connect(draft)) as copy:
            db.backup(copy)
    except (StorageError, sqlite3.Error) as error:
        raise StorageError(f"The journal needs an upgrade, and a copy first. {error}") from None


def _upgrade(db: sqlite3.Connection) -> None:
    with transaction(db):
        if (version := format_of(db)) == 1:
            _rewrite_format_1(db)
        else:  # later formats only add tables, and keys that an older bridge would misread
            create_schema(db)
        if version == 2:
            list_old_pcs(db)
        catalogue(db)


def _rewrite_format_1(db: sqlite3.Connection) -> None:
    db.execute("ALTER TABLE entries RENAME TO old_entries")
    for table in ("catalogued", "facts", "creatures"):
        db.execute(f"DROP TABLE {table}")
    create_schema(db)
    logs = {table.id: LiveLog(db, table.id) for table in all_tables(db)}
    query = f"SELECT {', '.join(_OldEntry._fields)} FROM old_entries ORDER BY entry"
    for old in map(_OldEntry._make, db.execute(query)):
        if log := logs.get(old.table_id):  # and not what an interrupted restore left
            _append(old, log)
    db.execute("DROP TABLE old_entries")


def _append(old: _OldEntry, log: LiveLog) -> None:
    try:
        entry = _upgraded(old, log)
    except (ValueError, LookupError, TypeError) as fault:
        raise StorageError(
            f"The journal could not be upgraded, and was left as it is: its entry {old.seq} is"
            f" damaged ({fault!r})"
        ) from fault
    log.append(entry, compress(lines_of(entry)))


def _upgraded(old: _OldEntry, log: LiveLog) -> Entry:
    outcome = orjson.loads(old.outcome)
    entry = Entry(
        seq=old.seq,
        at=old.at,
        message=orjson.loads(old.message),
        outcome=outcome,
        pack=old.pack,
        marks=old.marks,
        about=old.about,
        pending=old.pending,
        fight=old.fight,
        round=old.round,
    )
    if not old.record:
        return entry
    earlier = log.record_of(old.about) if old.about else None
    pack = kept_pack(log.db, old.pack)
    entry.record = upgraded_record(orjson.loads(old.record), outcome, earlier, pack)
    if earlier:
        entry.did = what_it_did(outcome["answers"], earlier.parts[0], entry.record.parts[0])
    event = outcome["event"]
    targets = dict.fromkeys([event["target"], *(u["creature"] for u in outcome["updates"])], True)
    entry.parties = targets | {a: False for a in [event["attacker"]] if a and a not in targets}

    timelines = Timelines(log, old.seq, old.pack, _traits(log, old.seq), (_ASSUMED,))
    sheets = [_sheet(keys, entry, timelines) for keys in orjson.loads(old.sheets).values()]
    if outcome["answers"] == "observe":
        _add_edit(entry, sheets[0], timelines)
    else:
        _add_moments(entry.record, earlier, outcome, sheets, timelines)
    entry.moments = timelines.moments
    return entry


def _add_moments(
    record: Record,
    earlier: Record | None,
    outcome: Message,
    sheets: list[Creature],
    timelines: Timelines,
) -> None:
    """Each creature ends where format 1 left it, even if that was wrong."""
    updates = {
        update["creature"]: (Vitals(**update["before"]), Vitals(**update["after"]))
        for update in outcome["updates"]
    }
    for sheet in sheets:
        seen = sheet.with_vitals(updates[sheet.id][0]) if sheet.id in updates else sheet
        timelines.see(seen, timelines.log.latest_moment(sheet.id))
    old, new = earlier.parts[0].standing if earlier else None, record.parts[0].standing
    if old != new and (version := new or old) and not record.only_watches(version):
        for rewrite in timelines.replaced(old, new):
            timelines.keep(rewrite)
    for sheet in sheets:
        timelines.end_at(sheet, updates.get(sheet.id))


def _add_edit(entry: Entry, sheet: Creature, timelines: Timelines) -> None:
    assert entry.record
    known, version = timelines.sheet(sheet.id), entry.record.parts[0].standing
    assert version
    assert isinstance(version.event, Observe)
    version = timelines.keep_hand_edit(copy_with(version.event, target=sheet))
    entry.record = copy_with(entry.record, parts=(Part(standing=version),))
    entry.edited = known, sheet
    entry.marks += change_marks(version.resolution.before, version.resolution.after)


def _sheet(keys: dict[str, Any], entry: Entry, timelines: Timelines) -> Creature:
    sheet = structured({key: value for key, value in keys.items() if key != "seq"}, Creature)
    sent = (entry.message.get(party) or {} for party in ("target", "attacker"))
    is_named = any(each.get("id") == sheet.id and "name" in each for each in sent)
    secret = entry.outcome["event"]["secret"]
    return sheet.as_named(timelines.sheet(sheet.id), secret=secret, anew=is_named)


def _traits(log: LiveLog, seq: int) -> dict[str, Any]:
    query = "SELECT state FROM states WHERE table_id = ? AND seq < ? ORDER BY seq DESC LIMIT 1"
    traits: dict[str, Any] = orjson.loads(log.catalogued.rows(query, seq).fetchone()[0])["traits"]
    return traits

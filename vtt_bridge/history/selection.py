"""Which part of a campaign is meant, from the GM's words to SQL."""

import sqlite3
from datetime import date, datetime, time, timedelta

import orjson
from attrs import evolve, frozen

from vtt_bridge.errors import InvalidError, NotFoundError, quoted, suggestion
from vtt_bridge.history.names import creature_named
from vtt_bridge.journal.entry import Body
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.marks import CHANGE, IDLE, KINDS, LOST, SEVERAL, marks_for_one_of_several
from vtt_bridge.protocol.queries import Filter

_MOST_FIGHTS_NAMED = 10

# The moments of a standing part `p`.
ITS_MOMENTS = """
    FROM moments AS m WHERE (m.table_id, m.creature, m.event) = (p.table_id, p.target, p.event)
    AND m.seq BETWEEN p.seq AND p.last
"""
_PARTY = "SELECT 1 FROM parties WHERE (table_id, creature, seq) = (:table, :creature, f.seq)"
_OF_BOTH = {
    "fight": "f.fight = :fight",
    "round": "f.round = :round",
    "start": "f.at >= :start",
    "end": "f.at < :end",
}
_OF_ENTRIES = _OF_BOTH | {
    "creature": f"EXISTS ({_PARTY})",
    "kind": "instr(f.marks, :kind)",
    "idle": "NOT instr(f.marks, :idle)",
    "target": f"EXISTS ({_PARTY} AND is_target)",
    "own_kind": f"(NOT instr(f.marks, '{SEVERAL}') OR concerns(body, :creature, :own_kind))",
}
_OF_PARTS = _OF_BOTH | {
    "creature": ":creature IN (p.attacker, p.target)",
    "kind": f"(instr(p.marks, :kind) OR EXISTS (SELECT 1 {ITS_MOMENTS} AND instr(m.marks, :kind)))",
    "target": "p.target = :target",
}


@frozen
class Selection:
    """Some entries, `f`, as they were sent; or the parts of events, `p`, that now stand."""

    log: Log
    wanted: Filter
    values: dict[str, object]  # of the conditions that apply
    last: int

    def entries(self, columns: str, low: int, high: int, order: str, limit: int) -> sqlite3.Cursor:
        source = f"{self._source} JOIN entries USING (entry)"
        return self._rows(columns, source, _OF_ENTRIES, low, high, f"{order} LIMIT {limit}")

    def told(self) -> "Selection":
        """Without the turns, and the steps through the order, that have no card."""
        return evolve(self, values=self.values | {"idle": IDLE})

    def parts(self, columns: str, low: int, high: int) -> sqlite3.Cursor:
        """Without its plus, SQLite would search the whole range again for each row."""
        source = f"{self._source} CROSS JOIN parts AS p ON p.table_id = :table AND p.seq = +f.seq"
        return self._rows(columns, source, _OF_PARTS, low, high, "")

    def next_seq(self, after: int) -> int | None:
        row = self._rows(
            "f.seq", self._source, _OF_BOTH, after + 1, self.last, "LIMIT 1"
        ).fetchone()
        return row[0] if row else None

    def warning(self) -> str | None:
        """Of the whole table, as nothing is known of what a lost outcome was about."""
        query = f"SELECT count(*) FROM facts WHERE table_id = ? AND instr(marks, '{LOST}')"
        [lost] = self.log.rows(query).fetchone()
        return (
            f"Damage to the journal destroyed {lost:,} of this history's entries." if lost else None
        )

    def time(self, at: float) -> datetime:
        return datetime.fromtimestamp(at, self.wanted.time_zone)

    @property
    def _is_by_creature(self) -> bool:
        return "creature" in self.values and "fight" not in self.values

    @property
    def _source(self) -> str:
        """The narrowest index comes first."""
        if self._is_by_creature:
            return """parties AS c CROSS JOIN facts AS f
                ON c.table_id = :table AND c.creature = :creature AND f.seq = +c.seq"""
        return "facts AS f INDEXED BY by_fight" if "fight" in self.values else "facts AS f"

    def _rows(
        self, columns: str, source: str, conditions: dict[str, str], low: int, high: int, rest: str
    ) -> sqlite3.Cursor:
        where = "".join(f" AND {conditions[key]}" for key in self.values if key in conditions)
        seq = "c.seq" if self._is_by_creature else "f.seq"
        return self.log.db.execute(
            f"SELECT {columns} FROM {source} WHERE f.table_id = :table {where}"
            f" AND {seq} BETWEEN :low AND :high ORDER BY {seq} {rest}",
            self.values | {"table": self.log.table_id, "low": low, "high": min(high, self.last)},
        )


def select(log: Log, wanted: Filter) -> Selection:
    creature = wanted.creature and creature_named(log, wanted.creature)
    values = {
        "fight": _fight(log, wanted.fight, wanted.encounter),
        "round": wanted.round,
        "creature": creature,
        "kind": wanted.kind and KINDS[wanted.kind],
        "own_kind": creature and (KINDS[wanted.kind] if wanted.kind else ""),
        "target": creature if wanted.kind == "change" else None,  # not its victims' hit points
        "start": wanted.from_date and _midnight(wanted.from_date, wanted),
        "end": wanted.to_date and _midnight(wanted.to_date + timedelta(days=1), wanted),
    }
    given: dict[str, object] = {key: value for key, value in values.items() if value is not None}
    log.db.create_function("concerns", 3, _concerns)
    return Selection(log, wanted, given, log.last_seq())


def _concerns(packed: bytes, creature_id: str, kind: str) -> bool:
    """What befalls one of an event's targets is no part of another's history."""
    body = Body.unpacked(packed)
    outcome, part = orjson.loads(body.outcome), orjson.loads(body.message).get("part")
    if creature_id == outcome["event"]["attacker"] and kind != CHANGE:
        return True
    is_changed = any(update["creature"] == creature_id for update in outcome["updates"])
    if part not in (None, creature_id) and not is_changed:
        return False
    return kind in marks_for_one_of_several(creature_id, outcome, orjson.loads(body.record))


def _fight(log: Log, number: int | None, encounter: str | None) -> int | None:
    """Refuses a number that is no fight's, which would pass for a fight without events."""
    if encounter is not None:
        named = _fight_named(log, encounter)
        if number not in (None, named):
            raise InvalidError(f"fight: that encounter is fight {named}; give only one")
        return named
    fights = "SELECT seq, encounter FROM fights WHERE table_id = ?"
    if number is None or log.rows(f"{fights} AND seq = ?", number).fetchone():
        return number
    latest = log.rows(f"{fights} ORDER BY seq DESC LIMIT ?", _MOST_FIGHTS_NAMED + 1).fetchall()
    names = ", ".join(
        f"{seq} ({quoted(name)})" if name else str(seq)
        for seq, name in reversed(latest[:_MOST_FIGHTS_NAMED])
    )
    known = f"it has {names or 'none yet'}"
    if len(latest) > _MOST_FIGHTS_NAMED:
        known = f"its latest are {names}, and `vtt-bridge fights` lists them all"
    raise NotFoundError(f"fight: this table has no fight {number}; {known}")


def _fight_named(log: Log, encounter: str) -> int:
    query = "SELECT encounter, seq FROM fights WHERE table_id = ? AND encounter IS NOT NULL"
    fights: dict[str, int] = dict(log.rows(query))
    if encounter not in fights:
        hint = suggestion(encounter, fights, most=3)
        raise NotFoundError(f"encounter: this table has none named {quoted(encounter)}{hint}")
    return fights[encounter]


def _midnight(day: date, wanted: Filter) -> float:
    return datetime.combine(day, time(), wanted.time_zone).timestamp()

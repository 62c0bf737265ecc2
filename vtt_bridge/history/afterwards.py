"""What has become of an outcome since it was sent."""

import orjson

from vtt_bridge.cards.story import Update
from vtt_bridge.history.entries import Row
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.moment import Moment, vitals_on
from vtt_bridge.journal.record import Part
from vtt_bridge.journal.record_format import read_moment
from vtt_bridge.protocol import replies
from vtt_bridge.protocol.frames import Message

_MOST_TELLING_FIRST = ("undone", "amended", "approved", "answered")


def afterwards(row: Row, log: Log) -> Message:
    later, parts = None, dict[str, str]()
    if row.done_since and row.has_targets:
        later, parts = _later_of_several(row, log)
    elif row.done_since:
        later = _later(row.outcome, row.done_since.split(","))
    return {"later": later, "later_parts": parts, "now": _now(row)}


def _later(outcome: Message, done: list[str]) -> str | None:
    if done[0] == "withdrawn" and outcome["pending"] == "approval":
        return "withdrawn"
    if outcome["answers"] == "undo" and done[0] == "undone":
        return "approved"
    return next((word for word in _MOST_TELLING_FIRST if word in done), None)


def _later_of_several(row: Row, log: Log) -> tuple[str | None, dict[str, str]]:
    """Of the whole, and by target. Undoing only some amends the whole."""
    then = row.body.read_record()
    if not (now := log.record_of(then.id)).parts:  # it was lost to damage
        return None, {}
    pairs = zip(row.outcome["parts"], then.parts, now.parts, strict=True)
    parts = {told["target"]: word for told, old, new in pairs if (word := _became(old, new))}
    words = {"amended" if word == "undone" and now.remains else word for word in parts.values()}
    return next((w for w in (*_MOST_TELLING_FIRST, "withdrawn") if w in words), None), parts


def _became(old: Part, new: Part) -> str | None:
    if not new.latest:
        is_a_held_undo = old.holds and not old.held
        return "approved" if is_a_held_undo else "undone" if old.latest else None
    if old.holds and not new.holds and new.standing == old.standing:
        return "withdrawn"
    if not new.standing or new.standing == old.standing:
        return "amended" if old.held and new.held and old.held.event != new.held.event else None
    if old.holds:
        return "amended" if new.standing.amended else "approved"
    is_an_answer = old.standing and old.standing.resolution.open_die
    was_amended = old.standing and old.standing.amended
    return "answered" if is_an_answer and new.standing.amended == was_amended else "amended"


def _now(row: Row) -> str | None:
    lines = row.restated.split("\n") if row.restated else ()
    updates = (_restated(read_moment(orjson.loads(line)), row.outcome) for line in lines)
    changed = list(filter(None, updates))
    return "; ".join([changed[0].restated, *map(str, changed[1:])]) if changed else None


def _restated(moment: Moment, outcome: Message) -> Update | None:
    if not moment.sheet:
        return None
    # A correction has no changes of its own, but its card may tell of a death.
    left = vitals_on(moment.sheet)
    update = Update(moment.sheet, moment.before or left, moment.after or left)
    told = [each for each in outcome["updates"] if each["creature"] == moment.creature]
    if not moment.event and (outcome["id"] == outcome["event"]["id"] or not told):
        return None
    if not (told or update.moves_token or outcome["cards"]):
        return None
    return None if replies.updates([update]) == told else update

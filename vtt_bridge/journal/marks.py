"""The kinds that history looks up, each stored as a letter."""

from vtt_bridge.cards.story import Story
from vtt_bridge.engine.actions import NO_OVERRIDES
from vtt_bridge.engine.creature import Vitals
from vtt_bridge.engine.states import DOWN
from vtt_bridge.journal.record_format import Stored
from vtt_bridge.protocol.events import Observe
from vtt_bridge.protocol.frames import Message

CRITICAL, MASSIVE, DEATH, OVERRIDE, HOUSE, CHANGE = "cmdohx"
DOWNED, RESTATED, SEVERAL = "frs"
IDLE = "i"  # a turn or a step through the order that has no card
LOST = "l"  # it stands in for an entry that damage destroyed
MOVE, TIMED = "nt"  # of the order; a sheet with an effect that is counted in rounds. See schema.sql

KINDS = {
    "critical": CRITICAL,
    "massive": MASSIVE,
    "death": DEATH,
    "override": OVERRIDE,
    "house": HOUSE,
    "change": CHANGE,
}


def change_marks(before: Vitals, after: Vitals) -> str:
    if before.state == after.state:
        return CHANGE * (not before.looks_like(after))
    is_downed = before.state not in DOWN and after.state in DOWN
    return CHANGE + DOWNED * is_downed + DEATH * (after.state == "dead")


def story_marks(story: Story) -> str:
    """What an outcome did, as it was sent. The catalogue adds those of its record."""
    if isinstance(story.action, Observe) and story.is_new:
        return CHANGE + change_marks(story.resolution.before, story.resolution.after)
    found = OVERRIDE * story.is_undone
    for update in () if story.held else story.updates:
        found += change_marks(update.before, update.after)
    return found


def record_marks(record: Stored | None) -> str:
    """Of the versions that its entry's card tells of. An undo, even a held one, tells of none."""
    parts: list[Stored] = record["parts"] if record else []
    marks = "".join(map(version_marks, filter(None, map(_told, parts))))
    return marks + SEVERAL * (len(parts) > 1 and _has_targets(parts[0]))


def marks_for_one_of_several(creature_id: str, outcome: Message, record: Stored) -> str:
    """Those of an entry that are this target's own."""
    versions = filter(None, map(_told, record["parts"]))
    marks = [version_marks(v) for v in versions if v["event"]["target"]["id"] == creature_id]
    for update in outcome["updates"]:
        if update["creature"] == creature_id:
            marks.append(change_marks(Vitals(**update["before"]), Vitals(**update["after"])))
    return "".join(marks) + OVERRIDE * (outcome["answers"] in ("undo", "retract"))


def _told(part: Stored) -> Stored | None:
    version: Stored | None = part["held"] if part["holds"] else part["standing"]
    return version


def _has_targets(part: Stored) -> bool:
    version = part["held"] or part["standing"] or part.get("undone")
    return bool(version and version["event"].get("is_part"))


def version_marks(version: Stored) -> str:
    result, overrides = version["resolution"], version["event"].get("overrides", {})
    steps = result["steps"] + version["notes"]
    is_overridden = any(value != getattr(NO_OVERRIDES, key) for key, value in overrides.items())
    is_under_new_rules = any(step["rule"] == "pack" for step in steps)
    marks: str = (
        CRITICAL * result["strike"]["critical"]
        + MASSIVE * bool(result["save"] and result["save"]["fate"] != "knockout")
        + HOUSE * any(step["kind"] == "house" for step in steps)
        + OVERRIDE * (version["amended"] or is_overridden or is_under_new_rules)
    )
    return marks

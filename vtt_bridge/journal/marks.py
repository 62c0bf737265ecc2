"""The kinds that history looks up, each stored as a letter."""

from vtt_bridge.cards.story import Story
from vtt_bridge.engine.creature import Vitals
from vtt_bridge.engine.states import DOWN
from vtt_bridge.journal.record import Version
from vtt_bridge.protocol.events import Observe

CRITICAL, MASSIVE, DEATH, OVERRIDE, HOUSE, CHANGE = "cmdohx"
DOWNED, RESTATED = "fr"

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
        return CHANGE * (before != after)
    is_downed = before.state not in DOWN and after.state in DOWN
    return CHANGE + DOWNED * is_downed + DEATH * (after.state == "dead")


def marks_of(version: Version, story: Story) -> str:
    """Of an outcome, as it was sent."""
    result = version.resolution
    if isinstance(version.event, Observe) and story.is_new:
        return CHANGE + change_marks(result.before, result.after)
    found = ""
    for update in () if story.held else story.updates:
        found += change_marks(update.before, update.after)
    if story.is_undone:
        return found + OVERRIDE
    for step in result.steps + version.notes:
        found += HOUSE if step.kind == "house" else OVERRIDE * (step.rule == "pack")
    found += OVERRIDE * (version.amended or any(vars(version.event.overrides).values()))
    is_massive = bool(result.save and result.save.fate != "knockout")
    return found + CRITICAL * result.strike.critical + MASSIVE * is_massive

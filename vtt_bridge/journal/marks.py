"""The kinds that history looks up, each stored as a letter."""

from vtt_bridge.engine.creature import Vitals
from vtt_bridge.engine.states import DOWN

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

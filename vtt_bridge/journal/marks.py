"""The kinds of outcome that history looks up, each stored as a letter."""

from vtt_bridge.protocol.frames import Message

MARKS = {
    "critical": "c",
    "massive": "m",
    "death": "d",
    "override": "o",
    "house": "h",
    "change": "x",
}

_ORDERS = ("amend", "undo", "set")


def marks_of(outcome: Message) -> str:
    marks, answers = "", outcome["answers"]
    if result := outcome["result"]:
        marks += MARKS["critical"] if result["critical"] else ""
        marks += MARKS["massive"] if result["massive"] else ""
    if outcome["updates"] or answers == "observe":
        marks += MARKS["change"]
    if answers == "set" and [step["rule"] for step in outcome["steps"]] == ["sheet"]:
        return ""  # a VTT has stored a sheet, which is no order of the GM's
    if answers in _ORDERS or outcome["event"]["overrides"]:
        marks += MARKS["override"]
    for update in outcome["updates"]:
        if update["after"]["state"] == "dead" != update["before"]["state"]:
            marks += MARKS["death"]
    for step in outcome["steps"]:
        if step["kind"] == "house":
            marks += MARKS["house"]
        elif step["rule"] == "pack":
            marks += MARKS["override"]
    return marks

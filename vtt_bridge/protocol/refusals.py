"""A refusal as the GM reads it. Its `message` names the key, and is for programs."""

import re
from typing import Any

from vtt_bridge.engine.creature import MissingStatisticError
from vtt_bridge.engine.words import capitalised
from vtt_bridge.errors import BridgeError, DoubtError
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.labels import label_of
from vtt_bridge.schema.faults import OF_A_PROGRAM, Fault, faults_of

_OF_A_BATCH = re.compile(r"Roll (\d+) of \d+ is refused, so none is played: ")
_OF_A_PARTY = re.compile(r"(target|attacker)\.|targets\[(\d+)\]\.")
_LONGEST_NAME = 60


def for_the_gm(refusal: BridgeError, message: Message) -> Message:
    """The keys that an error has beside its `message`."""
    said, lead, number = str(refusal), "", 1
    if roll := _OF_A_BATCH.match(said):
        said, lead, number = said[roll.end() :], roll[0].replace(": ", ". "), int(roll[1])
    faults = faults_of(refusal, said)
    event = _item(message.get("events"), number - 1) or message
    sentences = dict.fromkeys(_sentence(fault, event, refusal) for fault in faults)
    if isinstance(refusal, MissingStatisticError):  # it is asked for, whichever roll needs it
        lead = ""
    keys: Message = {"text": lead + " ".join(sentences)}
    if faults[0].path:
        keys["key"] = faults[0].path
    return keys | {"doubt": True} if isinstance(refusal, DoubtError) else keys


def _sentence(fault: Fault, event: Any, refusal: BridgeError) -> str:
    text = fault.reason
    if not refusal.text and text != OF_A_PROGRAM and (label := label_of(fault.path)):
        name = _name_at(fault.path, event)
        text = f"{name}'s {label}: {text}" if name else f"{label}: {text}"
    return capitalised(text) + "." * (not text.endswith((".", "?", "!")))


def _name_at(path: str, event: Any) -> str:
    """Of the creature that the path leads into. Nothing in a refused message can be trusted."""
    if not (found := _OF_A_PARTY.match(path)) or not isinstance(event, dict):
        return ""
    party = event.get(found[1]) if found[1] else _item(event.get("targets"), int(found[2]))
    name = party.get("name") if isinstance(party, dict) else None
    return name[:_LONGEST_NAME].strip() if isinstance(name, str) and name.isprintable() else ""


def _item(items: object, index: int) -> Any:
    return items[index] if isinstance(items, list) and index < len(items) else None

"""Records and moments as the journal stores them. These keys never change, whatever the code's do.

Events, creatures, vitals, steps and holds are stored under their keys in the protocol.
"""

from typing import Any

from vtt_bridge.engine.attack_roll import Strike
from vtt_bridge.engine.changes import Change, Cure, Edit, FailedSave, Wound
from vtt_bridge.engine.creature import Creature, Vitals
from vtt_bridge.engine.resolution import Resolution
from vtt_bridge.engine.saves import Save
from vtt_bridge.engine.saving_throws import Throw
from vtt_bridge.engine.working import Step
from vtt_bridge.journal.moment import Moment, Sent
from vtt_bridge.journal.record import Hold, KeptDice, Part, Record, Version
from vtt_bridge.protocol.codec import structured
from vtt_bridge.protocol.events import EVENTS, LISTINGS

Stored = dict[str, Any]

_KINDS = {**EVENTS, **LISTINGS}
_THROW = ("die", "kind", "dc", "bonus", "natural", "saved")
_SAVE = ("threshold", "dc", "fate", "terms", "book_fate", "natural", "total", "saved")


def stored_record(record: Record) -> Stored:
    parts = [
        {
            "standing": part.standing and _stored_version(part.standing),
            "held": part.held and _stored_version(part.held),
            "holds": part.holds,
            "shows_death": part.shows_death,
        }
        | ({"undone": _stored_version(part.undone)} if part.undone else {})
        for part in record.parts
    ]
    return {
        "id": record.id,
        "pack": record.pack,
        "watched": record.watched,
        "dice": record.dice,
        "parts": parts,
    }


def read_record(keys: Stored) -> Record:
    parts = (
        Part(
            standing=part["standing"] and read_version(part["standing"]),
            held=part["held"] and read_version(part["held"]),
            holds=tuple(Hold(**hold) for hold in part["holds"]),
            shows_death=part["shows_death"],
            undone=read_version(part["undone"]) if "undone" in part else None,
        )
        for part in keys["parts"]
    )
    return Record(
        id=keys["id"],
        pack=keys["pack"],
        watched=keys["watched"],
        dice=_dice(keys["dice"]),
        parts=tuple(parts),
    )


def _stored_version(version: Version) -> Stored:
    resolution = version.resolution
    strike, save = resolution.strike, resolution.save
    keys: Stored = {
        "event": vars(version.event) | {"type": version.event.type},
        "traits": version.traits,
        "dice": version.dice,
        "resolution": {
            "before": vars(resolution.before),
            "after": vars(resolution.after),
            "changes": [_stored_change(change) for change in resolution.changes],
            "strike": {
                "natural": strike.natural,
                "total": strike.total,
                "hit": strike.hit,
                "threat": strike.threat,
                "critical": strike.critical,
            },
            "rolled": resolution.rolled,
            "damage": resolution.damage,
            "save": save and {key: getattr(save, key) for key in _SAVE},
            "before_save": resolution.before_save,
            "entry": resolution.entry,
            "steps": [*map(vars, resolution.steps)],
        },
        "notes": version.notes,
        "seq": version.seq,
        "places": version.places,
        "amended": version.amended,
    }
    for key, throw in (("throw", resolution.throw), ("coup", resolution.coup)):
        if throw:
            keys["resolution"][key] = {name: getattr(throw, name) for name in _THROW}
    if resolution.resisted:
        keys["resolution"]["resisted"] = True
    if version.lacks:
        keys["lacks"] = version.lacks
    return keys


def read_version(keys: Stored) -> Version:
    result = keys["resolution"]
    return Version(
        event=structured(keys["event"], _KINDS[keys["event"]["type"]]),
        traits=keys["traits"],
        dice=_dice(keys["dice"]),
        resolution=Resolution(
            before=Vitals(**result["before"]),
            after=Vitals(**result["after"]),
            changes=tuple(map(_change, result["changes"])),
            strike=Strike(**result["strike"]),
            rolled=result["rolled"],
            resisted=result.get("resisted", False),
            throw=Throw(**result["throw"]) if "throw" in result else None,
            damage=result["damage"],
            coup=Throw(**result["coup"]) if "coup" in result else None,
            save=result["save"] and Save(**result["save"]),
            before_save=result["before_save"] and Vitals(**result["before_save"]),
            entry=result["entry"],
            steps=tuple(Step(**step) for step in result["steps"]),
        ),
        notes=tuple(Step(**step) for step in keys["notes"]),
        seq=keys["seq"],
        places=tuple(keys["places"]),
        amended=keys["amended"],
        lacks=keys.get("lacks"),
    )


def stored_moment(moment: Moment) -> Stored:
    """Without the keys that are empty."""
    keys: Stored = {"creature": moment.creature, "seq": moment.seq, "pack": moment.pack}
    keys["sheet"], keys["sent"] = moment.sheet and vars(moment.sheet), [*moment.sent]
    if moment.changes:
        keys["changes"] = [_stored_change(change) for change in moment.changes]
        keys["event"], keys["before"], keys["after"] = (
            moment.event,
            vars(moment.before),
            vars(moment.after),
        )
    if moment.restated:
        keys["restated"] = True
    if moment.traits:
        keys["traits"] = moment.traits
    if moment.difference:
        keys["difference"] = _stored_change(moment.difference)
    if moment.leftover:
        keys["leftover"] = _stored_change(moment.leftover)
    return keys


def read_moment(keys: Stored) -> Moment:
    return Moment(
        creature=keys["creature"],
        seq=keys["seq"],
        pack=keys["pack"],
        traits=keys.get("traits"),
        difference=_edit(keys["difference"]) if "difference" in keys else None,
        event=keys.get("event"),
        changes=tuple(map(_change, keys.get("changes", ()))),
        before=Vitals(**keys["before"]) if "before" in keys else None,
        after=Vitals(**keys["after"]) if "after" in keys else None,
        leftover=_edit(keys["leftover"]) if "leftover" in keys else None,
        sheet=keys["sheet"] and structured(keys["sheet"], Creature),
        sent=Sent(*keys["sent"]),
        restated=keys.get("restated", False),
    )


def _stored_change(change: Change) -> Stored:
    match change:
        case Wound():
            return {"is": "damage", "lethal": change.lethal, "nonlethal": change.nonlethal}
        case Cure():
            return {"is": "healing", "amount": change.amount}
        case FailedSave():
            return {"is": "failed save", "hp": change.hp, "state": change.state}
    keys = {
        "is": "edit",
        "keys": change.keys,
        "hp": change.hp,
        "temp_hp": change.temp_hp,
        "nonlethal": change.nonlethal,
        "ceiling": change.ceiling,
        "state": change.state,
        "overruled": change.overruled,
    }
    return {key: value for key, value in keys.items() if value}


def _change(keys: Stored) -> Change:
    match keys["is"]:
        case "damage":
            return Wound(keys["lethal"], keys["nonlethal"])
        case "healing":
            return Cure(keys["amount"])
        case "failed save":
            return FailedSave(keys["hp"], keys["state"])
    return _edit(keys)


def _edit(keys: Stored) -> Edit:
    return Edit(
        keys=vars(structured(keys["keys"], Creature)) if "keys" in keys else {},
        hp=keys.get("hp", 0),
        temp_hp=keys.get("temp_hp", 0),
        nonlethal=keys.get("nonlethal", 0),
        ceiling=keys.get("ceiling", 0),
        state=keys.get("state"),
        overruled=keys.get("overruled"),
    )


def _dice(keys: Stored) -> KeptDice:
    return {name: tuple(faces) for name, faces in keys.items()}

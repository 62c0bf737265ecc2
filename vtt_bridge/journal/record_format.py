"""Records and moments as the journal stores them. These keys never change, whatever the code's do.

Events, creatures, vitals, steps and holds are stored under their keys in the protocol.
"""

from typing import Any

from vtt_bridge.engine.creature import Creature, Vitals
from vtt_bridge.engine.effects import Effects
from vtt_bridge.engine.own.terms import Offer
from vtt_bridge.engine.result import Check, Resolution
from vtt_bridge.engine.saves import Save
from vtt_bridge.engine.saving_throws import Throw
from vtt_bridge.engine.strike import Strike
from vtt_bridge.engine.working import Step
from vtt_bridge.journal.change_format import read_change, read_edit, stored_change
from vtt_bridge.journal.moment import Moment, Sent
from vtt_bridge.journal.record import Hold, KeptDice, Part, Record, Version
from vtt_bridge.protocol.codec import structured
from vtt_bridge.protocol.events import EVENTS, LISTINGS

Stored = dict[str, Any]

_KINDS = {**EVENTS, **LISTINGS}
_THROW = ("die", "kind", "dc", "bonus", "natural", "saved")
_CHECK = ("die", "sides", "dc", "bonus", "natural", "passed")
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
            "before": _stored_vitals(resolution.before),
            "after": _stored_vitals(resolution.after),
            "changes": [stored_change(change) for change in resolution.changes],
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
            "before_save": resolution.before_save and _stored_vitals(resolution.before_save),
            "entry": resolution.entry,
            "steps": [*map(vars, resolution.steps)],
        },
        "notes": version.notes,
        "seq": version.seq,
        "places": version.places,
        "amended": version.amended,
    }
    keys["resolution"] |= _seldom_stored(resolution)
    if strike.fumble is not None:
        keys["resolution"]["strike"]["fumble"] = strike.fumble
    if version.lacks:
        keys["lacks"] = version.lacks
    return keys


def _seldom_stored(resolution: Resolution) -> Stored:
    """The keys that are left out while they are empty."""
    keys: Stored = {}
    for key, throw in (("throw", resolution.throw), ("coup", resolution.coup)):
        if throw:
            keys[key] = {name: getattr(throw, name) for name in _THROW}
    if resolution.resisted:
        keys["resisted"] = True
    if check := resolution.check:
        keys["check"] = {name: getattr(check, name) for name in _CHECK}
    if resolution.regained:
        keys["regained"] = resolution.regained
    if resolution.asides:
        asides = {key: [*map(stored_change, changes)] for key, changes in resolution.asides}
        keys["asides"] = asides
    if resolution.applied:
        keys["applied"] = sorted(resolution.applied)
    if resolution.told:
        keys["told"] = resolution.told
    if resolution.offers:
        keys["offers"] = [(o.key, o.label, o.is_taken) for o in resolution.offers]
    return keys


def read_version(keys: Stored) -> Version:
    result = keys["resolution"]
    asides = result.get("asides", {})
    return Version(
        event=structured(keys["event"], _KINDS[keys["event"]["type"]]),
        traits=keys["traits"],
        dice=_dice(keys["dice"]),
        resolution=Resolution(
            before=_vitals(result["before"]),
            after=_vitals(result["after"]),
            changes=tuple(map(read_change, result["changes"])),
            strike=Strike(**result["strike"]),
            rolled=result["rolled"],
            resisted=result.get("resisted", False),
            throw=Throw(**result["throw"]) if "throw" in result else None,
            damage=result["damage"],
            coup=Throw(**result["coup"]) if "coup" in result else None,
            save=result["save"] and Save(**result["save"]),
            before_save=result["before_save"] and _vitals(result["before_save"]),
            entry=result["entry"],
            steps=tuple(Step(**step) for step in result["steps"]),
            check=Check(**result["check"]) if "check" in result else None,
            regained=result.get("regained", 0),
            asides=tuple((key, tuple(map(read_change, each))) for key, each in asides.items()),
            applied=frozenset(result.get("applied", ())),
            told=tuple(result.get("told", ())),
            offers=tuple(Offer(*each) for each in result.get("offers", ())),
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
    if moment.changes and moment.before and moment.after:
        keys["changes"] = [stored_change(change) for change in moment.changes]
        keys["event"], keys["before"], keys["after"] = (
            moment.event,
            _stored_vitals(moment.before),
            _stored_vitals(moment.after),
        )
    if moment.restated:
        keys["restated"] = True
    if moment.traits:
        keys["traits"] = moment.traits
    if moment.difference:
        keys["difference"] = stored_change(moment.difference)
    if moment.leftover:
        keys["leftover"] = stored_change(moment.leftover)
    return keys


def read_moment(keys: Stored) -> Moment:
    return Moment(
        creature=keys["creature"],
        seq=keys["seq"],
        pack=keys["pack"],
        traits=keys.get("traits"),
        difference=read_edit(keys["difference"]) if "difference" in keys else None,
        event=keys.get("event"),
        changes=tuple(map(read_change, keys.get("changes", ()))),
        before=_vitals(keys["before"]) if "before" in keys else None,
        after=_vitals(keys["after"]) if "after" in keys else None,
        leftover=read_edit(keys["leftover"]) if "leftover" in keys else None,
        sheet=keys["sheet"] and structured(keys["sheet"], Creature),
        sent=Sent(*keys["sent"]),
        restated=keys.get("restated", False),
    )


def _stored_vitals(vitals: Vitals) -> Stored:
    return vars(vitals) if vitals.effects.each else vitals.on_token


def _vitals(keys: Stored) -> Vitals:
    if "effects" in keys:
        keys = keys | {"effects": structured(keys["effects"], Effects)}
    return Vitals(**keys)


def _dice(keys: Stored) -> KeptDice:
    return {name: tuple(faces) for name, faces in keys.items()}

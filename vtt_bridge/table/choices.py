"""The buttons that an event offers. Clients only draw them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from vtt_bridge.engine.actions import NO_OVERRIDES, Overrides
from vtt_bridge.journal.record import Part, Status
from vtt_bridge.protocol.codec import as_keys
from vtt_bridge.protocol.events import LISTINGS
from vtt_bridge.protocol.frames import Choices, Message
from vtt_bridge.settings.wording import key_in_words


class Call(NamedTuple):
    """An override that takes one click."""

    label: str
    key: str
    value: object


_VERDICTS = [Call(word.capitalize(), "verdict", word) for word in ("miss", "hit", "critical")]
_DEFENCES = [
    Call("Cover +4", "ac_bonus", 4),
    Call("Concealment 20%", "miss_chance", 20),
    Call("Concealment 50%", "miss_chance", 50),
    Call("Flat-footed", "against", "flat_footed"),
    Call("Touch", "against", "touch"),
]
_HALF = Call("Half", "half", True)
_MASSIVE = [
    Call("Sniper shot", "massive_damage", "constitution"),
    Call("No massive damage", "massive_damage", "skip"),
]
_WAIVE = Call("Waive the save", "save", "pass")
CALLS = [*_VERDICTS, *_DEFENCES, _HALF, *_MASSIVE]

_HOLDS = {
    "pc_death": "a PC’s death",
    "allows": "damage that allows a save",
    "special": "special defences",
    "dropped": "attacks on a dropped target",
    "cannot_act": "attacks by the dead or unconscious",
}
_AMOUNT = {"kind": "number", "label": "Amount", "path": ["overrides", "amount"], "min": 0}
_D20 = {"kind": "number", "label": "Natural d20", "min": 1, "max": 20}
_TARGET = {"kind": "creature", "label": "Another target", "path": ["target"]}


def choices(part: Part, status: Status, shown_hp: int | None) -> list[Message]:
    """`shown_hp` are those from which the card of a held event shows a PC dying."""
    if not (version := part.latest):
        return []
    event, has_save = version.event, bool(version.resolution.save)
    if status != "held":
        calls = None if event.overrides is NO_OVERRIDES else event.overrides  # quicker to look up
        return _of_one_that_stands(event.type, calls, status, has_save)
    amending = _to_amend(event.type, event.overrides, has_save=has_save) if part.held else []
    return [*_to_approve(part, shown_hp), *amending]


@lru_cache(maxsize=256)
def _of_one_that_stands(
    kind: str, calls: Overrides | None, status: Status, has_save: bool
) -> Choices:
    is_an_edit = kind == "observe" or kind in LISTINGS
    amending = [] if is_an_edit else _to_amend(kind, calls or NO_OVERRIDES, has_save=has_save)
    return Choices([_OPEN_SAVE if status == "save" else _SETTLED, *amending])


def _to_approve(part: Part, shown_hp: int | None) -> Iterator[Message]:
    approval = {"type": "approve", "shown_hp": shown_hp}
    approve = {"label": "Approve", "send": approval, "style": "primary"}
    drop = ("Withdraw", "withdraw") if part.holds_a_correction else ("Drop", "undo")
    if not part.held:
        yield _group("main", "", approve, _button(*drop, style="danger"))
        return
    save, action = part.held.resolution.save, part.held.action
    rulings = [
        {"label": "Half", "send": approval | _setting(_HALF.key, _HALF.value)},
        _button("None", "approve", _setting("amount", 0)),
        _amount("approve"),
    ]
    if save and save.saved is False:
        rulings += [_button(_WAIVE.label, "approve", _setting("save", "pass")), _reroll("approve")]
    yield _group("main", "", approve, *rulings, _button(*drop, style="danger"))
    yield _group("more", "", _button("Move it", "approve", asks=_TARGET))
    for kind in dict.fromkeys(hold.kind for hold in part.holds if hold.kind in _HOLDS):
        creature = (kind == "cannot_act" and action.attacker) or action.target
        stops = {f"For {creature.label}": {"creature": creature.id}, "For anyone": {}}
        buttons = (
            {"label": label, "send": approval}
            | {"then": {"type": "set", "stop_asking": {"kind": kind, **whom}}}
            for label, whom in stops.items()
        )
        yield _group("more", f"Approve, and don’t ask again about {_HOLDS[kind]}:", *buttons)


def _to_amend(kind: str, overrides: Overrides, *, has_save: bool) -> list[Message]:
    in_force = as_keys(overrides)

    def toggle(call: Call) -> Message:
        is_on = in_force.get(call.key) == call.value
        return _button(
            call.label, "amend", _setting(call.key, None if is_on else call.value), on=is_on
        )

    def clearing(key: str, value: object) -> Message:
        labels = (call.label for call in (*CALLS, _WAIVE) if call[1:] == (key, value))
        label = next(labels, key_in_words(key, value).capitalize())
        return _button(f"Clear: {label}", "amend", {"overrides": {key: None}})

    typed = _button("Use", "amend", _NEW_SAVE, asks=_D20 | {"path": ["rolled", "save"]})
    rows = {
        "Verdict": list(map(toggle, _VERDICTS)) if kind == "attack" else [],
        "Defence": list(map(toggle, _DEFENCES)) if kind == "attack" else [],
        "Healing" if kind == "heal" else "Damage": [toggle(_HALF), _amount("amend")],
        "Massive": list(map(toggle, _MASSIVE)) if kind != "heal" else [],
        "Target": [_button("Move it", "amend", asks=_TARGET)],
        "Save": [toggle(_WAIVE), _reroll("amend"), typed] if has_save else [],
        "Your calls": [clearing(key, value) for key, value in in_force.items()],
    }
    return [_group("amend", title, *buttons) for title, buttons in rows.items() if buttons]


def _setting(key: str, value: object) -> Message:
    """A typed amount would hide a half, so each takes the other's place."""
    replaced = {"half": None, "amount": None} if key in ("half", "amount") else {}
    return {"overrides": replaced | {key: value}}


def _amount(command: str) -> Message:
    return _button("Apply", command, _setting("amount", None), asks=_AMOUNT)


def _reroll(command: str) -> Message:
    return _button("Reroll the save", command, _NEW_SAVE)


def _button(label: str, command: str, keys: Message | None = None, **more: object) -> Message:
    return {"label": label, "send": {"type": command, **(keys or {})}, **more}


def _group(place: str, title: str, *buttons: Message) -> Message:
    return {"title": title, "place": place, "buttons": list(buttons)}


_NEW_SAVE = {"rolled": {"save": None}, "overrides": {"save": None}}
_SETTLED = _group("main", "", _button("Undo", "undo"))
_OPEN_SAVE = _group(
    "main",
    "",
    _button("Answer", "save", asks=_D20 | {"path": ["roll"]}),
    _button("Roll for them", "save"),
    _button(_WAIVE.label, "amend", _setting("save", "pass")),
    _button("Undo", "undo", style="danger"),
)

"""Changes as the journal stores them. These keys never change, whatever the code's do."""

from typing import Any

from vtt_bridge.engine import changes as c
from vtt_bridge.engine.creature import Creature
from vtt_bridge.protocol.codec import structured

_Stored = dict[str, Any]

# Each kind's name, the keys that it always has, and those that are left out while they are empty.
_KINDS: dict[type[c.Change], tuple[str, tuple[str, ...], tuple[str, ...]]] = {
    c.Wound: ("damage", ("lethal", "nonlethal"), ("past_regeneration", "absorbed")),
    c.Cure: ("healing", ("amount", "heals"), ()),
    c.FailedSave: ("failed save", ("hp", "state"), ("effect",)),
    c.Edit: ("edit", (), ("keys", "hp", "temp_hp", "nonlethal", "ceiling", "state", "overruled")),
    c.Gain: ("effect", ("effect",), ()),
    c.End: ("end", ("name", "amount"), ()),
    c.Countdown: ("countdown", ("of", "rounds"), ()),
    c.TimePassed: ("time", ("rounds", "is_a_rest"), ()),
    c.Ongoing: ("ongoing", ("wounds",), ()),
    c.Stabilising: ("stabilising", ("passed",), ()),
    c.FirstAid: ("first aid", (), ()),
    c.Exertion: ("exertion", (), ()),
    c.Spared: ("spared", ("hp", "state"), ()),
    c.Counting: (
        "counting",
        ("counter", "amount", "adds", "start", "least", "most"),
        ("secret", "is_a_cost"),
    ),
}
_BY_NAME = {name: kind for kind, (name, _, _) in _KINDS.items()}


def stored_change(change: c.Change) -> _Stored:
    name, always, if_any = _KINDS[type(change)]
    keys = {"is": name} | {key: getattr(change, key) for key in always}
    if isinstance(change, c.Ongoing):
        return keys | {"wounds": [(key, stored_change(wound)) for key, wound in change.wounds]}
    return keys | {key: value for key in if_any if (value := getattr(change, key))}


def read_change(keys: _Stored) -> c.Change:
    return read_edit(keys) if keys["is"] == "edit" else structured(keys, _BY_NAME[keys["is"]])


def read_edit(keys: _Stored) -> c.Edit:
    sheet = vars(structured(keys["keys"], Creature)) if "keys" in keys else {}
    return c.Edit(sheet, **{key: value for key, value in keys.items() if key not in ("is", "keys")})

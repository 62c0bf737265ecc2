"""The switches beside an attack: which rolls each suits, and what it makes of them."""

import re
from collections.abc import Callable

from attrs import frozen

from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.words import ENERGY_TYPES, folded
from vtt_bridge.errors import InvalidError, quoted, suggestion
from vtt_bridge.printed.weapon_names import as_autofire
from vtt_bridge.protocol.frames import Message
from vtt_bridge.table import buttons as b

Suits = Callable[[Message], bool]


@frozen
class Switch:
    label: str
    suits: Suits
    turns: Callable[[Message, int], Message]
    counts: bool = False  # it takes a number
    lasts: bool = False  # it stays on after a roll
    rare: bool = False
    spreads: bool = False  # over several targets
    sets: str = ""  # an override that has room for only one of them
    single: bool = False  # it goes with one attack, not a full one
    pounces: bool = False  # a full attack that is sent with it anyway stays whole


def has_a_d20(roll: Message) -> bool:
    return "bonus" in roll and roll["type"] == "attack" and not roll.get("coup_de_grace")


def _is_aimed(roll: Message) -> bool:
    return has_a_d20(roll) and not roll.get("mode")


def _is_melee(roll: Message) -> bool:
    return _is_aimed(roll) and not roll.get("ranged")


def _is_a_shot(roll: Message) -> bool:
    return _is_aimed(roll) and bool(roll.get("ranged")) and roll.get("source") != "spell"


def _could_be_a_weapons(roll: Message) -> bool:
    """Its line is only an amount, and not all of energy."""
    if roll["type"] != "damage" or roll["name"] or "saving_throw" in roll:
        return False
    return any(part["type"] not in ENERGY_TYPES for part in roll["damage"])


def _ruled(roll: Message, key: str, value: object) -> Message:
    overrides = roll.get("overrides", {})
    if isinstance(value, int):  # flanking and a charge add up
        value += overrides.get(key, 0)
    return roll | {"overrides": overrides | {key: value}}


def _calling(call: b.Call, suits: Suits, *, rare: bool = False) -> Switch:
    """It has the name of the button that takes it back under Amend."""
    return Switch(
        call.label,
        suits,
        lambda roll, _: _ruled(roll, call.key, call.value),
        rare=rare,
        sets=call.key,
    )


_COVER, *_OTHER_DEFENCES = b.DEFENCES
_FOR_GUNS = {
    **{str(call.value): _calling(call, _is_a_shot, rare=True) for call in b.SHOTS},
    "autofire": Switch(
        "Autofire",
        _is_a_shot,
        lambda roll, _: as_autofire(roll, is_aimed=True),
        rare=True,
        spreads=True,
        single=True,
    ),
}
SWITCHES = {
    "flanking": _calling(b.FLANKING, _is_melee),
    "charge": Switch(
        "Charge",
        _is_melee,
        lambda roll, _: _ruled(roll, "attack_bonus", 2),
        single=True,
        pounces=True,
    ),
    "cover": _calling(_COVER, _is_aimed),
    "power_attack": Switch(
        "Power Attack",
        _is_melee,
        lambda roll, points: _ruled(roll, "power_attack", points),
        counts=True,
        lasts=True,
    ),
    "sniper": _calling(b.MASSIVE[0], _is_aimed),
    "secret": Switch("Secret", lambda _: True, lambda roll, _: roll | {"secret": True}, lasts=True),
    **{
        name: _calling(call, _is_aimed, rare=True)
        for name, call in zip(
            ("concealment", "total_concealment", "flat_footed", "touch"),
            _OTHER_DEFENCES,
            strict=True,
        )
    },
    "coup_de_grace": Switch(
        "Coup de grace",
        _is_aimed,
        lambda roll, _: roll | {"coup_de_grace": True},
        rare=True,
        single=True,
    ),
    "weapon": Switch(
        "From a weapon",
        _could_be_a_weapons,
        lambda roll, _: roll | {"source": "weapon", "name": "Weapon damage"},
    ),
    **_FOR_GUNS,
}
_SHOWN = ("label", "counts", "lasts", "rare", "spreads", "single")
# The others take more than a change of the rolls, or are not about an attack.
_IN_WORDS = {folded(name): name for name in SWITCHES if name not in ("charge", "secret", "weapon")}
_NUMBERED = re.compile(r"^(.*?)(?: \+?(\d{1,2}))?$")


def switches_to_show(pack: Pack) -> list[Message]:
    return [
        {"name": name, **{key: getattr(switch, key) for key in _SHOWN}}
        | {
            "excludes": [
                key
                for key, other in SWITCHES.items()
                if switch.sets == other.sets != "" and key != name
            ]
        }
        for name, switch in SWITCHES.items()
        if pack.has_guns or name not in _FOR_GUNS
    ]


def switches_named(texts: list[str]) -> dict[str, int] | None:
    """As in "flanking" and "Power Attack 3". None unless each of them is a switch."""
    turned_on = {}
    for text in texts:
        words, number = _NUMBERED.findall(folded(text))[0]
        if not (name := _IN_WORDS.get(words)):
            return None
        if SWITCHES[name].counts != bool(number):
            advice = "takes no number" if number else f"needs its number, as in '{words} 2'"
            raise InvalidError(f"{SWITCHES[name].label} {advice}.")
        turned_on[name] = int(number or 1)
    return turned_on


def suiting(rolls: list[Message]) -> list[str]:
    return [name for name, switch in SWITCHES.items() if any(map(switch.suits, rolls))]


def switched(rolls: dict[int, Message], turned_on: dict[str, int]) -> dict[int, Message]:
    """A switch leaves alone the rolls that it doesn't suit, as flanking does a thrown javelin."""
    if wrong := [name for name in turned_on if name not in SWITCHES]:
        hint = suggestion(wrong[0], SWITCHES)
        raise InvalidError(f"switches: {quoted(wrong[0])} is no switch{hint}")
    for name, switch in SWITCHES.items():
        suited = [at for at, roll in rolls.items() if turned_on.get(name) and switch.suits(roll)]
        if suited and switch.single and not switch.pounces:
            rolls = {suited[0]: rolls[suited[0]]}
        rolls = {
            at: switch.turns(roll, turned_on[name]) if at in suited else roll
            for at, roll in rolls.items()
        }
    return rolls

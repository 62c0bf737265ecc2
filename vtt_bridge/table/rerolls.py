"""A command's `rolled`: a number retypes one of an event's dice, and null rolls it anew."""

import re

from vtt_bridge.engine.actions import Blow, Healing
from vtt_bridge.engine.result import SAVES
from vtt_bridge.errors import InvalidError
from vtt_bridge.journal.record import KeptDice, Version
from vtt_bridge.protocol.commands import Patch
from vtt_bridge.protocol.events import Aid, Attack, Damage, Heal, Playable
from vtt_bridge.protocol.patches import patched
from vtt_bridge.schema.bounds import Count, Number
from vtt_bridge.schema.reader import read
from vtt_bridge.schema.values import copy_with
from vtt_bridge.table.draft import Draft

_AMOUNT = re.compile(r"healing|damage(?:_([1-9][0-9]?))?")
_TABLES = {"critical": "table", "fumble": "table"}


def is_for_all_targets(key: str) -> bool:
    return key == "attack" or bool(_AMOUNT.fullmatch(key))


def key_of(die: str) -> str:
    """What `rolled` calls a die that a version has kept."""
    name = die.partition(".")[0]
    return _TABLES.get(name, name)


def rerolled(
    event: Playable, version: Version, patch: Patch, draft: Draft
) -> tuple[Playable, KeptDice]:
    if isinstance(event, Blow) and event.coup_de_grace and not event.saving_throw:
        for key in patch.keys() & {"saving_throw", "coup_de_grace"}:  # two names for one die
            patch = patch | dict.fromkeys(("saving_throw", "coup_de_grace"), patch[key])
    own = {key: value for key, value in patch.items() if not _AMOUNT.fullmatch(key)}
    event = copy_with(event, rolled=patched(event.rolled, own, "rolled"))
    dice = {name: faces for name, faces in version.dice.items() if key_of(name) not in own}
    # Now, rather than ask the player again.
    anew = (key for key in own if key in SAVES and own[key] is None)
    dice |= {key: (draft.throw(version.resolution.sides_of(key)),) for key in anew}
    if isinstance(event, Aid) and "first_aid" in own:
        if event.bonus is None:
            raise InvalidError("rolled.first_aid: this came with no bonus; say whether it succeeds")
        event = copy_with(event, total=None)
    for key, total in patch.items():
        if key in own:
            continue
        if not isinstance(event, Attack | Damage | Heal):
            raise InvalidError(f"rolled.{key}: this has no such dice; give it an 'amount'")
        if total is None and key in ("damage", "healing"):
            event = _with_new_dice(event, key, draft.timelines.seq)
        else:
            event = _with_total(event, key, total, critical=version.resolution.strike.critical)
    return event, dice


def _with_new_dice(event: Attack | Damage | Heal, key: str, seq: int) -> Playable:
    if isinstance(event, Healing):
        has_dice, event = bool(event.formula and event.formula.dice), copy_with(event, amount=None)
    else:
        has_dice, event = bool(event.dice), copy_with(event, damage=event.unrolled_damage)
    if not has_dice:
        raise InvalidError(f"rolled.{key}: this came with no dice to roll again; type a number")
    return copy_with(event, reroll=seq)  # type: ignore[call-arg]


def _with_total(
    event: Attack | Damage | Heal, key: str, total: object, *, critical: bool
) -> Playable:
    """On a critical, it is all that a multiplied part came to."""
    at, path = int(key.partition("_")[2] or 1) - 1, f"rolled.{key}"
    count = len(event.damage) if isinstance(event, Blow) else 1
    if at >= count:
        raise InvalidError(f"{path}: this has {count} part{'s' * (count != 1)} of damage")
    if isinstance(event, Healing):
        return copy_with(event, amount=read(total, Count, path), faces=())
    part, number = event.damage[at], read(total, Number, path)
    if critical and part.is_multiplied and event.multiplier > 1:
        part = copy_with(part, crit_total=number, crit_faces=())
    else:
        part = copy_with(part, total=number, crit_total=None, faces=())
    return copy_with(event, damage=(*event.damage[:at], part, *event.damage[at + 1 :]))

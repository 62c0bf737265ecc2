"""A player's own dice. A roll is tried, and taken back if it needs one that was not called out."""

import re
from itertools import zip_longest
from typing import NamedTuple

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.damage_part import DamagePart
from vtt_bridge.engine.pack import Pack
from vtt_bridge.errors import InvalidError
from vtt_bridge.journal.record import Record, Version
from vtt_bridge.protocol.frames import Message
from vtt_bridge.schema.bounds import Count, Id
from vtt_bridge.schema.reader import read

_AMOUNT = re.compile(r"damage(?:_([1-9][0-9]?))?")
_ROLLED_AMOUNT = re.compile(r"healing\.|damage\.([0-9]+)\.")
_NOTES = ("critical", "doubted")  # keys that are no dice
_BEFORE_THE_DAMAGE = ("miss", "fortification", "incorporeal", "spell_resistance")


class UncalledDieError(InvalidError):
    def __init__(self, question: Message):
        super().__init__(question["text"])
        self.question = question


class _Need(NamedTuple):
    key: str
    text: str
    label: str
    called: Message  # what stands of the roll's dice
    sides: int | None = None


class CalledDice:
    def __init__(self, called: tuple[Message, ...], rolls: list[Message]):
        if len(called) > len(rolls):
            raise InvalidError("called: there are dice here for more rolls than are made")
        self._called = {roll["id"]: own or {} for roll, own in zip_longest(rolls, called)}
        self.rolls = [_with_called(roll, self._called[roll["id"]]) for roll in rolls]

    def check(self, record: Record, pack: Pack) -> None:
        """Raises the question for the first die that the bridge rolled in the player's place."""
        if record.id not in self._called:
            return
        versions = [part.last for part in record.parts]
        version = next((each for each in versions if each.resolution.strike.hit), versions[0])
        whom = f"{len(versions)} targets" if versions[1:] else version.action.target.label
        own = self._called[record.id]
        need = _d20(version, own, whom) or _amount(version, record, own, whom, pack)
        if need := need or _impossible(version, own):
            raise UncalledDieError(self._question(need, version, record))

    def _question(self, need: _Need, version: Version, record: Record) -> Message:
        # The bridge's own dice stay, or each question would be a second chance to miss.
        are_kept = need.key != "attack" and not record.has_targets
        kept = {die: version.dice[die][0] for die in _BEFORE_THE_DAMAGE if die in version.dice}
        own = need.called | (kept if are_kept else {})
        action = version.action
        names = (action.attacker.label if action.attacker else "", action.name)
        return {
            "title": ": ".join(filter(None, names)) or "Their dice",
            "text": need.text,
            "label": need.label,
            "min": 1 if need.sides else 0,
            "max": need.sides,
            "called": [*(self._called | {record.id: own}).values()],
            "roll": [*self._called].index(record.id),
            "key": need.key,
        }


def _with_called(roll: Message, called: Message) -> Message:
    """A null leaves that die to the bridge."""
    amounts = _amounts(called)
    roll = roll | {"rolled": {key: called[key] for key in called.keys() - {*amounts, *_NOTES}}}
    for key, at in amounts.items():
        if (total := read(called[key], Count | None, f"called.{key}")) is None:
            continue
        parts = list(roll.get("damage", ()))
        if at >= (len(parts) or roll["type"] == "heal"):
            raise InvalidError(f"called.{key}: this has no such damage")
        if not parts:
            return roll | {"amount": total}
        is_whole = _is_a_criticals(called) and read(parts[at], DamagePart).is_multiplied
        parts[at] = parts[at] | {"crit_total" if is_whole else "total": total}
        roll["damage"] = parts
    return roll


def _d20(version: Version, called: Message, whom: str) -> _Need | None:
    action, strike = version.action, version.resolution.strike
    if isinstance(action, Blow) and strike.natural and "attack" not in called:
        text = f"The attack at {action.bonus:+} on {whom} is next."
        return _Need("attack", text, "Their d20", called, 20)
    if "confirm" in version.dice and "confirm" not in called:
        text = f"{strike.total} hits {whom}, and threatens a critical."
        return _Need("confirm", text, "To confirm", called | {"critical": False}, 20)
    return None


def _amount(
    version: Version, record: Record, called: Message, whom: str, pack: Pack
) -> _Need | None:
    """Damage that was called for a critical doesn't fit a plain hit, nor the other way round."""
    action, strike = version.action, version.resolution.strike
    times = action.multiplier if isinstance(action, Blow) and strike.critical else 1
    # Under house dice, the player rolls once and the bridge adds the rest.
    is_whole = times > 1 and pack.rules_for(action.target).critical.dice == "roll"
    text = f"It hits {whom}{', but is no critical' * ('confirm' in called)}."
    if times > 1:
        text = f"A critical hit on {whom}, ×{times}."
    if is_whole != _is_a_criticals(called):
        called = {key: value for key, value in called.items() if key not in _amounts(called)}
    for found in filter(None, map(_ROLLED_AMOUNT.match, record.dice | version.dice)):
        at = int(found[1] or 0)
        if (key := f"damage_{at + 1}" if at else "damage") in called:
            continue
        if not isinstance(action, Blow):
            return _Need(key, f"It is for {whom}.", "Healing rolled", called)
        part = action.damage[at]
        dice = f"{part.formula}{f', {times} times in all' * (is_whole and part.is_multiplied)}"
        label = f"{part.type.capitalize() + ' damage' if at else 'Damage'} rolled ({dice})"
        return _Need(key, text, label, called | {"critical": is_whole})
    return None


def _impossible(version: Version, called: Message) -> _Need | None:
    """A total that its dice can't show is likely a slip, until it is typed a second time."""
    action, result = version.action, version.resolution
    doubted = read(called.get("doubted", {}), dict[Id, Count], "called.doubted")
    for key, at in _amounts(called).items() if result.rolled or result.open_throw else ():
        formula, times, total = getattr(action, "formula", None), 1, called[key]
        if isinstance(action, Blow):
            part = action.damage[at]
            formula, times = part.formula, 1 if part.crit_total is None else action.multiplier
        if not formula or total in (None, doubted.get(key)):
            continue
        least, most = formula.least * times, formula.greatest * times
        if not least <= total <= most:
            dice = f"{formula}{f', {times} times,' * (times > 1)}"
            text = (
                f"{dice} comes to between {least} and {most}. If you mean {total}, type it again."
            )
            return _Need(key, text, "The total", called | {"doubted": doubted | {key: total}})
    return None


def _amounts(called: Message) -> dict[str, int]:
    """The keys that are totals, each with the place of its part."""
    return {key: int(found[1] or 1) - 1 for key in called if (found := _AMOUNT.fullmatch(key))}


def _is_a_criticals(called: Message) -> bool:
    """Damage that comes beside a confirmation is all of a critical's, unless it says otherwise."""
    return bool(called.get("critical", called.get("confirm")))

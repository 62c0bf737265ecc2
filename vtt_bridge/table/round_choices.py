"""The buttons that amend a turn, an effect, first aid or a rest."""

from typing import NamedTuple

from vtt_bridge.engine.actions import Affecting, Resting, Roll
from vtt_bridge.engine.changes import Gain, Ongoing
from vtt_bridge.engine.result import Resolution
from vtt_bridge.protocol.frames import Message
from vtt_bridge.table import buttons as b


class Upkeep(NamedTuple):
    """What there is to amend."""

    check: str | None  # its die
    sides: int
    has_amount: bool
    has_rounds: bool


def upkeep_of(event: Roll, result: Resolution) -> Upkeep:
    gains = [
        c.effect for c in result.changes if isinstance(c, Gain) and isinstance(event, Affecting)
    ]
    has_amount = any(isinstance(change, Ongoing) for change in result.changes)
    has_amount |= any(step.rule in ("turn.healing", "overrides.amount") for step in result.steps)
    has_amount |= any(effect.counts for effect in gains)
    has_amount |= isinstance(event, Resting) and event.kind in ("night", "bed")
    die, sides = (result.check.die, result.check.sides) if result.check else (None, 20)
    return Upkeep(die, sides, has_amount, bool(gains))


def to_amend(upkeep: Upkeep, in_force: Message) -> dict[str, list[Message]]:
    rounds = b.asking("Set rounds", "amend", "Rounds", "overrides", "rounds", least=1)
    roll = []
    if upkeep.check:
        roll = [b.toggle(call, in_force) for call in b.RULED_CHECKS]
        roll += [b.reroll(upkeep.check), b.retype(upkeep.check, sides=upkeep.sides)]
    return {
        "Roll": roll,
        "Amount": [b.toggle(b.HALF, in_force), b.amount("amend")] * upkeep.has_amount,
        "Lasts": [rounds] * upkeep.has_rounds,
    }

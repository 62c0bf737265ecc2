"""What one entry did to one creature, as it stands after every correction since."""

from typing import NamedTuple

from vtt_bridge.engine.changes import Change, Edit
from vtt_bridge.engine.creature import Creature, Vitals
from vtt_bridge.engine.states import NO_VITALS
from vtt_bridge.protocol.commands import Patch
from vtt_bridge.schema.values import value


def vitals_on(sheet: Creature) -> Vitals:
    """One that has only ever attacked has none, but it too can be removed."""
    return NO_VITALS if sheet.hp is None or not sheet.state else sheet.vitals


class Sent(NamedTuple):
    """The sum of a creature's updates so far, for a VTT that has yet to hear of some.

    These were sent, so no correction changes them.
    """

    hp: int = 0
    temp_hp: int = 0
    nonlethal: int = 0
    state_at: int = 0  # the seq of the last that changed its state
    edited_at: int = 0  # and of its last hand edit

    def after(self, before: Vitals, after: Vitals, seq: int) -> "Sent":
        return Sent(
            self.hp + after.hp - before.hp,
            self.temp_hp + after.temp_hp - before.temp_hp,
            self.nonlethal + after.nonlethal - before.nonlethal,
            self.state_at if after.state == before.state else seq,
            self.edited_at,
        )


@value
class Moment:
    creature: str
    seq: int
    pack: str
    sheet: Creature | None  # as the entry left it, without traits; None once it is removed
    sent: Sent
    traits: Patch | None = None
    # How the VTT's sheet differed from ours, which outlasts the event. None while it can still be
    # worked out from the previous moment.
    difference: Edit | None = None
    event: str | None = None
    changes: tuple[Change, ...] = ()  # that event's,
    before: Vitals | None = None  # and the vitals on either side of them
    after: Vitals | None = None
    leftover: Edit | None = None  # how far a correction of format 1 was from the right result
    restated: bool = False  # a correction has changed what it came to

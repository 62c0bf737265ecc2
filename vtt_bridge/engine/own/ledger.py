"""What a table's own rules have made of an event so far."""

from attrs import field

from vtt_bridge.engine.changes import Change
from vtt_bridge.engine.own.form import Adjustment, Inflicted, OwnRule
from vtt_bridge.engine.own.terms import UNADJUSTED, Adjusted, Offer
from vtt_bridge.schema.values import value

Waiting = tuple[OwnRule, int, Adjustment | Inflicted]  # with the number of the block that has it


@value
class Ledger:
    numbers: dict[str, int] = field(factory=dict, hash=False)  # of the event, by their names
    verdict: str = ""
    is_ruled: bool = False  # a rule gave that verdict, so no change of the numbers undoes it
    adjusted: Adjusted = UNADJUSTED
    waiting: tuple[Waiting, ...] = ()  # for the damage or the healing
    changes: tuple[Change, ...] = ()  # to the target, that have yet to join the result
    asides: tuple[Change, ...] = ()  # and to the attacker
    fired: frozenset[OwnRule] = frozenset()  # of those that have several moments
    has_fumbled: bool = False  # a rule has made something of a natural 1
    killed_at: int | None = None  # the hit points at which a rule killed the target
    has_checked: bool = False
    applied: frozenset[str] = frozenset()  # the names of those that have done something
    told: tuple[str, ...] = ()
    offers: tuple[Offer, ...] = ()
    prices: tuple[tuple[str, Adjustment, int], ...] = ()  # of those not taken, by their keys

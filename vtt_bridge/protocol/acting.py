"""The `act` command: a printed line, used on targets in the way that the GM has said."""

from typing import Annotated

from attrs import field, frozen

from vtt_bridge.engine.actions import D20, D100
from vtt_bridge.schema.bounds import Between, Count, Id, Length, LongText, Number

Place = Annotated[int, Between(0, 999)]


@frozen(kw_only=True)
class Called:
    """What a player has called out for one roll."""

    attack: D20 | None = None
    confirm: D20 | None = None
    damage: dict[Id, Number] = field(factory=dict)
    miss: D100 | None = None


@frozen(kw_only=True)
class Act:
    id: Annotated[str, Length(1, 248)]  # its events' ids are longer
    line: LongText
    targets: tuple[Id, ...]
    attacker: Id | None = None
    choice: Place | None = None
    only: tuple[Place, ...] = ()
    switches: dict[Id, Count] = field(factory=dict)
    called: tuple[Called, ...] | None = None

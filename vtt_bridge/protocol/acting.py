"""The `act` command: a line or an event, used on targets in the way that the GM has said."""

from typing import Annotated, Any

from attrs import field, frozen

from vtt_bridge.schema.bounds import Between, Count, Id, Length, LongText, Text

_Place = Annotated[int, Between(0, 999)]


@frozen(kw_only=True)
class Act:
    id: Annotated[str, Length(1, 248)]  # its events' ids are longer
    targets: tuple[Id, ...]
    attacker: Id | None = None
    line: LongText | None = None
    event: dict[Text, Any] | None = None  # for what no line can say, such as an effect
    choice: _Place | None = None  # among the line's alternatives
    only: tuple[_Place, ...] = ()  # of its rolls
    switches: dict[Id, Count] = field(factory=dict)
    called: tuple[dict[Text, Any], ...] | None = None  # a player's own dice, for each roll

    def __attrs_post_init__(self) -> None:
        if not self.targets:
            raise ValueError("targets: name at least one")
        if (self.line is None) == (self.event is None):
            raise ValueError("line: send this or 'event', but not both")

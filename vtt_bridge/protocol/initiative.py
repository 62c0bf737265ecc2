"""The `initiative` command, which runs the order of a fight at the table."""

from typing import Annotated, Literal

from attrs import field, frozen

from vtt_bridge.engine.actions import D20
from vtt_bridge.schema.bounds import Called, Id, Number

_Do = Literal["begin", "join", "leave", "next", "back", "delay", "hide", "reveal", "end"]

_KEYS = {
    "name": ("begin",),
    "creatures": ("begin", "join", "leave", "hide", "reveal"),
    **dict.fromkeys(("totals", "rolled", "secret", "modifier"), ("begin", "join")),
    "after": ("delay",),
    **dict.fromkeys(("during", "follows"), ("next", "back", "delay")),
}


@frozen(kw_only=True)
class Initiative:
    id: Id
    do: Annotated[_Do, Called("something to do with the order")]
    name: Id | None = None
    creatures: tuple[Id, ...] = ()
    totals: dict[Id, Number] = field(factory=dict)  # as they were called out
    rolled: dict[Id, D20] = field(factory=dict)
    secret: tuple[Id, ...] = ()  # those whose turns the players must not see
    modifier: Number | None = None  # for those whose sheets have none
    after: Id | None = None
    during: Id | None = None  # whose turn the sender takes it to be
    follows: Id | None = None  # a message that must have been carried out first

    def __attrs_post_init__(self) -> None:
        for key, suited in _KEYS.items():
            if getattr(self, key) and self.do not in suited:
                raise ValueError(f"{key}: this goes with {' or '.join(suited)}, not with {self.do}")
        if self.do in _KEYS["creatures"] and not self.everyone:
            raise ValueError("creatures: name at least one")

    @property
    def everyone(self) -> list[str]:
        return list(dict.fromkeys((*self.creatures, *self.totals, *self.rolled, *self.secret)))

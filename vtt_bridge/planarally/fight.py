"""How far a map's fight has come. It is stored, so that a restart knows what it has missed."""

from typing import Literal
from uuid import uuid4

from attrs import Factory, define

from vtt_bridge.planarally.order import Order, Turn


@define(kw_only=True)
class Fight:
    name: str
    id: str = Factory(lambda: uuid4().hex)
    state: Literal["on", "set aside", "over"] = "on"
    # The list as it stood at the latest turn. Before the first, there is no `entry`.
    round: int = 0
    entry: str | None = None
    values: dict[str, int | None] = Factory(dict)
    was_active: bool = False

    @property
    def is_under_way(self) -> bool:
        return self.state == "on" and self.entry is not None

    def reach(self, order: Order) -> None:
        self.was_active = order.is_active
        if order.turn and (self.entry is None or order.round >= self.round):
            self.round, self.entry, self.values = order.round, order.turn.entry.uuid, order.values

    def reset(self, order: Order) -> None:
        """Within its first round, that only goes back to the top."""
        if self.round > order.round or self.state == "over":
            self.set_aside()
        elif self.is_under_way:
            self.reach(order)

    def set_aside(self) -> None:
        """The next turn is a new fight's. Nothing says that time has passed, so no effect ends."""
        if self.state == "over":
            self.entry = None  # it has had its breather
        self.state = "set aside"

    def is_that_of(self, order: Order) -> bool:
        """The party is in every fight, but with new initiative."""
        now = order.values
        kept = [now[uuid] == value for uuid, value in self.values.items() if uuid in now]
        return sum(kept) * 2 > len(kept)

    def missed_until(self, order: Order) -> list[Turn]:
        """The latest turn's entry may have left the list, and then the one before it stands in."""
        then, now = [*self.values], [*order.values]
        earlier = then[: then.index(self.entry) + 1] if self.entry else []
        index = next((now.index(uuid) for uuid in reversed(earlier) if uuid in now), -1)
        return order.turns_after(self.round, index)

"""What an attack roll came to."""

from vtt_bridge.schema.values import value


@value
class Strike:
    natural: int | None = None
    total: int | None = None
    hit: bool = False
    threat: bool = False
    critical: bool = False
    fumble: bool | None = None  # as a table's own rule has it; otherwise a natural 1 is one

    @property
    def is_a_fumble(self) -> bool:
        return not self.hit and self.natural == 1 if self.fumble is None else self.fumble

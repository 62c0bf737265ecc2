"""What a table's own rules hand to the rest of the engine."""

from vtt_bridge.schema.values import value


@value
class WayToRoll:
    way: str
    weapon_only: bool
    rule: str  # its key,
    name: str  # and its name
    is_shown: bool  # to the players


@value
class Adjusted:
    """What they change of one hit's damage, or of healing's dice."""

    bonus: int = 0  # which a critical multiplies
    extra: tuple[tuple[str, int], ...] = ()  # by type, where "" is that of the first part
    multiplier: int | None = None
    damage_percent: int = 100
    dr: int | None = None  # in place of the target's own
    more_dr: int = 0
    resistance: int = 0
    ways: tuple[WayToRoll, ...] = ()

    def way_for(self, *, is_the_weapons: bool) -> WayToRoll | None:
        return next((w for w in reversed(self.ways) if is_the_weapons or not w.weapon_only), None)


UNADJUSTED = Adjusted()


@value
class Offer:
    key: str  # in `overrides.offers`
    label: str
    is_taken: bool

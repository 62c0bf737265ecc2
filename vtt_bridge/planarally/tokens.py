"""A token, as PlanarAlly describes it."""

from typing import Any

from attrs import frozen

from vtt_bridge.schema.printable import printable

Shape = dict[str, Any]

_PREFIX = "planarally:"


@frozen(kw_only=True)
class Token:
    shape: Shape
    badge: str  # what tells it from its copies, if that is shown
    is_hidden: bool  # it, or its name, from the players
    has_a_player: bool
    effects: tuple[str, ...]

    @property
    def uuid(self) -> str:
        return str(self.shape["uuid"])

    @property
    def creature_id(self) -> str:
        return creature_id_of(self.uuid)

    @property
    def name(self) -> str:
        return " ".join(printable(self.shape["name"]).split())

    @property
    def label(self) -> str:
        return f"{self.name} {self.badge}".strip()

    def is_owned_by(self, player: str) -> bool:
        return bool(self.shape["default_edit_access"]) or player in editors_of(self.shape)


def editors_of(shape: Shape) -> list[str]:
    return [owner["user"] for owner in shape["owners"] if owner["edit_access"]]


def creature_id_of(uuid: str) -> str:
    return _PREFIX + uuid


def uuid_of(creature_id: str | None) -> str | None:
    """None for a creature that is no token, such as one made in the console."""
    if creature_id and creature_id.startswith(_PREFIX):
        return creature_id.removeprefix(_PREFIX)
    return None


def badge_text(number: int, characters: list[str]) -> str:
    """Digits count from 1, and any other set counts as a spreadsheet's columns do."""
    if "".join(characters) == "0123456789":
        return str(number + 1)
    if len(characters) < 2:
        return ""
    more, last = divmod(number, len(characters))
    return (badge_text(more - 1, characters) if more > 0 else "") + printable(characters[last])

"""Dying, stable and their kin, as labels in the initiative list. A token has no place for them."""

from typing import Any

from vtt_bridge.planarally.initiative import Initiative
from vtt_bridge.planarally.tokens import Token

CONDITIONS = ("staggered", "disabled", "unconscious", "stable", "dying")

_EXACT = ("staggered", "disabled")  # each gives a monster's hit points away

Request = tuple[str, dict[str, Any]]


def names_on(uuid: str, initiative: Initiative) -> list[str]:
    labels = initiative.labels(uuid) if initiative.has_own_entry(uuid) else []
    return [label["name"].strip().casefold() for label in labels]


def requests(
    initiative: Initiative, token: Token, old: str, new: str, *, is_listed: bool
) -> list[Request] | None:
    """What puts one condition in another's place, or None for one whose entry is a group's.

    `Initiative.Add` opens the list's window in every browser, so it is only for a token that
    has to join. Its entry is seen only by those who own it.
    """
    label = {"name": new.capitalize(), "turns": None, "highlightsActor": False}
    entry = initiative.entry(token.uuid)
    if not initiative.has_own_entry(token.uuid) and new not in CONDITIONS:
        return []
    if not is_listed:
        joins = {"shape": token.uuid, "isVisible": False, "isGroup": False, "effects": [label]}
        return [("Initiative.Add", joins)]
    if not entry or entry["isGroup"]:  # an entry of its own would move its turn
        return None
    names = names_on(token.uuid, initiative)
    edits: list[Request] = [
        ("Initiative.Effect.Remove", {"shape": token.uuid, "index": index})
        for index in reversed(range(len(names)))
        if names[index] == old != new
    ]
    is_a_secret = new in _EXACT and entry["isVisible"] and not token.has_a_player
    if new in CONDITIONS and not is_a_secret and new not in names:
        edits.append(("Initiative.Effect.New", {"actor": token.uuid, "effect": label}))
    return edits

"""The map's initiative list. Its effects are the nearest that PlanarAlly has to conditions."""

from typing import Any

from vtt_bridge.planarally.tokens import Token

CONDITIONS = ("staggered", "disabled", "unconscious", "stable", "dying")

_EXACT = ("staggered", "disabled")  # each gives a monster's hit points away

Request = tuple[str, dict[str, Any]]


class Initiative:
    def __init__(self, unshown: dict[str, str]):
        self.unshown = unshown  # the conditions of tokens that have no entry of their own, by uuid
        self.is_stale = False  # the list has changed, and PlanarAlly has not sent it again
        self._entries: dict[str, dict[str, Any]] = {}
        self._round = 0
        self._is_active = False

    def hear(self, event: str, data: Any) -> None:
        match event.split("."):
            case ["CLEAR" | "PARTIAL-CLEAR"]:
                self._entries, self._round, self._is_active, self.is_stale = {}, 0, False, False
            case ["Initiative", "Set"]:
                self._entries = {entry["shape"]: entry for entry in data["data"]}
                self._round, self._is_active, self.is_stale = data["round"], data["isActive"], False
            case ["Initiative", "Active", "Set"]:
                self._is_active = data
            case ["Initiative", "Round", "Update"]:
                self._round, self.is_stale = data["round"], True
            case ["Initiative", "Turn", "Update"] | ["Initiative", "Option" | "Effect", _]:
                self.is_stale = True

    @property
    def round(self) -> int | None:
        """As the list shows it, which begins at 0."""
        return self._round if self._is_active and self._round >= 0 else None

    def effects_on(self, uuid: str) -> tuple[str, ...]:
        shown = map(_name_of, self._effects(uuid)) if self.has_own_entry(uuid) else ()
        return (*shown, self.unshown[uuid]) if uuid in self.unshown else tuple(shown)

    def has_own_entry(self, uuid: str) -> bool:
        """A group's is nobody's: it passes from member to member."""
        return uuid in self._entries and not self._entries[uuid]["isGroup"]

    def may_have_lapsed(self, uuid: str) -> bool:
        timed = (_name_of(effect) for effect in self._effects(uuid) if effect["turns"])
        return self.is_stale and any(name in CONDITIONS for name in timed)

    def conditions_changed_by(self, event: str, data: Any) -> set[str]:
        """The tokens that need another look. An edit may give only an effect's place."""
        if event in ("Initiative.Remove", "Initiative.Wipe"):
            return {data} if data else set(self._entries)
        if not event.startswith("Initiative.Effect."):
            return set()
        uuid = data.get("actor") or data["shape"]
        names = (*self.effects_on(uuid), _name_of(data.get("effect", data)))
        return {uuid} if any(name in CONDITIONS for name in names) else set()

    def requests(self, token: Token, old: str, new: str) -> list[Request] | None:
        """What puts one condition in another's place, or None for one whose entry is a group's.

        `Initiative.Add` opens the list's window in every browser, so it is only for a token that
        has to join. Its entry is seen only by those who own it.
        """
        effect = {"name": new.capitalize(), "turns": None, "highlightsActor": False}
        entry = self._entries.get(token.uuid)
        if not self.has_own_entry(token.uuid) and new not in CONDITIONS:
            return []
        if not entry:
            joins = {"shape": token.uuid, "isVisible": False, "isGroup": False, "effects": [effect]}
            return [("Initiative.Add", joins)]
        if entry["isGroup"]:
            return None
        names = list(map(_name_of, entry["effects"]))
        requests: list[Request] = [
            ("Initiative.Effect.Remove", {"shape": token.uuid, "index": index})
            for index in reversed(range(len(names)))
            if names[index] == old != new
        ]
        is_a_secret = new in _EXACT and entry["isVisible"] and not token.has_a_player
        if new in CONDITIONS and not is_a_secret and new not in names:
            requests.append(("Initiative.Effect.New", {"actor": token.uuid, "effect": effect}))
        return requests

    def _effects(self, uuid: str) -> list[dict[str, Any]]:
        return list(self._entries.get(uuid, {}).get("effects", ()))


def _name_of(effect: dict[str, Any]) -> str:
    return str(effect.get("name")).strip().casefold()

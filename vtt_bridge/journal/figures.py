"""What history counts of a standing part, so that it needn't read a whole record for it."""

from collections.abc import Sequence
from typing import NamedTuple

from vtt_bridge.journal.record_format import Stored

_THROWS = ("throw", "coup")


class Figures(NamedTuple):
    """Stored as a list. An earlier release stored a shorter one, so a new field goes last."""

    type: str
    name: str
    watched: bool
    attacker_role: str | None
    target_role: str
    attack_d20s: list[int]  # the attack's, and any confirmation's
    hit: bool
    critical: bool
    damage: int
    gained: int  # hit points, as it was judged
    saved: bool | None  # against massive damage or a knockout
    save_d20: int | None
    house_rules: list[str]
    is_part: bool = False  # of an event with `targets`
    throws: Sequence[tuple[bool | None, int | None]] = ()  # its other saves, and their d20s
    regained: int = 0  # at a turn, beside any damage
    check_d20: int | None = None  # to stabilise
    stabilised: bool | None = None  # by that roll, or by first aid
    fumble: bool | None = None  # as a table's own rule has it; otherwise a natural 1 is one


# What befalls another than an event's target. Only a fall or a death of it counts.
ASIDE = Figures("aside", "", False, None, "", [], False, False, 0, 0, None, None, [])


def figures_of(version: Stored, *, watched: bool) -> Figures:
    event, result = version["event"], version["resolution"]
    strike, save = result["strike"], result["save"] or {}
    check = result.get("check", {})
    d20s = [strike["natural"]] if strike["natural"] else []
    if d20s and strike["threat"]:
        typed = event.get("rolled", {}).get("confirm")
        d20s += [typed] if typed else version["dice"].get("confirm", [])
    return Figures(
        event["type"],
        event.get("name", ""),
        watched,
        _role(event.get("attacker"), version["traits"]),
        _role(event["target"], version["traits"]) or "",
        d20s,
        strike["hit"],
        strike["critical"],
        result["damage"],
        result["after"]["hp"] - result["before"]["hp"],
        save.get("saved"),
        save.get("natural"),
        list({step["rule"]: None for step in result["steps"] if step["kind"] == "house"}),
        event.get("is_part", False),
        [(result[key]["saved"], result[key]["natural"]) for key in _THROWS if key in result],
        result.get("regained", 0),
        check["natural"] if check.get("sides") == 20 and check["die"] == "stabilise" else None,
        _stabilised(event, result),
        strike.get("fumble"),
    )


def _stabilised(event: Stored, result: Stored) -> bool | None:
    """First aid may only end bleeding, and a table's own rule may stand in for the roll."""
    before, after = result["before"], result["after"]
    if event["type"] == "turn" and (before["state"], after["state"]) == ("dying", "stable"):
        return True
    passed: bool | None = result.get("check", {}).get("passed")
    return None if event["type"] == "first_aid" and before["hp"] >= 0 else passed


def _role(creature: Stored | None, traits: Stored) -> str | None:
    if creature is None:
        return None
    role: str = traits.get(creature["id"], {}).get("role") or creature.get("role", "ordinary")
    return role.casefold()

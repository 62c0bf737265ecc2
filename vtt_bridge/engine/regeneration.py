"""What regeneration makes of a hit."""

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.bypass import qualities_of
from vtt_bridge.engine.regrowth import STOPPED, regenerates_by
from vtt_bridge.engine.rules import EnhancementRules, Rules
from vtt_bridge.engine.words import ENERGY_TYPES, WEAPON_TYPES, spelled
from vtt_bridge.engine.working import Working

_PLAIN = EnhancementRules()  # a high plus stands in for silver only against damage reduction


def exceptions(blow: Blow) -> tuple[str, ...] | None:
    """What its target can't regenerate; None if nothing says."""
    ruled, own = blow.overrides.regeneration_except, blow.target.regeneration
    return own.get("except") if ruled is None and own else ruled


def lacks_its_exceptions(blow: Blow, rules: Rules) -> bool:
    """Only 3.5 leaves them out of the line that gives the amount."""
    return regenerates_by(blow.target, rules) == "nonlethal" and exceptions(blow) is None


def past_regeneration(blow: Blow, lethal: dict[str, int], working: Working) -> int:
    """How much of a hit's lethal damage, by type, is of a kind that gets past."""
    qualities = qualities_of(blow, _PLAIN) - ENERGY_TYPES | {blow.source}
    ways = [set(map(spelled, way.split(" and "))) for way in exceptions(blow) or ()]
    if (
        any(way & WEAPON_TYPES for way in ways)
        and "untyped" in lethal
        and not qualities & WEAPON_TYPES
    ):
        working.warn("regeneration", "The damage type is unknown, so it can be regenerated")

    def gets_past(kind: str) -> bool:
        is_a_weapons_energy = blow.source == "weapon" and kind in ENERGY_TYPES
        has = {kind} if is_a_weapons_energy and kind != blow.damage[0].type else qualities | {kind}
        return any(way <= has or (way <= ENERGY_TYPES and kind in way) for way in ways)

    return sum(amount for kind, amount in lethal.items() if gets_past(kind))


def regenerated(
    blow: Blow, lethal: int, past: int, rules: Rules, working: Working
) -> tuple[int, int]:
    """The lethal damage that is left, and what has become nonlethal."""
    target, kind, ordinary = blow.target, regenerates_by(blow.target, rules), lethal - past

    def say(text: str) -> None:
        working.under(rules, "regeneration.kind", f"Regeneration: {text}")

    if kind != "nonlethal" and exceptions(blow) is None:
        working.warn("regeneration", "Its sheet names nothing that gets past its regeneration")
    if kind == "stopped":
        if past:
            say("this stops it for its next turn")
        elif stop := target.effects.named(STOPPED):
            say("it is stopped" + ", and the bridge has seen no turn since" * stop.awaits_a_turn)
        return lethal, 0
    if past:
        say(f"{past} can't be regenerated")
    if ordinary and kind == "nonlethal":
        say(f"{ordinary} becomes nonlethal")
        return past, ordinary
    if ordinary:
        threshold = target.work_out(rules.massive_damage.threshold, "for its regeneration")
        if ordinary < threshold:
            say(f"{ordinary} is below its threshold of {threshold}, and is ignored")
            return past, 0
    return lethal, 0

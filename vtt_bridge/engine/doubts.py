"""What the engine can see in a hit but cannot judge, so that the GM is always told."""

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.words import CREATURE_TYPES, DAMAGE_TYPES
from vtt_bridge.engine.working import Working

_ELUSIVE = ("incorporeal", "swarm")


def special_defences(blow: Blow) -> tuple[str, ...]:
    target = blow.target
    found = target.special
    if target.counts_as(_ELUSIVE):
        found += tuple(kind for kind in _ELUSIVE if target.counts_as((kind,)))
    if target.regeneration:
        found += (f"regeneration {target.regeneration['amount']}",)
    if blow.source == "spell" and target.spell_resistance:
        found += (f"spell resistance {target.spell_resistance}",)
    if blow.source == "spell" and "magic" in target.immunities:
        found += ("immunity to magic",)
    return found and tuple({each.casefold(): each for each in found}.values())


def voice_doubts(blow: Blow, working: Working) -> None:
    target = blow.target
    if blow.riders:
        working.warn("riders", f"Not applied: {'; '.join(blow.riders)}")
    if not blow.damage:
        working.warn("damage", "This attack lists no hit point damage")
    if target.type not in CREATURE_TYPES:
        working.warn("type", f"'{target.type}' is no creature type that the books know")
    for kind in {part.type: None for part in blow.damage}:
        if kind not in DAMAGE_TYPES and kind != "precision":
            working.warn("type", f"'{kind}' is no damage type that the books know: not energy")

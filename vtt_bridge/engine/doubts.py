"""What the engine can see in a hit but cannot judge, so that the GM is always told."""

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.incorporeal import is_in_doubt
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.spell_resistance import allows_no_resistance, lacks_a_caster_level
from vtt_bridge.engine.words import CREATURE_TYPES, DAMAGE_TYPES
from vtt_bridge.engine.working import Working


def unrolled_save(blow: Blow, rules: Rules) -> str | None:
    """One that could lessen the damage, and that the bridge leaves to the GM."""
    if not blow.saving_throw or rules.saves.enabled:
        return blow.allows
    return "; ".join(filter(None, [str(blow.saving_throw), blow.allows]))


def special_defences(blow: Blow, rules: Rules) -> tuple[str, ...]:
    target = blow.target
    found = target.special
    if not rules.incorporeal.enabled and target.counts_as(("incorporeal",)):
        found += ("incorporeal",)
    if not rules.swarm.enabled and target.counts_as(("swarm",)):
        found += ("swarm",)
    if is_in_doubt(blow, rules):
        found += ("whether this is magical, which it must be to hurt the incorporeal",)
    if target.regeneration:
        found += (f"regeneration {target.regeneration['amount']}",)
    if lacks_a_caster_level(blow, rules):
        found += (f"spell resistance {target.spell_resistance} without a caster level",)
    if blow.source == "spell" and "magic" in target.immunities and not allows_no_resistance(blow):
        found += ("immunity to magic",)
    return found and tuple({each.casefold(): each for each in found}.values())


def voice_doubts(blow: Blow, working: Working) -> None:
    target = blow.target
    if blow.riders:
        working.warn("riders", f"Not applied: {'; '.join(blow.riders)}")
    if blow.overrides.save and (blow.allows or blow.saving_throw):
        text = "Your call on the save is only for massive damage, and takes no damage off"
        working.warn("overrides.save", text)
    if blow.overrides.saving_throw and not (blow.saving_throw or blow.coup_de_grace):
        working.warn("overrides.saving_throw", "This has no saving throw that the bridge rolls")
    if not blow.damage:
        working.warn("damage", "This attack lists no hit point damage")
    if target.type not in CREATURE_TYPES:
        working.warn("type", f"'{target.type}' is no creature type that the books know")
    for kind in {part.type: None for part in blow.damage}:
        if kind not in DAMAGE_TYPES and kind != "precision":
            working.warn("type", f"'{kind}' is no damage type that the books know: not energy")

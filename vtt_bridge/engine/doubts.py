"""What the engine can see in a hit but cannot judge, so that the GM is always told."""

import re

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.conditions import unknown_conditions
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.incorporeal import is_in_doubt
from vtt_bridge.engine.regeneration import lacks_its_exceptions
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.spell_resistance import allows_no_resistance, lacks_a_caster_level
from vtt_bridge.engine.words import CREATURE_TYPES, DAMAGE_TYPES
from vtt_bridge.engine.working import Working

_HARM = re.compile(r"(?i)(?:\w+ of |mass )?(?:harm|heal)(?:,? mass| spell)?")


def unrolled_save(blow: Blow, rules: Rules) -> str | None:
    """One that could lessen the damage, and that the bridge leaves to the GM."""
    if not blow.saving_throw or rules.saves.enabled:
        return blow.allows
    return "; ".join(filter(None, [str(blow.saving_throw), blow.allows]))


def goes_too_far(blow: Blow, hp_left: int) -> bool:
    """Harm, and heal on the undead, leave 1 hit point; in 3.5, perhaps only after a save."""
    is_ruled = blow.overrides.amount is not None
    is_energy = any(part.type in ("positive", "negative") for part in blow.damage)
    return hp_left < 1 and is_energy and not is_ruled and bool(_HARM.fullmatch(blow.name))


def special_defences(blow: Blow, rules: Rules) -> tuple[str, ...]:
    target = blow.target
    found = target.special
    if not rules.incorporeal.enabled and target.counts_as(("incorporeal",)):
        found += ("incorporeal",)
    if not rules.swarm.enabled and target.counts_as(("swarm",)):
        found += ("swarm",)
    if is_in_doubt(blow, rules):
        found += ("whether this is magical, which it must be to hurt the incorporeal",)
    if target.regeneration and not rules.regeneration.enabled:
        found += (f"regeneration {target.regeneration['amount']}",)
    elif target.regeneration and lacks_its_exceptions(blow, rules) and target.state != "dead":
        found += (f"regeneration {target.regeneration['amount']} until it knows what gets past it",)
    if lacks_a_caster_level(blow, rules):
        found += (f"spell resistance {target.spell_resistance} without a caster level",)
    if blow.source == "spell" and "magic" in target.immunities and not allows_no_resistance(blow):
        found += ("immunity to magic",)
    return found and tuple({each.casefold(): each for each in found}.values())


def conditional_healing(creature: Creature) -> list[str]:
    """As in "fast healing 2 (only in water)"."""
    return [text for text in creature.special if re.search("(?i)fast healing|regenerat", text)]


def voice_unknown_conditions(blow: Blow, rules: Rules, working: Working) -> None:
    for creature in filter(None, (blow.attacker, blow.target)):
        if creature.conditions and (names := unknown_conditions(creature, rules)):
            text = f"The pack knows no condition {', '.join(names)}, which {creature.label} has"
            working.warn("conditions", text)


def voice_doubts(blow: Blow, working: Working) -> None:
    target, worked_out = blow.target, {text for each in blow.inflicts for text in each.riders}
    if riders := [text for text in blow.riders if text not in worked_out]:
        working.warn("riders", f"Not applied: {'; '.join(riders)}")
    if blow.overrides.save and (blow.allows or blow.saving_throw):
        text = "Your call on the save is only for massive damage, and takes no damage off"
        working.warn("overrides.save", text)
    if blow.overrides.saving_throw and not (
        blow.saving_throw or blow.coup_de_grace or blow.inflicts
    ):
        working.warn("overrides.saving_throw", "This has no saving throw that the bridge rolls")
    if not (blow.damage or blow.inflicts):
        working.warn("damage", "This attack lists no hit point damage")
    if target.type not in CREATURE_TYPES:
        working.warn("type", f"'{target.type}' is no creature type that the books know")
    for kind in {part.type: None for part in blow.damage}:
        if kind not in DAMAGE_TYPES and kind != "precision":
            working.warn("type", f"'{kind}' is no damage type that the books know: not energy")

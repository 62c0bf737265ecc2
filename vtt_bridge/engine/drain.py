"""What lost or gained Constitution, and negative levels, come to for a creature's health."""

from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.effects import LOSSES, NO_EFFECTS, Effect, Effects
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.stacking import stacked, total_of
from vtt_bridge.schema.values import copy_with


def has_constitution(creature: Creature, rules: Rules) -> bool:
    return creature.con is not None and not creature.counts_as(rules.drain.bloodless)


def is_drained_to_death(creature: Creature, rules: Rules) -> bool:
    is_at_0 = creature.con == 0 and rules.drain.enabled and has_constitution(creature, rules)
    return is_at_0 or creature.effects.are_fatal


def check_numbers(effect: Effect, creature: Creature, rules: Rules) -> None:
    """Refuses an effect on health that the sheet has too little to work out."""
    of_levels = effect.counts == "negative_levels"
    of_con = effect.counts in LOSSES or any(each.to == "con" for each in effect.modifiers)
    if rules.drain.enabled and (of_levels or (of_con and has_constitution(creature, rules))):
        for key in ("hit_dice",) if of_levels else ("con", "hit_dice"):
            creature.need(key, f"to work out {effect.label}")


def summed(each: tuple[Effect, ...], old: Effects, creature: Creature, rules: Rules) -> Effects:
    """These effects in place of the old ones."""
    if not each:
        return NO_EFFECTS
    new = copy_with(old, each=each)
    if not rules.drain.enabled or (strains := _strains(new, rules)) == _strains(old, rules):
        return new
    bonus, damage, drain, levels = strains
    dice, most = creature.hit_dice or 0, creature.max_hp or 0
    con = modifier = 0
    are_fatal = bool(levels and dice) and levels >= dice
    if isinstance(score := creature.con, int) and has_constitution(creature, rules):
        lowers = rules.drain.damage_lowers_score
        con = bonus - drain - damage * lowers
        modifier = max(score + con, 0) // 2 - score // 2 - (0 if lowers else damage // 2)
        are_fatal |= score + bonus - drain - damage <= 0
    least = min(rules.drain.least_per_die * dice, most) if rules.drain.least_per_die else None
    max_hp = modifier * dice if least is None else max(modifier * dice, least - most)
    max_hp -= rules.drain.level_hp * levels
    return Effects(each=each, con=con, con_modifier=modifier, max_hp=max_hp, are_fatal=are_fatal)


def _strains(effects: Effects, rules: Rules) -> tuple[int, ...]:
    return total_of(stacked(effects, "con", rules.modifiers)), *map(effects.total, LOSSES)

"""The effects that bear on a roll: those that were sent, those listed, and a state's own."""

from collections.abc import Iterator

from vtt_bridge.engine.actions import Roll
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.effects import Effect, Effects, effect_of
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.states import DOWN, vitals_of
from vtt_bridge.schema.values import copy_with

# Under the older packs of a journal, which define no effects.
_HELPLESS: Effect = effect_of({"name": "Helpless", "helpless": True, "dex": 0})


def known_effect(name: str, rules: Rules) -> Effect | None:
    """As the pack defines it."""
    found = rules.effect_named(name)
    return effect_of({"name": found[0].capitalize(), **found[1].stated}) if found else None


def is_plain(action: Roll) -> bool:
    """Nothing bears on it, as on most rolls, whose speed is measured."""
    target, attacker = action.target, action.attacker
    if attacker and (attacker.effects.each or attacker.conditions):
        return False
    is_affected = target.effects.each or target.conditions or action.overrides.helpless
    return not is_affected and target.state == "up" and action.was_down is None


def on_target(action: Roll, rules: Rules) -> list[Effect]:
    """As the action came, however much later it lands."""
    target, ruled = action.target, action.overrides.helpless
    found = _in_force(target, action.effects_met, rules)
    if ruled is False:
        return [effect for effect in found if not effect.helpless]
    is_down = vitals_of(target, rules).state in DOWN if action.was_down is None else action.was_down
    if (ruled or is_down) and not any(effect.helpless for effect in found):
        helpless = known_effect("helpless", rules) or _HELPLESS
        found.append(_beyond_totals(helpless) if target.totals and is_down else helpless)
    return found


def on_attacker(action: Roll, rules: Rules) -> list[Effect]:
    attacker = action.attacker
    return in_force(attacker, rules) if attacker else []


def in_force(creature: Creature, rules: Rules) -> list[Effect]:
    return _in_force(creature, creature.effects, rules)


def unknown_conditions(creature: Creature, rules: Rules) -> list[str]:
    """That would have to be worked out, as its numbers don't include them."""
    names = () if creature.totals or not rules.modifiers.enabled else creature.conditions
    return [name for name in names if not rules.effect_named(name)]


def _in_force(creature: Creature, effects: Effects, rules: Rules) -> list[Effect]:
    if not (effects or creature.conditions):
        return []
    known = (known_effect(name, rules) for name in creature.conditions)
    listed = {effect.name: effect for effect in known if effect}
    sent = [e for e in effects if not (e.awaits_a_turn or e.unlisted)]
    if not creature.totals:
        found = sent + [e for name, e in listed.items() if not effects.named(name)]
        return [*found, *_added_fear(found, rules)]
    names = {name.capitalize() for name in creature.conditions}.union(listed)
    sent = [effect for effect in sent if effect.name.capitalize() not in names]
    return [*sent, *_added_fear(sent, rules), *map(_beyond_totals, listed.values())]


def _beyond_totals(effect: Effect) -> Effect:
    """No total can hold what depends on whether the attack on it is melee or ranged."""
    modifiers = tuple(each for each in effect.modifiers if each.only and each.to == "ac")
    bare: Effect = effect_of({"name": effect.name, "modifiers": modifiers})
    return copy_with(bare, helpless=effect.helpless)


def _added_fear(effects: list[Effect], rules: Rules) -> Iterator[Effect]:
    """Shaken twice is frightened, and any more is panicked."""
    fears = [effect.fear for effect in effects if effect.fear]
    if len(fears) > 1:
        reached = {e.fear: name for name, e in rules.effects.items() if e.fear <= sum(fears)}
        if max(reached, default=0) > max(fears):
            yield from filter(None, [known_effect(reached[max(reached)], rules)])

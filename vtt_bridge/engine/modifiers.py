"""What effects add to an attack, to its damage and to a save."""

from math import floor

from vtt_bridge.engine.actions import Blow, Roll
from vtt_bridge.engine.conditions import is_plain, on_attacker, on_target
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.stacking import Counted, from_ability, stacked, total_of
from vtt_bridge.engine.words import called
from vtt_bridge.engine.working import Working
from vtt_bridge.schema.values import copy_with


def to_attack(blow: Blow, rules: Rules, working: Working) -> int:
    if is_plain(blow):
        return 0
    effects = on_attacker(blow, rules)
    counted = stacked(effects, "attack", rules.modifiers, ranged=blow.ranged)
    counted += from_ability(effects, "dex" if blow.ranged else "str", rules.modifiers)
    return told(counted, "the attack", rules, working)


def to_damage(blow: Blow, rules: Rules, working: Working) -> int:
    """Only a weapon's."""
    if blow.source != "weapon" or blow.mode or is_plain(blow):
        return 0
    effects = on_attacker(blow, rules)
    counted = stacked(effects, "damage", rules.modifiers, ranged=blow.ranged)
    for strength in () if blow.ranged else from_ability(effects, "str", rules.modifiers):
        counted.append(strength._replace(amount=_by_grip(strength.amount, blow)))
    return told(counted, "the damage", rules, working)


def to_save(key: str, action: Roll, rules: Rules, working: Working) -> int:
    if is_plain(action):
        return 0
    effects = on_target(action, rules)
    counted = stacked(effects, key, rules.modifiers)
    if key == "ref" and not any(effect.fixes_dex for effect in effects):
        counted += from_ability(effects, "dex", rules.modifiers)
    if key == "fort" and (modifier := action.effects_met.con_modifier):
        counted.append(Counted("Constitution", modifier))
    return told(counted, called(key), rules, working)


def with_sight(blow: Blow, rules: Rules, working: Working) -> Blow:
    """With the miss chance of a blind attacker, or of an invisible target."""
    if blow.bonus is None or blow.mode or is_plain(blow) or not rules.modifiers.enabled:
        return blow
    unseen = rules.modifiers.unseen_miss_chance
    chances = [(e.miss_chance, e.label) for e in on_attacker(blow, rules)]
    chances += [(unseen, e.label) for e in on_target(blow, rules) if e.unseen]
    chance, cause = max(chances, default=(0, ""))
    if chance <= blow.miss_chance:
        return blow
    working.note("modifiers", f"{cause}: a miss chance of {chance}%")
    return copy_with(blow, miss_chance=chance)


def told(counted: list[Counted], to: str, rules: Rules, working: Working) -> int:
    """Their sum, which the card spells out."""
    if counted:
        names = [each.name.casefold() for each in counted]
        is_the_houses = rules.modifiers != rules.book.modifiers or any(
            rules.effects.get(name) != rules.book.effects.get(name) for name in names
        )
        say = working.house if is_the_houses else working.note
        say("modifiers", f"{', '.join(map(str, counted))} to {to}")
    return total_of(counted)


def _by_grip(change: int, blow: Blow) -> int:
    assert blow.attacker
    in_two_hands = blow.weapon and blow.weapon.grip == "two_handed"
    times, score = blow.damage[0].strength or (1.5 if in_two_hands else 1), blow.attacker.strength
    own = max((score - 10) // 2, 0) if score else 0
    return floor((own + change) * times) - floor(own * times)

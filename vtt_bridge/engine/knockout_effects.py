"""d20 Modern's daze and knock-out, which run out by themselves."""

from vtt_bridge.engine.actions import Roll
from vtt_bridge.engine.conditions import known_effect
from vtt_bridge.engine.dice import Dice
from vtt_bridge.engine.effects import Effect, effect_of
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.states import statistics_of
from vtt_bridge.engine.working import Working
from vtt_bridge.schema.values import copy_with


def dazed(action: Roll, rules: Rules, working: Working) -> Effect | None:
    working.note("nonlethal", "Dazed for 1 round")
    effect = known_effect("dazed", rules)
    return effect and _lasting(1, effect, action)


def knocked_out(action: Roll, rules: Rules, dice: Dice, working: Working) -> Effect | None:
    formula = rules.nonlethal.unconscious_for
    if formula == "0":
        working.note("nonlethal", "Unconscious, for as long as you rule")
        return None
    numbers = statistics_of(action.target, rules, "for how long it is knocked out")
    rounds = max(action.rolled.unconscious_for or formula.roll(dice, "unconscious_for", numbers), 1)
    text = f"Unconscious for {formula} rounds" + f": {rounds}" * (formula != str(rounds))
    working.under(rules, "nonlethal.unconscious_for", text)
    return _lasting(rounds, effect_of({"name": "Knocked out", "knocked_out": True}), action)


def _lasting(rounds: int, effect: Effect, action: Roll) -> Effect:
    timer, source = (action.attacker or action.target).id, action.source_id
    return copy_with(effect, rounds=rounds, timer=timer, source=source, awaits_a_turn=True)

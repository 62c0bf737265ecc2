"""What damage and healing do to hit points."""

from vtt_bridge.engine.creature import Creature, Vitals
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.states import mark_house_death_point, moved
from vtt_bridge.engine.working import Working
from vtt_bridge.schema.values import copy_with


def wounded(
    target: Creature, before: Vitals, lethal: int, nonlethal: int, rules: Rules, working: Working
) -> Vitals:
    nonlethal = nonlethal if rules.nonlethal.adds_up else 0
    if nonlethal and rules.nonlethal.overflows:
        room = max(target.need("max_hp", "for a target") - before.nonlethal, 0)
        if (excess := nonlethal - room) > 0:
            working.note("nonlethal.overflows", f"{excess} past maximum hit points is lethal")
            lethal, nonlethal = lethal + excess, room
    if not lethal and not nonlethal:
        return before

    absorbed = min(lethal, before.temp_hp)
    hp = before.hp - lethal + absorbed
    mark_house_death_point(target, rules, hp, working)
    return moved(target, rules, before, hp, before.temp_hp - absorbed, before.nonlethal + nonlethal)


def healed(target: Creature, before: Vitals, amount: int, rules: Rules) -> Vitals:
    if before.state == "dead" or not amount:
        return before
    hp = max(before.hp, min(before.hp + amount, target.need("max_hp", "for a target")))
    after = moved(target, rules, before, hp, before.temp_hp, max(before.nonlethal - amount, 0))
    return copy_with(after, state="stable") if after.state == "dying" else after

"""A rule's `state`, `set.hp` and their kin, as changes that a correction can apply again."""

from vtt_bridge.engine.applying import all_applied
from vtt_bridge.engine.changes import Change, Cure, FailedSave, Gain, Spared, Stabilising, Wound
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.effects import effect_of
from vtt_bridge.engine.own.form import OwnRule
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.states import death_point, severity
from vtt_bridge.engine.words import State
from vtt_bridge.engine.wounds import is_dying

# Hit points follow a state, so that the next change of them doesn't undo it.
_MOST_IF = {"disabled": 0, "stable": -1, "dying": -1}
_LEAST_IF = {"up": 1, "staggered": 1, "disabled": 0, "unconscious": 0}


def putting_at(
    hp: int | None, state: State | None, who: Creature, rules: Rules, killed_at: int | None
) -> list[Change]:
    """What lowers is as a failed save. What raises does so only to one who is still worse off."""
    now, changes = who.vitals, list[Change]()
    if (hp, state) == (None, "stable") and now.state != "dying" and is_dying(who, now, rules):
        return [Stabilising(passed=True)]  # the ferocious stay on their feet
    is_lifted = state is not None and severity(state) < severity(now.state)
    if hp is not None and hp < now.hp:
        changes.append(FailedSave(hp, None if is_lifted else state))
    elif hp is not None and hp > now.hp and not is_lifted:
        changes.append(Spared(hp))
    now = all_applied(changes, who, now, rules)
    if state and severity(state) > severity(now.state):
        most = death_point(who, rules) if state == "dead" else _MOST_IF.get(state)
        changes.append(FailedSave(most if hp is None else None, state))
        now = all_applied(changes[-1:], who, now, rules)
    if state and severity(state) < severity(now.state):
        if hp is None:
            hp = _LEAST_IF.get(state)
        if hp is None and now.state == "dead":  # a rule's kill that is taken back costs no more
            hp = death_point(who, rules) + 1
            hp = hp if killed_at is None else max(hp, min(killed_at, -1))
        changes.append(Spared(hp if hp is not None and hp > now.hp else None, state))
    return changes


def adding_to(place: str, amount: int, source: str, rule: OwnRule) -> Change:
    """Temporary hit points are an effect of the rule's name, and can only be given."""
    if place == "temp_hp":
        keys = {"name": rule.name, "counts": "temp_hp", "adds_up": True, "rest_ends": True}
        return Gain(effect_of(keys | {"amount": amount, "source": source, "secret": rule.secret}))
    if place == "nonlethal":
        return Wound(0, amount) if amount > 0 else Cure(-amount, "nonlethal")
    return Cure(amount) if amount > 0 else Wound(-amount, 0)

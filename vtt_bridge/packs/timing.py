"""Refuses a rule that names or changes something at a moment when it can't."""

import re

from vtt_bridge.engine.own.form import OwnRule, Then
from vtt_bridge.engine.own.vocabulary import (
    AMOUNTS,
    ATTACKER,
    MISSES,
    OF_THE_EVENT,
    OF_THE_ROLL,
    PLACES,
    SAVES,
    VERDICTS,
    WAYS_TO_ROLL,
)
from vtt_bridge.errors import InvalidError

_WITHOUT_DAMAGE = ("attack", "miss", "fumble")


def check_timing(rule: OwnRule) -> None:
    if rule.attacker or any(cost.on_attacker for cost in rule.costs):
        _need_an_attacker(rule, "attacker")
    for cost in rule.costs:
        _check_names(rule, f"cost.{cost.place}", cost.amount.names)
    if rule.is_late and (early := [each for each in rule.when if each in _WITHOUT_DAMAGE]):
        fix = 'use when = "hit" or "damaged"'
        raise InvalidError(f'when: at "{early[0]}" there is no damage to decide by; {fix}')
    for then in rule.then.with_all_inside():
        for key, formula in then.formulas():
            _check_names(rule, then.path + key, formula.names)
            if "margin" in formula.names and not re.search("pass|fail", then.path):
                fix = "that of an attack is attack_total - ac"
                raise InvalidError(f"{key}: 'margin' is for a check's pass or fail; {fix}")
        _check_changes(rule, then)
        if then.check and then.check.word in SAVES and "save" in rule.when:
            raise InvalidError(f"{then.path}check: a rule about a save can't call for another")
    if {*rule.when} <= {*MISSES}:
        _check_it_can_hit(rule)


def _check_it_can_hit(rule: OwnRule) -> None:
    blocks = [*rule.then.with_all_inside()]
    places = {
        each.place for then in blocks for each in then.adjustments if not each.is_of_a_creature
    }
    hits = places & {*OF_THE_ROLL} or any(then.verdict not in (None, *MISSES) for then in blocks)
    if places and not hits:
        fix = 'add verdict = "hit", or take hit points directly, as in add.hp = -2'
        raise InvalidError(f"add.{min(places)}: a miss deals no damage; {fix}")


def _check_names(rule: OwnRule, path: str, names: frozenset[str]) -> None:
    for name in sorted(names):
        if name.startswith(ATTACKER):
            _need_an_attacker(rule, path)
        elif name in OF_THE_EVENT:
            _need(rule, OF_THE_EVENT[name].moments, path, f"{name!r} has a meaning")


def _check_changes(rule: OwnRule, then: Then) -> None:
    """Those to the roll or to the hit come before the damage, so they can't depend on it."""
    if then.on_attacker or any(each.on_attacker for each in then.adjustments):
        _need_an_attacker(rule, f"{then.path}on")
    changes = [
        *[("verdict", VERDICTS[word].moments, rule.is_late) for word in [then.verdict] if word],
        *[("dice", WAYS_TO_ROLL[word].moments, rule.is_late) for word in [then.dice] if word],
    ]
    for each in then.adjustments:
        if not each.is_of_a_creature:
            is_too_late = each.place not in AMOUNTS and (rule.is_late or each.waits)
            changes.append((each.key, PLACES[each.place].moments, is_too_late))
    for key, moments, is_too_late in changes:
        _need(rule, moments, then.path + key, "this can be done")
        if is_too_late:
            raise InvalidError(
                f"{then.path}{key}: this comes before the damage or healing is known, so it can't"
                " depend on it; change that amount instead"
            )


def _need_an_attacker(rule: OwnRule, path: str) -> None:
    if not rule.can_have_an_attacker:
        fix = "the one whose turn or rest it is counts as the target"
        raise InvalidError(f'{path}: at "{rule.when[0]}" there is no attacker; {fix}')


def _need(rule: OwnRule, moments: tuple[str, ...], path: str, what: str) -> None:
    if not {*rule.when} & {*moments}:
        raise InvalidError(f"{path}: {what} only when it is: {', '.join(moments)}")

"""Time between fights: a breather, a night's rest, a day in bed, or healing in full."""

from vtt_bridge.engine.actions import Resting
from vtt_bridge.engine.applying import all_applied
from vtt_bridge.engine.changes import Change, Cure, End, TimePassed
from vtt_bridge.engine.creature import Vitals
from vtt_bridge.engine.own.moments import fire, with_its_amount
from vtt_bridge.engine.regrowth import regenerates_by
from vtt_bridge.engine.result import Resolution
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.states import vitals_of
from vtt_bridge.engine.working import Working
from vtt_bridge.engine.wounds import REGENERATES, is_dying
from vtt_bridge.schema.bounds import LARGEST_NUMBER

_ROUNDS_AN_HOUR = 600
_HOURS = {"night": 8, "bed": 24}


def resolve_rest(rest: Resting, rules: Rules, working: Working) -> Resolution:
    target = rest.target
    before = vitals_of(target, rules)
    changes: list[Change] = []
    if rest.kind == "breather":
        changes = [TimePassed(rules.rest.breather, is_a_rest=False)]
        if target.role == "pc" and before.state != "dead":
            changes += _healing_by_rule("breather", 0, working)
    elif before.state == "dead":
        working.warn("healing", "This does nothing for the dead")
    elif rest.kind == "full":
        changes = [*_con_restored(before, LARGEST_NUMBER), Cure(LARGEST_NUMBER)]
    elif is_dying(target, before, rules) or any(effect.ongoing for effect in before.effects):
        working.warn("rest", f"{target.label} is still losing hit points, and can't rest yet")
    else:
        changes = _slept(rest, before, rules, working)
    after = all_applied(changes, target, before, rules)
    if rest.kind != "breather" and (left := [e.label for e in after.effects if not e.unlisted]):
        working.note("rest", f"It still has: {', '.join(dict.fromkeys(left))}")
    regained = max(after.hp - before.hp, 0)
    return Resolution(before, after, tuple(changes), regained=regained)


def _slept(rest: Resting, before: Vitals, rules: Rules, working: Working) -> list[Change]:
    hours = _HOURS[rest.kind]
    changes, amount = _healing(rest, before, rules, working)
    night = TimePassed(hours * _ROUNDS_AN_HOUR, is_a_rest=True)
    return [night, *changes, *_healing_by_rule("rest", amount, working)]


def _healing_by_rule(moment: str, amount: int, working: Working) -> list[Change]:
    """What a table's own rules do comes first, as they see the hit points before the healing."""
    first: tuple[Change, ...] = ()
    if scene := working.own:
        fire(scene, moment)
        amount = with_its_amount(scene, "healing", amount, (moment,))
        first, _ = scene.settle(scene.vitals)
    return [*first, *[Cure(amount)] * bool(amount)]


def _healing(
    rest: Resting, before: Vitals, rules: Rules, working: Working
) -> tuple[list[Change], int]:
    """What it heals by other means, and by nature."""
    target, rule = rest.target, rules.rest
    if not rule.enabled:
        working.under(rules, "rest.enabled", "Natural healing is switched off")
        return [], 0
    times = rule.bed if rest.kind == "bed" else 1
    changes = _con_restored(before, rule.con * times)
    if (ruled := rest.overrides.amount) is not None:
        working.ruling("amount", f"{ruled} healing")
        return changes, ruled
    kind = regenerates_by(target, rules)
    if kind == "stopped" or (target.fast_healing and rules.regeneration.fast_healing):
        return [*changes, Cure(LARGEST_NUMBER)], 0
    if kind:
        changes.append(Cure(LARGEST_NUMBER, REGENERATES[kind]))
    if target.counts_as(("construct",)):
        working.note("rest", "A construct does not heal by resting")
        return changes, 0
    is_whole = before.hp >= target.need("max_hp", "for a target") and not before.nonlethal
    dice = (target.hit_dice or 0) if is_whole else target.need("hit_dice", "for natural healing")
    amount = dice * rule.per_die * times // (1 + rest.overrides.half)
    if not is_whole:
        working.under(rules, "rest.per_die", f"Natural healing {amount}")
    return [*changes, Cure(dice * _HOURS[rest.kind], "nonlethal")], amount


def _con_restored(vitals: Vitals, amount: int) -> list[Change]:
    names = dict.fromkeys(effect.name for effect in vitals.effects if effect.counts == "con_damage")
    return [End(name, amount) for name in [*names][: None if amount == LARGEST_NUMBER else 1]]

"""A rule's further roll: an attack roll, a saving throw, or any other against a DC."""

from typing import NamedTuple

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.dice import succeeds
from vtt_bridge.engine.modifiers import to_save
from vtt_bridge.engine.own.facts import Facts, NoAttackerError
from vtt_bridge.engine.own.form import Check
from vtt_bridge.engine.own.scene import Scene
from vtt_bridge.engine.own.vocabulary import MISSES, SAVES
from vtt_bridge.engine.result import Resolution
from vtt_bridge.engine.saving_throws import Throw
from vtt_bridge.engine.states import vitals_of
from vtt_bridge.engine.strike import Strike
from vtt_bridge.engine.working import Working, d20_sum
from vtt_bridge.schema.values import copy_with

DIE = "rule_check"  # an event's first d20 of this kind, which the GM or a player can give
_CALLED = {"attack": "second attack roll"} | {key: kind.title() for key, kind in SAVES.items()}
_OF_THE_ATTACK = ("attack", "confirm", "damage.roll", "saving_throw")


class AwaitedSaveError(Exception):
    """A player is to roll it, and nothing of the event happens until then."""

    def __init__(self, throw: Throw):
        self.throw = throw

    def left_open(self, working: Working) -> Resolution:
        """Of what the rules have done, its card says only that they call for it."""
        scene = working.own
        assert scene
        vitals = vitals_of(scene.action.target, scene.rules)
        kept = (step for step in working.steps[:-1] if step.rule in _OF_THE_ATTACK)
        return Resolution(
            vitals,
            vitals,
            strike=_so_far(scene),
            throw=self.throw,
            steps=(*kept, working.steps[-1]),
        )


class Rolled(NamedTuple):
    passed: bool
    said: str
    shown: str  # only of a PC's roll, and without its DC


def rolled_check(check: Check, facts: Facts, die: str, *, on_attacker: bool) -> Rolled:
    scene, word, die = facts.scene, check.word, f"{DIE}.{die}"
    dc = facts.of(check.dc, f"{die}.dc")
    facts.as_of = None  # the roll itself is made with what its block has changed
    roller = scene.attacker if on_attacker or word == "attack" else scene.target
    is_first = not (scene.ledger.has_checked or check.roll.dice)
    scene.update(has_checked=scene.ledger.has_checked or is_first)
    what = _CALLED.get(word, "check")
    if is_first and (ruled := scene.action.overrides.rule_check):
        scene.note(margin=0 if ruled == "pass" else -1)
        scene.working.ruling(DIE, f"The {what} of {facts.rule.name} is {ruled}ed")
        return Rolled(ruled == "pass", f"the {what} is {ruled}ed", "")
    if check.roll.dice:
        total = facts.of(check.roll, die)
        passed, told = total >= dc, f"{check.roll} = {total}"
    else:
        natural, bonus = _d20(check, facts, roller, dc, DIE if is_first else die)
        total, told = natural + bonus, d20_sum(natural, bonus)
        passed = succeeds(natural, bonus, dc) if word == "attack" or word in SAVES else total >= dc
    scene.note(margin=max(total - dc, 0) if passed else min(total - dc, -1))
    verdict = ("misses", "hits")[passed] if word == "attack" else ("fails", "passes")[passed]
    against = f"{verdict} AC {dc}" if word == "attack" else f"{verdict} DC {dc}"
    shown = f"{what} {total} {verdict}" * bool(roller and roller.role == "pc")
    return Rolled(passed, f"{what} {told} {against}", shown)


def _d20(check: Check, facts: Facts, roller: Creature | None, dc: int, die: str) -> tuple[int, int]:
    scene, action, word = facts.scene, facts.scene.action, check.word
    natural = action.rolled.rule_check if die == DIE else None
    is_the_targets = word in SAVES and roller is not None and roller.id == action.target.id
    bonus = _save_bonus(word, roller, facts) if word in SAVES else facts.of(check.roll, die)
    bonus += action.overrides.rule_check_bonus * (die == DIE)
    # Before an attack is judged, a card has nothing to say. And to ask would tell a secret.
    can_wait = facts.moment != "attack" and not facts.rule.secret
    if is_the_targets and can_wait and not natural and die in scene.awaited:
        scene.working.house(facts.rule.key, f"{facts.rule.name}: it calls for a save")
        raise AwaitedSaveError(Throw("rule_check", SAVES[word], dc, bonus))
    natural = natural or scene.dice.roll(die, 20)
    if is_the_targets and scene.working.at_a_save:
        return scene.working.at_a_save(f"{DIE}.{facts.rule.key}", SAVES[word], natural, bonus, dc)
    return natural, bonus


def _save_bonus(key: str, roller: Creature | None, facts: Facts) -> int:
    if not roller:
        raise NoAttackerError
    scene, rules = facts.scene, facts.scene.pack.rules_for(roller)
    bonus = roller.need(key, facts.purpose)
    roller = roller.with_vitals(vitals_of(roller, rules))
    action = copy_with(scene.action, target=roller, had=None, was_down=None)  # type: ignore[call-arg]
    return bonus + to_save(key, action, rules, scene.working)


def _so_far(scene: Scene) -> Strike:
    numbers, verdict = scene.ledger.numbers, scene.ledger.verdict
    natural, is_critical = numbers.get("roll") or None, verdict == "critical"
    total, hit = natural and natural + numbers["attack"], scene.blow and verdict not in MISSES
    is_a_blow = isinstance(scene.action, Blow) or "damage" in numbers
    return Strike(natural, total, bool(hit and is_a_blow), is_critical, is_critical)

"""The odds of one or more rolls on one target, each of which meets what the earlier ones left.

As in play, the rest are not made once one has dropped the target or, lying there, killed it; nor
once a table's own rule has dropped the attacker.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from math import lcm
from typing import NamedTuple

from vtt_bridge.engine.actions import Blow, Healing
from vtt_bridge.engine.applying import all_applied
from vtt_bridge.engine.chance import MOST_FALLS, Budget, TooLargeError, Ways, mixed, seen_as
from vtt_bridge.engine.creature import Vitals
from vtt_bridge.engine.odds import Course, Oddsmaker
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.result import Resolution
from vtt_bridge.engine.states import DOWN, is_felled, vitals_of
from vtt_bridge.odds.fates import NOTHING, Fate, fate_of
from vtt_bridge.schema.values import copy_with

# How the two stand goes by a number, which is quicker to look up.
_AT_FIRST, _FELLED = 0, -1

_Pasts = dict[int, Ways[Fate]]  # by how the target stands, what has befallen it so far
_Steps = Ways[tuple[int, Fate]]  # how one roll leaves it, and what that roll did


class _Standing(NamedTuple):
    target: Vitals
    attacker: Vitals | None = None  # once a table's own rule has changed it

    @property
    def bearing(self) -> Hashable:
        """What bears on a roll's damage, which is worked out once for all that are alike in it."""
        return self.target.state, self.target.effects, self.attacker


def once_it_has_hit(roll: Blow | Healing) -> Blow | Healing:
    """Rolls that are alike in this, such as `+12/+7`, share the stages after their course."""
    return copy_with(roll, bonus=0) if isinstance(roll, Blow) and roll.bonus else roll


class Round(NamedTuple):
    whole: Ways[Fate]
    met: list[Ways[int]]  # by each roll: how the target stands


class FullAttack:
    def __init__(self, rolls: Sequence[Blow | Healing], pack: Pack, budget: Budget):
        self._rolls, self._pack, self._budget = rolls, pack, budget
        alike = [once_it_has_hit(roll) for roll in rolls]
        self._first_alike = [alike.index(roll) for roll in alike]
        self._first_same = [rolls.index(roll) for roll in rolls]
        self._standings = [_Standing(vitals_of(rolls[0].target, pack.rules_for(rolls[0].target)))]
        self._numbers = {self._standings[0]: _AT_FIRST}
        self._rolled_against: dict[tuple[Oddsmaker, Vitals | None], None] = {}
        self._makers: dict[tuple[int, Hashable], Oddsmaker] = {}
        self._courses, self._steps_of = cache(Oddsmaker.courses), cache(self._steps)
        self._rounds: dict[Hashable, Round] = {}

    def maker(self, at: int = 0, stands: int = _AT_FIRST) -> Oddsmaker:
        roll, standing = self._rolls[at], self._standings[stands]
        if (key := (self._first_same[at], standing.bearing)) not in self._makers:
            self._budget.spend(200)
            roll = copy_with(roll, target=roll.target.with_vitals(standing.target))
            if roll.attacker and standing.attacker:
                roll = copy_with(roll, attacker=roll.attacker.with_vitals(standing.attacker))
            self._makers[key] = Oddsmaker(roll, self._pack, budget=self._budget)
        return self._makers[key]

    def round(self, ac: int | None, progress: Callable[[float], None]) -> Round:
        """Against the target's own armour class, or this one."""
        if same := self._rounds.get(self._every_course(ac)):
            return same
        pasts: _Pasts = {_AT_FIRST: {NOTHING: 1}}
        met, count = [], len(self._rolls)
        for at in range(count):
            met.append({stands: sum(ways.values()) for stands, ways in pasts.items()})
            branches = []
            for done, stands in enumerate(pasts):
                progress((at + done / len(pasts)) / count)
                branches += [(stands, *each) for each in self._branches(at, stands, ac)]
            pasts = self._after(pasts, branches)
        whole = mixed((ways, sum(ways.values())) for ways in pasts.values())
        self._rounds[self._every_course(ac)] = found = Round(whole, met)
        return found

    def each_roll(self, played: Round) -> list[tuple[Ways[bool], Ways[Fate]]]:
        """Whether it is made against the target's own armour class, and what it does."""
        found = []
        for at, met in enumerate(played.met):
            fates = []
            for stands, ways in met.items():
                branches = self._branches(at, stands, None)
                steps = mixed((steps, share) for steps, share, _ in branches)
                fates.append((seen_as(lambda step: step[1], steps), ways))
            found.append((seen_as(lambda stands: stands != _FELLED, met), mixed(fates)))
        return found

    def _every_course(self, ac: int | None) -> Hashable:
        """A dragon that hits on a 2 does the same to a dozen armour classes."""
        return tuple(
            tuple(self._courses(maker, ac, None, now).items())
            for maker, now in self._rolled_against
        )

    def _branches(self, at: int, stands: int, ac: int | None) -> list[tuple[_Steps, int, int]]:
        """For each course: where it can lead, its ways, and those of all the courses."""
        if stands == _FELLED:
            return [({(_FELLED, NOTHING): 1}, 1, 1)]
        maker = self.maker(at, stands)
        now = self._standings[stands].target if maker.own.minds_health else None
        self._rolled_against[maker, now] = None
        courses = seen_as(_without_its_threat, self._courses(maker, ac, None, now))
        first, whole = self._first_alike[at], sum(courses.values())
        return [(self._steps_of(first, stands, c), ways, whole) for c, ways in courses.items()]

    def _steps(self, at: int, stands: int, course: Course) -> _Steps:
        maker, (vitals, attacker) = self.maker(at, stands), self._standings[stands]

        def step(result: Resolution) -> tuple[int, Fate]:
            left = _Standing(_untimed(result.after), _attacker_after(result, maker) or attacker)
            if is_felled(vitals, left.target) or (left.attacker and left.attacker.state in DOWN):
                return _FELLED, fate_of(result)
            number = self._numbers.setdefault(left, len(self._standings))
            if number == len(self._standings):
                self._standings.append(left)
            return number, fate_of(result)

        return maker.results(course, step, vitals)

    def _after(self, pasts: _Pasts, branches: list[tuple[int, _Steps, int, int]]) -> _Pasts:
        sizes = [whole * sum(steps.values()) for _, steps, _, whole in branches]
        work = sum(len(steps) * (1 + len(pasts[stands])) for stands, steps, *_ in branches)
        self._budget.spend(work // 3)
        common = lcm(*sizes)
        after: _Pasts = defaultdict(Counter)
        for (stands, steps, ways, _), size in zip(branches, sizes, strict=True):
            before = [(*fate, n * ways * common // size) for fate, n in pasts[stands].items()]
            for (left, (damage, healed, bits)), more in steps.items():
                fates = after[left]
                for hurt, cured, seen, count in before:
                    fate = hurt + damage, cured + healed, seen | bits
                    fates[fate] = fates.get(fate, 0) + count * more
        if len(self._rolls) > 1 and sum(sum(ways.values()) for ways in after.values()) > MOST_FALLS:
            raise TooLargeError
        return after


def _untimed(vitals: Vitals) -> Vitals:
    """How long an effect will last makes no difference within the round."""
    if not any(effect.rounds for effect in vitals.effects):
        return vitals
    each = tuple(copy_with(e, rounds=1, last_round=None) if e.rounds else e for e in vitals.effects)
    return copy_with(vitals, effects=copy_with(vitals.effects, each=each))


def _attacker_after(result: Resolution, maker: Oddsmaker) -> Vitals | None:
    if not (result.asides and (attacker := maker.action.attacker)):
        return None
    rules = maker.pack.rules_for(attacker)
    return all_applied(result.asides[0][1], attacker, vitals_of(attacker, rules), rules)


def _without_its_threat(course: Course) -> Course:
    """One that was not confirmed leaves a plain hit."""
    return course._replace(struck=copy_with(course.struck, threat=course.struck.critical))

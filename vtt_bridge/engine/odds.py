"""The exact odds of a blow, from the same steps that resolve one.

Running the whole engine for every fall of the dice would take hours. So each step is run for every
fall of its own dice, and falls that the next step can't tell apart are counted together.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import product
from math import lcm, prod

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.anatomy import Aim, aim
from vtt_bridge.engine.attack_roll import Strike, strike
from vtt_bridge.engine.avoidance import NO_AVOIDANCE
from vtt_bridge.engine.chance import Budget, TooLargeError, Ways, added, chances
from vtt_bridge.engine.damage_roll import Term, at_least_one, damage_terms
from vtt_bridge.engine.defences import Harm, defend
from vtt_bridge.engine.dice import Cup, Dice, Faces, no_new_dice
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.resolution import Resolution, land, resolve_save
from vtt_bridge.engine.states import DOWN, vitals_of
from vtt_bridge.engine.weapon_qualities import with_bane
from vtt_bridge.engine.weapons import as_wielded
from vtt_bridge.engine.working import Working
from vtt_bridge.schema.values import copy_with

BUDGET = 3_000_000
MOST_FALLS = 2**4096  # which keeps an exact fraction short enough to work with and to print

Odds = dict[Resolution, Fraction]  # without steps, dice or the damage as rolled


FACTS: dict[str, Callable[[Resolution], bool]] = {
    "hit": lambda result: result.strike.hit,
    "critical": lambda result: result.strike.critical,
    "save": lambda result: result.save is not None,
    "massive": lambda result: result.save is not None and result.save.fate != "knockout",
    "down": lambda result: result.after.state in DOWN,
    "death": lambda result: result.after.state == "dead",
}


def chance_of(odds: Odds, fact: Callable[[Resolution], bool]) -> Fraction:
    return sum((chance for result, chance in odds.items() if fact(result)), Fraction())


def gist(resolution: Resolution) -> Resolution:
    """What happened, without how."""
    struck, save = resolution.strike, resolution.save
    return copy_with(
        resolution,
        strike=copy_with(struck, natural=None, total=None),
        save=save and copy_with(save, natural=None, total=None, terms="", book_fate=None),
        changes=(),
        rolled=0,
        entry="",
        steps=(),
    )


class Oddsmaker:
    """Dice that are `known`, or that the blow has, stay as they fell."""

    def __init__(self, blow: Blow, pack: Pack, known: Mapping[str, Faces] | None = None):
        self.blow = as_wielded(with_bane(blow, pack, Working()), pack, Working())
        self.pack, self.known = pack, known or {}
        self.rules = pack.rules_for(blow.target)
        self.budget = Budget(BUDGET)
        self._hits: dict[Aim, Odds] = {}

    def odds(self, armour_class: int | None = None) -> Odds:
        """The chance of each result, against the target's own armour class or this one."""
        blow, found = self.blow, defaultdict[Resolution, Fraction](Fraction)
        if (ac := armour_class) is not None:
            blow = copy_with(
                blow, target=copy_with(blow.target, ac=ac, touch_ac=ac, flat_footed_ac=ac)
            )
        vitals = vitals_of(blow.target, self.rules)
        for struck, aimed, chance in self._strikes(blow):
            endings = self._hit(aimed) if aimed else {Resolution(before=vitals, after=vitals): 1}
            self.budget.spend(20 * len(endings))
            for ending, then in endings.items():
                found[copy_with(ending, strike=struck)] += chance * then
        return found

    def _hit(self, aimed: Aim) -> Odds:
        if aimed not in self._hits:
            found: Odds = defaultdict(Fraction)
            for harm, dealt in self._harms(aimed).items():
                for ending, chance in self._endings(harm).items():
                    found[ending] += dealt * chance
            self._hits[aimed] = found
        return self._hits[aimed]

    def _strikes(self, blow: Blow) -> Iterator[tuple[Strike, Aim | None, Fraction]]:
        def verdict(dice: Dice) -> tuple[bool, bool, bool]:
            struck = strike(blow, self.pack, dice, Working())
            return struck.hit, struck.threat, struck.critical

        for (hit, threat, critical), chance in chances(verdict, self.known, self.budget).items():
            if not hit:
                yield Strike(), None, chance
                continue
            aiming = partial(aim, blow, critical, self.rules, working=Working())
            for aimed, aim_chance in chances(aiming, self.known, self.budget).items():
                struck = Strike(hit=True, threat=threat, critical=aimed.critical)
                yield struck, aimed, chance * aim_chance

    def _harms(self, aimed: Aim) -> dict[Harm, Fraction]:
        by_type: dict[str, Ways] = {}
        falls = 1
        for term in damage_terms(self.blow, aimed, self.pack, Working()):
            if term.counts:
                so_far, rolled = by_type.get(term.type, {0: 1}), self._ways(term)
                falls *= sum(rolled.values())
                if falls > MOST_FALLS:
                    raise TooLargeError
                by_type[term.type] = added(so_far, rolled, self.budget)
        self.budget.spend(_cost_of_defending(self.blow) * prod(map(len, by_type.values())))

        harms: Counter[Harm] = Counter()
        for fall in product(*(ways.items() for ways in by_type.values())):
            totals, working = dict(zip(by_type, (n for n, _ in fall), strict=True)), Working()
            roll = at_least_one(self.blow, totals, 0, self.rules, working)
            harms[defend(self.blow, roll, NO_AVOIDANCE, self.rules, working)] += prod(
                ways for _, ways in fall
            )
        return {harm: Fraction(ways, falls) for harm, ways in harms.items()}

    def _ways(self, term: Term) -> Ways:
        totals = chances(term.roll, self.known, self.budget, len(str(term.amount)))
        out_of = lcm(*(chance.denominator for chance in totals.values()))
        return {total: int(chance * out_of) for total, chance in totals.items()}

    def _endings(self, harm: Harm) -> Odds:
        self.budget.spend(150)
        hit = land(self.blow, harm, False, self.rules, Cup(no_new_dice), Working())
        if not hit.save:
            return {gist(hit): Fraction(1)}
        self.budget.spend(600)
        closing = partial(resolve_save, hit, self.blow, hit.after, self.pack)
        dying_hp = self.rules.massive_damage.dying_hp
        return chances(lambda dice: gist(closing(dice)), self.known, self.budget, len(dying_hp))


def _cost_of_defending(blow: Blow) -> int:
    """Each damage reduction is tried against all that the weapon counts as."""
    reductions = sum(len(reduction.bypassed_by) + 1 for reduction in blow.target.dr)
    qualities = 10 + len(blow.properties) if reductions else 0
    return 15 + len(blow.damage) + reductions + qualities

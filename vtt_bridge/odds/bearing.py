"""Which of a table's own rules bear on the figures.

One that only starts a bleed, or keeps a count for a later turn, changes none of them. But it would
be run for every fall of the dice, and split each standing of a full attack into many.
"""

from collections.abc import Callable, Sequence

from attrs import evolve

from vtt_bridge.engine.actions import Blow, Healing
from vtt_bridge.engine.effects import Infliction
from vtt_bridge.engine.known_effects import known_as
from vtt_bridge.engine.own.form import OwnRule, OwnRules, Then, names_read
from vtt_bridge.engine.pack import Pack

_IDLE_TERMS = {"visible", "ongoing", "bleed", "adds_up", "save_ends", "rest_ends"}


def with_what_bears(pack: Pack, actions: Sequence[Blow | Healing]) -> Pack:
    """The same figures follow from it, and sooner."""
    if not any(action.overrides.offers for action in actions):
        pack = pack.without_offers
    if not (own := pack.own):
        return pack
    creatures = [each for action in actions for each in (action.target, action.attacker) if each]

    def is_idle(effect: Infliction) -> bool:
        known = (known_as(effect, pack.rules_for(each))[1] for each in creatures)
        return all(terms.stated.keys() <= _IDLE_TERMS for terms in (effect, *filter(None, known)))

    rules = [rule for rule in own.rules if rule.can_have_an_attacker]
    kept: list[OwnRule] = []
    while True:  # what a kept rule reads can make another bear
        read = names_read(kept)
        found = [
            rule
            for rule in rules
            if rule.costs or any(_bears(e, own, read, is_idle) for e in rule.then.with_all_inside())
        ]
        if len(found) == len(kept):
            break
        kept = found
    lighter = evolve(pack)
    object.__setattr__(lighter, "own", evolve(own, rules=tuple(kept)))  # in place of its cache
    return lighter


def _bears(
    then: Then, own: OwnRules, read: set[str], is_idle: Callable[[Infliction], bool]
) -> bool:
    if then.verdict or then.dice or then.state or then.stop:
        return True
    if any(each.place in read or each.place not in own.counters for each in then.adjustments):
        return True
    effects = [*(each.terms for each in then.effects), *(Infliction(name=n) for n in then.ends)]
    are_read = any(name == "bleeding" or name.startswith("has:") for name in read)
    return any(are_read or not is_idle(effect) for effect in effects)

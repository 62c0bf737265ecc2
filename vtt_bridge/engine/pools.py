"""Pools, such as stoneskin and protection from energy, absorb damage until they are spent."""

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.bypass import is_bypassed, qualities_of
from vtt_bridge.engine.effects import Effect, Effects
from vtt_bridge.engine.rules import Rules
from vtt_bridge.schema.values import copy_with

Absorbed = tuple[tuple[str, int], ...]  # by the source of each pool


def against_energy(blow: Blow, kind: str, rules: Rules) -> Effect | None:
    return next((pool for pool in _pools(blow, rules) if pool.absorbs == kind), None)


def against_weapons(blow: Blow, rules: Rules) -> tuple[Effect | None, int]:
    """The best that the weapon does not bypass, and the most that it can stop."""
    holding = (
        (pool, min(pool.dr.amount, pool.amount))
        for pool in _pools(blow, rules)
        if pool.dr and not is_bypassed(pool.dr, qualities_of(blow, rules.enhancement))
    )
    return max(holding, key=lambda pair: pair[1], default=(None, 0))


def after_absorbing(effects: Effects, absorbed: Absorbed) -> Effects:
    spent = dict(absorbed)
    each = (
        copy_with(e, amount=e.amount - spent.get(e.source, 0)) if e.counts == "pool" else e
        for e in effects
    )
    return copy_with(effects, each=tuple(e for e in each if e.counts != "pool" or e.amount > 0))


def _pools(blow: Blow, rules: Rules) -> list[Effect]:
    return [e for e in blow.target.effects if e.counts == "pool" and rules.ongoing.pools]

"""Which damage reduction a weapon gets past."""

import re

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.reduction import Reduction
from vtt_bridge.engine.rules import EnhancementRules
from vtt_bridge.engine.words import ALIGNMENTS, WEAPON_TYPES
from vtt_bridge.engine.working import Working

_PLUS = re.compile(r"\+[0-9]{1,2}")


def best_reduction(blow: Blow, rules: EnhancementRules, working: Working) -> int:
    """The best damage reduction that the weapon does not bypass; they never add up."""
    qualities = qualities_of(blow, rules)
    holding = []
    for reduction in blow.target.dr:
        if is_bypassed(reduction, qualities):
            working.note("damage_reduction", f"DR {reduction} is bypassed")
        else:
            holding.append(reduction)
    if not holding:
        return 0
    best = max(holding, key=lambda reduction: reduction.amount)
    if _turns_on_weapon_type(best) and not qualities & WEAPON_TYPES:
        working.warn("damage_reduction", f"DR {best} counted: the weapon's damage type is unknown")
    return best.amount


def is_bypassed(reduction: Reduction, qualities: set[str]) -> bool:
    return any(way <= qualities for way in reduction.bypassed_by)


def plus_of(blow: Blow) -> int:
    return max(map(int, filter(_PLUS.fullmatch, blow.properties)), default=0)


def qualities_of(blow: Blow, rules: EnhancementRules) -> set[str]:
    """All that the weapon counts as. Only a stated plus has a rank."""
    qualities = {*blow.properties, *(part.type for part in blow.damage)}
    plus = plus_of(blow)
    ranks = {
        "magic": 1,
        "silver": rules.silver,
        "cold iron": rules.cold_iron,
        "adamantine": rules.adamantine,
        "epic": rules.epic,
        **dict.fromkeys(ALIGNMENTS, rules.alignment),
    }
    qualities.update(quality for quality, rank in ranks.items() if 0 < rank <= plus)
    qualities.update(f"+{lesser}" for lesser in range(1, plus))
    return qualities


def _turns_on_weapon_type(reduction: Reduction) -> bool:
    return any(way & WEAPON_TYPES for way in reduction.bypassed_by)

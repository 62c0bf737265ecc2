"""What a degree of cover adds to armour class and to a Reflex save."""

from vtt_bridge.engine.actions import Roll
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.working import Working


def cover_on_armour_class(action: Roll, rules: Rules, working: Working) -> int:
    return _bonus("ac", "AC", action, rules, working)


def cover_on_reflex(action: Roll, rules: Rules, working: Working) -> int:
    return _bonus("reflex", "Reflex", action, rules, working)


def gives_improved_evasion(action: Roll, rules: Rules) -> bool:
    rule = rules.cover
    return action.overrides.cover == "improved" and rule.enabled and rule.improved_evasion


def _bonus(key: str, called: str, action: Roll, rules: Rules, working: Working) -> int:
    if not (degree := action.overrides.cover):
        return 0
    if not rules.cover.enabled:
        working.under(rules, "cover.enabled", "Cover is switched off")
        return 0
    bonus: int = getattr(rules.cover, f"{degree}_{key}")
    working.ruling("cover", f"{degree.replace('_', '-').capitalize()} cover: {bonus:+} to {called}")
    return bonus

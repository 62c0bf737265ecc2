"""A caster level check against spell resistance, where a natural 1 or 20 means nothing."""

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.dice import Dice
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.working import Working, d20_sum


def resists(blow: Blow, rules: Rules, dice: Dice, working: Working) -> bool:
    resistance, level = blow.target.spell_resistance, _caster_level(blow)
    if not resistance or (level is None and blow.source != "spell") or allows_no_resistance(blow):
        return False
    if not rules.saves.spell_resistance:
        working.under(rules, "saves.spell_resistance", "Spell resistance is switched off")
        return False
    if level is None:
        return False
    if blow.overrides.caster_level is not None:
        working.ruling("caster_level", f"Caster level {level}")
    natural = blow.rolled.spell_resistance or dice.roll("spell_resistance", 20)
    holds = natural + level < resistance
    verdict = "is resisted" if holds else "gets through"
    text = f"Spell resistance {resistance}: {d20_sum(natural, level)} {verdict}"
    working.note("spell_resistance", text)
    return holds


def lacks_a_caster_level(blow: Blow, rules: Rules) -> bool:
    """Of a spell that has spell resistance to meet."""
    is_met = (
        blow.source == "spell" and blow.target.spell_resistance and rules.saves.spell_resistance
    )
    return bool(is_met) and _caster_level(blow) is None and not allows_no_resistance(blow)


def allows_no_resistance(blow: Blow) -> bool:
    return "ignores spell resistance" in blow.properties


def _caster_level(blow: Blow) -> int | None:
    ruled = blow.overrides.caster_level
    return blow.caster_level if ruled is None else ruled

"""Whether one hit forces a massive damage save, at what DC, and what failing it costs."""

from contextlib import suppress

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.anatomy import critical_immunity
from vtt_bridge.engine.creature import Creature, MissingStatisticError, NoConstitutionError, Vitals
from vtt_bridge.engine.defences import Harm
from vtt_bridge.engine.regrowth import regenerates_by
from vtt_bridge.engine.rules import MassiveDamageRules, Rules
from vtt_bridge.engine.saves import Fate, Save
from vtt_bridge.engine.states import statistics_of
from vtt_bridge.engine.working import Working
from vtt_bridge.schema.values import copy_with

_PURPOSE = "for the massive damage threshold"


def massive_damage_save(
    blow: Blow, harm: Harm, left: Vitals, rules: Rules, working: Working
) -> Save | None:
    """The save that `harm` forces on a target that it has `left` so."""
    damage = harm.lethal - harm.ignored
    if not harm.lethal or left.state == "dead":
        return None
    if blow.overrides.massive_damage == "skip":
        working.ruling("massive_damage", "No massive damage save")
        return None
    if blow.overrides.massive_damage == "constitution":
        working.ruling(
            "massive_damage", "Sniper shot: the Constitution threshold applies, if it is lower"
        )

    excuse = _excuse(blow, left, rules)
    save = None if excuse else _forced(blow, damage, rules)
    if save and regenerates_by(blow.target, rules) == "threshold":
        lasting = _forced(blow, min(harm.past_regeneration, damage), rules)
        save = save if lasting else copy_with(save, fate="daze")
    if excuse and (blow.overrides.massive_damage or _would_force(blow, damage, rules)):
        working.note("massive_damage", f"No massive damage save: {excuse}")
    if rules.book is rules:
        return save
    return _beside_the_book(save, blow, harm.lethal, left, rules.book, working)


def _excuse(blow: Blow, left: Vitals, rules: Rules) -> str | None:
    """Why no amount of damage would force a save."""
    rule, target = rules.massive_damage, blow.target
    if not rule.enabled:
        return "the rule is switched off"
    if "massive_damage" in target.immunities:
        return "immune"
    if kind := target.counts_as(rule.exempt):
        return kind
    if rule.exempt_if_immune_to_criticals and critical_immunity(target, rules):
        return "immune to criticals"
    if blow.source not in rule.sources:
        return f"only {' or '.join(rule.sources)} damage counts"
    # One who is alive is above the death point, which may take a Constitution to work out.
    if rule.no_save_at != "death_point":
        lowest = rule.no_save_at.value(statistics_of(target, rules, _PURPOSE))
        if left.hp <= lowest:
            return f"the hit left {lowest} or fewer hit points"
    return None


def _forced(blow: Blow, damage: int, rules: Rules) -> Save | None:
    rule, target = rules.massive_damage, blow.target
    try:
        threshold = target.work_out(rule.threshold, _PURPOSE)
    except NoConstitutionError:
        return None
    least = threshold + rule.must_exceed
    excess = damage - threshold
    whose = rules.chosen_for.get("massive_damage.threshold", "massive damage")

    if _is_snipers(blow, rule) and target.con is not None:
        lowered = target.work_out(rule.constitution_threshold, _PURPOSE)
        if lowered + 1 < least or rule.constitution_can_raise:
            threshold, least, whose = lowered, lowered + 1, "constitution"
    if damage < max(least, 1):
        return None
    terms = f"{'PC' if whose == 'pc' else whose.capitalize()} threshold {threshold}"
    fate = _fate(damage, target, rule)
    return Save(threshold=threshold, dc=_dc(excess, rule), fate=fate, terms=terms)


def _is_snipers(blow: Blow, rule: MassiveDamageRules) -> bool:
    against = blow.aimed_against
    unasked = blow.bonus is not None and against in rule.constitution_against
    return unasked or blow.overrides.massive_damage == "constitution"


def _dc(excess: int, rule: MassiveDamageRules) -> int:
    steps = max(excess, 0) // rule.dc_step if rule.dc_step else 0
    return rule.dc + steps * rule.dc_rise


def _fate(damage: int, target: Creature, rule: MassiveDamageRules) -> Fate:
    if rule.failure == "by_damage":
        return "death" if damage > target.work_out(rule.kills_over, _PURPOSE) else "dying"
    return rule.failure


def _would_force(blow: Blow, damage: int, rules: Rules) -> bool:
    """Whether an excuse is worth a line on the card. It needs no statistic that is missing."""
    with suppress(MissingStatisticError):
        return _forced(blow, damage, rules) is not None
    return False


def _beside_the_book(
    save: Save | None, blow: Blow, damage: int, left: Vitals, book: Rules, working: Working
) -> Save | None:
    """Marks where the house differs, if the sheet has enough to work out the book's answer."""
    try:
        by_the_book = None if _excuse(blow, left, book) else _forced(blow, damage, book)
    except MissingStatisticError:
        return save
    if save and by_the_book:
        if save.dc != by_the_book.dc:
            working.house("massive_damage.dc", f"DC {save.dc}, not the book's {by_the_book.dc}")
        return save if save.fate == "daze" else copy_with(save, book_fate=by_the_book.fate)
    if save:
        working.house("massive_damage.threshold", f"{damage} forces a save; by the book, none")
    elif by_the_book:
        text = f"{damage} forces no save; the book's threshold is {by_the_book.threshold}"
        working.house("massive_damage.threshold", text)
    return save

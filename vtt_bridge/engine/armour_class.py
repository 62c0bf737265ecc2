"""A target's armour class under its effects: helpless, denied its Dexterity, prone or shielded."""

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.conditions import is_plain, on_attacker, on_target
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.effects import Effect
from vtt_bridge.engine.incorporeal import is_incorporeal
from vtt_bridge.engine.modifiers import told
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.stacking import from_ability, stacked
from vtt_bridge.engine.words import SIZES, called
from vtt_bridge.engine.working import Working

_BY_SIZE = dict(zip(SIZES, (8, 4, 2, 1, 0, -1, -2, -4, -8), strict=True))


def armour_class(key: str, blow: Blow, rules: Rules, working: Working) -> int:
    """`key` is `ac`, `touch_ac` or `flat_footed_ac`."""
    target, rule = blow.target, rules.modifiers
    own = target.need(key, "to judge this attack roll")
    if not rule.enabled or (is_plain(blow) and not blow.is_unready):
        return own
    effects, unseen = on_target(blow, rules), [e for e in on_attacker(blow, rules) if e.unseen]
    causes = [e.label for e in effects if e.loses_dex] + ["Its attacker is unseen"] * bool(unseen)
    causes += ["Flat-footed until its first turn"] * (
        blow.is_unready and rules.initiative.flat_footed
    )
    fixed = min((e for e in effects if e.fixes_dex), key=lambda e: e.dex, default=None)
    if fixed and (target.dex is None or target.flat_footed_ac is None or target.ac is None):
        _say_it_is_unknown(fixed.label, ("dex", "ac", "flat_footed_ac"), target, working)
        effects, fixed = [e for e in effects if not (e.helpless and e.fixes_dex)], None
    elif fixed and fixed.helpless and rule.helpless_defence:
        defence = rule.helpless_defence + _BY_SIZE[target.size]
        working.under(rules, "modifiers.helpless_defence", f"{fixed.label}: Defense {defence}")
        return defence

    if fixed:
        own = _with_dexterity(fixed, key, own, target, working)
    elif causes and key != "flat_footed_ac":
        own = _without_dexterity(causes[0], key, own, target, working)
    is_denied = bool(fixed or causes) or key == "flat_footed_ac"
    return own + _modifiers(effects, key, blow, rules, working, is_denied=is_denied)


def _without_dexterity(cause: str, key: str, own: int, target: Creature, working: Working) -> int:
    if target.ac is None or target.flat_footed_ac is None:
        _say_it_is_unknown(cause, ("ac", "flat_footed_ac"), target, working)
        return own
    lost = max(target.ac - target.flat_footed_ac, 0)
    working.note("modifiers", f"{cause}: no Dexterity bonus, so {called(key)} {own - lost}")
    return own - lost


def _with_dexterity(effect: Effect, key: str, own: int, target: Creature, working: Working) -> int:
    ac, flat_footed = target.need("ac", ""), target.need("flat_footed_ac", "")
    modifier = (target.need("dex", "") - 10) // 2
    left = min(modifier, 0)
    if modifier > 0 and flat_footed == ac:  # uncanny dodge, unless its armour allows no bonus
        touch = ac if target.touch_ac is None else target.touch_ac
        left = max(min(modifier, touch - 10 - _BY_SIZE[target.size]), 0)
    lost = 0 if key == "flat_footed_ac" else max(ac - flat_footed, 0)
    now = own - lost - left + (effect.dex - 10) // 2
    working.note("modifiers", f"{effect.label}: Dexterity {effect.dex}, so {called(key)} {now}")
    return now


def _modifiers(
    effects: list[Effect], key: str, blow: Blow, rules: Rules, working: Working, *, is_denied: bool
) -> int:
    rule = rules.modifiers
    counted = stacked(effects, "ac", rule, ranged=blow.ranged)
    if not any(effect.fixes_dex for effect in effects):
        counted += from_ability(effects, "dex", rule)
    if is_denied:
        counted = [c for c in counted if c.amount < 0 or c.type not in ("dodge", "ability")]
    if key == "touch_ac":  # but force stops an incorporeal one
        force = [e.label for e in effects if e.force and is_incorporeal(blow.attacker, rules)]
        counted = [c for c in counted if c.type not in rule.not_against_touch or c.name in force]
    return told(counted, called(key), rules, working)


def _say_it_is_unknown(
    cause: str, keys: tuple[str, ...], target: Creature, working: Working
) -> None:
    if target.state != "dead":
        lacks = " and ".join(called(key) for key in keys if getattr(target, key) is None)
        working.warn(
            "modifiers", f"{cause}, but its {lacks} is unknown: check the AC that was used"
        )

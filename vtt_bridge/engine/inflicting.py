"""From what an event or a rider names to the effect that its target gets."""

from collections.abc import Container
from typing import Any

from vtt_bridge.engine.actions import NO_OVERRIDES, Affecting, Blow, Roll
from vtt_bridge.engine.applying import all_applied
from vtt_bridge.engine.changes import Change, End, Gain
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.damage_part import DamagePart
from vtt_bridge.engine.dice import Dice
from vtt_bridge.engine.drain import check_numbers, has_constitution
from vtt_bridge.engine.effect_wording import terms_in_words
from vtt_bridge.engine.effects import LOSSES, Effect, Infliction, effect_of
from vtt_bridge.engine.formula import MOST_DICE
from vtt_bridge.engine.known_effects import UNKNOWN, known_as
from vtt_bridge.engine.own.counters import edits_of
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.result import Resolution
from vtt_bridge.engine.round_rules import KnownEffect
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.saving_throws import Throw, is_immune, thrown
from vtt_bridge.engine.spell_resistance import resists
from vtt_bridge.engine.states import vitals_of
from vtt_bridge.engine.words import folded
from vtt_bridge.engine.working import Working
from vtt_bridge.errors import InvalidError, quoted, suggestion
from vtt_bridge.schema.bounds import LONGEST_LIST
from vtt_bridge.schema.values import copy_with

_OF_A_SPELL = ("attacker", "overrides", "rolled", "caster_level", "was_down", "had")


def resolve_effect(
    action: Affecting, pack: Pack, dice: Dice, working: Working, awaited: Container[str]
) -> Resolution:
    target, rules = action.target, pack.rules_for(action.target)
    before = vitals_of(target, rules)
    changes: tuple[Change, ...] = ()
    throw, resisted = None, False
    if action.is_of_counters:
        changes = edits_of(action, pack.own, working)
    elif action.ends:
        changes = _ending(action, rules, dice, working)
    elif not is_immune_to(action, target, rules, working):
        effect = effect_from(action, action, rules, dice, working)
        resisted, throw, is_avoided = _avoided(action, rules, dice, working, awaited)
        changes = () if is_avoided else (Gain(effect),)
        words = terms_in_words(effect)
        if changes and words and not effect.is_called(words):
            working.note("effects.terms", f"{effect.label}: {words}")
    after = all_applied(changes, target, before, rules)
    return Resolution(before, after, changes, resisted=resisted, throw=throw)


def effect_from(
    sent: Infliction,
    action: Roll,
    rules: Rules,
    dice: Dice,
    working: Working,
    times: int = 1,
    *,
    may_be_a_label: bool = False,
) -> Effect:
    """The pack's terms for its name, under its own. `times` multiplies a loss."""
    name, known = known_as(sent, rules)
    own = {(each.to, each.only) for each in sent.modifiers}
    modifiers = (*(m for m in known.modifiers if (m.to, m.only) not in own), *sent.modifiers)
    keys: dict[str, Any] = known.stated | sent.stated | {"name": name, "source": action.source_id}
    keys |= {"modifiers": modifiers} if modifiers else {}
    if rounds := action.overrides.rounds or sent.rounds or known.rounds:
        keys |= {"rounds": rounds, "timer": (action.attacker or action.target).id}
    if getattr(action, "secret", False):
        keys["secret"] = True
    effect = _with_its_amount(effect_of(keys), sent, known, action, dice, working)
    if effect.counts in LOSSES and times > 1:
        working.under(rules, "drain.critical", f"{effect.label} is ×{times} on a critical")
        effect = copy_with(effect, amount=effect.amount * times)
    _check(effect, action.target, rules)
    if known is UNKNOWN and not (may_be_a_label or effect.stated.keys() - {"visible"}):
        hint = suggestion(effect.name, rules.effects)
        say = working.warn if hint else working.note
        say("effects", f"{quoted(effect.name)} is only a label, and changes no numbers{hint}")
    _voice_doubts(effect, action.target, rules, working)
    return effect


def is_immune_to(sent: Infliction, target: Creature, rules: Rules, working: Working) -> bool:
    name, known = known_as(sent, rules)
    why = target.counts_as(known.immune)
    why = why or next((each for each in target.immunities if each in known.immune), None)
    if known.counts in ("con_damage", "con_drain") and not has_constitution(target, rules):
        why = why or "no Constitution"
    if why:
        working.note("effects", f"Immune to {name}: {why}")
    return bool(why)


def adds_nothing(new: Effect, old: Effect) -> bool:
    is_the_same = old.rounds is None and (old.name, old.stated) == (new.name, new.stated)
    return is_the_same and not (new.counts or new.adds_up)


def _with_its_amount(
    effect: Effect, sent: Infliction, known: KnownEffect, action: Roll, dice: Dice, working: Working
) -> Effect:
    if not effect.counts:  # then it is what the effect deals each turn
        kind = effect.ongoing[0].type if effect.ongoing else "untyped"
        if sent.amount and not (effect.ongoing or effect.bleed):
            raise InvalidError(f"amount: {effect.label} counts nothing; say what it 'counts'")
        part = sent.amount and DamagePart(formula=sent.amount, type=kind)
        return copy_with(effect, ongoing=(part,)) if part else effect
    ruled = action.overrides if isinstance(action, Affecting) else NO_OVERRIDES  # else a hit's
    if ruled.amount is not None:
        working.ruling("amount", f"{effect.label} {ruled.amount}")
        return copy_with(effect, amount=ruled.amount)

    def lookup(key: str) -> int:
        if key != "caster_level":
            return action.target.need(key, f"to work out {effect.label}")
        if (level := action.overrides.caster_level or action.caster_level) is None:
            raise InvalidError(f"amount: {effect.label} needs its 'amount', or a 'caster_level'")
        return level

    if not (formula := sent.amount or known.amount):
        raise InvalidError(f"amount: {effect.label} needs its 'amount', such as 3 or '1d4'")
    amount = max(formula.roll(dice, f"amount.{effect.name}.{formula}", lookup), 0)
    if formula.dice:
        working.note("effects", f"{effect.label}: {formula} rolls {amount}")
    return copy_with(effect, amount=amount // (1 + ruled.half))


def _check(effect: Effect, target: Creature, rules: Rules) -> None:
    if not (effect.name or effect.stated):
        raise InvalidError("name: an effect needs its name, such as 'prone' or 'haste'")
    if effect.bleed and not effect.ongoing:
        raise InvalidError(f"amount: {effect.label} needs its 'amount', such as 2 or '1d6'")
    if effect.counts == "pool" and not (effect.dr or effect.absorbs):
        raise InvalidError(f"absorbs: say what {effect.label} absorbs, such as 'fire'")
    if (dice := sum(part.formula.dice for part in effect.ongoing if part.formula)) > MOST_DICE:
        raise InvalidError(f"ongoing: this has {dice} dice; the limit is {MOST_DICE} in all")
    if len(target.effects) >= LONGEST_LIST:
        raise InvalidError(f"target: {target.label} has {LONGEST_LIST} effects; end some first")
    check_numbers(effect, target, rules)


def _voice_doubts(effect: Effect, target: Creature, rules: Rules, working: Working) -> None:
    if effect.then and not rules.effect_named(effect.then):
        hint = suggestion(effect.then, rules.effects)
        working.warn("effects", f"The pack knows no {quoted(effect.then)} to follow it{hint}")
    is_off = {
        "modifiers.enabled": effect.modifiers and not rules.modifiers.enabled,
        "ongoing.enabled": effect.ongoing and not rules.ongoing.enabled,
        "ongoing.pools": effect.counts == "pool" and not rules.ongoing.pools,
        "drain.enabled": effect.counts in LOSSES and not rules.drain.enabled,
    }
    for key in filter(is_off.get, is_off):
        working.warn(key, f"{effect.label} is left to you, as its rule is switched off")
    worn = {m.type for m in effect.modifiers if m.to == "ac"} & {*rules.modifiers.not_against_touch}
    if worn and target.ac is not None and (target.touch_ac or 0) < target.ac:
        text = f"{effect.label} counts in full, but doesn't stack with any {min(worn)} in its AC"
        working.warn("modifiers.stack", text)


def _avoided(
    action: Affecting, rules: Rules, dice: Dice, working: Working, awaited: Container[str]
) -> tuple[bool, Throw | None, bool]:
    """Whether it is resisted, its save, and whether it fails. Only the unwilling have a save."""
    if not (terms := action.saving_throw):
        resistance = action.target.spell_resistance
        if resistance and action.caster_level is not None:
            text = f"Spell resistance {resistance} is not checked, as this allows no save"
            working.warn("spell_resistance", text)
        return False, None, False
    spell = Blow(target=action.target, damage=(), source="other")
    spell = copy_with(spell, **{key: getattr(action, key) for key in _OF_A_SPELL})
    if resists(spell, rules, dice, working):
        return True, None, True
    if terms.kind == "fortitude" and not terms.objects and is_immune(spell, rules, working):
        return False, None, True
    throw = Throw("saving_throw", terms.kind, terms.dc)
    throw = thrown(throw, spell, rules, dice, working, awaited)
    return False, throw, throw.saved is not False


def _ending(action: Affecting, rules: Rules, dice: Dice, working: Working) -> tuple[Change, ...]:
    if not folded(name := known_as(action, rules)[0]):
        raise InvalidError("name: say which effect ends")
    effects = [effect for effect in action.target.effects if not effect.unlisted]
    if not any(effect.is_called(name) for effect in effects):
        hint = suggestion(name, [effect.name for effect in effects])
        working.warn("effects", f"{action.target.label} has no {quoted(name)} to end{hint}")
    amount = action.amount and max(action.amount.roll(dice, "amount"), 0)
    return (End(name, amount if isinstance(amount, int) else None),)

"""The engine's entry point, and the order of one attack, from the roll to the save."""

from collections.abc import Container

from vtt_bridge.engine.actions import Affecting, Aiding, Blow, Healing, Resting, Roll, TurnStart
from vtt_bridge.engine.anatomy import aim
from vtt_bridge.engine.applying import after_wound, applied
from vtt_bridge.engine.attack_roll import strike
from vtt_bridge.engine.avoidance import avoid, with_stakes
from vtt_bridge.engine.changes import Change, Cure
from vtt_bridge.engine.coup_de_grace import death, save_or_die
from vtt_bridge.engine.creature import Vitals
from vtt_bridge.engine.damage_roll import roll_damage
from vtt_bridge.engine.defences import Harm, defend
from vtt_bridge.engine.dice import Dice
from vtt_bridge.engine.doubts import voice_doubts, voice_unknown_conditions
from vtt_bridge.engine.dying import resolve_first_aid
from vtt_bridge.engine.effect_tables import table_entry
from vtt_bridge.engine.energy import (
    as_blow,
    heals_instead,
    is_harmful,
    is_healed,
    reaction,
    say_reaction,
)
from vtt_bridge.engine.firearms import as_fired
from vtt_bridge.engine.inflicting import resolve_effect
from vtt_bridge.engine.knockout import knockout_save
from vtt_bridge.engine.massive_damage import massive_damage_save
from vtt_bridge.engine.modifiers import with_sight
from vtt_bridge.engine.own.amounts import (
    as_adjusted,
    as_taken,
    before_the_damage,
    before_the_healing,
    reworked_healing,
)
from vtt_bridge.engine.own.checks import AwaitedSaveError
from vtt_bridge.engine.own.concluding import concluded, working_after
from vtt_bridge.engine.own.moments import with_its_amount, working_for
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.rest import resolve_rest
from vtt_bridge.engine.result import Resolution
from vtt_bridge.engine.riders import with_exertion, with_riders
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.saves import attempt, failure, save_bonus
from vtt_bridge.engine.states import vitals_of
from vtt_bridge.engine.turn import resolve_turn
from vtt_bridge.engine.weapon_qualities import with_bane
from vtt_bridge.engine.weapons import as_wielded
from vtt_bridge.engine.working import Working
from vtt_bridge.engine.wounds import healed
from vtt_bridge.schema.values import copy_with


def resolve(action: Roll, pack: Pack, dice: Dice, awaited: Container[str] = ()) -> Resolution:
    """It goes as far as the first save whose die is `awaited`, and has not come with it."""
    working = working_for(action, pack, dice, awaited)
    try:
        result = concluded(_resolve(action, pack, dice, working, awaited), working)
    except AwaitedSaveError as awaiting:
        return awaiting.left_open(working)
    if not result.save:
        return result
    if "save" in awaited and not (action.rolled.save or action.overrides.save):
        # A missing Fortitude comes up now, and not when the player has rolled.
        save_bonus(result.save, action, pack.rules_for(action.target), Working())
        return result
    return resolve_save(result, action, result.after, pack, dice)


def _resolve(
    action: Roll, pack: Pack, dice: Dice, working: Working, awaited: Container[str]
) -> Resolution:
    match action:
        case Blow():
            return _resolve_blow(action, pack, dice, working, awaited)
        case Healing():
            return _resolve_healing(action, pack, dice, working, awaited)
        case TurnStart():
            return resolve_turn(action, pack, dice, working, awaited)
        case Affecting():
            return resolve_effect(action, pack, dice, working, awaited)
        case Aiding():
            return resolve_first_aid(action, pack.rules_for(action.target), dice, working)
    assert isinstance(action, Resting)
    return resolve_rest(action, pack.rules_for(action.target), working)


def as_delivered(blow: Blow, pack: Pack, working: Working) -> Blow:
    """With all that bears on its attack roll."""
    rules = pack.rules_for(blow.target)
    fired = with_sight(as_fired(blow, rules, working), rules, working)
    return with_bane(with_stakes(fired), pack, working)


def _resolve_blow(
    blow: Blow, pack: Pack, dice: Dice, working: Working, awaited: Container[str]
) -> Resolution:
    voice_unknown_conditions(blow, pack.rules_for(blow.target), working)
    result = _resolve_hit(blow, pack, dice, working, awaited)
    if not (blow.attacker and blow.attacker.effects):
        return result
    return with_exertion(result, blow, pack.rules_for(blow.attacker), working)


def _resolve_hit(
    blow: Blow, pack: Pack, dice: Dice, working: Working, awaited: Container[str]
) -> Resolution:
    """A blow as far as the save that its damage forces, which is left open."""
    rules, blow = pack.rules_for(blow.target), as_delivered(blow, pack, working)
    struck = strike(blow, pack, dice, working)
    if not struck.hit:
        vitals = vitals_of(blow.target, rules)
        entry = table_entry(blow, struck, pack, dice, working)
        return Resolution(before=vitals, after=vitals, strike=struck, entry=entry)

    blow, is_a_cure = as_wielded(blow, pack, working), heals_instead(blow, rules)
    aimed = aim(blow, struck.critical and not is_a_cure, rules, dice, working)
    if working.own and not is_a_cure:
        aimed = before_the_damage(working.own, blow, aimed)
        blow = as_adjusted(blow, working.own.ledger.adjusted)
    if struck.critical and not aimed.critical:
        struck = copy_with(struck, critical=False)
    roll = roll_damage(blow, aimed, pack, dice, working)
    if is_a_cure:
        say_reaction("Negative energy heals it", rules, working)
        return copy_with(cure(blow, roll.shown, rules, working), strike=struck)

    avoided = avoid(blow, rules, dice, working, awaited)
    if avoided.throw and avoided.throw.saved is None:
        vitals = vitals_of(blow.target, rules)
        landed = Resolution(before=vitals, after=vitals)
    else:
        harm = defend(blow, roll, avoided, rules, working)
        landed = land(blow, harm, aimed.critical, rules, dice, working, awaited)
    landed = copy_with(
        landed, strike=struck, rolled=roll.shown, resisted=avoided.resisted, throw=avoided.throw
    )
    if blow.inflicts and not (landed.open_throw or avoided.passed_through):
        landed = with_riders(landed, blow, rules, dice, working, awaited)
    entry = table_entry(blow, struck, pack, dice, working)
    voice_doubts(blow, working)
    return copy_with(landed, entry=entry) if entry else landed


def land(
    blow: Blow,
    harm: Harm,
    critical: bool,
    rules: Rules,
    dice: Dice,
    working: Working,
    awaited: Container[str] = (),
) -> Resolution:
    """What the damage that got through does, and the save that it forces."""
    if working.own:
        harm = as_taken(working.own, blow, harm)
    target, damage, coup = blow.target, harm.lethal + harm.nonlethal, None
    before = vitals_of(target, rules)
    after = after_wound(wound := harm.wound, target, before, rules, working)
    changes: tuple[Change, ...] = (wound,) if damage or harm.absorbed else ()
    if working.own and working.own.ledger.changes:
        more, after = working.own.settle(after)
        changes = (wound, *more)
    if blow.coup_de_grace and critical:
        coup = save_or_die(blow, harm.lethal, after, rules, dice, working, awaited)
    if coup and coup.saved is None:
        return Resolution(before=before, after=before, coup=coup)
    if coup and not coup.saved:
        failed = death(blow, rules)
        dead = applied(failed, target, after, rules)
        return Resolution(before, dead, (*changes, failed), damage=damage, coup=coup)
    save = massive_damage_save(blow, harm, after, rules, working)
    save = save or knockout_save(target, harm.nonlethal, after, rules, working)
    return Resolution(before, after, changes, damage=damage, coup=coup, save=save)


def resolve_save(hit: Resolution, action: Roll, now: Vitals, pack: Pack, dice: Dice) -> Resolution:
    """Closes a hit's open save, for a target that by `now` may have been hurt or healed again."""
    assert hit.save
    rules, working = pack.rules_for(action.target), working_after(hit, action, now, pack, dice)
    save = attempt(hit.save, action, rules, dice, working)
    action = copy_with(action, target=action.target.with_effects(now.effects))
    failed = failure(save, action, rules, dice, working)
    closed = copy_with(
        hit,
        save=save,
        before_save=now,
        after=applied(failed, action.target, now, rules) if failed else now,
        changes=(*hit.changes, failed) if failed else hit.changes,
    )
    return concluded(closed, working)


def _resolve_healing(
    healing: Healing, pack: Pack, dice: Dice, working: Working, awaited: Container[str]
) -> Resolution:
    rules = pack.rules_for(healing.target)
    given = _healing_given(healing, rules, dice, working)
    if is_harmful(healing, rules):
        say_reaction(f"{(healing.energy or '').title()} energy hurts it", rules, working)
        return _resolve_hit(as_blow(healing, given), pack, dice, working, awaited)
    return heal(healing, given, rules, working)


def heal(healing: Healing, given: int, rules: Rules, working: Working) -> Resolution:
    """Of healing that does no harm."""
    target = healing.target
    if not is_healed(healing, rules):
        say_reaction(f"{(healing.energy or '').title()} energy does not heal it", rules, working)
        vitals = vitals_of(target, rules)
        return Resolution(before=vitals, after=vitals, rolled=given)
    reacts = reaction(target, healing.energy, rules)
    if not reacts and (kind := target.counts_as(("undead", "construct"))):
        working.warn("healing", f"Does this healing work on the {kind}? Positive energy does not")
    if not (scene := working.own) or scene.was_dead:
        return cure(healing, given, rules, working)
    given, before = with_its_amount(scene, "healing", given, ("heal",)), scene.vitals
    first, now = scene.settle(before)  # as its rules saw the hit points before the healing
    cured = cure(copy_with(healing, target=target.with_vitals(now)), given, rules, working)
    # The first change says that it heals.
    return copy_with(cured, before=before, changes=(*(first and (Cure(0), *first)), *cured.changes))


def cure(action: Roll, given: int, rules: Rules, working: Working) -> Resolution:
    target, overrides, amount = action.target, action.overrides, given
    before = vitals_of(target, rules)
    if overrides.amount is not None:
        amount = overrides.amount
        working.ruling("amount", f"{amount} healing, not {given}")
    elif overrides.half:
        amount //= 2
        working.ruling("half", f"Half of {given} healing")
    after = healed(target, before, amount, rules, "both")
    if before.state == "dead":
        working.warn("healing", "Healing does nothing for the dead")
    else:
        working.note("healing", f"{amount} healing, {after.hp - before.hp} regained")
    return Resolution(before=before, after=after, changes=(Cure(amount),), rolled=amount)


def _healing_given(healing: Healing, rules: Rules, dice: Dice, working: Working) -> int:
    name, scene = healing.shared_die("healing"), is_healed(healing, rules) and working.own
    if scene and (reworked := reworked_healing(healing, before_the_healing(scene), working)):
        reworked.tell(amount := max(reworked.roll(dice, name), 0), dice, name, working)
        return amount
    if healing.amount is not None or not healing.formula:
        return healing.amount or 0
    amount = max(healing.formula.roll(dice, name), 0)
    working.note("healing.roll", f"{healing.formula} rolls {amount}")
    return amount

"""The order of one attack, from the roll to the save; and healing."""

from vtt_bridge.engine.actions import Blow, Healing
from vtt_bridge.engine.anatomy import aim
from vtt_bridge.engine.attack_roll import Strike, strike
from vtt_bridge.engine.changes import Change, Cure, Wound, applied
from vtt_bridge.engine.creature import Vitals
from vtt_bridge.engine.damage_roll import roll_damage
from vtt_bridge.engine.defences import Harm, defend
from vtt_bridge.engine.dice import Dice
from vtt_bridge.engine.doubts import voice_doubts
from vtt_bridge.engine.effect_tables import table_entry
from vtt_bridge.engine.knockout import knockout_save
from vtt_bridge.engine.massive_damage import massive_damage_save
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.saves import Save, attempt, failure
from vtt_bridge.engine.states import vitals_of
from vtt_bridge.engine.weapon_qualities import with_bane
from vtt_bridge.engine.weapons import as_wielded
from vtt_bridge.engine.working import Step, Working
from vtt_bridge.engine.wounds import healed, wounded
from vtt_bridge.schema.values import copy_with, value


@value
class Resolution:
    before: Vitals
    after: Vitals
    changes: tuple[Change, ...] = ()  # what took it from the one to the other
    strike: Strike = Strike()
    rolled: int = 0  # damage before any defence, or healing before the maximum stops it
    damage: int = 0
    save: Save | None = None
    before_save: Vitals | None = None  # once the save is rolled
    entry: str = ""  # from a critical or fumble table
    steps: tuple[Step, ...] = ()

    @property
    def open_save(self) -> Save | None:
        return self.save if self.save and self.save.saved is None else None


def resolve(action: Blow | Healing, pack: Pack, dice: Dice) -> Resolution:
    if isinstance(action, Healing):
        return resolve_healing(action, pack, dice)
    hit = resolve_hit(action, pack, dice)
    return resolve_save(hit, action, hit.after, pack, dice) if hit.save else hit


def resolve_hit(blow: Blow, pack: Pack, dice: Dice) -> Resolution:
    """A blow as far as the save that it forces, which is left open."""
    rules, working = pack.rules_for(blow.target), Working()
    blow = with_bane(blow, pack, working)
    struck = strike(blow, pack, dice, working)
    if not struck.hit:
        vitals = vitals_of(blow.target, rules)
        entry = table_entry(blow, struck, pack, dice, working)
        steps = tuple(working.steps)
        return Resolution(before=vitals, after=vitals, strike=struck, entry=entry, steps=steps)

    blow = as_wielded(blow, pack, working)
    aimed = aim(blow, struck.critical, rules, dice, working)
    roll = roll_damage(blow, aimed, pack, dice, working)
    landed = land(blow, defend(blow, roll, rules, working), rules, working)
    if struck.critical and not aimed.critical:
        struck = copy_with(struck, critical=False)
    entry = table_entry(blow, struck, pack, dice, working)
    voice_doubts(blow, working)
    return copy_with(
        landed, strike=struck, rolled=roll.shown, entry=entry, steps=tuple(working.steps)
    )


def land(blow: Blow, harm: Harm, rules: Rules, working: Working) -> Resolution:
    """What the damage that got through does, and the save that it forces."""
    target = blow.target
    before = vitals_of(target, rules)
    after = wounded(target, before, harm.lethal, harm.nonlethal, rules, working)
    save = massive_damage_save(blow, harm, after, rules, working)
    save = save or knockout_save(target, harm.nonlethal, after, rules, working)
    damage = harm.lethal + harm.nonlethal
    changes = (Wound(harm.lethal, harm.nonlethal),) if damage else ()
    return Resolution(before=before, after=after, changes=changes, damage=damage, save=save)


def resolve_save(hit: Resolution, blow: Blow, now: Vitals, pack: Pack, dice: Dice) -> Resolution:
    """Closes a hit's open save, for a target that by `now` may have been hurt or healed again."""
    assert hit.save
    rules, working = pack.rules_for(blow.target), Working()
    save = attempt(hit.save, blow, rules, dice, working)
    failed = failure(save, blow, rules, dice, working)
    return copy_with(
        hit,
        save=save,
        before_save=now,
        after=applied(failed, blow.target, now, rules) if failed else now,
        changes=(*hit.changes, failed) if failed else hit.changes,
        steps=(*hit.steps, *working.steps),
    )


def resolve_healing(healing: Healing, pack: Pack, dice: Dice) -> Resolution:
    target, overrides, working = healing.target, healing.overrides, Working()
    rules = pack.rules_for(target)
    before = vitals_of(target, rules)

    amount = given = _healing_given(healing, dice, working)
    if overrides.amount is not None:
        amount = overrides.amount
        working.ruling("amount", f"{amount} healing, not {given}")
    elif overrides.half:
        amount //= 2
        working.ruling("half", f"Half of {given} healing")

    after = healed(target, before, amount, rules)
    if before.state == "dead":
        working.warn("healing", "Healing does nothing for the dead")
    else:
        working.note("healing", f"{amount} healing, {after.hp - before.hp} regained")
    if kind := target.counts_as(("undead", "construct")):
        working.warn("healing", f"Does this healing work on the {kind}? Positive energy does not")
    changes, steps = (Cure(amount),), tuple(working.steps)
    return Resolution(before=before, after=after, changes=changes, rolled=amount, steps=steps)


def _healing_given(healing: Healing, dice: Dice, working: Working) -> int:
    if healing.amount is not None or not healing.formula:
        return healing.amount or 0
    amount = max(healing.formula.roll(dice, "healing"), 0)
    working.note("healing.roll", f"{healing.formula} rolls {amount}")
    return amount

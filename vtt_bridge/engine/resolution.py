"""The order of one attack, from the roll to the save; and healing."""

from collections.abc import Container

from vtt_bridge.engine.actions import Blow, Healing, Roll
from vtt_bridge.engine.anatomy import aim
from vtt_bridge.engine.attack_roll import Strike, strike
from vtt_bridge.engine.avoidance import avoid, with_stakes
from vtt_bridge.engine.changes import Change, Cure, Wound, applied
from vtt_bridge.engine.coup_de_grace import death, save_or_die
from vtt_bridge.engine.creature import Vitals
from vtt_bridge.engine.damage_roll import roll_damage
from vtt_bridge.engine.defences import Harm, defend
from vtt_bridge.engine.dice import Dice
from vtt_bridge.engine.doubts import voice_doubts
from vtt_bridge.engine.effect_tables import table_entry
from vtt_bridge.engine.energy import as_blow, heals_instead, is_harmful, reaction, say_reaction
from vtt_bridge.engine.firearms import as_fired
from vtt_bridge.engine.knockout import knockout_save
from vtt_bridge.engine.massive_damage import massive_damage_save
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.saves import Save, attempt, failure, save_bonus
from vtt_bridge.engine.saving_throws import Throw
from vtt_bridge.engine.states import vitals_of
from vtt_bridge.engine.weapon_qualities import with_bane
from vtt_bridge.engine.weapons import as_wielded
from vtt_bridge.engine.working import Step, Working
from vtt_bridge.engine.wounds import healed, wounded
from vtt_bridge.schema.values import copy_with, value

SAVES = frozenset({"saving_throw", "coup_de_grace", "save"})  # the dice that a player may roll


@value
class Resolution:
    before: Vitals
    after: Vitals
    changes: tuple[Change, ...] = ()  # what took it from the one to the other
    strike: Strike = Strike()
    rolled: int = 0  # damage before any defence, or healing before the maximum stops it
    resisted: bool = False
    throw: Throw | None = None
    damage: int = 0
    coup: Throw | None = None
    save: Save | None = None  # the one that the damage forces
    before_save: Vitals | None = None  # once that is rolled
    entry: str = ""  # from a critical or fumble table
    steps: tuple[Step, ...] = ()

    @property
    def open_throw(self) -> Throw | None:
        """While there is one, nothing has happened yet."""
        last = self.coup or self.throw
        return last if last and last.saved is None else None

    @property
    def open_save(self) -> Save | None:
        return self.save if self.save and self.save.saved is None else None

    @property
    def open_die(self) -> str | None:
        """Which of `SAVES` it waits for."""
        throw = self.open_throw
        return throw.die if throw else "save" if self.open_save else None

    @property
    def heals(self) -> bool:
        return bool(self.changes) and isinstance(self.changes[0], Cure)


def resolve(
    action: Blow | Healing, pack: Pack, dice: Dice, awaited: Container[str] = ()
) -> Resolution:
    """It goes as far as the first save whose die is `awaited`, and has not come with it."""
    if isinstance(action, Healing):
        result = _resolve_healing(action, pack, dice, awaited)
    else:
        result = _resolve_hit(action, pack, dice, Working(), awaited)
    if not result.save:
        return result
    if "save" in awaited and not (action.rolled.save or action.overrides.save):
        # A missing Fortitude comes up now, and not when the player has rolled.
        save_bonus(result.save, action, pack.rules_for(action.target))
        return result
    return resolve_save(result, action, result.after, pack, dice)


def as_delivered(blow: Blow, pack: Pack, working: Working) -> Blow:
    """With all that bears on its attack roll."""
    fired = as_fired(blow, pack.rules_for(blow.target), working)
    return with_bane(with_stakes(fired), pack, working)


def _resolve_hit(
    blow: Blow, pack: Pack, dice: Dice, working: Working, awaited: Container[str]
) -> Resolution:
    """A blow as far as the save that its damage forces, which is left open."""
    rules, blow = pack.rules_for(blow.target), as_delivered(blow, pack, working)
    struck = strike(blow, pack, dice, working)
    if not struck.hit:
        vitals = vitals_of(blow.target, rules)
        entry = table_entry(blow, struck, pack, dice, working)
        steps = tuple(working.steps)
        return Resolution(before=vitals, after=vitals, strike=struck, entry=entry, steps=steps)

    blow, is_a_cure = as_wielded(blow, pack, working), heals_instead(blow, rules)
    aimed = aim(blow, struck.critical and not is_a_cure, rules, dice, working)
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
    entry = table_entry(blow, struck, pack, dice, working)
    voice_doubts(blow, working)
    return copy_with(
        landed,
        strike=struck,
        rolled=roll.shown,
        resisted=avoided.resisted,
        throw=avoided.throw,
        entry=entry,
        steps=tuple(working.steps),
    )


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
    target, damage, coup = blow.target, harm.lethal + harm.nonlethal, None
    before = vitals_of(target, rules)
    after = wounded(target, before, harm.lethal, harm.nonlethal, rules, working)
    changes = (Wound(harm.lethal, harm.nonlethal),) if damage else ()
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
    rules, working = pack.rules_for(action.target), Working()
    save = attempt(hit.save, action, rules, dice, working)
    failed = failure(save, action, rules, dice, working)
    return copy_with(
        hit,
        save=save,
        before_save=now,
        after=applied(failed, action.target, now, rules) if failed else now,
        changes=(*hit.changes, failed) if failed else hit.changes,
        steps=(*hit.steps, *working.steps),
    )


def _resolve_healing(
    healing: Healing, pack: Pack, dice: Dice, awaited: Container[str]
) -> Resolution:
    target, working = healing.target, Working()
    rules, given = pack.rules_for(target), _healing_given(healing, dice, working)
    energy, reacts = (healing.energy or "").title(), reaction(target, healing.energy, rules)
    if is_harmful(healing, rules):
        say_reaction(f"{energy} energy hurts it", rules, working)
        return _resolve_hit(as_blow(healing, given), pack, dice, working, awaited)
    if reacts in ("hurts", "nothing"):
        say_reaction(f"{energy} energy does not heal it", rules, working)
        vitals = vitals_of(target, rules)
        return Resolution(before=vitals, after=vitals, rolled=given, steps=tuple(working.steps))
    if not reacts and (kind := target.counts_as(("undead", "construct"))):
        working.warn("healing", f"Does this healing work on the {kind}? Positive energy does not")
    return cure(healing, given, rules, working)


def cure(action: Roll, given: int, rules: Rules, working: Working) -> Resolution:
    target, overrides, amount = action.target, action.overrides, given
    before = vitals_of(target, rules)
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
    changes, steps = (Cure(amount),), tuple(working.steps)
    return Resolution(before=before, after=after, changes=changes, rolled=amount, steps=steps)


def _healing_given(healing: Healing, dice: Dice, working: Working) -> int:
    if healing.amount is not None or not healing.formula:
        return healing.amount or 0
    amount = max(healing.formula.roll(dice, healing.shared_die("healing")), 0)
    working.note("healing.roll", f"{healing.formula} rolls {amount}")
    return amount

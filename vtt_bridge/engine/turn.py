"""The start of a turn: effects end, regeneration heals, ongoing damage hurts, the dying roll."""

from collections.abc import Container

from attrs import define, field

from vtt_bridge.engine.actions import Blow, Overrides, TurnStart
from vtt_bridge.engine.anatomy import Aim
from vtt_bridge.engine.applying import YET_TO_ACT, applied, taken_of
from vtt_bridge.engine.avoidance import NO_AVOIDANCE
from vtt_bridge.engine.changes import (
    Change,
    Countdown,
    Cure,
    End,
    Gain,
    Ongoing,
    Stabilising,
    Wound,
)
from vtt_bridge.engine.creature import Creature, Vitals
from vtt_bridge.engine.damage_roll import roll_damage
from vtt_bridge.engine.defences import defend
from vtt_bridge.engine.dice import Dice, Renamed
from vtt_bridge.engine.dying import roll_to_stabilise
from vtt_bridge.engine.effects import Effect, effect_of
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.regeneration import lacks_its_exceptions
from vtt_bridge.engine.regrowth import STOPPED, regenerates_by
from vtt_bridge.engine.result import Check, Resolution
from vtt_bridge.engine.rules import Rules
from vtt_bridge.engine.saving_throws import Throw, thrown
from vtt_bridge.engine.states import NO_VITALS, vitals_of
from vtt_bridge.engine.working import Step, Working
from vtt_bridge.engine.wounds import REGENERATES, Heals, is_dying
from vtt_bridge.schema.values import copy_with

_PLAINLY = Aim(critical=False, precise=False)
_ALREADY_ON_IT = Overrides(magical=True, area=False)


def resolve_turn(
    turn: TurnStart, pack: Pack, dice: Dice, working: Working, awaited: Container[str]
) -> Resolution:
    rules, countdown = pack.rules_for(turn.target), Countdown(turn.target.id, turn.rounds)
    asides = tuple((other, (countdown,)) for other in turn.others)
    if turn.target.hp is None:  # it has only ever attacked or cast, and its spells must still end
        return Resolution(NO_VITALS, NO_VITALS, asides=asides)
    before = vitals_of(turn.target, rules)
    upkeep = _Upkeep(turn, pack, rules, dice, working, awaited, before)
    upkeep.apply(countdown)  # even without effects, as a correction may bring one back
    upkeep.heal()
    if (throw := upkeep.save_to_end()) and throw.saved is None:
        working.steps.clear()  # nothing has happened yet
        return Resolution(before, before, throw=throw)
    upkeep.take_ongoing_damage()
    check = upkeep.stabilise() if is_dying(turn.target, before, rules) else None
    upkeep.get_ready_to_act()
    return Resolution(
        before,
        upkeep.now,
        tuple(upkeep.changes),
        throw=throw,
        damage=upkeep.damage,
        check=check,
        regained=upkeep.regained,
        asides=asides,
    )


@define
class _Upkeep:
    turn: TurnStart
    pack: Pack
    rules: Rules
    dice: Dice
    working: Working
    awaited: Container[str]
    now: Vitals
    changes: list[Change] = field(factory=list)
    damage: int = 0
    regained: int = 0

    @property
    def creature(self) -> Creature:
        return self.turn.target.with_vitals(self.now)

    def apply(self, change: Change) -> None:
        self.changes.append(change)
        self.now = applied(change, self.turn.target, self.now, self.rules)

    def heal(self) -> None:
        creature, rule = self.turn.target, self.rules.regeneration
        if creature.regeneration and (kind := regenerates_by(creature, self.rules)):
            if not self.now.effects.named(STOPPED):
                self._heal("Regeneration", creature.regeneration["amount"], REGENERATES[kind])
            elif self.now.state != "dead":
                self.working.note("turn.healing", "Its regeneration is stopped this turn")
        if creature.fast_healing and rule.fast_healing:
            heals: Heals = "nonlethal first" if rule.nonlethal_first else "both"
            self._heal("Fast healing", creature.fast_healing, heals)

    def save_to_end(self) -> Throw | None:
        """As one who is on fire does."""
        effect = next((e for e in self.now.effects if e.save_ends), None)
        if not (effect and effect.save_ends) or self.now.state == "dead":
            return None
        throw = Throw("saving_throw", effect.save_ends.kind, effect.save_ends.dc)
        turn = copy_with(self.turn, target=self.creature)
        throw = thrown(throw, turn, self.rules, self.dice, self.working, self.awaited)
        if throw.saved:
            self.apply(End(effect.name))
        return throw

    def take_ongoing_damage(self) -> None:
        """It forces no massive damage save."""
        effects = {effect.source: effect for effect in self.now.effects if effect.ongoing}
        if not (effects and self.rules.ongoing.enabled) or self.now.state == "dead":
            return
        wounds, steps, left = {}, {}, self.now
        for source, effect in effects.items():
            wounds[source], steps[source] = self._wound_of(effect, left)
            left = applied(wounds[source], self.turn.target, left, self.rules)  # pools are shared
        ongoing = Ongoing(tuple(wounds.items()))
        taken = taken_of(ongoing, self.now, self.rules)
        if len(taken) < len(wounds):
            self.working.note("turn.ongoing", "Only the worst bleeding counts")
        if (ruled := self.turn.overrides.amount) is not None:
            self.working.ruling("amount", f"{ruled} ongoing damage")
            taken = {next(iter(taken)): Wound(ruled, 0)}
            ongoing = Ongoing(tuple(taken.items()))
        else:
            self.working.steps += [step for source in taken for step in steps[source]]
        self.damage += sum(wound.lethal + wound.nonlethal for wound in taken.values())
        self.apply(ongoing)

    def stabilise(self) -> Check | None:
        if not (self.rules.dying.enabled and is_dying(self.turn.target, self.now, self.rules)):
            return None
        turn, is_hurt, hp = copy_with(self.turn, target=self.creature), self.damage > 0, self.now.hp
        check = roll_to_stabilise(
            turn, self.rules, self.dice, self.working, self.awaited, is_hurt=is_hurt
        )
        if check.passed is not None:
            self.apply(Stabilising(check.passed))
            self.damage += hp - self.now.hp
        return check

    def get_ready_to_act(self) -> None:
        creature, rule = self.turn.target, self.rules.dying
        is_strained = self.now.state == "disabled" and not creature.ferocity
        if is_strained and rule.enabled and rule.acting_costs:
            keys = {"name": YET_TO_ACT, "unlisted": True, "rounds": 1, "timer": creature.id}
            self.apply(Gain(effect_of(keys)))

    def _heal(self, name: str, amount: int, heals: Heals) -> None:
        """One who is whole gets it too, in case a correction leaves it hurt."""
        before = self.now
        if before.state == "dead":
            return
        self.apply(Cure(amount := self._as_ruled(amount), heals))
        gained, woken = self.now.hp - before.hp, before.nonlethal - self.now.nonlethal
        self.regained += gained
        healed = [f"{gained} hp"] * bool(gained) + [f"{woken} nonlethal"] * bool(woken)
        if healed:
            self.working.note("turn.healing", f"{name} {amount} heals {' and '.join(healed)}")

    def _as_ruled(self, healing: int) -> int:
        """The GM's amount is for the turn's ongoing damage or, if it has none, for its healing."""
        overrides = self.turn.overrides
        is_hurt = any(effect.ongoing and not effect.bleed for effect in self.now.effects)
        if is_hurt or (overrides.amount is None and not overrides.half):
            return healing
        if overrides.amount is None:
            self.working.ruling("half", f"Half of {healing} healing")
            return healing // 2
        self.working.ruling("amount", f"{overrides.amount} healing, not {healing}")
        return overrides.amount * (not any(isinstance(each, Cure) for each in self.changes))

    def _wound_of(self, effect: Effect, vitals: Vitals) -> tuple[Wound, list[Step]]:
        target, working = self.turn.target.with_vitals(vitals), Working()
        overrides = copy_with(_ALREADY_ON_IT, half=self.turn.overrides.half)
        blow = Blow(target=target, damage=effect.ongoing, source="other", overrides=overrides)
        dice = Renamed(self.dice, f"ongoing.{effect.source}.")
        roll = roll_damage(blow, _PLAINLY, self.pack, dice, working)
        harm = defend(blow, roll, NO_AVOIDANCE, self.rules, working)
        if lacks_its_exceptions(blow, self.rules):
            working.warn("regeneration", "The bridge has not been told what it can't regenerate")
        steps = [Step("turn.ongoing", f"{effect.label}: {s.text}", s.kind) for s in working.steps]
        return harm.wound, steps

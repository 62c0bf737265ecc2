"""Puts an event through the engine, on the creatures of a scene: for the first time, or again."""

from collections.abc import Callable
from functools import partial

from attrs import define

from vtt_bridge.cards.story import Occasion
from vtt_bridge.engine.actions import Blow, Healing
from vtt_bridge.engine.changes import Change, replaced
from vtt_bridge.engine.creature import Vitals
from vtt_bridge.engine.dice import Cup, Dice, Faces
from vtt_bridge.engine.pack import Pack, Setting
from vtt_bridge.engine.resolution import Resolution, resolve, resolve_hit, resolve_save
from vtt_bridge.engine.saves import Fate, save_bonus
from vtt_bridge.protocol.events import Attack, Damage, Heal
from vtt_bridge.schema.values import copy_with
from vtt_bridge.table.case import Case, Traits, Version, dressed
from vtt_bridge.table.influence import options_that_mattered
from vtt_bridge.table.scene import Scene
from vtt_bridge.table.state import TableState

Playable = Attack | Damage | Heal
KeptDice = dict[str, Faces]


@define
class Judgement:
    version: Version
    changes: tuple[Change, ...]  # the hit or healing, and then any save
    options: tuple[Setting, ...]
    occasion: Occasion = "event"


@define
class Judge:
    scene: Scene
    state: TableState
    pack: Pack
    throw: Callable[[int], int]

    def first(self, event: Playable, dice: KeptDice) -> Judgement:
        traits = self._traits_of(event)
        resolving = partial(_resolved, dressed(event, traits), self._asks_for_save(event, dice))
        version, options = self._version(event, traits, dice, resolving)
        resolution = version.resolution
        target_id, before, after = event.target.id, resolution.before, resolution.after
        changes: tuple[Change, ...] = (Change(target_id, before, resolution.before_save or after),)
        if resolution.before_save:
            changes += (Change(target_id, resolution.before_save, after),)
        self.scene.move(target_id, after)
        return Judgement(version, changes, options)

    def again(self, case: Case, event: Playable, dice: KeptDice) -> Judgement:
        """Takes back what the case has done, and judges `event` in its place."""
        standing = case.standing
        if standing and is_only_the_save(standing, event) and not self._asks_for_save(event, dice):
            return self.save(case, event, dice)
        if case.watched:
            judgement = self.first(event, dice)
        elif standing and standing.event.target == event.target:
            judgement = self._where_it_fell(case, standing, event, dice)
        else:
            self.scene.reverse(case.changes)
            target = self.scene.as_it_stands(event.target)
            judgement = self.first(copy_with(event, target=target), dice)
        if standing:
            judgement.occasion = "amend"
        return judgement

    def save(self, case: Case, event: Playable, dice: KeptDice) -> Judgement:
        """Closes the standing hit's save, on the hit points of the moment."""
        hit = case.standing
        assert hit
        blow = dressed(event, hit.traits)
        assert isinstance(blow, Blow)
        now = self.scene.vitals(blow.target.id)
        closing = partial(resolve_save, hit.resolution, blow, now)
        version, options = self._version(event, hit.traits, dice, closing)
        change = Change(blow.target.id, now, version.resolution.after)
        self.scene.move(change.creature, change.after)
        return Judgement(version, (*case.changes, change), options, "save")

    def _where_it_fell(
        self, case: Case, standing: Version, event: Playable, dice: KeptDice
    ) -> Judgement:
        """Judged on the hit points that it first met, so that all that came after it is kept."""
        target = dressed(event, self._traits_of(event)).target
        rules = self.pack.rules_for(target)
        now = self.scene.vitals(target.id)
        judgement = self.first(event, dice)
        old, (hit, *save) = case.changes, judgement.changes

        # A failure that stands keeps its place in time, and a new one falls on the present.
        if save and _fate(judgement.version) == _fate(standing) is not None:
            moment = replaced(old[:1], [hit], target, old[1].before, rules)
            save = [self._failure(judgement.version, moment)]
            now = replaced(old, [hit, *save], target, now, rules)
        else:
            now = replaced(old, [hit], target, now, rules)
            save = [self._failure(judgement.version, now)] if _fate(judgement.version) else []
            now = save[0].after if save else now
        self.scene.move(target.id, now)
        return Judgement(judgement.version, (hit, *save), judgement.options)

    def _failure(self, version: Version, moment: Vitals) -> Change:
        """What a version's failed save would do to a target that stood so."""
        blow = dressed(version.event, version.traits)
        assert isinstance(blow, Blow)
        cup = Cup(self.throw, version.dice)
        after = resolve_save(version.resolution, blow, moment, self.pack, cup).after
        return Change(blow.target.id, moment, after)

    def _asks_for_save(self, event: Playable, dice: KeptDice) -> bool:
        if not isinstance(event, Blow) or self.state.settings.saves != "ask_pcs":
            return False
        is_pc = dressed(event, self._traits_of(event)).target.role == "pc"
        return is_pc and not (event.rolled.save or event.overrides.save or "save" in dice)

    def _version(
        self,
        event: Playable,
        traits: Traits,
        dice: KeptDice,
        resolving: Callable[[Pack, Dice], Resolution],
    ) -> tuple[Version, tuple[Setting, ...]]:
        cup = Cup(self.throw, dice)
        resolution = resolving(self.pack, cup)
        version = Version(event=event, traits=traits, dice=cup.faces, resolution=resolution)
        return version, options_that_mattered(resolving, self.pack, cup.faces, resolution)

    def _traits_of(self, event: Playable) -> Traits:
        if not self.state.traits:
            return {}
        ids = (event.target.id, event.attacker and event.attacker.id)
        return {id_: self.state.traits[id_] for id_ in ids if id_ and id_ in self.state.traits}


def is_only_the_save(standing: Version, event: Playable) -> bool:
    """Whether `event` is the standing hit, whose save is open, with nothing new but that save."""
    hit = standing.event
    if not (standing.awaits_save and isinstance(hit, Blow) and isinstance(event, Blow)):
        return False
    rolled, overrides = copy_with(event.rolled, save=None), copy_with(event.overrides, save=None)
    return copy_with(event, rolled=rolled, overrides=overrides) == hit


def _fate(version: Version) -> Fate | None:
    """What its failed save cost, if it had one."""
    save = version.resolution.save
    return save.fate if save and save.saved is False else None


def _resolved(action: Blow | Healing, waits: bool, pack: Pack, dice: Dice) -> Resolution:
    if not (waits and isinstance(action, Blow)):
        return resolve(action, pack, dice)
    hit = resolve_hit(action, pack, dice)
    if hit.save:  # a missing Fortitude is refused now, not when the player has rolled
        save_bonus(hit.save, action, pack.rules_for(action.target))
    return hit

"""Puts an event on one target through the engine, and notes which settings mattered."""

from collections.abc import Callable, Iterator
from functools import partial

from vtt_bridge.engine.creature import Creature, MissingStatisticError
from vtt_bridge.engine.dice import Cup, Dice, UnrolledDieError, no_new_dice
from vtt_bridge.engine.pack import Pack, Setting
from vtt_bridge.engine.resolution import resolve, resolve_save
from vtt_bridge.engine.result import SAVES, Resolution
from vtt_bridge.engine.strike import Strike
from vtt_bridge.engine.working import Step
from vtt_bridge.errors import InvalidError
from vtt_bridge.journal.moment import vitals_on
from vtt_bridge.journal.record import KeptDice, Version, shared_and_own
from vtt_bridge.protocol.events import Playable
from vtt_bridge.protocol.traits import Traits, between_traits
from vtt_bridge.schema.values import copy_with
from vtt_bridge.settings.sheet_wording import traits_in_words
from vtt_bridge.settings.wording import option_in_words
from vtt_bridge.table.creatures import known_creature
from vtt_bridge.table.draft import Draft

_Resolving = Callable[[Pack, Dice], Resolution]

_WATCHING = Step("settings.apply", "Watch only: nothing is applied", "setting")


def judge(
    event: Playable, dice: KeptDice, draft: Draft, *, leaves_saves_open: bool = False
) -> Version:
    traits = draft.timelines.traits_of(event)
    action = between_traits(event, traits) if traits else event
    waits = leaves_saves_open or rolls_own_saves(event.target, draft)
    resolving = partial(resolve, action, awaited=SAVES.difference(dice) if waits else ())
    return _version(event, traits, dice, resolving, draft)


def judge_save(hit: Version, event: Playable, dice: KeptDice, draft: Draft) -> Version:
    """Closes a standing hit's save, on its own terms and the hit points of the moment."""
    blow = between_traits(event, hit.traits)
    now = known_creature(blow.target.id, draft).vitals
    closing = partial(
        resolve_save, hit.resolution, blow, hit.resolution.after if draft.record.watched else now
    )
    version = _version(event, hit.traits, dice, closing, draft)
    notes = tuple(dict.fromkeys(hit.notes + version.notes))
    return copy_with(version, notes=notes, amended=hit.amended)


def rolls_own_saves(target: Creature, draft: Draft) -> bool:
    return draft.settings.saves == "ask_pcs" and draft.under_traits(target)[0].role == "pc"


def _version(
    event: Playable, traits: Traits, dice: KeptDice, resolving: _Resolving, draft: Draft
) -> Version:
    cup = Cup(draft.throw, draft.record.dice | dice)
    try:
        resolution, lacks = resolving(draft.pack, cup), None
    except MissingStatisticError as error:
        if not event.is_part:
            raise
        vitals = vitals_on(event.target)  # it may yet hit, so all else that would hold it is said
        resolution, lacks = Resolution(vitals, vitals, strike=Strike(hit=True)), error.missing
    finally:  # the damage is rolled once, even if the event has to be judged in another way
        shared, own = shared_and_own(cup.faces)
        if shared != draft.record.dice:
            draft.record = copy_with(draft.record, dice=shared)
    options: tuple[Setting, ...] = ()
    if draft.pack.options and not lacks:
        options = _options_that_mattered(resolving, draft.pack, cup.faces, resolution)
    notes = tuple(_notes(event, traits, options, draft))
    seq = draft.timelines.seq
    places = (seq,) * len(resolution.changes)
    return Version(event, resolution, seq, places, traits, own, notes, lacks=lacks)


def _notes(
    event: Playable, traits: Traits, options: tuple[Setting, ...], draft: Draft
) -> Iterator[Step]:
    for option in options:
        yield Step(option.path, option_in_words(option, draft.pack), "setting")
    for creature in (event.attacker, event.target) if traits else ():
        if creature and (own := traits.get(creature.id)):
            yield Step(
                "traits", f"Your changes to {creature.label}: {traits_in_words(own)}", "setting"
            )
    if draft.record.watched:
        yield _WATCHING


def _options_that_mattered(
    resolving: _Resolving, pack: Pack, dice: KeptDice, actual: Resolution
) -> tuple[Setting, ...]:
    """Found by resolving the event without them."""

    def differs(other: Pack) -> bool:
        try:
            return _unworded(resolving(other, Cup(no_new_dice, dice))) != _unworded(actual)
        except (UnrolledDieError, InvalidError):
            return True

    if not differs(pack.without_options):
        return ()
    each = tuple(option for option, other in pack.without_each_option if differs(other))
    return each or pack.options  # where either of two would have done it, neither shows alone


def _unworded(resolution: Resolution) -> Resolution:
    save = resolution.save and copy_with(resolution.save, terms="", book_fate=None)
    return copy_with(resolution, save=save, steps=())

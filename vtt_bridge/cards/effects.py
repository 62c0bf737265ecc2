"""Effects that have begun, changed or ended, in words."""

from collections.abc import Callable, Iterator

from vtt_bridge.engine.effect_wording import ongoing_in_words
from vtt_bridge.engine.effects import Effect, Effects
from vtt_bridge.engine.own.form import counter_label
from vtt_bridge.schema.values import copy_with

Shown = Callable[[Effect], bool]


def described(effect: Effect) -> str:
    """As in "Bleed 1d6" or "Stoneskin 70 (5 rounds)"."""
    size = _amount(effect) or (ongoing_in_words(effect.ongoing) if effect.bleed else "")
    rounds = effect.rounds and f"({effect.rounds} round{'s' * (effect.rounds != 1)})"
    return " ".join(str(each) for each in (effect.label, size, rounds) if each)


def news(before: Effects, after: Effects, shown: Shown | None = None) -> Iterator[str]:
    """A round less is none."""
    for old, new in _pairs(before, after, shown):
        if old and new:
            if _amount(old) != _amount(new):
                yield f"{new.label} {old.amount} → {new.amount}"
        elif new:
            yield f"now {described(new)}"
        elif old:
            yield _ending(old)
    if before is not after:
        yield from _of_counters(before, after, shown)


def _of_counters(before: Effects, after: Effects, shown: Shown | None) -> Iterator[str]:
    """One that a creature lacks stands at its start."""
    for name, kept in {e.counter: e for e in (*before, *after) if e.counter}.items():
        old, new = (
            (effects.counter(name) or copy_with(kept, amount=kept.start))
            for effects in (before, after)
        )
        if old.amount != new.amount and (not shown or shown(kept)):
            yield f"{counter_label(name)} {old.amount} → {new.amount}"


def plain_to_see(before: Effects, after: Effects) -> Iterator[str]:
    """Of a creature that is no PC, and so without numbers."""
    for old, new in _pairs(before, after, lambda effect: effect.visible and not effect.secret):
        if new and not old:
            yield f"now {new.label}"
        elif old and not new:
            yield _ending(old)


def _ending(effect: Effect) -> str:
    return f"{effect.label} {'end' if effect.label.endswith(('levels', 'points')) else 'ends'}"


def _pairs(
    before: Effects, after: Effects, shown: Shown | None
) -> Iterator[tuple[Effect | None, Effect | None]]:
    if before is after:
        return iter(())
    old, new = (
        {_key(e): e for e in effects if not e.unlisted and (not shown or shown(e))}
        for effects in (before, after)
    )
    return ((old.get(key), new.get(key)) for key in old | new)


def _key(effect: Effect) -> tuple[object, ...]:
    """A loss that lasts is one, whatever has added to it."""
    is_a_tally = effect.amount and effect.rounds is None
    return effect.name, effect.absorbs, None if is_a_tally else effect.source


def _amount(effect: Effect) -> int:
    return 0 if effect.counts == "temp_hp" else effect.amount  # which the hit points show

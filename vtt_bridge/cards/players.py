"""The players' card. This is the one place that decides what they may see.

It never reads the working: even "19 is the minimum roll" gives an armour class away. Of a creature
that is not a PC it shows what anyone watching would know: the dice, hit or miss, and a fall
with its cause.
"""

from collections.abc import Iterator

from vtt_bridge.cards.card import Card, Line, render
from vtt_bridge.cards.story import Effect, Story
from vtt_bridge.engine.actions import Healing
from vtt_bridge.engine.saves import Save
from vtt_bridge.engine.states import DOWN, is_felled


def players_card(story: Story) -> Card:
    tone, verdict = story.verdict
    texts = []
    if story.occasion == "save":  # they have seen the hit, and must not take this for another
        tone, verdict = "save", "Fortitude save"
    elif story.occasion != "undo":
        texts += [", ".join(_rolls(story)), story.resolution.entry]
    if story.resolution.save and story.occasion != "undo":
        texts.append(_save(story, story.resolution.save))
    lines: list[Line] = [("working", text) for text in texts if text]
    lines += [("result", sight) for effect in story.effects if (sight := _sight(effect))]
    return render("all", tone, story.title, verdict, lines)


def _rolls(story: Story) -> Iterator[str]:
    resolution = story.resolution
    if resolution.strike.total is not None:
        yield f"Attack {resolution.strike.total}"
    if isinstance(story.action, Healing):
        yield f"{resolution.rolled} healing"
    elif resolution.rolled:
        yield f"{resolution.rolled} damage rolled"
        if story.action.target.role == "pc" and resolution.damage != resolution.rolled:
            yield f"{resolution.damage} taken"


def _save(story: Story, save: Save) -> str:
    target = story.action.target
    dazed = save.fate == "knockout" and save.saved
    cause = "Nonlethal blow" if save.fate == "knockout" else "Massive damage"
    if target.role != "pc":  # a save that leaves no sign would still give the threshold away
        if _fell_to_the_save(story):
            return f"{cause}: {target.label} fails its Fortitude save"
        return f"{target.label} is dazed" if dazed else ""
    terms = f"{cause}: Fortitude"
    if save.saved is None:
        return f"{terms} DC {save.dc}. {target.label} must roll"
    roll = "" if save.total is None else f" with {save.total}"
    verdict = f"{'saved' if save.saved else 'failed'}{roll}{', dazed for 1 round' if dazed else ''}"
    return f"{terms} DC {save.dc}, {verdict}"


def _fell_to_the_save(story: Story) -> bool:
    """And not to the damage alone. The fall has to be on this card too."""
    before, after = story.resolution.before_save, story.resolution.after
    target = (e for e in story.effects if e.creature.id == story.action.target.id)
    is_seen = any(is_felled(effect.before, effect.after) for effect in target)
    return is_seen and before is not None and is_felled(before, after)


def _sight(effect: Effect) -> str | None:
    """Disabled and staggered mean exact hit points, so of a monster they go unsaid."""
    name, was_down, is_down = (
        effect.creature.label,
        effect.before.state in DOWN,
        effect.after.state in DOWN,
    )
    if effect.creature.role == "pc":
        return str(effect)
    if effect.kills:
        return f"{name} is dead"
    if is_down != was_down:
        return f"{name} falls" if is_down else f"{name} is back in the fight"
    return (
        f"{name} is down, not dead" if effect.before.state == "dead" != effect.after.state else None
    )

"""The players' card. This is the one place that decides what they may see.

It never reads the working: even "19 is the minimum roll" gives an armour class away. Of a creature
that is not a PC it shows what anyone watching would know: the dice, hit or miss, and a fall
with its cause.
"""

from collections.abc import Iterable, Iterator

from attrs import evolve

from vtt_bridge.cards.card import Card, Line, render
from vtt_bridge.cards.story import Story, Update
from vtt_bridge.engine.actions import Healing
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.saves import Save
from vtt_bridge.engine.states import DOWN, is_felled
from vtt_bridge.schema.values import copy_with


def players_card(story: Story) -> Card:
    action = story.action
    has_secret_name = action.target.public_name or (action.attacker and action.attacker.public_name)
    if has_secret_name or not story.is_new:
        story = _under_public_names(story)
    tone, verdict = story.verdict
    texts = []
    if story.occasion == "save":  # they have seen the hit, and must not take this for another
        tone, verdict = "save", "Fortitude save"
    elif not story.is_undone:
        texts += [", ".join(_rolls(story)), story.resolution.entry]
    if story.resolution.save and not story.is_undone:
        texts.append(_save(story, story.resolution.save))
    lines: list[Line] = [("working", text) for text in texts if text]
    lines += [("result", sight) for sight in _sights(story) if sight]
    return render("all", tone, story.title, verdict, lines)


def sight(update: Update, lead: str = "") -> str | None:
    """Disabled and staggered mean exact hit points, so of a monster they go unsaid."""
    name, before, after = update.creature.label, update.before.state, update.after.state
    if update.creature.role == "pc":
        return f"{lead}{update}"
    if update.kills:
        return f"{name} is dead"
    if (after in DOWN) != (before in DOWN):
        return f"{name} falls" if after in DOWN else f"{name} is back in the fight"
    return f"{name} is down, not dead" if before == "dead" != after else None


def _under_public_names(story: Story) -> Story:
    def named(creature: Creature) -> Creature:
        return copy_with(creature, name=creature.public_label)

    action = story.action
    own, updates = (
        tuple(evolve(update, creature=named(update.creature)) for update in each)
        for each in (story.own, story.updates)
    )
    attacker = action.attacker and named(action.attacker)
    action = copy_with(action, target=named(action.target), attacker=attacker)
    return evolve(story, action=action, own=own, updates=updates)


def _sights(story: Story) -> Iterable[str | None]:
    if story.watched and not story.is_undone:
        pcs = [update.supposed for update in story.own if update.creature.role == "pc"]
        return [*pcs, "Watching only: it would count, but nothing is applied"]
    if story.is_new or story.is_undone or (story.occasion == "save" and story.updates):
        return map(sight, story.updates)
    if story.occasion == "save":
        return (sight(update, "From the hit, ") for update in story.own)
    corrections = (sight(update, "With this correction, ") for update in story.corrections)
    return dict.fromkeys([*map(sight, story.own), *corrections])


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
    if story.watched or story.is_restated:  # the numbers that it was judged on didn't come true
        return False
    is_seen = any(is_felled(update.before, update.after) for update in story.own)
    return is_seen and before is not None and is_felled(before, after)

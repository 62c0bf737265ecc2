"""What a short recap may keep of an event on one target. `players.py` narrows it for them."""

from collections.abc import Iterable
from typing import Literal

from attrs import frozen

from vtt_bridge.cards.story import Story, Update
from vtt_bridge.engine.actions import Action, Blow
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.states import DOWN
from vtt_bridge.engine.working import Step

Fate = Literal["is dead", "falls", "is back in the fight", "is down, not dead"]


@frozen(kw_only=True)
class Highlight:
    action: Action
    is_a_miss: bool
    is_a_fumble: bool  # by a table's own rule
    takes_an_offer: bool
    is_critical: bool  # or a coup de grace
    damage: int
    saved: bool | None  # against massive damage
    fates: tuple[tuple[Creature, Fate], ...]  # its target's, and those of any others
    house_rules: tuple[Step, ...]


def highlight(story: Story, steps: Iterable[Step]) -> Highlight:
    result = story.resolution
    updates = () if story.watched else story.own
    # A late save can give its target a second fate, which is the one that lasts.
    fates = {u.creature.id: (u.creature, fate) for u in updates if (fate := fate_of(u))}
    return Highlight(
        action=story.action,
        is_a_miss=isinstance(story.action, Blow) and not result.strike.hit,
        is_a_fumble=bool(result.strike.fumble),
        takes_an_offer=any(offer.is_taken for offer in result.offers),
        is_critical=story.verdict[0] == "critical",
        damage=result.damage,
        saved=result.save.saved if result.save and result.save.fate != "knockout" else None,
        fates=tuple(fates.values()),
        house_rules=tuple(step for step in steps if step.kind == "house"),
    )


def fate_of(update: Update) -> Fate | None:
    """Disabled and staggered mean exact hit points, so they are none."""
    before, after = update.before.state, update.after.state
    if update.kills:
        return "is dead"
    if (after in DOWN) != (before in DOWN):
        return "falls" if after in DOWN else "is back in the fight"
    return "is down, not dead" if before == "dead" != after else None

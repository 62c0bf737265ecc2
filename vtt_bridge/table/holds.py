"""What the bridge won't decide by itself."""

from collections.abc import Iterable, Iterator

from vtt_bridge.cards.story import Effect, Story
from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.doubts import special_defences
from vtt_bridge.engine.states import DOWN
from vtt_bridge.table.case import Hold
from vtt_bridge.table.state import Settings


def pc_deaths(effects: Iterable[Effect]) -> list[tuple[Hold, Creature]]:
    return [
        (Hold("pc_death", f"This kills {effect.creature.label}, a PC"), effect.creature)
        for effect in effects
        if effect.creature.role == "pc" and effect.kills
    ]


def cannot_act(attacker: Creature) -> list[tuple[Hold, Creature]]:
    if attacker.state not in DOWN:
        return []
    state = "unconscious" if attacker.state == "stable" else attacker.state
    return [(Hold("cannot_act", f"{attacker.label} is {state}, and cannot attack"), attacker)]


def doubts(story: Story, *, already_dropped: bool) -> Iterator[Hold]:
    blow = story.action
    if not isinstance(blow, Blow) or not story.resolution.strike.hit:
        return
    if blow.allows:
        yield Hold("allows", f"It allows {blow.allows}")
    if special := special_defences(blow.target):
        yield Hold("special", f"The bridge does not work out {', '.join(special)}")
    if already_dropped:
        yield Hold("dropped", f"An earlier attack of this full attack dropped {blow.target.label}")


def concerns(story: Story, *, already_dropped: bool = False) -> list[tuple[Hold, Creature]]:
    """Each reason to ask the GM, and the creature that it is about."""
    reasons = pc_deaths(story.effects)
    for hold in doubts(story, already_dropped=already_dropped):
        reasons.append((hold, story.action.target))
    return reasons


def asked(reasons: list[tuple[Hold, Creature]], settings: Settings) -> tuple[Hold, ...]:
    """Those that the GM wants to be asked about."""
    if not reasons or settings.approval == "never":
        return ()
    return tuple(
        hold
        for hold, creature in reasons
        if hold.kind not in settings.never_ask and hold.kind not in creature.never_ask
    )

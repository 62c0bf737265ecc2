"""What a card tells, and the wording that the GM's and the players' share."""

from collections.abc import Sequence
from typing import Literal

from attrs import define, evolve

from vtt_bridge.cards.card import Tone
from vtt_bridge.cards.effects import Shown, news
from vtt_bridge.engine.actions import (
    Action,
    Affecting,
    Aiding,
    Blow,
    Healing,
    Resting,
    Roll,
    TurnStart,
)
from vtt_bridge.engine.creature import Creature, Vitals
from vtt_bridge.engine.own.form import RULE
from vtt_bridge.engine.result import Resolution

Occasion = Literal["event", "save", "undo", "retract"]

_HEALING: tuple[Tone, str] = ("heal", "Healing")
_RESTS = {
    "night": "A night's rest",
    "bed": "Bed rest",
    "full": "Healed in full",
    "breather": "After the fight",
}


@define
class Update:
    creature: Creature
    before: Vitals
    after: Vitals

    def __str__(self) -> str:
        return f"{self.creature.label}: {self.facts}"

    @property
    def supposed(self) -> str:
        return f"{self.creature.label} would go {self.facts}"

    @property
    def restated(self) -> str:
        return f"After a correction: {self}"

    @property
    def facts(self) -> str:
        return self.facts_with(None)

    def facts_with(self, shown: Shown | None) -> str:
        """As in "29 → -17 hp, dead", naming only what matters, and only the effects `shown`."""
        before, after = self.before, self.after
        effects = [*news(before.effects, after.effects, shown)]
        if effects and not self.moves_token:
            return ", ".join(effects)
        facts = [f"{before.hp} → {after.hp} hp" if after.hp != before.hp else f"{after.hp} hp"]
        if after.temp_hp != before.temp_hp:
            facts.append(f"{before.temp_hp} → {after.temp_hp} temporary")
        if after.nonlethal != before.nonlethal:
            facts.append(f"{before.nonlethal} → {after.nonlethal} nonlethal")
        if after.state != "up" or before.state != "up":
            facts.append(after.state)
        if after.effects.max_hp != before.effects.max_hp:
            facts.append(f"at most {after.effects.changed('max_hp', self.creature.max_hp or 0)}")
        return ", ".join([*facts, *effects])

    @property
    def moves_token(self) -> bool:
        return not self.before.looks_like(self.after)

    @property
    def is_news(self) -> bool:
        """An effect that has a round less is none."""
        return self.moves_token or any(news(self.before.effects, self.after.effects))

    @property
    def kills(self) -> bool:
        return self.after.state == "dead" != self.before.state


@define(kw_only=True)
class Story:
    """An event on one target. Its updates are only those that change something."""

    action: Action
    resolution: Resolution
    own: tuple[Update, ...] = ()  # what the event does, in its place among the others
    updates: tuple[Update, ...] = ()  # what this message does to the present
    occasion: Occasion = "event"
    amended: bool = False
    is_new: bool = False  # its first judgement, so that `updates` are its own
    is_restated: bool = False  # a correction has changed the hit points that it meets
    held: bool = False
    watched: bool = False

    @property
    def is_undone(self) -> bool:
        return self.occasion in ("undo", "retract")

    @property
    def is_an_idle_turn(self) -> bool:
        """One that has no card."""
        result = self.resolution
        if not isinstance(self.action, TurnStart) or self.own or result.check or result.throw:
            return False
        if result.offers or any(step.rule.startswith(f"{RULE}.") for step in result.steps):
            return False
        return not any(step.kind in ("warning", "ruling") for step in result.steps)

    @property
    def is_an_idle_breather(self) -> bool:
        """A VTT sends one as each fight ends, so one that ends nothing has no card either."""
        is_a_breather = isinstance(self.action, Resting) and self.action.kind == "breather"
        return is_a_breather and self.is_new and not self.own

    @property
    def corrections(self) -> list[Update]:
        """Updates that its own don't explain, as when it has been halved."""
        if self.occasion == "save":
            return []
        own = [(each.creature.id, each.before, each.after) for each in self.own]
        return [u for u in self.updates if (u.creature.id, u.before, u.after) not in own]

    @property
    def title(self) -> str:
        return title_of(self.action, self.action.target.label)

    @property
    def verdict(self) -> tuple[Tone, str]:
        """By what was meant, as that healing hurts one would give its kind away."""
        return self._verdict(heals=isinstance(self.action, Healing))

    @property
    def true_verdict(self) -> tuple[Tone, str]:
        result = self.resolution
        heals = result.heals or (isinstance(self.action, Healing) and not result.strike.hit)
        return self._verdict(heals=heals)

    def _verdict(self, *, heals: bool) -> tuple[Tone, str]:
        if self.occasion == "retract":
            return "notice", "Not applied"
        if self.occasion == "undo":
            return "notice", "Undo" if self.held else "Undone"
        tone, words = _of_the_round(self.action) or (_HEALING if heals else self._plain_verdict)
        return tone, f"{words} (amended)" if self.amended else words

    @property
    def _plain_verdict(self) -> tuple[Tone, str]:
        strike = self.resolution.strike
        if not isinstance(self.action, Roll):
            return "notice", "Set by hand"
        if strike.hit and isinstance(self.action, Blow) and self.action.coup_de_grace:
            return "critical", "Coup de grace"
        if strike.critical:
            return "critical", "Critical hit"
        if not strike.hit:
            return "miss", "Fumble" if strike.fumble else "Miss"
        return "hit", "Damage" if strike.total is None else "Hit"


def _of_the_round(action: Action) -> tuple[Tone, str] | None:
    match action:
        case TurnStart():
            return "notice", "Turn"
        case Affecting() if action.is_of_counters:
            return "notice", "Set by hand"
        case Affecting():
            return "notice", "Effect ends" if action.ends else "Effect"
        case Aiding():
            return "heal", "First aid"
        case Resting():
            return "heal", _RESTS[action.kind]
    return None


def verdict_of_several(stories: Sequence[Story]) -> tuple[Tone, str]:
    """That of the first that still stands, and has been hit if any has."""
    live = [story for story in stories if not story.is_undone]
    if not live:
        return stories[0].verdict
    first = next((story for story in live if story.resolution.strike.hit), live[0])
    amended = len(live) < len(stories) or any(story.amended for story in live)
    return evolve(first, amended=amended).verdict


def title_of(action: Action, whom: str) -> str:
    by = action.attacker.label if action.attacker else None
    who = f"{by} → {whom}" if by and not (isinstance(action, Affecting) and by == whom) else whom
    return f"{who}: {action.name}" if action.name else who

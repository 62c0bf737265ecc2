"""What a message about an event came to, and the outcome that says so."""

from collections.abc import Sequence

from attrs import define, evolve

from vtt_bridge.cards.card import Card
from vtt_bridge.cards.gm import gm_card
from vtt_bridge.cards.players import players_card
from vtt_bridge.cards.story import Effect, Story
from vtt_bridge.engine.actions import NO_OVERRIDES, Blow
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.saves import save_bonus
from vtt_bridge.engine.states import is_felled
from vtt_bridge.engine.working import Step
from vtt_bridge.journal.codec import as_keys
from vtt_bridge.protocol import replies
from vtt_bridge.protocol.events import Event, Observe
from vtt_bridge.protocol.frames import Message
from vtt_bridge.table.case import Case, Status
from vtt_bridge.table.judging import is_only_the_save

_PENDING = {"held": "approval", "save": "save"}


@define(kw_only=True)
class Decision:
    case: Case
    event: Event
    pack: Pack
    story: Story | None = None  # none for a hand edit
    steps: Sequence[Step] = ()
    sheets: dict[str, Creature]
    applied: tuple[Effect, ...] = ()
    public: bool = False

    @property
    def felled_by(self) -> str | None:
        """The full attack that has just dropped the target."""
        group, target = self.event.group, self.event.target.id
        if not group or self.case.status == "undone":
            return None
        falls = (is_felled(e.before, e.after) for e in self.applied if e.creature.id == target)
        return group if any(falls) else None

    def outcome_keys(self) -> Message:
        status = self.case.status
        return {
            "pending": _PENDING.get(status),
            "event": self._summary(status),
            "result": self._result(),
            "updates": replies.updates(self.applied),
            "steps": replies.steps(self.steps),
            "cards": self._cards(),
        }

    def _result(self) -> Message | None:
        if not self.story or self.story.occasion == "undo":
            return None
        return replies.result(self.story.action, self.story.resolution, self.pack)

    def _cards(self) -> list[Card]:
        if not self.story:
            return []
        working = gm_card(self.story, self.steps, self.pack.title, held=bool(self.case.held))
        if not self.public:
            return [working]
        applied = evolve(self.story, effects=()) if self.case.watched else self.story
        return [players_card(applied), working]

    def _summary(self, status: Status) -> Message:
        case, event = self.case, self.event
        return {
            "id": event.id,
            "type": event.type,
            "name": event.name,
            "group": event.group,
            "secret": event.secret,
            "attacker": event.attacker and event.attacker.id,
            "target": event.target.id,
            "attacker_name": event.attacker and event.attacker.label,
            "target_name": event.target.label,
            "overrides": {} if event.overrides is NO_OVERRIDES else as_keys(event.overrides),
            "status": status,
            "holds": [{"kind": hold.kind, "text": hold.text} for hold in case.holds],
            "amendment": holds_an_amendment(case),
            "save": self._open_save() if status == "save" else None,
        } | self._states()

    def _states(self) -> Message:
        """Of a hand edit, whose token has yet to show what follows from it."""
        if self.story:
            return {}
        [edit] = self.case.changes
        return {"former_state": edit.before.state, "state": edit.after.state}

    def _open_save(self) -> Message:
        assert self.story
        blow, save = self.story.action, self.story.resolution.save
        assert save
        assert isinstance(blow, Blow)
        return {"dc": save.dc, "bonus": save_bonus(save, blow, self.pack.rules_for(blow.target))}


def holds_an_amendment(case: Case) -> bool:
    if not (case.standing and case.held) or isinstance(case.held.event, Observe):
        return False
    return not is_only_the_save(case.standing, case.held.event)

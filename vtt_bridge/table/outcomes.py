"""An event's outcome and its cards, read from its record and what the message came to."""

from vtt_bridge.cards.card import Card
from vtt_bridge.cards.gm import gm_card
from vtt_bridge.cards.players import players_card
from vtt_bridge.engine.actions import NO_OVERRIDES, Blow
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.saves import save_bonus
from vtt_bridge.engine.working import Step
from vtt_bridge.journal import marks
from vtt_bridge.journal.record import Record, Status
from vtt_bridge.protocol import replies
from vtt_bridge.protocol.codec import as_keys
from vtt_bridge.protocol.events import Observe
from vtt_bridge.protocol.frames import Message
from vtt_bridge.table.choices import choices
from vtt_bridge.table.draft import Decision
from vtt_bridge.table.holds import hit_points_before_death

MOST_RESTATED = 100

_PENDING = {"held": "approval", "save": "save"}


def outcome_keys(record: Record, decisions: list[Decision], pack: Pack) -> Message:
    """`event`, `result` and `choices` are those of the first target."""
    keys: Message = {"parts": [], "updates": [], "steps": [], "cards": [], "restated": []}
    for decision in decisions:
        story, steps, status = (
            decision.trial.story,
            _steps(decision),
            record.status_of(decision.part),
        )
        has_result = not (story.is_undone or isinstance(story.action, Observe))
        result = replies.result(story.action, story.resolution, pack) if has_result else None
        keys["parts"].append({"target": story.action.target.id, "status": status, "result": result})
        keys["updates"] += replies.updates(decision.updates)
        keys["steps"] += replies.steps(steps)
        keys["cards"] += () if decision.is_a_hand_edit else _cards(decision, steps, pack)
        if not decision.part.holds:
            overturned = decision.trial.overturned[:MOST_RESTATED]
            keys["restated"] += [{"id": key, "text": each.restated} for key, each in overturned]
    first, part = decisions[0], keys["parts"][0]
    shown_hp = hit_points_before_death(first.trial.story) if first.part.holds else None
    return keys | {
        "pending": _PENDING.get(part["status"]),
        "event": _summary(first, part["status"], pack),
        "result": part["result"],
        "choices": choices(first.part, part["status"], shown_hp),
    }


def marks_of(decision: Decision) -> str:
    story, version = decision.trial.story, decision.trial.version
    found = "".join(marks.change_marks(each.before, each.after) for each in decision.updates)
    if story.is_undone:
        return found + marks.OVERRIDE
    resolution, save = story.resolution, story.resolution.save
    if decision.is_a_hand_edit:
        return marks.CHANGE + marks.change_marks(resolution.before, resolution.after)
    is_ruled = version.amended or any(vars(version.event.overrides).values())
    return (
        found
        + marks.CRITICAL * resolution.strike.critical
        + marks.MASSIVE * bool(save and save.fate != "knockout")
        + marks.HOUSE * any(step.kind == "house" for step in resolution.steps)
        + marks.OVERRIDE * (is_ruled or any(note.rule == "pack" for note in version.notes))
    )


def _steps(decision: Decision) -> list[Step]:
    version = decision.trial.version
    if decision.trial.story.is_undone:
        return list(decision.remarks)
    return [*version.working, *decision.remarks]


def _cards(decision: Decision, steps: list[Step], pack: Pack) -> list[Card]:
    working = gm_card(decision.trial.story, steps, pack.title)
    return [players_card(decision.trial.story), working] if decision.public else [working]


def _summary(decision: Decision, status: Status, pack: Pack) -> Message:
    part, event, story = decision.part, decision.trial.version.event, decision.trial.story
    summary = {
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
        "holds": [{"kind": hold.kind, "text": hold.text} for hold in part.holds],
        "amendment": part.holds_a_correction,
        "save": None,
    }
    if status == "save" and (save := story.resolution.save) and isinstance(story.action, Blow):
        bonus = save_bonus(save, story.action, pack.rules_for(story.action.target))
        summary["save"] = {"dc": save.dc, "bonus": bonus}
    if decision.is_a_hand_edit:  # its token has yet to show what follows from it
        before, after = story.resolution.before, story.resolution.after
        summary |= {"former_state": before.state, "state": after.state}
    return summary

"""An event's outcome and its cards, read from its record and what the message came to."""

from vtt_bridge.cards.gm import gm_card, listing_card
from vtt_bridge.cards.players import players_card
from vtt_bridge.engine.actions import NO_OVERRIDES, Blow
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.saves import save_bonus
from vtt_bridge.journal.record import Record, Status
from vtt_bridge.journal.stories import standing_steps
from vtt_bridge.protocol import replies
from vtt_bridge.protocol.codec import as_keys
from vtt_bridge.protocol.events import Listing, Observe
from vtt_bridge.protocol.frames import Message
from vtt_bridge.table.choices import choices
from vtt_bridge.table.draft import Decision
from vtt_bridge.table.holds import hit_points_before_death

_PENDING = {"held": "approval", "save": "save"}


def outcome_keys(record: Record, decisions: list[Decision], pack: Pack) -> Message:
    """All targets' updates, steps and cards. The other keys are those of the first."""
    if isinstance(decisions[0].trial.version.event, Listing):
        return _listing_keys(record, decisions, pack)
    keys, *others = [_part_keys(decision, record, pack) for decision in decisions]
    for other in others:
        keys |= {key: keys[key] + other[key] for key in ("updates", "steps", "cards", "restated")}
    return keys


def _listing_keys(record: Record, decisions: list[Decision], pack: Pack) -> Message:
    """One card for all the creatures of an `add` or a `remove`."""
    first, trials = decisions[0], [decision.trial for decision in decisions]
    story, status = first.trial.story, record.status_of(first.part)
    steps = () if story.is_undone else first.trial.version.notes
    creatures = [trial.story.action.target for trial in trials]
    gone = {each.sheet.id for trial in trials for each in trial.rewrites if each.sheet.removed}
    return {
        "pending": None,
        "event": _summary(first, status, pack) | {"creatures": [each.id for each in creatures]},
        "result": None,
        "steps": replies.steps(steps),
        "cards": [listing_card(story, creatures, steps, gone)],
        "choices": choices(first.part, status, None),
    }


def _part_keys(decision: Decision, record: Record, pack: Pack) -> Message:
    part, story, status = decision.part, decision.trial.story, record.status_of(decision.part)
    steps = [] if story.occasion == "undo" else standing_steps(decision.trial.version, story)
    steps += decision.remarks
    cards = [] if decision.is_a_hand_edit else [gm_card(story, steps, pack.title)]
    has_result = not (story.is_undone or isinstance(story.action, Observe))
    return {
        "pending": _PENDING.get(status),
        "event": _summary(decision, status, pack),
        "result": replies.result(story.action, story.resolution, pack) if has_result else None,
        "updates": replies.updates(decision.updates),
        "steps": replies.steps(steps),
        "cards": [players_card(story), *cards] if decision.public else cards,
        "restated": list(decision.restated),
        "choices": choices(part, status, hit_points_before_death(story) if part.holds else None),
    }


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

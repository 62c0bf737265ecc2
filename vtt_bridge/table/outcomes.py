"""An event's outcome and its cards, read from its record and what the message came to."""

from vtt_bridge.cards.gm import gm_card, listing_card
from vtt_bridge.cards.players import is_seen, players_card, players_card_of_several
from vtt_bridge.cards.several import gm_card_of_several, shared_and_own_steps
from vtt_bridge.cards.story import Story
from vtt_bridge.engine.actions import NO_OVERRIDES, Roll
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.saves import save_bonus
from vtt_bridge.engine.working import Step, Working
from vtt_bridge.journal.record import Record, Status
from vtt_bridge.journal.stories import standing_steps, stored_story
from vtt_bridge.protocol import replies
from vtt_bridge.protocol.codec import as_keys
from vtt_bridge.protocol.events import Listing, Observe
from vtt_bridge.protocol.frames import Message
from vtt_bridge.table.choices import choices
from vtt_bridge.table.draft import Decision, Draft
from vtt_bridge.table.holds import hit_points_before_death
from vtt_bridge.table.part_choices import choices_of_several

_PENDING = {"held": "approval", "save": "save"}
_MOST_PRESSING_FIRST: tuple[Status, ...] = ("held", "save", "applied", "watched", "undone")


def outcome_keys(record: Record, decisions: list[Decision], draft: Draft) -> Message:
    event = decisions[0].trial.version.event
    if isinstance(event, Listing):
        return _listing_keys(record, decisions, draft.pack)
    if isinstance(event, Roll) and event.is_part:
        return _keys_of_several(record, decisions, draft)
    return _keys_of_one(decisions[0], record, draft)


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
        "parts": [],
        "steps": replies.steps(steps),
        "cards": [listing_card(story, creatures, steps, gone)],
        "choices": choices(first.part, status, None, pack),
    }


def _keys_of_one(decision: Decision, record: Record, draft: Draft) -> Message:
    pack = draft.pack
    part, story, status = decision.part, decision.trial.story, record.status_of(decision.part)
    steps, result = _steps(decision), _result(decision, pack)
    cards = [gm_card(story, steps, pack.title)] if _has_a_card(decision) else []
    shown_hp = hit_points_before_death(story) if part.holds else None
    return {
        "pending": _PENDING.get(status),
        "event": _summary(decision, status, pack),
        "result": result,
        "parts": [{"target": story.action.target.id, "status": status, "result": result}],
        "updates": replies.updates(decision.updates),
        "effects": _effects([decision], draft),
        "steps": replies.steps(steps),
        "cards": [players_card(story), *cards] if decision.public else cards,
        "choices": choices(part, status, shown_hp, pack),
    }


def _has_a_card(decision: Decision) -> bool:
    story = decision.trial.story
    if story.is_an_idle_turn and (story.is_new or story.watched) and not decision.part.holds:
        return any(note.rule.startswith("pack") for note in decision.trial.version.notes)
    return not decision.is_a_hand_edit


def _effects(decisions: list[Decision], draft: Draft) -> list[Message]:
    affected = (draft.under_traits(sheet)[0] for each in decisions for sheet in each.affected)
    return [
        {"creature": each.id, "effects": replies.effects(each)}
        | ({"counters": found} if (found := replies.counters(each, draft.pack)) else {})
        for each in affected
    ]


def _keys_of_several(record: Record, decisions: list[Decision], draft: Draft) -> Message:
    pack, stories = draft.pack, [each.trial.story for each in decisions]
    parts: list[Message] = [
        _state(each, record.status_of(each.part), pack) | {"result": _result(each, pack)}
        for each in decisions
    ]
    status = min((part["status"] for part in parts), key=_MOST_PRESSING_FIRST.index)
    shared, own = shared_and_own_steps(list(map(_steps, decisions)))
    steps = replies.steps(shared)
    for part, its_own in zip(parts, own, strict=True):
        steps += [vars(step) | {"part": part["target"]} for step in its_own]
    cards = [gm_card_of_several(stories, shared, own, pack.title)]
    if seen := _seen_by_players(decisions, draft):
        cards.insert(0, players_card_of_several(seen))
    if status == "applied" and all(story.is_an_idle_breather for story in stories):
        cards = []
    return {
        "pending": _PENDING.get(status),
        "event": _summary(decisions[0], record.status_of(decisions[0].part), pack)
        | _of_all(parts, status),
        "result": parts[0]["result"] if len(parts) == 1 else None,
        "parts": parts,
        "updates": replies.updates(update for each in decisions for update in each.updates),
        "effects": _effects(decisions, draft),
        "steps": steps,
        "cards": cards,
        "choices": choices_of_several(decisions, record, pack),
    }


def _of_all(parts: list[Message], status: Status) -> Message:
    """What `event` says of them together."""
    first, live = parts[0], [part for part in parts if part["status"] != "undone"] or parts
    calls = live[0]["overrides"].items()
    return {
        "targets": [part["target"] for part in parts],
        "status": status,
        "secret": all(part["secret"] for part in parts),
        "overrides": {k: v for k, v in calls if all(p["overrides"].get(k) == v for p in live)},
        "holds": [hold | {"part": part["target"]} for part in parts for hold in part["holds"]],
        "amendment": any(part["amendment"] for part in parts),
        "save": first["save"] if len(parts) == 1 else None,
    }


def _seen_by_players(decisions: list[Decision], draft: Draft) -> list[Story]:
    """Nothing, unless something that they may see has changed. What is held has not happened."""
    earlier = [part.standing for part in draft.record.parts] or [None] * len(decisions)
    loses_a_row = any(
        old and old.is_public and not (each.part.standing and each.part.standing.is_public)
        for old, each in zip(earlier, decisions, strict=True)
    )
    is_a_preview = all(each.is_left_alone for each in decisions)
    if not (loses_a_row or is_a_preview or any(each.public for each in decisions)):
        return []
    stories = []
    for each in decisions:
        standing = each.part.standing
        if each.public or (standing and standing.is_public and not each.part.holds):
            stories.append(each.trial.story)
        elif standing and standing.is_public and not standing.resolution.open_throw:
            stories.append(stored_story(standing, draft.record, draft.timelines.log))
    return list(filter(is_seen, stories))


def _steps(decision: Decision) -> list[Step]:
    story = decision.trial.story
    steps = [] if story.occasion == "undo" else standing_steps(decision.trial.version, story)
    steps += decision.remarks
    return steps


def _result(decision: Decision, pack: Pack) -> Message | None:
    story = decision.trial.story
    if story.is_undone or isinstance(story.action, Observe) or decision.trial.version.lacks:
        return None
    return replies.result(story.action, story.resolution, pack)


def _summary(decision: Decision, status: Status, pack: Pack) -> Message:
    event, result = decision.trial.version.event, decision.trial.story.resolution
    summary = {
        "id": event.id,
        "type": event.type,
        "name": event.name,
        "group": event.group,
        "attacker": event.attacker and event.attacker.id,
        "attacker_name": event.attacker and event.attacker.label,
        **_state(decision, status, pack),
    }
    if decision.is_a_hand_edit:  # its token has yet to show what follows from it
        summary |= {"former_state": result.before.state, "state": result.after.state}
    return summary


def _state(decision: Decision, status: Status, pack: Pack) -> Message:
    """What can differ from one target to the next."""
    part, version = decision.part, decision.trial.version
    event = version.event
    state = {
        "secret": event.secret,
        "target": event.target.id,
        "target_name": event.target.label,
        "overrides": {} if event.overrides is NO_OVERRIDES else as_keys(event.overrides),
        "status": status,
        "holds": [{"kind": hold.kind, "text": hold.text} for hold in part.holds],
        "amendment": part.holds_a_correction,
        "save": _open_save(decision.trial.story, pack) if status == "save" else None,
    }
    return state | {"missing": version.lacks} if version.lacks and part.holds else state


def _open_save(story: Story, pack: Pack) -> Message | None:
    action, save = story.action, story.resolution.save
    if throw := story.resolution.open_throw:
        return {"dc": throw.dc, "bonus": throw.bonus, "kind": throw.kind}
    if check := story.resolution.open_check:
        return {"dc": check.dc, "bonus": check.bonus, "kind": check.die, "sides": check.sides}
    if not (save and isinstance(action, Roll)):
        return None
    return {
        "dc": save.dc,
        "bonus": save_bonus(save, action, pack.rules_for(action.target), Working()),
    }

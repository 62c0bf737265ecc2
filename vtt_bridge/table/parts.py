"""Which parts of an event a command is about, and how the others stand meanwhile."""

from contextlib import suppress

from attrs import evolve

from vtt_bridge.engine.creature import MissingStatisticError
from vtt_bridge.engine.dice import UnrolledDieError, no_new_dice
from vtt_bridge.errors import BridgeError, InvalidError, NotFoundError, quoted, suggestion
from vtt_bridge.journal.log import RECENT_ENTRIES
from vtt_bridge.journal.record import Part, Record
from vtt_bridge.journal.stories import stored_story, story_of
from vtt_bridge.journal.timeline import Timelines
from vtt_bridge.protocol import commands
from vtt_bridge.protocol.commands import AboutEvent, Revision
from vtt_bridge.table.draft import Decision, Draft, Trial
from vtt_bridge.table.rerolls import is_for_all_targets
from vtt_bridge.table.revise import as_it_stands, revise


def revise_parts(command: AboutEvent, draft: Draft) -> list[Decision]:
    record = draft.record
    chosen = _chosen(command, record)
    if not record.has_targets:
        return [revise(part, command, draft) for part in chosen]
    command, done, lacks = _for_several(command, chosen, draft), {}, []
    for part in chosen:
        try:
            done[id(part)] = revise(part, command, draft)
        except MissingStatisticError as error:
            if not isinstance(command, commands.Approve):
                raise
            lacks.append(error)  # it stays held, and the rest go on
    if not done:
        raise lacks[0]
    return [done.get(id(part)) or left_alone(part, draft) for part in record.parts]


def is_too_old_to_preview(part: Part, draft: Draft) -> bool:
    """Correcting an old event is too much work to do again at every roll."""
    standing = part.standing
    return bool(part.holds and standing and standing.seq < draft.timelines.seq - RECENT_ENTRIES)


def left_alone(part: Part, draft: Draft) -> Decision:
    """A part as the event's card tells it, though nothing is done to it."""
    now = draft.timelines
    if part.holds and not is_too_old_to_preview(part, draft):
        apart = Timelines(now.log, now.seq, now.pack, now.traits)
        with suppress(BridgeError, UnrolledDieError):  # approving will say what it lacks
            shown = as_it_stands(part, evolve(draft, throw=no_new_dice, timelines=apart))
            return evolve(shown, is_left_alone=True)
    version = part.last
    if part.held or not part.standing:
        story = story_of(version, watched=draft.record.watched)
    else:
        story = stored_story(version, draft.record, now.log)
    if not (part.held if part.holds else part.standing):
        story.occasion, story.own = "undo", ()
    return evolve(draft.decide(part, Trial(version, story, [])), is_left_alone=True, public=False)


def _chosen(command: AboutEvent, record: Record) -> list[Part]:
    """If the command suits none, the first is left to say why."""
    parts = list(record.parts)
    if command.part is None:
        suited = [part for part in parts if _suits(command, part, record)]
        return suited or parts[:1] if record.has_targets else parts
    if len(parts) > 1 and not record.has_targets:
        raise InvalidError(
            "part: this is undone as a whole; leave 'part' out",
            text="this can only be undone as a whole",
        )
    known = [key for part in parts for key in part.targets] or [command.part]
    if command.part not in known:
        hint = suggestion(command.part, known)
        raise NotFoundError(f"part: {quoted(command.part)} is no target of this event{hint}")
    return [part for part in parts if command.part in part.targets][:1] or parts


def _suits(command: AboutEvent, part: Part, record: Record) -> bool:
    match command:
        case commands.Approve():
            return bool(part.holds)
        case commands.AnswerSave():
            return record.status_of(part) == "save"
        case commands.Withdraw():
            return part.holds_a_correction
    return bool(part.latest)


def _for_several(command: AboutEvent, chosen: list[Part], draft: Draft) -> AboutEvent:
    """Refuses what suits only one part, or only all."""
    if isinstance(command, commands.AnswerSave) and command.roll and len(chosen) > 1:
        raise InvalidError(f"part: {len(chosen)} saves are open; say whose roll this is")
    if not isinstance(command, Revision):
        return command
    if (command.target or command.numbers) and len(chosen) > 1:
        raise InvalidError("part: this has several targets; say which one is meant")
    others = (key for part in draft.record.parts if part is not chosen[0] for key in part.targets)
    if command.target and command.target.id in others:
        raise InvalidError("target: it is one of this event's targets, and would be hit twice")
    shared = [key for key in command.rolled if is_for_all_targets(key)]
    if shared and len(chosen) < sum(bool(part.latest) for part in draft.record.parts):
        raise InvalidError(
            f"rolled.{shared[0]}: this was rolled once for all; amend the whole event, or give"
            " this target an 'amount'"
        )
    if "attack" in command.rolled and command.rolled["attack"] is None:
        return evolve(command, rolled=command.rolled | {"attack": draft.throw(20)})
    return command

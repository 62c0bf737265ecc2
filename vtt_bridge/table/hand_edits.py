"""An `observe`: a creature as the GM has set it, whole or in some keys. And its undo."""

from attrs import fields

from vtt_bridge.cards.story import Story, Update
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.states import marked
from vtt_bridge.engine.working import Step
from vtt_bridge.errors import InvalidError, quoted, suggestion
from vtt_bridge.journal.record import Part
from vtt_bridge.protocol.events import Observe
from vtt_bridge.schema.reader import read
from vtt_bridge.schema.values import copy_with
from vtt_bridge.settings.wording import sheet_changes
from vtt_bridge.table.creatures import creature_of, is_only_an_id, known_creature, up_to_date
from vtt_bridge.table.draft import Decision, Draft, Trial

_EDITABLE = [key.name for key in fields(Creature) if key.init and key.name not in ("id", "seq")]


def observe(event: Observe, draft: Draft) -> Decision:
    known = draft.timelines.sheet(event.target.id)
    if event.changes is None and event.clear is None:
        sent = known_creature(event.target.id, draft) if is_only_an_id(event.target) else None
        sheet, stated = sent or event.target, vars(event.target)
        is_left_over = event.marked and draft.settings.apply  # or it would part from the markers
    else:
        sheet, stated = _with_changes(event, draft), event.changes or {}
        is_left_over = "state" not in (*stated, *(event.clear or ()))
    sheet = up_to_date(sheet, None, draft)
    if is_left_over:
        before = known if known and known.hp is not None else sheet
        gained = (sheet.max_hp or 0) - (before.max_hp or 0)
        vitals = marked(*draft.under_traits(sheet), before.vitals, sheet.vitals, gained)
        sheet = sheet.with_vitals(vitals)
    sheet = sheet.as_named(known, secret=event.secret, anew="name" in stated)

    was_alive = not known or known.state != "dead"
    kills = was_alive and sheet.state == "dead" and bool(stated.get("state")) and not event.marked
    event = copy_with(event, target=sheet, changes=None, clear=None)
    version = draft.timelines.keep_hand_edit(event, kills=kills)
    trial = Trial(version, Story(action=event, resolution=version.resolution), [])
    return Decision(Part(standing=version), trial, edited=(known, sheet))


def finish_undo(decision: Decision, draft: Draft) -> None:
    """Says what it undoes, and restores. Undoing a creature's first removes it, if it can."""
    [rewrite], story = decision.trial.rewrites, decision.trial.story
    sheet, edit = rewrite.sheet, story.resolution
    story.action = copy_with(story.action, target=sheet)  # under the name that it gets back
    story.updates = tuple(Update(sheet, each.before, each.after) for each in story.updates)
    texts = [f"The edit was {Update(sheet, edit.before, edit.after).facts}"]
    texts = texts * (edit.before != edit.after) + sheet_changes(rewrite.was, sheet)
    if not edit.changes:
        others = draft.timelines.log.versions_involving(sheet.id)
        if any(each.event.id != draft.record.id for each in others):
            texts = [f"The bridge keeps {sheet.label}, as other events involve it"]
        else:
            texts = [f"The bridge forgets {sheet.label}"]
            draft.timelines.remove(sheet.id)
    decision.remarks = [*(Step("undo", text) for text in texts), *decision.remarks]
    if not decision.part.holds:
        decision.edited = rewrite.was, draft.timelines.sheet(sheet.id)


def _with_changes(event: Observe, draft: Draft) -> Creature:
    if not is_only_an_id(event.target):
        raise InvalidError("target: with 'changes' or 'clear', send only its 'id'")
    changes, clear = event.changes or {}, event.clear or ()
    for path, keys in (("changes", changes), ("clear", clear)):
        if wrong := [key for key in keys if key not in _EDITABLE]:
            hint = suggestion(wrong[0], _EDITABLE)
            raise InvalidError(f"{path}: {quoted(wrong[0])} is no key that can be edited{hint}")
    known = draft.timelines.sheet(event.target.id) or known_creature(event.target.id, draft)
    kept = {key: value for key, value in vars(known).items() if key not in clear}
    return creature_of(kept | vars(read({"id": known.id, **changes}, Creature, "changes")))

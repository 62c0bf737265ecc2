"""An `observe`: a creature as the GM has set it, whole or in some keys. And its undo."""

from contextlib import suppress

from attrs import fields

from vtt_bridge.cards.story import Story, Update
from vtt_bridge.engine.creature import Creature, MissingStatisticError, creature_of
from vtt_bridge.engine.states import marked, vitals_of
from vtt_bridge.engine.working import Step
from vtt_bridge.errors import InvalidError, quoted, suggestion
from vtt_bridge.journal.record import Part
from vtt_bridge.protocol.events import Observe
from vtt_bridge.schema.reader import read
from vtt_bridge.schema.values import copy_with
from vtt_bridge.settings.sheet_wording import sheet_changes
from vtt_bridge.table.creatures import is_only_an_id, known_creature, up_to_date
from vtt_bridge.table.draft import Decision, Draft, Trial

_EDITABLE = [key.name for key in fields(Creature) if key.init and key.name not in ("id", "seq")]


def observe(event: Observe, draft: Draft) -> Decision:
    known = draft.timelines.sheet(event.target.id)
    is_whole = event.changes is None and event.clear is None
    sheet = _whole(event, known, draft) if is_whole else _in_some_keys(event, draft)
    is_renamed = not known or sheet.name != known.name
    sheet = sheet.as_named(known, secret=event.secret, anew=is_renamed)
    state = event.target.state if is_whole else (event.changes or {}).get("state")
    is_new_death = sheet.state == "dead" and not (known and known.state == "dead")
    kills = is_new_death and bool(state) and not event.marked
    event = copy_with(event, target=sheet, changes=None, clear=None)
    version = draft.timelines.keep_hand_edit(event, kills=kills)
    trial = Trial(version, Story(action=event, resolution=version.resolution, is_new=True), [])
    return Decision(Part(standing=version), trial, edited=(known, sheet))


def finish_undo(decision: Decision, draft: Draft) -> None:
    """Says what it undoes, and restores. Undoing a creature's first removes it, if it can."""
    [rewrite], story = decision.trial.rewrites, decision.trial.story
    sheet, edit = rewrite.sheet, story.resolution
    story.action = copy_with(story.action, target=sheet)  # under the name that it gets back
    story.updates = tuple(Update(sheet, each.before, each.after) for each in story.updates)
    texts = sheet_changes(rewrite.was, sheet)
    if edit.before != edit.after:
        texts.insert(0, f"The edit was {Update(sheet, edit.before, edit.after).facts}")
    if not edit.changes:
        others = draft.timelines.log.versions_involving(sheet.id)
        if any(each.event.id != draft.record.id for each in others):
            texts = [f"The bridge keeps {sheet.label}, as other events involve it"]
        else:
            texts = [f"The bridge forgets {sheet.label}"]
            draft.timelines.remove(sheet.id)
    decision.remarks = [*(Step("undo", text) for text in texts), *decision.remarks]
    if not decision.part.holds:
        draft.timelines.mark_as_edited(sheet.id)
        decision.edited = rewrite.was, draft.timelines.sheet(sheet.id)


def _whole(event: Observe, known: Creature | None, draft: Draft) -> Creature:
    sent = known_creature(event.target.id, draft) if is_only_an_id(event.target) else event.target
    sheet = up_to_date(sent, None, draft)
    # While it only watches, the table must not part from the token's markers.
    return _past_old_marker(sheet, known, draft) if event.marked and draft.settings.apply else sheet


def _past_old_marker(sheet: Creature, known: Creature | None, draft: Draft) -> Creature:
    """A state that is left over stays for as long as the numbers mean what they meant."""
    before = known if known and known.hp is not None else sheet
    if (
        before is known
        and before.vitals == sheet.vitals
        and _meant(before, draft) == _meant(sheet, draft)
    ):
        return sheet
    gained = (sheet.max_hp or 0) - (before.max_hp or 0)
    return sheet.with_vitals(
        marked(*draft.under_traits(sheet), before.vitals, sheet.vitals, gained)
    )


def _meant(sheet: Creature, draft: Draft) -> str | None:
    with suppress(MissingStatisticError):
        return vitals_of(*draft.under_traits(copy_with(sheet, state=None))).state
    return None


def _in_some_keys(event: Observe, draft: Draft) -> Creature:
    if not is_only_an_id(event.target):
        raise InvalidError("target: with 'changes' or 'clear', send only its 'id'")
    changes, clear = event.changes or {}, event.clear or ()
    for path, keys in (("changes", changes), ("clear", clear)):
        if wrong := [key for key in keys if key not in _EDITABLE]:
            hint = suggestion(wrong[0], _EDITABLE)
            raise InvalidError(f"{path}: {quoted(wrong[0])} is no key that can be edited{hint}")
    known = draft.timelines.sheet(event.target.id) or known_creature(event.target.id, draft)
    kept = {key: value for key, value in vars(known).items() if key not in clear}
    sheet = creature_of(kept | vars(read({"id": known.id, **changes}, Creature, "changes")))
    sheet = up_to_date(sheet, None, draft)
    return sheet if "state" in (*changes, *clear) else _past_old_marker(sheet, known, draft)

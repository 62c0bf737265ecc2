"""An `observe`: a creature as the GM has set it, whole or in some keys. And its undo."""

from contextlib import suppress

from attrs import fields

from vtt_bridge.cards.story import Story, Update
from vtt_bridge.engine.creature import Creature, MissingStatisticError, creature_of
from vtt_bridge.engine.states import marked, vitals_of
from vtt_bridge.engine.words import capitalised, spelled
from vtt_bridge.engine.working import Step
from vtt_bridge.errors import InvalidError, quoted, suggestion
from vtt_bridge.journal.record import Part
from vtt_bridge.protocol.commands import Patch
from vtt_bridge.protocol.events import Observe
from vtt_bridge.schema.reader import read
from vtt_bridge.schema.values import copy_with
from vtt_bridge.settings.sheet_wording import sheet_changes
from vtt_bridge.table.creatures import is_only_an_id, known_creature, up_to_date
from vtt_bridge.table.draft import Decision, Draft, Trial
from vtt_bridge.table.stale_edits import as_shown, keys_by_now, vitals_by_now
from vtt_bridge.table.standing_edits import keep_standing, undo_standing

_EDITABLE = [key.name for key in fields(Creature) if key.init and key.name not in ("id", "seq")]
_VITAL = ("hp", "max_hp", "temp_hp", "nonlethal", "state")


def observe(event: Observe, draft: Draft) -> Decision:
    known = draft.timelines.sheet(event.target.id)
    in_force = known and draft.under_traits(known)[0]
    is_whole = event.changes is None and event.clear is None
    sheet, steps = (_whole(event, known, draft), []) if is_whole else _in_some_keys(event, draft)
    if in_force and event.was is not None:
        steps.insert(0, _in_words(in_force, draft.under_traits(sheet)[0]))
    is_renamed = not known or sheet.name != known.name
    sheet = sheet.as_named(known, secret=event.secret, anew=is_renamed)
    state = event.target.state if is_whole else (event.changes or {}).get("state")
    is_new_death = sheet.state == "dead" and not (known and known.state == "dead")
    kills = is_new_death and spelled(state or "up") == "dead" and not event.marked
    event = copy_with(event, target=sheet, changes=None, clear=None)
    for key in ("was", "standing"):  # the message's alone: no record has them
        vars(event).pop(key, None)
    version = draft.timelines.keep_hand_edit(event, kills=kills)
    trial = Trial(version, Story(action=event, resolution=version.resolution, is_new=True), [])
    return Decision(Part(standing=version), trial, steps, edited=(known, sheet))


def _in_words(old: Creature, new: Creature) -> Step:
    texts = sheet_changes(old, new)
    if old.state and (update := Update(new, old.vitals, new.vitals)).moves_token:
        texts.insert(0, update.facts)
    return Step("edit", capitalised("; ".join(texts) or "nothing changes"))


def finish_undo(decision: Decision, draft: Draft) -> None:
    """Says what it undoes, and restores. Undoing a creature's first removes it, if it can."""
    [rewrite], story = decision.trial.rewrites, decision.trial.story
    sheet, edit = rewrite.sheet, story.resolution
    story.action = copy_with(story.action, target=sheet)  # under the name that it gets back
    story.updates = tuple(Update(sheet, each.before, each.after) for each in story.updates)
    traits, in_force = draft.timelines.traits, draft.under_traits(rewrite.was)[0]
    undo_standing(decision.trial.version, draft)
    texts = sheet_changes(in_force, draft.under_traits(sheet)[0])
    texts = texts or sheet_changes(rewrite.was, sheet)  # a trait may hide what is restored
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
    if decision.part.holds:
        draft.timelines.traits = traits
    else:
        draft.timelines.mark_as_edited(sheet.id)
        decision.edited = rewrite.was, draft.timelines.sheet(sheet.id)


def _whole(event: Observe, known: Creature | None, draft: Draft) -> Creature:
    if event.was is not None or event.standing:
        raise InvalidError("changes: this key, or 'clear', is required with 'was' or 'standing'")
    sent = known_creature(event.target.id, draft) if is_only_an_id(event.target) else event.target
    sheet = up_to_date(sent, None, draft)
    # While it only watches, the table must not part from the token's markers.
    if event.marked and draft.settings.apply:
        return _past_old_marker(sheet, known, _meant(known, draft), draft)
    return sheet


def _past_old_marker(
    sheet: Creature, known: Creature | None, meant: str | None, draft: Draft
) -> Creature:
    """A state that is left over stays for as long as the numbers mean what they `meant`."""
    before = known if known and known.hp is not None else sheet
    if before is known and before.vitals == sheet.vitals and meant == _meant(sheet, draft):
        return sheet
    gained = (sheet.max_hp or 0) - (before.max_hp or 0)
    return sheet.with_vitals(
        marked(*draft.under_traits(sheet), before.vitals, sheet.vitals, gained)
    )


def _meant(sheet: Creature | None, draft: Draft) -> str | None:
    with suppress(MissingStatisticError):
        if sheet:
            return vitals_of(*draft.under_traits(copy_with(sheet, state=None))).state
    return None


def _in_some_keys(event: Observe, draft: Draft) -> tuple[Creature, list[Step]]:
    keys = _new_values(event)
    known = draft.timelines.sheet(event.target.id) or known_creature(event.target.id, draft)
    now, meant = draft.under_traits(known)[0] if event.standing else known, _meant(known, draft)
    shown = as_shown(event.was or {}, now)
    lasting, warnings = keys_by_now(keys, shown, now)
    sheet = _with_keys(known, keep_standing(lasting, known, draft) if event.standing else lasting)
    numbers = {key: value for key, value in keys.items() if key not in lasting}

    is_stale = known.state and any(getattr(shown, key) != getattr(now, key) for key in _VITAL)
    if not (is_stale and keys.keys() & _VITAL):
        return _settled(_with_keys(sheet, numbers), known, meant, keys, draft), warnings
    if "state" not in (event.was or {}) and shown.hp != now.hp:  # then its numbers gave it
        shown = copy_with(shown, state=None)
    shown = up_to_date(shown, None, draft)
    typed = _settled(_with_keys(shown, keys), shown, _meant(shown, draft), keys, draft)
    sheet = up_to_date(sheet, None, draft)
    vitals, surprises = vitals_by_now(typed, shown.vitals, sheet, keys, draft)
    return sheet.with_vitals(vitals), surprises + warnings


def _new_values(event: Observe) -> Patch:
    """A key that is cleared has its default."""
    if not is_only_an_id(event.target):
        raise InvalidError("target: with 'changes' or 'clear', send only its 'id'")
    changes, clear = event.changes or {}, event.clear or ()
    for path, keys in (("changes", changes), ("clear", clear), ("was", event.was or {})):
        if wrong := [key for key in keys if key not in _EDITABLE]:
            hint = suggestion(wrong[0], _EDITABLE)
            raise InvalidError(f"{path}: {quoted(wrong[0])} is no key that can be edited{hint}")
    sent = read({"id": event.target.id, **changes}, Creature, "changes")
    return {key: getattr(sent, key) for key in (*clear, *changes)}


def _with_keys(sheet: Creature, keys: Patch) -> Creature:
    """A sheet holds no key at its default."""
    kept = {key: value for key, value in vars(sheet).items() if key not in keys}
    return creature_of(kept | {k: v for k, v in keys.items() if v != getattr(Creature, k)})


def _settled(
    sheet: Creature, before: Creature, meant: str | None, keys: Patch, draft: Draft
) -> Creature:
    """With the state that was chosen, or else the one that follows from the edit."""
    sheet = up_to_date(sheet, None, draft)
    return sheet if "state" in keys else _past_old_marker(sheet, before, meant, draft)

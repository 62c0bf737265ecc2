"""The part of a hand edit that goes into a creature's traits, and so outlasts its VTT's sheet."""

import orjson

from vtt_bridge.engine.creature import Creature, Unstated
from vtt_bridge.journal.record import Version
from vtt_bridge.protocol.codec import as_keys, to_json
from vtt_bridge.protocol.commands import Patch
from vtt_bridge.protocol.traits import changed_traits, with_traits
from vtt_bridge.settings.state import TableState
from vtt_bridge.table.draft import Draft


def keep_standing(values: Patch, sheet: Creature, draft: Draft) -> Patch:
    """A role, a new immunity and any key that is a trait already. Gives the rest, for the sheet."""
    traits = draft.timelines.traits.get(sheet.id, {})
    rest, patch = dict(values), dict[str, object]()
    for key in sorted(values.keys() & {"role", *traits} - {"immunities"}):
        value = values[key]
        if value in (None, Unstated.UNSTATED, getattr(sheet, key)):  # no trait can, or need, say it
            patch[key] = None
        else:
            patch[key] = orjson.loads(to_json(as_keys(rest.pop(key))))
    if (kinds := values.get("immunities")) is not None:
        own, standing = sheet.immunities, _immunities(traits)
        rest["immunities"] = tuple(kind for kind in own if kind in kinds)
        patch["immunities"] = [k for k in kinds if k in standing or k not in own] or None
    _change(sheet.id, patch, draft)
    return rest


def undo_standing(version: Version, draft: Draft) -> None:
    """Takes back what an edit did to its creature's traits, unless they have been changed since."""
    creature_id, log = version.event.target.id, draft.timelines.log
    before, after = (
        log.state(TableState, seq).traits.get(creature_id, {})
        for seq in (version.seq - 1, version.seq)
    )
    if before == after:
        return
    now = draft.timelines.traits.get(creature_id, {})
    patch = {key: before.get(key) for key in before | after if now.get(key) == after.get(key)}
    had, got, has = map(_immunities, (before, after, now))
    kept = [kind for kind in has if kind in had or kind not in got]
    patch["immunities"] = kept + [kind for kind in had if kind not in (*got, *kept)] or None
    _change(creature_id, patch, draft)


def _immunities(traits: Patch) -> tuple[str, ...]:
    return with_traits(Creature(id=""), traits).immunities


def _change(creature_id: str, patch: Patch, draft: Draft) -> None:
    traits = changed_traits(draft.timelines.traits, creature_id, patch)
    if traits != draft.timelines.traits:
        draft.timelines.traits = traits

"""A hand edit from a sheet that was out of date: what the GM changed, on what is there by now."""

from collections.abc import Collection, Iterator
from typing import Any

from vtt_bridge.engine.applying import applied, edit_between
from vtt_bridge.engine.creature import OF_THE_MOMENT, Creature, Levels, Vitals, creature_of
from vtt_bridge.engine.working import Step
from vtt_bridge.protocol.commands import Patch
from vtt_bridge.schema.reader import read
from vtt_bridge.schema.values import copy_with
from vtt_bridge.settings.sheet_wording import sheet_changes
from vtt_bridge.table.draft import Draft

_NUMBERS = {"hp": "hit points", "temp_hp": "temporary hit points", "nonlethal": "nonlethal damage"}
_BLANK = Creature(id="")


def as_shown(was: Patch, now: Creature) -> Creature:
    """Null is a key's default. What `was` leaves out, the page showed as it is now."""
    stated = {key: value for key, value in was.items() if value is not None or key == "con"}
    kept = {k: v for k, v in vars(now).items() if k not in was or k in ("hp", "max_hp")}
    return creature_of(kept | vars(read({"id": now.id, **stated}, Creature, "was")))


def keys_by_now(keys: Patch, shown: Creature, now: Creature) -> tuple[Patch, list[Step]]:
    """The new values of lasting keys, and a warning if they replace what the GM never saw."""
    values, replaced = {}, {}
    for key in keys.keys() - OF_THE_MOMENT:
        was, present = getattr(shown, key), getattr(now, key)
        values[key] = _merged(key, was, keys[key], present)
        is_whole = not isinstance(present, tuple | Levels) and key != "resistances"
        if is_whole and present not in (was, keys[key], getattr(_BLANK, key)):
            replaced[key] = was
    unseen = "; ".join(sheet_changes(copy_with(now, **replaced), now))
    text = f"Your edit replaces a change that your sheet didn't show yet: {unseen}"
    return values, [Step("stale", text, "warning")] * bool(unseen)


def _merged(key: str, was: Any, typed: Any, now: Any) -> Any:
    """Of a list or a map, only the entries that the GM changed."""
    if was == now:
        return typed
    if isinstance(typed, tuple):
        kept = (entry for entry in typed if entry in now or entry not in was)
        return (*kept, *(entry for entry in now if entry not in was and entry not in typed))
    if key == "levels":
        levels = Levels(**_merged_map(*(vars(each or Levels()) for each in (was, typed, now))))
        return levels if levels.total else None
    return _merged_map(was, typed, now) if key == "resistances" else typed


def _merged_map(was: Patch, typed: Patch, now: Patch) -> Patch:
    changed = {key: typed.get(key) for key in was | typed if typed.get(key) != was.get(key)}
    return {key: value for key, value in (now | changed).items() if value is not None}


def vitals_by_now(
    typed: Creature, shown: Vitals, sheet: Creature, edited: Collection[str], draft: Draft
) -> tuple[Vitals, list[Step]]:
    """From `shown` to `typed`, applied to `sheet`'s numbers as it would be after a correction."""
    creature, rules = draft.under_traits(sheet)
    now, kills = sheet.vitals, "state" in edited and typed.state == "dead"
    edit = edit_between({}, draft.under_traits(typed)[0], shown, rules, kills=kills)
    if "hp" not in edited and "max_hp" not in edited:
        edit = copy_with(edit, ceiling=now.hp)
    after = applied(edit, creature, now, rules)
    if now.state == "dead" != shown.state:  # nobody lifts a death that they haven't seen
        after = copy_with(after, state="dead")
    texts = _surprises(creature, shown, typed.vitals, after, edited)
    return after, [Step("stale", text, "warning") for text in texts]


def _surprises(
    now: Creature, shown: Vitals, typed: Vitals, after: Vitals, edited: Collection[str]
) -> Iterator[str]:
    for key, noun in _NUMBERS.items():
        was, wanted, had, has = (getattr(each, key) for each in (shown, typed, now, after))
        if has == (wanted if key in edited else had):
            continue
        if key in edited and had != was:
            yield (
                f"{now.label} had {had} {noun} by then, not the {was} that your sheet showed, so"
                f" your change of {wanted - was:+} leaves {has}, not {wanted}"
            )
        else:
            yield f"{now.label} has {has} {noun}, as that is the maximum by now"
    if after.state != typed.state and ("state" in edited or after.state == "dead"):
        yield f"{now.label} is {after.state}, not {typed.state}, as your sheet was out of date"

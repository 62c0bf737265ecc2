"""Records of format 1, which kept hit points before and after, and not what happened."""

from contextlib import suppress
from itertools import pairwise

from vtt_bridge.engine.actions import Blow, Healing
from vtt_bridge.engine.changes import Change, Cure, FailedSave, Wound
from vtt_bridge.engine.creature import MissingStatisticError
from vtt_bridge.engine.dice import Cup, UnrolledDieError, no_new_dice
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.saves import failure
from vtt_bridge.engine.working import Step, Working
from vtt_bridge.journal.record import Hold, Part, Record, Version, shared_and_own
from vtt_bridge.journal.record_format import Stored, read_version
from vtt_bridge.protocol.frames import Message
from vtt_bridge.schema.values import copy_with

_STILL_WAITING = "Amended, and still waiting for approval"  # under the kind of its earlier hold


def upgraded_record(case: Stored, outcome: Message, earlier: Record | None, pack: Pack) -> Record:
    """A hand edit has yet to be given its change, which only its creature's timeline knows."""
    was = earlier.parts[0] if earlier else Part()
    standing, held = was.standing, None
    if case["held"]:
        held = _version(case["held"], outcome)
    elif not case["standing"]:
        standing = None
    elif outcome["answers"] != "withdraw":
        standing = _placed(_version(case["standing"], outcome), was.standing, case, pack)
    holds = tuple(Hold(**hold) for hold in case["holds"])
    part = Part(
        standing=standing and _own_dice(standing),
        held=held and _own_dice(held),
        holds=holds,
        shows_death=any(hold.kind == "pc_death" and hold.text != _STILL_WAITING for hold in holds),
    )
    dice = dict(earlier.dice) if earlier else {}
    for version in filter(None, (standing, held)):
        dice |= shared_and_own(version.dice)[0]
    return Record(
        id=outcome["event"]["id"],
        pack=case["pack"],
        watched=case["watched"],
        dice=dice,
        parts=(part,),
    )


def with_format_1_keys(record: Stored) -> Stored:
    """For programs that read the JSON Lines of format 1. All but `changes` are the first part's."""
    part = dict(record["parts"][0])
    for key in ("standing", "held"):
        if part[key]:
            part[key] = part[key] | {"dice": record["dice"] | part[key]["dice"]}
    versions = [each["standing"] for each in record["parts"]]
    others = (each for each in versions[1:] if each and each["event"].get("is_part"))
    changes = [span for each in (versions[0], *others) if each for span in _spans(each)]
    return record | part | {"changes": changes}


def _spans(version: Stored) -> list[Stored]:
    result, creature = version["resolution"], version["event"]["target"]["id"]
    stages = [result["before"], *filter(None, [result["before_save"]]), result["after"]]
    return [{"creature": creature, "before": a, "after": b} for a, b in pairwise(stages)]


def _version(keys: Stored, outcome: Message) -> Version:
    resolution = keys["resolution"] | {"changes": []}
    added = outcome["steps"][len(resolution["steps"]) :]
    notes = [step for step in added if step["kind"] in ("setting", "warning")]
    new = {"notes": notes, "seq": outcome["seq"], "places": [], "amended": False}
    return read_version(keys | new | {"resolution": resolution})


def _own_dice(version: Version) -> Version:
    return copy_with(version, dice=shared_and_own(version.dice)[1])


def _placed(version: Version, old: Version | None, case: Stored, pack: Pack) -> Version:
    changes = _changes(version, case["changes"], pack)
    version = copy_with(version, resolution=copy_with(version.resolution, changes=changes))
    is_amended = bool(old and (old.amended or not old.lacks_only_the_save_of(version.event)))
    return copy_with(version, amended=is_amended).in_place_of(old)


def _changes(version: Version, spans: list[Stored], pack: Pack) -> tuple[Change, ...]:
    action, resolution = version.action, version.resolution
    if isinstance(action, Healing):
        return (Cure(resolution.rolled),)
    if not isinstance(action, Blow):
        return ()
    before, after = spans[0]["before"], spans[0]["after"]
    lost = before["hp"] + before["temp_hp"] - after["hp"] - after["temp_hp"]
    lethal = lost - sum(map(_overflow, resolution.steps))
    changes: list[Change] = [Wound(lethal, resolution.damage - lethal)] if resolution.damage else []
    if (save := resolution.save) and save.saved is False:
        # Its figure went unrecorded only if the target was dead already.
        failed: Change | None = FailedSave(None, "dead" if save.fate == "death" else None)
        with suppress(UnrolledDieError, MissingStatisticError):
            rules, cup = pack.rules_for(action.target), Cup(no_new_dice, version.dice)
            failed = failure(save, action, rules, cup, Working())
        changes += filter(None, [failed])
    return tuple(changes)


def _overflow(step: Step) -> int:
    """Nonlethal damage that turned lethal, which may not when it is applied again."""
    return int(step.text.split()[0]) if step.rule == "nonlethal.overflows" else 0

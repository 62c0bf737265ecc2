"""The table's list of creatures. An `add` or a `remove` is a hand edit of `removed` for each."""

import re
from collections.abc import Iterable

from vtt_bridge.cards.story import Story
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.dice import Cup
from vtt_bridge.engine.working import Step
from vtt_bridge.errors import InvalidError, NotFoundError, quoted
from vtt_bridge.journal.log import MOST_STAYING, Log
from vtt_bridge.journal.record import Part, Version
from vtt_bridge.journal.spellings import Spellings
from vtt_bridge.protocol.codec import to_bytes
from vtt_bridge.protocol.commands import Add, Remove
from vtt_bridge.protocol.events import Added, Removed
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.traits import Traits, with_traits
from vtt_bridge.schema.bounds import LONGEST_LIST
from vtt_bridge.schema.reader import read
from vtt_bridge.schema.values import copy_with, maker
from vtt_bridge.table.creatures import up_to_date
from vtt_bridge.table.draft import Decision, Draft, Trial
from vtt_bridge.table.turns import bearers

LARGEST_ADDITION = 1024 * 1024  # bytes, as each creature is stored with a sheet of its own

_LONGEST_NAME = 248  # which leaves room for its number
_added, _removed = maker(Added), maker(Removed)


def listed(log: Log, seq: int, traits: Traits) -> list[Creature]:
    pcs = [key for key, own in traits.items() if own.get("role", "").strip().lower() == "pc"]
    return log.listed_creatures(seq, also=pcs)


def with_those_who_rest(message: Message, draft: Draft) -> Message:
    """For a `rest` that names nobody: every PC or, after a fight, those who need it."""
    if message.get("kind") == "breather" and (targets := those_who_need_a_breather(draft)):
        return message | {"targets": targets}
    party = _party(draft)
    if not party:
        raise NotFoundError("targets: this table has no PCs yet; say who rests")
    return message | {"targets": [{"id": each.id} for each in party]}


def those_who_need_a_breather(draft: Draft) -> list[Message]:
    """Those whose effects run down, and the PCs if a rule of the table's own is for that moment."""
    timed = [c for c in bearers(draft) if any(e.rounds and not e.unlisted for e in c.effects)]
    party = _party(draft) if draft.pack.own and "breather" in draft.pack.own.by_moment else []
    return [{"id": key} for key in dict.fromkeys(c.id for c in timed + party)][:LONGEST_LIST]


def _party(draft: Draft) -> list[Creature]:
    log, seq, traits = draft.timelines.log, draft.timelines.seq - 1, draft.timelines.traits
    creatures = (with_traits(sheet, traits.get(sheet.id)) for sheet in listed(log, seq, traits))
    return sorted((c for c in creatures if c.role == "pc" and c.state), key=lambda c: c.label)


def add(command: Add, draft: Draft) -> list[Decision]:
    model, timelines = _model(command), draft.timelines
    present = timelines.log.listed_creatures(timelines.seq)
    if len(present) + command.count > MOST_STAYING:
        raise InvalidError(
            f"count: a table lists up to {MOST_STAYING} creatures; remove some first"
        )
    taken = (draft.under_traits(sheet)[0].label for sheet in present)
    spellings, decisions = Spellings(timelines.log), []
    for number, name in enumerate(_names(model.name, command.count, taken), start=1):
        creature_id, cup = f"{command.id}:{number}", Cup(draft.throw)
        if timelines.log.latest_moment(spellings.known(creature_id)):
            raise InvalidError(
                f"id: this table has a creature {quoted(creature_id)} already;"
                " send this again under another id"
            )
        sheet, notes = _with_hit_points(model, cup if command.hit_points == "rolled" else None)
        sheet = up_to_date(copy_with(sheet, id=creature_id, name=name, removed=False), None, draft)
        version = timelines.keep_listing(_added({"id": command.id, "target": sheet}))
        decisions.append(_decision(copy_with(version, dice=cup.faces, notes=notes)))
    return decisions


def remove(command: Remove, draft: Draft) -> list[Decision]:
    decisions = []
    for creature_id in dict.fromkeys(command.creatures):
        if not (sheet := draft.timelines.sheet(creature_id)):
            raise NotFoundError(f"creatures: this table has no creature {quoted(creature_id)}")
        event = _removed({"id": command.id, "target": copy_with(sheet, removed=True)})
        decisions.append(_decision(draft.timelines.keep_listing(event)))
    return decisions


def _model(command: Add) -> Creature:
    model = read({**command.creature, "id": command.id}, Creature, "creature")
    if len(to_bytes(model)) * command.count > LARGEST_ADDITION:
        raise InvalidError("count: so many copies of this sheet come to over 1 MiB; add fewer")
    return copy_with(model, name=model.name.strip() or "Creature")


def _names(name: str, count: int, taken: Iterable[str]) -> list[str]:
    """A namesake without a number counts as the first."""
    stem = name[:_LONGEST_NAME]
    numbered = re.compile(f"{re.escape(stem)}(?: ([0-9]{{1,6}}))?", re.IGNORECASE)
    last = max((int(found[1] or 1) for found in map(numbered.fullmatch, taken) if found), default=0)
    if count == 1 and not last:
        return [name]
    return [f"{stem} {last + number}" for number in range(1, count + 1)]


def _with_hit_points(model: Creature, cup: Cup | None) -> tuple[Creature, tuple[Step, ...]]:
    """Rolled in the cup, if there is one. The steps say where they came from."""
    formula, most = model.hp_formula, model.max_hp or max(model.hp or 0, 0)
    if most and not cup:
        return copy_with(model, max_hp=most, hp=most if model.hp is None else model.hp), ()
    if not formula:
        key, needed = ("max_hp", "hit point maximum is needed")
        if cup:
            key, needed = "hp_formula", "hit dice, such as 2d8+2, are needed to roll its hit points"
        text = f"{model.label}'s {needed}"
        raise InvalidError(f"creature.{key}: {text}", text=text)
    if cup:
        most, text = formula.roll(cup, "hit_points"), f"Hit points are rolled from {formula}"
    else:
        most, text = (
            (formula.least + formula.greatest) // 2,
            f"Hit points are the average of {formula}",
        )
    most = max(most, 1)
    return copy_with(model, hp=most, max_hp=most), (Step("add", text),)


def _decision(version: Version) -> Decision:
    story = Story(action=version.action, resolution=version.resolution, is_new=True)
    return Decision(Part(standing=version), Trial(version, story, []))

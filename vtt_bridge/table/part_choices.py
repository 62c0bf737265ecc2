"""The buttons of an event with several targets: a few for all of them, and a row for each."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from vtt_bridge.engine.actions import NO_OVERRIDES
from vtt_bridge.engine.pack import Pack
from vtt_bridge.journal.record import Record
from vtt_bridge.protocol.codec import as_keys
from vtt_bridge.protocol.frames import Message
from vtt_bridge.table import buttons as b
from vtt_bridge.table import choices as one
from vtt_bridge.table import round_choices
from vtt_bridge.table.buttons import button, group
from vtt_bridge.table.draft import Decision
from vtt_bridge.table.hold_choices import to_approve
from vtt_bridge.table.holds import hit_points_before_death
from vtt_bridge.table.offers import to_take


def choices_of_several(decisions: list[Decision], record: Record, pack: Pack) -> list[Message]:
    live = [each for each in decisions if each.part.latest]
    if not live:
        return []
    groups = [_for_all(live, record)]
    # One whose undo is held has nothing to amend.
    shapes = [
        one.shape_of(each.part.last, pack) if each.part.held or not each.part.holds else None
        for each in live
    ]
    if any(shapes):
        for_all = _to_amend_all([shape for shape in shapes if shape])
        groups += [for_all] * bool(for_all["buttons"])
    for name, decision, shape in zip(_titles(live), live, shapes, strict=True):
        key = decision.part.last.event.target.id
        own = list(_to_go_on(decision, pack))
        if shape:
            own.append(_to_amend_one(shape))
        for each in own:
            buttons = [it | {"send": it["send"] | {"part": key}} for it in each["buttons"]]
            title = f"{name}: {each['title']}" if each["title"] else name
            groups.append({"title": title, "place": each["place"], "buttons": buttons})
    return groups


def _for_all(live: list[Decision], record: Record) -> Message:
    buttons = []
    shown = {
        each.part.last.event.target.id: hit_points_before_death(each.trial.story)
        for each in live
        if each.part.holds and not each.part.last.lacks
    }
    if len(shown) > 1:
        buttons.append(button("Approve all", "approve", {"shown_hps": shown}, style="primary"))
    if sum(record.status_of(each.part) == "save" for each in live) > 1:
        buttons.append(button("Roll for all who are left", "save"))
    return group("main", "", *buttons, button("Undo all", "undo"))


def _to_go_on(decision: Decision, pack: Pack) -> Iterator[Message]:
    part = decision.part
    if part.holds:
        yield from to_approve(part, hit_points_before_death(decision.trial.story), pack)
        return
    if die := part.last.resolution.open_die:
        yield one.to_answer(die, 20)
    yield from to_take(part.last, "amend")


def _to_amend_all(shapes: list[one.Shape]) -> Message:
    shape = max(shapes, key=lambda each: len(each.amounts))  # one that was hit, if any was
    if shape.upkeep:
        rows = round_choices.to_amend(shape.upkeep, {})
        return group("amend", "", *(each for row in rows.values() for each in row))
    half = b.toggle(b.HALF, {"half": all(each.calls and each.calls.half for each in shapes)})
    aim = [*one.to_redo(("attack",)), one.bonus_to("attack")] * (shape.kind == "attack")
    bonus = [one.bonus_to("damage")] * (shape.kind != "heal")
    return group("amend", "", *aim, *one.to_redo_the_amount(shape), *bonus, half)


@lru_cache(maxsize=256)
def _to_amend_one(shape: one.Shape) -> Message:
    in_force = as_keys(shape.calls or NO_OVERRIDES)
    calls = b.VERDICTS[:2] * (shape.kind == "attack")
    buttons = [
        *(b.toggle(call, in_force) for call in calls),
        *one.to_amend_the_throw(shape, in_force, b.REFLEX[:1]),
        *one.to_redo(tuple(key for key in shape.dice if key != "attack")),
        *one.to_amend_the_save(in_force) * shape.has_save,
        *[b.amount("amend")] * (not shape.upkeep or shape.upkeep.has_amount),
        *(b.clearing(key, value) for key, value in in_force.items()),
        button("Undo", "undo", style="danger"),
    ]
    return group("amend", "", *buttons)


def _titles(live: list[Decision]) -> Iterator[str]:
    """Two that share a name are told apart by their place on the card."""
    names = [each.trial.story.action.target.label for each in live]
    counts, seen = Counter(names), Counter[str]()
    for name in names:
        seen[name] += 1
        yield name if counts[name] == 1 else f"{name} ({seen[name]} of {counts[name]})"

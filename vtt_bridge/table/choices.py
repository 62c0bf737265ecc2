"""The buttons that an event offers for one target. Clients only draw them."""

from functools import lru_cache
from typing import NamedTuple

from vtt_bridge.engine.actions import NO_OVERRIDES, Blow, Healing, Overrides, Roll
from vtt_bridge.engine.pack import Pack
from vtt_bridge.journal.record import Part, Status, Version
from vtt_bridge.protocol.codec import as_keys
from vtt_bridge.protocol.frames import Choices, Message
from vtt_bridge.table import buttons as b
from vtt_bridge.table import round_choices
from vtt_bridge.table.buttons import button, group
from vtt_bridge.table.hold_choices import to_approve
from vtt_bridge.table.offers import to_take
from vtt_bridge.table.rerolls import key_of

UNDO = group("main", "", button("Undo", "undo"))


class Shape(NamedTuple):
    """All that decides an event's buttons to amend it, so that many events can share them."""

    kind: str
    calls: Overrides | None
    dice: tuple[str, ...]
    amounts: tuple[str, ...]  # the type of each part of its damage that was rolled
    can_reroll: bool
    throw: str | None  # the kind of save that it allows
    has_save: bool
    has_guns: bool
    is_on_a_swarm: bool
    has_riders: bool
    upkeep: round_choices.Upkeep | None  # of what is no blow and no healing


def choices(part: Part, status: Status, shown_hp: int | None, pack: Pack) -> list[Message]:
    """`shown_hp` are those from which the card of a held event shows a PC dying."""
    if not (version := part.latest):
        return []
    shape = shape_of(version, pack)
    if status != "held":
        groups = _of_one_that_stands(shape, version.resolution.open_die)
        offers = version.resolution.offers and to_take(version, "amend")
        return [groups[0], *offers, *groups[1:]] if offers else groups
    return [*to_approve(part, shown_hp, pack), *(_to_amend(shape) if shape and part.held else ())]


def shape_of(version: Version, pack: Pack) -> Shape | None:
    """None for what can't be amended."""
    event, result = version.event, version.resolution
    if not isinstance(event, Roll):
        return None
    used = {*map(key_of, version.dice), *(k for k, v in vars(event.rolled).items() if v)}
    amounts, can_reroll, upkeep = tuple[str, ...](), False, None
    if isinstance(event, Healing):
        amounts, can_reroll = ("",) * bool(event.formula), bool(event.formula)
    elif isinstance(event, Blow):
        amounts = tuple(part.type for part in event.damage) if result.strike.hit else ()
        can_reroll = bool(amounts and event.dice)
    else:
        upkeep, used = round_choices.upkeep_of(event, result), used - {"stabilise", "first_aid"}
    throw = result.coup or result.throw or event.saving_throw
    throw = event.saving_throw if result.open_die == "rule_check" else throw
    return Shape(
        event.type,
        None if event.overrides is NO_OVERRIDES else event.overrides,  # quicker to look up
        tuple(sorted(filter(b.is_a_die, used))),
        amounts,
        can_reroll,
        throw.kind if throw else None,
        bool(result.save),
        pack.has_guns,
        "swarm" in event.target.subtypes,
        isinstance(event, Blow) and bool(event.inflicts),
        upkeep,
    )


@lru_cache(maxsize=512)
def _of_one_that_stands(shape: Shape | None, open_die: str | None) -> Choices:
    sides = shape.upkeep.sides if shape and shape.upkeep else 20
    return Choices(
        [to_answer(open_die, sides) if open_die else UNDO, *(_to_amend(shape) if shape else ())]
    )


def to_answer(open_die: str, sides: int) -> Message:
    asks = b.D20 | {"label": f"Natural d{sides}", "max": sides, "path": ["roll"]}
    calls = {"save": [b.WAIVE], "stabilise": b.RULED_CHECKS, "rule_check": b.RULED_BY_RULE}.get(
        open_die, b.RULED_SAVES
    )
    return group(
        "main",
        "",
        button("Answer", "save", asks=asks),
        button("Roll for them", "save"),
        *(b.calling(call, "amend") for call in calls),
        button("Undo", "undo", style="danger"),
    )


def _to_amend(shape: Shape) -> list[Message]:
    in_force, is_attack = as_keys(shape.calls or NO_OVERRIDES), shape.kind == "attack"

    def toggles(*calls: b.Call) -> list[Message]:
        return [b.toggle(call, in_force) for call in calls]

    power_attack = b.asking(
        "Power Attack", "amend", "Penalty", "overrides", "power_attack", least=0
    )
    bonuses = [*toggles(b.FLANKING, *b.SHOTS * shape.has_guns), bonus_to("attack"), power_attack]
    rows = {
        "Verdict": toggles(*b.VERDICTS) * is_attack,
        "Defence": toggles(*b.DEFENCES) * is_attack,
        "Bonus": bonuses * is_attack + [bonus_to("damage")] * (shape.kind != "heal"),
        "Saving throw": to_amend_the_throw(shape, in_force, b.REFLEX),
        "Healing" if shape.kind == "heal" else "Damage": [
            *toggles(b.HALF),
            b.amount("amend"),
            *toggles(b.AN_AREA) * shape.is_on_a_swarm,
            *toggles(b.NO_RIDERS) * shape.has_riders,
        ],
        "Massive": toggles(*b.MASSIVE) * (shape.kind != "heal"),
        "Target": [button("Move it", "amend", asks=b.TARGET)],
        "Save": to_amend_the_save(in_force) * shape.has_save,
        "Dice": [*to_redo(shape.dice), *to_redo_the_amount(shape)],
        "Your calls": [b.clearing(key, value) for key, value in in_force.items()],
    }
    if shape.upkeep:
        kept = ("Saving throw", "Dice", "Your calls", *["Target"] * (shape.kind != "turn"))
        rows = round_choices.to_amend(shape.upkeep, in_force) | {key: rows[key] for key in kept}
    return [group("amend", title, *buttons) for title, buttons in rows.items() if buttons]


def bonus_to(what: str) -> Message:
    return b.asking(f"Add to {what}", "amend", f"To {what}", "overrides", f"{what}_bonus")


def to_amend_the_throw(shape: Shape, in_force: Message, on_reflex: list[b.Call]) -> list[Message]:
    calls = b.RULED_SAVES + on_reflex * (shape.throw == "reflex")
    return [*(b.toggle(call, in_force) for call in calls), bonus_to("save")] * bool(shape.throw)


def to_amend_the_save(in_force: Message) -> list[Message]:
    typed = button("Use", "amend", b.NEW_SAVE, asks=b.D20 | {"path": ["rolled", "save"]})
    bonus = b.asking("Add to Fortitude", "amend", "To Fortitude", "overrides", "forced_save_bonus")
    return [b.toggle(b.WAIVE, in_force), b.reroll_the_save("amend"), typed, bonus]


def to_redo(dice: tuple[str, ...]) -> list[Message]:
    return [each for key in dice for each in (b.reroll(key), b.retype(key))]


def to_redo_the_amount(shape: Shape) -> list[Message]:
    key, types = "healing" if shape.kind == "heal" else "damage", shape.amounts
    retypes = [b.retype(key)] * bool(types)
    for at, kind in enumerate(types[1:], start=2):
        retypes.append(
            b.retype(f"damage_{at}", kind if types.count(kind) == 1 else f"part {at} of")
        )
    return [b.reroll(key)] * shape.can_reroll + retypes

"""From the creatures that an event describes to the creatures as they really stand.

The VTT owns hit points, but it may have read them before it heard of our latest outcomes.
"""

from contextlib import suppress

from vtt_bridge.engine.actions import Blow
from vtt_bridge.engine.creature import (
    FILLED_IN,
    OF_THE_MOMENT,
    Creature,
    MissingStatisticError,
    Vitals,
    creature_of,
)
from vtt_bridge.engine.states import imposed_state, state_from_numbers, vitals_of, worse
from vtt_bridge.errors import InvalidError, NotFoundError, quoted
from vtt_bridge.journal.moment import Moment
from vtt_bridge.protocol.commands import Patch
from vtt_bridge.protocol.events import Event
from vtt_bridge.protocol.traits import with_traits
from vtt_bridge.schema.reader import read
from vtt_bridge.schema.values import copy_with
from vtt_bridge.table.draft import Draft

_BLANK = Creature(id="")
_UNHURT = {"temp_hp": 0, "nonlethal": 0, "state": None}
_RECALLED = ("name", "role", "public_name")


def is_only_an_id(sent: Creature) -> bool:
    return sent.hp is None and copy_with(sent, id="", seq=None) == _BLANK


def known_creature(creature_id: str, draft: Draft) -> Creature:
    creature = draft.timelines.sheet(creature_id)
    if creature is None or creature.hp is None:
        name = creature.label if creature else "that creature"
        raise NotFoundError(
            f"target.id: this table has no hit points for {quoted(creature_id)} yet;"
            " send the target with its 'hp' and 'max_hp'",
            text=f"the table has no hit points for {name} yet; give it some on its sheet",
        )
    return creature


def see_target(sent: Creature, draft: Draft, *, secret: bool) -> Creature:
    if is_only_an_id(sent):
        return _unless_removed(known_creature(sent.id, draft), "target", draft)
    latest = draft.timelines.log.latest_moment(sent.id)
    sheet = up_to_date(sent, latest, draft)
    sheet = sheet.as_named(latest.sheet if latest else None, secret=secret, anew=True)
    draft.timelines.see(sheet, latest)
    return sheet


def see_taking_its_turn(sent: Creature, draft: Draft, *, secret: bool) -> Creature:
    """One that has only ever attacked has no hit points, but its turns count its spells down."""
    known = draft.timelines.sheet(sent.id)
    if known and known.hp is None and sent.hp is None:
        return _unless_removed(known, "target", draft)
    return see_target(sent, draft, secret=secret)


def see_without_hit_points(sent: Creature, draft: Draft, *, secret: bool) -> Creature:
    """One of several targets, whose state can't be worked out. Its part will be held."""
    latest = draft.timelines.log.latest_moment(sent.id)
    known = latest.sheet if latest else None
    sent = copy_with(sent.as_named(known, secret=secret, anew=True), state=None)
    if not known:
        lasting = {key: value for key, value in vars(sent).items() if key not in OF_THE_MOMENT}
        draft.timelines.see(creature_of(lasting), latest)
    return sent


def see_again(sent: Creature, draft: Draft, *, secret: bool) -> Creature:
    """The same, with what has been filled in since. If that is not enough, it stays as it is."""
    known = draft.timelines.sheet(sent.id) or sent
    sheet = sent.completed_by(known)
    if known.state and (sent.hp is None or sent.max_hp is None):
        return copy_with(sheet, max_hp=known.max_hp).with_vitals(known.vitals)
    with suppress(MissingStatisticError):
        return see_target(sheet, draft, secret=secret)
    return sheet


def fill_in(creature_id: str, numbers: Patch, draft: Draft) -> None:
    """Gives a sheet numbers that it lacks. They stay, as a VTT's would."""
    if wrong := [key for key in numbers if key not in FILLED_IN]:
        known = ", ".join(FILLED_IN)
        raise InvalidError(
            f"numbers: {quoted(wrong[0])} can't be filled in here; these can: {known}",
            text="that number can't be filled in here; put it on the creature's sheet",
        )
    given = read({"id": creature_id, **numbers}, Creature, "numbers")
    if sheet := draft.timelines.sheet(creature_id):
        latest = draft.timelines.log.latest_moment(creature_id)
        draft.timelines.see(sheet.completed_by(given), latest)


def _unless_removed(known: Creature, key: str, draft: Draft) -> Creature:
    """An id alone doesn't bring one back: it comes from a list that is out of date."""
    if known.removed:
        name = draft.under_traits(known)[0].label
        raise NotFoundError(f"{key}.id: {name} has been removed; undo that, or choose another")
    return known


def see_attacker(event: Event, draft: Draft) -> Creature | None:
    """The attacker to judge with.

    A printed line is as the book works it out from the sheet, so all of that sheet counts. For
    other numbers only the name and role are recalled: an old Strength or base attack would be a
    guess at what they include.
    """
    if not (sent := event.attacker):
        return None
    latest, stated = draft.timelines.log.latest_moment(sent.id), vars(sent)
    known = latest.sheet if latest else None
    if known and isinstance(event, Blow) and event.weapon and is_only_an_id(sent):
        return _unless_removed(known, "attacker", draft)
    recalled = vars(known) if known else {}
    if known and known.removed and not is_only_an_id(sent):
        recalled = recalled | {"removed": False}
    if sent.hp is None or sent.max_hp is None:
        lasting = {key: value for key, value in stated.items() if key not in OF_THE_MOMENT}
        sheet = creature_of(
            recalled | {k: v for k, v in lasting.items() if v is not None or k == "con"}
        )
    else:
        sheet = up_to_date(creature_of(recalled | _UNHURT | stated), latest, draft)
    sheet = sheet.as_named(known, secret=event.secret, anew="name" in stated)
    draft.timelines.see(sheet, latest)
    if (sent.name, sent.role, None) != (sheet.name, sheet.role, sheet.public_name):
        sent = creature_of(stated | {key: getattr(sheet, key) for key in _RECALLED})
    return sent.with_effects(sheet.effects) if sheet.effects else sent


def attacker_as_it_stands(sent: Creature, draft: Draft) -> Creature:
    """What it leaves unsaid of its own state is as the table last knew it."""
    attacker = with_traits(
        draft.timelines.sheet(sent.id) or sent, draft.timelines.traits.get(sent.id)
    )
    if sent.hp is not None and sent.max_hp is not None:
        return attacker
    state = sent.state
    if not state and sent.hp is not None:
        rules = draft.pack.rules_for(attacker)
        with suppress(MissingStatisticError):
            state = state_from_numbers(attacker, rules, sent.hp, sent.temp_hp, sent.nonlethal)
    return copy_with(attacker, state=state) if state else attacker


def up_to_date(sent: Creature, latest: Moment | None, draft: Draft) -> Creature:
    """With its effects, its state worked out, and the updates added that came after its `seq`."""
    if (known := draft.timelines.sheet(sent.id)) and known.effects:
        sent = sent.with_effects(known.effects)
    creature, rules = draft.under_traits(sent)
    vitals = vitals_of(creature, rules)
    sheet = sent.with_vitals(vitals)
    vars(sheet).pop("seq", None)
    if sent.seq is None or not (latest and latest.sheet and latest.seq > sent.seq):
        return sheet
    own, now, then = latest.sheet, latest.sent, draft.timelines.log.sent_by(sent.id, sent.seq)
    if now == then:
        return sheet
    if now.edited_at > sent.seq:
        return copy_with(sheet, max_hp=own.max_hp).with_vitals(own.vitals)
    numbers = (
        min(
            vitals.hp + now.hp - then.hp, max(creature.need("max_hp", ""), vitals.hp, own.vitals.hp)
        ),
        max(vitals.temp_hp + now.temp_hp - then.temp_hp, 0),
        max(vitals.nonlethal + now.nonlethal - then.nonlethal, 0),
    )
    newer = own.vitals if now.state_at > sent.seq else vitals
    state = state_from_numbers(creature, rules, *numbers)
    if state == "dying" and newer.state == "stable":
        state = "stable"
    state = worse(state, imposed_state(creature, rules, newer))
    return sheet.with_vitals(Vitals(*numbers, state, vitals.effects))

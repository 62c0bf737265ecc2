"""The offers of a table's own rules: their buttons, and that no point is spent twice."""

from collections import Counter

from vtt_bridge.engine.changes import Counting
from vtt_bridge.engine.own.form import counter_label
from vtt_bridge.engine.own.offers import offer_key
from vtt_bridge.engine.pack import Pack
from vtt_bridge.errors import InvalidError
from vtt_bridge.journal.record import Version
from vtt_bridge.protocol.frames import Message
from vtt_bridge.table.buttons import Call, button, group
from vtt_bridge.table.draft import Draft


def to_take(version: Version, command: str) -> list[Message]:
    """One that has been taken is given back by the same button."""
    offers = version.resolution.offers
    taken = [each.key for each in offers if each.is_taken]
    buttons = (
        button(each.label, command, {"overrides": {"offers": keys or None}}, on=each.is_taken)
        for each in offers
        for keys in [[k for k in taken if k != each.key] if each.is_taken else [*taken, each.key]]
    )
    return [group("main", "House rules", *buttons)] if offers else []


def offers_to_arm(pack: Pack) -> list[Call]:
    """Those that are made before an attack is judged."""
    rules = pack.own.by_moment.get("attack", ()) if pack.own else ()
    labels = {offer_key(rule): rule.offer_label for rule in rules if rule.offer is not None}
    return [Call(label, "offers", [label]) for label in labels.values()]


def refuse_what_has_been_spent(old: Version | None, new: Version, draft: Draft) -> None:
    """An amendment keeps its event's place, where the point that it spends may still be there."""
    for (creature_id, name, least), price in (_prices(new) - _prices(old)).items():
        sheet = draft.timelines.sheet(creature_id)
        if sheet and (kept := sheet.effects.counter(name)) and kept.amount - price < least:
            text = f"{sheet.label} has spent those {counter_label(name).lower()} since"
            raise InvalidError(f"overrides.offers: {text}", text=text)


def _prices(version: Version | None) -> Counter[tuple[str, str, int]]:
    prices = Counter[tuple[str, str, int]]()
    for creature_id, places in version.places_by_creature.items() if version else ():
        for change in (change for changes in places.values() for change in changes):
            if isinstance(change, Counting) and change.is_a_cost:
                prices[creature_id, change.counter, change.least] -= change.amount
    return prices

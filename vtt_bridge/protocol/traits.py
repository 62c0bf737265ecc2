"""Standing keys that the GM gives one creature, and that win over the VTT's."""

from typing import TypeVar

from vtt_bridge.engine.actions import Action, Roll
from vtt_bridge.engine.creature import OF_THE_MOMENT, Creature
from vtt_bridge.errors import InvalidError
from vtt_bridge.protocol.commands import Patch
from vtt_bridge.protocol.patches import merged
from vtt_bridge.schema.reader import read
from vtt_bridge.schema.values import copy_with

A = TypeVar("A", bound=Action)

Traits = dict[str, Patch]  # by creature id

MOST_WITH_TRAITS = 1000


def changed_traits(traits: Traits, creature_id: str, patch: Patch) -> Traits:
    for key in ("id", "removed", *OF_THE_MOMENT):
        if key in patch:
            raise InvalidError(
                f"traits.{key}: this cannot be a standing trait; send an 'observe'",
                text="that changes in play, so set it on the creature's sheet",
            )
    traits = dict(traits)
    if own := merged(traits.pop(creature_id, {}), patch, Creature):
        _read(own)
        traits[creature_id] = own
    if len(traits) > MOST_WITH_TRAITS:
        raise InvalidError(
            f"traits: {MOST_WITH_TRAITS} creatures have some; clear an old one's",
            text=f"Your changes lists {MOST_WITH_TRAITS} creatures; restore an old one first",
        )
    return traits


def with_traits(creature: Creature, traits: Patch | None) -> Creature:
    if not traits:
        return creature
    standing = _read(traits)
    values = {key: getattr(standing, key) for key in traits}
    values["immunities"] = tuple(dict.fromkeys(creature.immunities + standing.immunities))
    return copy_with(creature, **values)


def between_traits(action: A, traits: Traits) -> A:
    """The action as the engine sees it: between creatures that have their traits."""
    target, attacker = action.target, action.attacker
    if isinstance(action, Roll) and (sheet := action.attacker_sheet):
        action = copy_with(action, attacker_sheet=with_traits(sheet, traits.get(sheet.id)))  # type: ignore[call-arg]
    return copy_with(
        action,
        target=with_traits(target, traits.get(target.id)),
        attacker=attacker and with_traits(attacker, traits.get(attacker.id)),
    )


def _read(traits: Patch) -> Creature:
    return read({"id": "traits", **traits}, Creature, "traits")

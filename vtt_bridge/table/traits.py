"""Standing keys that the GM gives one creature, and that win over the VTT's."""

from vtt_bridge.engine.creature import Creature
from vtt_bridge.errors import InvalidError
from vtt_bridge.protocol.commands import Patch
from vtt_bridge.schema.reader import read
from vtt_bridge.schema.values import copy_with
from vtt_bridge.table.patches import merged

OF_THE_MOMENT = ("id", "hp", "temp_hp", "nonlethal", "state", "seq")


def changed_traits(traits: Patch, patch: Patch) -> Patch:
    for key in OF_THE_MOMENT:
        if key in patch:
            raise InvalidError(f"traits.{key}: this cannot be a standing trait; send an 'observe'")
    traits = merged(traits, patch, Creature)
    _read(traits)
    return traits


def with_traits(creature: Creature, traits: Patch | None) -> Creature:
    if not traits:
        return creature
    standing = _read(traits)
    values = {key: getattr(standing, key) for key in traits}
    values["immunities"] = tuple(dict.fromkeys(creature.immunities + standing.immunities))
    return copy_with(creature, **values)


def _read(traits: Patch) -> Creature:
    return read({"id": "traits", **traits}, Creature, "traits")

"""What the engine works out for a swarm or an incorporeal creature, and a block prints too."""

import re

from vtt_bridge.engine.words import WEAPON_TYPES
from vtt_bridge.printed.text import Keys

_IMMUNE = r"(?:immun(?:e|ity|ities):? (?:to )?)?(?:all )?"
_EDGES = r"(?:slashing (?:and|or) piercing|piercing (?:and|or) slashing)"
_NO_WEAPONS = re.compile(rf"(?i){_IMMUNE}weapon(?:s| damage)")
_HALF_FROM_EDGES = re.compile(rf"(?i)half damage from {_EDGES}(?: weapons)?")
_OF_THE_INCORPOREAL = re.compile(
    rf"(?i){_IMMUNE}non-?magic(?:al)? (?:attacks?|attack forms|weapons?|weapon damage|damage)"
    r"|half damage from (?:corporeal|magic(?:al)?) (?:sources?|attacks|weapons)"
    r"|50% (?:miss chance|chance to ignore damage) \(incorporeal\)"
)


def is_worked_out(defence: str, keys: Keys) -> bool:
    """A swarm that is too big to ignore weapons keeps such an immunity, for the GM to judge."""
    kinds = {keys.get("type"), *keys.get("subtypes", ())}
    if "incorporeal" in kinds and _OF_THE_INCORPOREAL.fullmatch(defence):
        return True
    is_said = _HALF_FROM_EDGES.fullmatch(defence) or (
        _NO_WEAPONS.fullmatch(defence) and _ignores_weapons(keys)
    )
    return "swarm" in kinds and bool(is_said)


def is_overruled(defence: str, keys: Keys) -> bool:
    """Worked out, but otherwise than it is printed."""
    is_half = bool(_HALF_FROM_EDGES.fullmatch(defence))
    return is_half and _ignores_weapons(keys) and is_worked_out(defence, keys)


def without_the_worked_out(keys: Keys) -> Keys:
    gone = [each for each in keys.get("special", ()) if is_worked_out(each, keys)]
    if not gone:
        return keys
    keys = keys | {"special": [each for each in keys["special"] if each not in gone]}
    if any(map(_NO_WEAPONS.fullmatch, gone)):
        keys["immunities"] = [k for k in keys.get("immunities", ()) if k not in WEAPON_TYPES]
    return keys


def _ignores_weapons(keys: Keys) -> bool:
    return keys.get("size") in ("fine", "diminutive")

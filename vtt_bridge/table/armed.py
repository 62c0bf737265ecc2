"""The calls that the GM has armed for the next attack, and those that cover its full attack."""

from vtt_bridge.engine.actions import NO_OVERRIDES, Overrides
from vtt_bridge.engine.working import Step
from vtt_bridge.protocol.commands import Patch
from vtt_bridge.protocol.events import Playable
from vtt_bridge.schema.reader import read
from vtt_bridge.schema.values import copy_with
from vtt_bridge.settings.state import Carried, TableState
from vtt_bridge.settings.wording import keys_in_words

# These say how things stand, where the others rule on one roll.
_OF_THE_ATTACKER = ("attack_bonus", "damage_bonus", "shots", "magical", "power_attack")
_OF_THE_TARGET = ("ac_bonus", "against", "cover", "helpless", "miss_chance")


def armed(
    attacks: tuple[Playable, ...], state: TableState
) -> tuple[tuple[Playable, ...], TableState, list[Step]]:
    """One attack, on each of its targets, and the table's state once it is made."""
    first, carried = attacks[0], state.carried
    calls = state.next or {}
    if carried and carried.group == first.group:
        is_same = carried.target == first.target.id
        calls = _only(carried.calls, _OF_THE_ATTACKER + _OF_THE_TARGET * is_same) | calls
    if first.group and _only(state.next or {}, _OF_THE_ATTACKER + _OF_THE_TARGET):
        carried = Carried(group=first.group, target=first.target.id, calls=calls)
    if state.next:
        state = copy_with(state, next=None, carried=carried)
    if not calls:
        return attacks, state, []
    overrides = read(calls, Overrides)
    step = Step("next", f"Armed for this attack: {keys_in_words(calls)}", "setting")
    return tuple(_under(overrides, attack) for attack in attacks), state, [step]


def _only(calls: Patch, keys: tuple[str, ...]) -> Patch:
    return {key: value for key, value in calls.items() if key in keys}


def _under(overrides: Overrides, attack: Playable) -> Playable:
    """Its own win, key by key."""
    own = {} if attack.overrides is NO_OVERRIDES else vars(attack.overrides)
    return copy_with(attack, overrides=copy_with(overrides, **own))

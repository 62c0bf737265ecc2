"""An event that is only asked about."""

from collections.abc import Callable

from attrs import evolve, frozen

from vtt_bridge.engine.actions import Blow, Healing
from vtt_bridge.engine.avoidance import avoid, with_stakes
from vtt_bridge.engine.creature import Creature, MissingStatisticError
from vtt_bridge.engine.dice import Cup
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.working import Working
from vtt_bridge.schema.values import copy_with


@frozen
class Supposed:
    actions: tuple[Blow | Healing, ...]  # one for each target, or for each roll of a full attack
    has_printed_save: bool
    choices: tuple[str, ...] = ()  # the line's alternatives, if it has several
    choice: int = 0
    unplayed: int = 0  # rolls of the line that are left out, as it has several targets
    known: frozenset[str] = frozenset()  # the ids of those that are the table's own

    @property
    def creatures(self) -> list[Creature]:
        sides = (self.actions[0].attacker, *(action.target for action in self.actions))
        return list({each.id: each for each in sides if each}.values())

    def at_the_table(self, find: Callable[[str], Creature | None]) -> "Supposed":
        """As in play, one that the table knows by its id has its effects and its counters."""
        known = {each.id: sheet.effects for each in self.creatures if (sheet := find(each.id))}

        def as_it_stands(sent: Creature) -> Creature:
            return sent.with_effects(known.get(sent.id, sent.effects))

        actions = tuple(
            copy_with(
                action,
                target=as_it_stands(action.target),
                attacker=action.attacker and as_it_stands(action.attacker),
            )
            for action in self.actions
        )
        return evolve(self, actions=actions, known=frozenset(known))

    @property
    def has_several_targets(self) -> bool:
        return self.actions[0].target.id != self.actions[-1].target.id

    def under(self, pack: Pack) -> tuple[Blow | Healing, ...]:
        if not self.has_printed_save:
            return self.actions
        return tuple(_with_what_can_be_rolled(action, pack) for action in self.actions)


def _with_what_can_be_rolled(blow: Blow | Healing, pack: Pack) -> Blow | Healing:
    """As in play, a line's save is no reason to refuse a lone target that lacks its number."""
    if blow.is_part or not isinstance(blow, Blow):
        return blow
    try:
        avoid(with_stakes(blow), pack.rules_for(blow.target), Cup(lambda top: top), Working())
    except MissingStatisticError as error:
        if not blow.lacks_its_save_modifier(error):
            raise
        return blow.with_save_as_text(f"{blow.saving_throw}, as {error.missing['text']}")
    return blow

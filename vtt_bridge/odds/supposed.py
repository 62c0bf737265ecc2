"""An event that is only asked about."""

from attrs import frozen

from vtt_bridge.engine.actions import Blow, Healing
from vtt_bridge.engine.avoidance import avoid, with_stakes
from vtt_bridge.engine.creature import MissingStatisticError
from vtt_bridge.engine.dice import Cup
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.working import Working


@frozen
class Supposed:
    actions: tuple[Blow | Healing, ...]  # one for each target
    line: str | None
    has_printed_save: bool

    def under(self, pack: Pack) -> tuple[Blow | Healing, ...]:
        """As in play, a line's save is no reason to refuse a lone target that lacks its number."""
        blow = self.actions[0]
        if blow.is_part or not (self.has_printed_save and isinstance(blow, Blow)):
            return self.actions
        try:
            avoid(with_stakes(blow), pack.rules_for(blow.target), Cup(lambda top: top), Working())
        except MissingStatisticError as error:
            if not blow.lacks_its_save_modifier(error):
                raise
            return (blow.with_save_as_text(f"{blow.saving_throw}, as {error.missing['text']}"),)
        return self.actions

"""The counters of a creature as its VTT describes it, even if no event has named it yet."""

from vtt_bridge.engine.creature import Creature
from vtt_bridge.journal.spellings import Spellings
from vtt_bridge.protocol import replies
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.traits import with_traits
from vtt_bridge.protocol.typed import with_typed
from vtt_bridge.schema.reader import read
from vtt_bridge.schema.values import copy_with
from vtt_bridge.table.creatures import is_only_an_id
from vtt_bridge.table.table import Table


def answer_counters(table: Table, target: Message) -> Message:
    sheet = read(with_typed(target, "target", strict=False), Creature, "target")
    sheet = copy_with(sheet, id=Spellings(table.log, table.state.traits).known(sheet.id))
    if known := table.log.creature(sheet.id):
        sheet = known if is_only_an_id(sheet) else sheet.with_effects(known.effects)
    sheet = with_traits(sheet, table.state.traits.get(sheet.id))
    return {"counters": replies.counters(sheet, table.pack)}

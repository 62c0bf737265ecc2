"""The protocol's `odds` query."""

from vtt_bridge.errors import InvalidError
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.packs import kept_pack
from vtt_bridge.odds.forecast import forecast, left_out, read_blow
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.queries import Query
from vtt_bridge.settings.pack_watch import chosen_pack
from vtt_bridge.settings.state import TableState

MOST_PACKS = 6


def answer_odds(log: Log, query: Query) -> Message:
    if len(query.packs) > MOST_PACKS:
        raise InvalidError(f"packs: at most {MOST_PACKS} can be compared at once")
    blow, state = read_blow(query.attack), log.state(TableState)
    results = []
    for name in query.packs:
        own = kept_pack(log.db, state.pack)
        pack = own if name is None else chosen_pack(log, state, name, query.book, "packs")
        figures = forecast(blow, pack, query.armour_classes)
        results.append({"rules": name, "title": pack.title, **figures})
    return {"results": results, "remark": left_out(blow, query.attack.get("line"))}

"""The protocol's `odds` query."""

from collections.abc import Callable

from vtt_bridge.errors import InvalidError
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.packs import kept_pack
from vtt_bridge.odds.forecast import forecasts, read_blow
from vtt_bridge.odds.left_out import left_out
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.queries import Query
from vtt_bridge.settings.pack_choices import chosen_pack
from vtt_bridge.settings.state import TableState

MOST_PACKS = 6


def answer_odds(
    log: Log, query: Query, report: Callable[[int, int], None] = lambda *_: None
) -> Message:
    if len(query.packs) > MOST_PACKS:
        raise InvalidError(f"packs: at most {MOST_PACKS} can be compared at once")
    blow, state = read_blow(query.attack), log.state(TableState)
    own = kept_pack(log.db, state.pack)
    packs = [
        own if name is None else chosen_pack(log, state, name, query.book, "packs")
        for name in query.packs
    ]
    found = forecasts(blow, packs, query.armour_classes, report)
    results = [
        {"rules": name, "title": pack.title, **result}
        for name, pack, result in zip(query.packs, packs, found, strict=True)
    ]
    return {"results": results, "remark": left_out(blow, packs), "choices": [*blow.choices]}

"""The protocol's `odds` query."""

from collections.abc import Callable

from vtt_bridge.errors import InvalidError
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.spellings import Spellings
from vtt_bridge.odds.forecast import forecasts, read_blow
from vtt_bridge.odds.left_out import left_out
from vtt_bridge.protocol.creature_ids import respelled
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.queries import Query
from vtt_bridge.settings.drafts import drafted_pack
from vtt_bridge.settings.pack_choices import chosen_pack, pack_of_next_roll
from vtt_bridge.settings.state import TableState

MOST_PACKS = 6


def answer_odds(
    log: Log, query: Query, report: Callable[[int, int], None] = lambda *_: None
) -> Message:
    if len(query.packs) + bool(query.text) > MOST_PACKS:
        raise InvalidError(f"packs: at most {MOST_PACKS} can be compared at once")
    attack = respelled(query.attack, Spellings(log).known)
    blow, state = read_blow(attack).at_the_table(log.creature), log.state(TableState)
    own = pack_of_next_roll(log, state)
    packs = [
        own if name is None else chosen_pack(log, state, name, query.book, "packs")
        for name in query.packs
    ]
    names = [*query.packs]
    if query.text:  # a pack that is being written comes last
        packs.append(drafted_pack(log, state, query.name, query.text))
        names.append(packs[-1].name)
    found = forecasts(blow, packs, query.armour_classes, report)
    results = [
        {"rules": name, "title": pack.title, **result}
        for name, pack, result in zip(names, packs, found, strict=True)
    ]
    return {"results": results, "remark": left_out(blow, packs), "choices": [*blow.choices]}

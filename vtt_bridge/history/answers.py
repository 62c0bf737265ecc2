"""The protocol's queries about history, answered from a connection that can only read."""

from collections.abc import Callable, Iterator
from itertools import islice

from vtt_bridge.errors import InvalidError
from vtt_bridge.history import lookup
from vtt_bridge.history.entries import Progress
from vtt_bridge.history.exports import export
from vtt_bridge.history.pieces import discord_pieces
from vtt_bridge.history.replay import Replay
from vtt_bridge.history.selection import Selection, select
from vtt_bridge.history.statistics import statistics
from vtt_bridge.journal.log import Log
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.queries import Query
from vtt_bridge.settings.drafts import answer_draft
from vtt_bridge.settings.pack_choices import chosen_pack
from vtt_bridge.settings.state import TableState

MOST_DIFFERENCES = 200
MOST_PIECES = 50  # of a recap

_LONGEST_PIECE = 150_000  # characters: many WebSocket libraries refuse a frame of over 1 MiB

Report = Callable[[Message], None]


def answer_from_history(log: Log, query: Query, report: Report) -> Message:
    match query.about:
        case "draft":  # one too long to be checked between two rolls
            return answer_draft(log, log.state(TableState), query)
        case "fights":
            return lookup.fights(log, query.before, query.limit)
        case "creatures":
            return lookup.creatures(log, query.name, query.limit)
    return _of_a_selection(select(log, query), query, report)


def _of_a_selection(selection: Selection, query: Query, report: Report) -> Message:
    pieces = list[str]()

    def progress(done: int, total: int) -> None:
        if query.progress or query.about == "export":
            text = "".join(pieces)
            for start in range(0, len(text) or 1, _LONGEST_PIECE):
                report({"done": done, "total": total, "text": text[start : start + _LONGEST_PIECE]})
            pieces.clear()

    if query.about == "history":
        return lookup.look_up(selection, query.before, query.limit)
    if query.about == "statistics":
        return statistics(selection, progress)
    if query.about == "export":
        for piece in _exported(selection, query, progress):
            pieces.append(piece)  # `progress` sends them on as they come
        warning = selection.warning()
        return {"text": "".join(pieces)} | ({"warning": warning} if warning else {})
    return (_recap if query.about == "recap" else _replayed)(selection, query, progress)


def _exported(selection: Selection, query: Query, progress: Progress) -> Iterator[str]:
    if query.short and query.format != "md":
        raise InvalidError("short: this goes with the format 'md'")
    return export(selection, query.format, progress, players=bool(query.players), short=query.short)


def _recap(selection: Selection, query: Query, progress: Progress) -> Message:
    text = export(selection, "md", progress, players=query.players is not False, short=query.short)
    pieces = list(islice(discord_pieces(text), MOST_PIECES + 1))
    return {"pieces": pieces[:MOST_PIECES], "more": len(pieces) > MOST_PIECES}


def _replayed(selection: Selection, query: Query, progress: Progress) -> Message:
    log = selection.log
    if query.book and not query.rules:
        raise InvalidError("book: this goes with 'rules'")
    state = log.state(TableState)
    book = query.book or state.settings.book
    pack = chosen_pack(log, state, query.rules, book, "rules") if query.rules else None
    replay = Replay(selection, pack, keeps_books=not query.book)
    differences = replay.differences(progress)
    first = list(islice(differences, MOST_DIFFERENCES))
    return {"differences": first, "more": sum(1 for _ in differences), "summary": replay.summary()}

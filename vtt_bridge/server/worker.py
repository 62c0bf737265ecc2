"""A process that answers slow queries and does long jobs, so that they never hold up a roll.

It reads a line of JSON for each, writes one for each reply, and ends when the server does.
"""

import gc
import json
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from vtt_bridge.errors import BridgeError, StorageError
from vtt_bridge.history.answers import answer_from_history
from vtt_bridge.journal.database import UnreadableError, reading
from vtt_bridge.journal.library import row_of
from vtt_bridge.journal.log import Log
from vtt_bridge.odds.answers import answer_odds
from vtt_bridge.protocol import library, replies
from vtt_bridge.protocol.codec import to_bytes
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.reading import read_query
from vtt_bridge.protocol.stat_blocks import answer_stat_block, read_file
from vtt_bridge.safety.damage import BEING_REPAIRED, refusal_for
from vtt_bridge.server.journal_jobs import JOBS, backup_in_pieces
from vtt_bridge.server.qr import answer_qr

MOST_UNREAD = 100

_SECONDS_BETWEEN_REPORTS = 0.1


def main(journal: Path) -> None:
    gc.set_threshold(50_000)  # a page of history is thousands of maps, and no cycles
    for line in sys.stdin.buffer:
        table_id, message = json.loads(line)
        try:
            _write(_reply(journal, table_id, message))
        except BridgeError as refusal:
            _write(replies.error(refusal, message))
        except Exception as fault:
            _write(replies.error(refusal_for(fault), message))


def _reply(journal: Path, table_id: int, job: Message) -> Message:
    if job["type"] in JOBS:
        return replies.answer(job["id"], JOBS[job["type"]](journal, job, _reporter(job["id"])))
    try:
        return _read(job) if job["type"] == "import" else _answer(journal, table_id, job)
    except UnreadableError:  # these name the host's files, which are no table's business
        raise StorageError(BEING_REPAIRED) from None
    except (StorageError, OSError):
        raise StorageError("the bridge's disk refused this. It may be full") from None


def _answer(journal: Path, table_id: int, message: Message) -> Message:
    query = read_query(message)
    if query.about == "stat_block":
        return replies.answer(query.id, answer_stat_block(query.text))
    if query.about == "qr":
        return replies.answer(query.id, answer_qr(query.text))

    def report(keys: Message) -> None:
        _write({"type": "progress", "id": query.id, **keys})

    with reading(journal) as db:
        log = Log(db, table_id)
        if query.about == "backup":
            keys = backup_in_pieces(log, report)
        elif query.about != "odds":
            keys = answer_from_history(log, query, report)
        elif query.progress:
            keys = answer_odds(log, query, _reporter(query.id))
        else:
            keys = answer_odds(log, query)
    return replies.answer(query.id, keys)


def _reporter(job_id: str) -> Callable[[int, int], None]:
    due = 0.0

    def report(done: int, total: int) -> None:
        nonlocal due
        if done == total or time.monotonic() >= due:
            _write({"type": "progress", "id": job_id, "done": done, "total": total, "text": ""})
            due = time.monotonic() + _SECONDS_BETWEEN_REPORTS

    return report


def _read(job: Message) -> Message:
    """An import's answer so far, with the `rows` that the server has yet to store."""
    blocks, unread = read_file(Path(job["path"]).read_bytes(), _reporter(job["id"]))
    shown = library.fitting(len(to_bytes([each])) for each in unread[:MOST_UNREAD])
    rows = [tuple(row_of(block)) for block in blocks]
    keys = {"rows": rows, "unread": unread[:shown], "more": len(unread) - shown}
    return replies.answer(job["id"], keys)


def _write(reply: Message) -> None:
    sys.stdout.buffer.write(to_bytes(reply) + b"\n")
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, OSError):
        main(Path(sys.argv[1]))

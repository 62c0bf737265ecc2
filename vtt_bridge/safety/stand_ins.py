"""What takes the place of an entry, a pack or settings that no copy is left of."""

import json
from contextlib import suppress
from pathlib import Path

import orjson

from vtt_bridge.cards.gm import notice
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.working import Step
from vtt_bridge.errors import InvalidError
from vtt_bridge.journal.entry import Entry, compress, lines_of
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.marks import LOST
from vtt_bridge.journal.own_packs import own_texts
from vtt_bridge.journal.packs import digest_of, document_of, is_kept, keep_pack, kept_pack
from vtt_bridge.journal.record import Record
from vtt_bridge.journal.record_format import read_moment
from vtt_bridge.packs.loading import Loader, locate
from vtt_bridge.packs.own import load_own
from vtt_bridge.protocol import replies
from vtt_bridge.protocol.codec import structured
from vtt_bridge.safety.soundness import REPLACES, EntryRow, holds
from vtt_bridge.settings.rule_switches import with_options
from vtt_bridge.settings.state import Settings, TableState
from vtt_bridge.shipped import DEFAULT_PACK

_CARD = (
    "The journal was damaged here, and this entry could not be saved. It can't be undone or"
    " amended. If it was a recent one, check the hit points and the turn."
)
_OF_A_CORRECTION = """
    SELECT moment FROM moments WHERE table_id = ?1 AND seq <= ?2
    AND seq >= coalesce((SELECT seq FROM facts WHERE table_id = ?1 AND id = ?3), ?2)
    AND creature IN (SELECT creature FROM moments WHERE table_id = ?1 AND seq = ?2) ORDER BY seq
"""


def entry_for(remains: Log, lost: EntryRow) -> EntryRow:
    """It keeps the id, so that the event is never played twice, and the hit points that it left."""
    message = {"type": "lost", "id": lost.id, "of": lost.about}
    steps = [Step("lost", _CARD, "warning")]
    keys = {"steps": replies.steps(steps), "cards": [notice("A lost entry", steps)]}
    outcome = replies.outcome(message, lost.seq, lost.at, keys)
    record = Record(id=lost.about or lost.id, pack=lost.pack)
    entry = Entry(lost.seq, lost.at, message, outcome, lost.pack, LOST, record)
    lines = [line for (line,) in remains.rows(_OF_A_CORRECTION, lost.seq, lost.about)]
    moments = [line for line in lines if holds(lambda it: read_moment(orjson.loads(it)), line)]
    body = compress(b"\n".join([lines_of(entry), *moments]))
    return lost._replace(pending=None, marks=LOST, parties="{}", body=body)


def state_for(log: Log, digest: str | None) -> TableState:
    """The usual settings, under the rules of that digest if those are left."""
    if not (digest and is_kept(log.db, digest)):
        digest = keep_pack(log.db, _usual_pack())
    pack = kept_pack(log.db, digest)
    settings = structured({"rules": pack.name, "book": pack.book_name}, Settings)
    return TableState(settings=settings, pack=digest)


def keep_a_pack_for(log: Log, state: TableState, packs_folder: Path) -> bool:
    """The one that these settings name, as it now is. Whether that is the very same."""
    name, book, texts, pack = state.settings.rules, state.settings.book, own_texts(log), None
    with suppress(InvalidError):
        if name in texts:
            pack = load_own(name, texts, book)
        else:
            pack = Loader().load(locate(state.file or name, packs_folder), book)
        pack = with_options(pack, state.options)[0]
    document = document_of(pack or _usual_pack())
    if not (is_the_same := digest_of(document) == state.pack):
        document = json.dumps(json.loads(document) | {REPLACES: state.pack})
    log.db.execute("INSERT INTO packs VALUES (?, ?)", (state.pack, document))
    return is_the_same


def _usual_pack() -> Pack:
    return Loader().load(locate(DEFAULT_PACK, None), None)

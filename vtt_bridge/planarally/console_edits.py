"""Carries the console's edit of a sheet, or undo of an edit, to its token: just what changed."""

import logging

from vtt_bridge.planarally.link import RefusedError
from vtt_bridge.planarally.memory import Memory
from vtt_bridge.planarally.sheet import DATA, TRACKERS, SheetError, name_of, texts_in
from vtt_bridge.planarally.stats import Stats
from vtt_bridge.planarally.tokens import Token
from vtt_bridge.planarally.writing import NotWrittenError, set_tracker, write_numbers, write_state
from vtt_bridge.protocol.frames import Message

_UNSAID = dict.fromkeys(TRACKERS, 0) | {"role": "ordinary", "size": "medium", "type": "humanoid"}
_ON_THE_TOKEN_ALONE = ("name", "never_ask")

_log = logging.getLogger(__name__)


async def write_console_edit(stats: Stats, memory: Memory, token: Token, outcome_id: str) -> None:
    try:
        edit = await stats.link.query("sheet", of=outcome_id)
        if edit["sheet"] is None:
            # Counted as reported, or it would be back in the console at once.
            memory.reported[token.creature_id] = await stats.sheet(token)
            _log.info("%s keeps its numbers, and has left the console until !check.", token.label)
        elif "hp" not in (edit["before"] or {}) or "hp" not in edit["sheet"]:
            raise NotWrittenError("the table had yet to hear of its hit points")
        else:
            await _write(stats, token, edit["before"], edit["sheet"])
    except (NotWrittenError, SheetError, RefusedError) as error:
        _log.warning("Not all of the console's edit of %s will last, as %s.", token.label, error)


async def _write(stats: Stats, token: Token, before: Message, after: Message) -> None:
    before = _UNSAID | before
    # A program may send a whole target with only what it knows, and so without even a name.
    after = (_UNSAID if "name" in after else before) | after
    lost = [key for key in _ON_THE_TOKEN_ALONE if before.get(key) != after.get(key)]
    token, unkept = await _write_stats(stats, token, before, after)
    if lost + unkept:
        names = ", ".join(map(name_of, lost + unkept))
        _log.warning("The console's edit of %s won't last for: %s.", token.label, names)
    if any(before[key] != after[key] for key in (*TRACKERS, "max_hp", "state")):
        await _write_vitals(stats, token, before, after)


async def _write_stats(
    stats: Stats, token: Token, before: Message, after: Message
) -> tuple[Token, list[str]]:
    """Gives the keys that are not as the GM wants them."""
    old, new = texts_in(before), texts_in(after)
    changed = [key for key in DATA if old.get(key) != new.get(key)]
    if not changed:
        return token, []
    others = {key: text for key, text in (await stats.texts(token)).items() if key not in changed}
    token = await stats.put(token, others | {key: new[key] for key in changed if key in new})
    has = texts_in(await stats.sheet(token))
    return token, [key for key in changed if has.get(key) != new.get(key)]


async def _write_vitals(stats: Stats, token: Token, before: Message, after: Message) -> None:
    await write_numbers(stats.board, token.uuid, {"before": before, "after": after})
    if before["max_hp"] != after["max_hp"]:
        await set_tracker(stats.board, token, "hp", maxvalue=after["max_hp"])
    await write_state(stats.board, token, before["state"], after["state"])

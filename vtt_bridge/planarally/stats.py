"""Where a token's lasting numbers are: a PC's in its custom data, and a monster's at the table.

A monster's token has only a reference, the id of a stored sheet. No sheet is ever changed, so a
copy of the token may begin with the same one.
"""

import re
from uuid import uuid4

from attrs import define, field

from vtt_bridge.planarally import custom_data
from vtt_bridge.planarally.board import Board
from vtt_bridge.planarally.custom_data import (
    filled,
    is_a_players,
    is_in_use,
    reference_of,
    references,
)
from vtt_bridge.planarally.link import Link, RefusedError
from vtt_bridge.planarally.sheet import (
    DATA,
    SheetError,
    Texts,
    is_the_same,
    sheet_of,
    texts_in,
    texts_of,
    with_data,
)
from vtt_bridge.planarally.tokens import Token, uuid_of
from vtt_bridge.protocol.frames import Message

_UUID = re.compile(r"[0-9a-f-]{36}")  # a player may type anything for a reference


class BadReferenceError(SheetError):
    def __init__(self, problem: str):
        super().__init__(f"{problem} give them again with !stats while only DMs are connected")


@define
class Stats:
    board: Board
    link: Link
    _sheets: dict[str, Message] = field(factory=dict, init=False)  # by reference

    async def sheet(self, token: Token) -> Message:
        return sheet_of(token, await self._kept(token))

    async def texts(self, token: Token) -> Texts:
        """What is typed on the token wins."""
        return await self._kept(token) | dict(texts_of(token))

    async def put(self, token: Token, texts: Texts) -> Token:
        """Makes these its numbers. None leaves its old place before the new is read back."""
        with_data({"id": token.creature_id}, texts)
        is_open = _are_open(token, texts)
        shown = {key: text for key, text in texts.items() if is_open or is_in_use(token, key)}
        secret = {key: text for key, text in texts.items() if key not in shown}
        typed = dict(texts_of(token))
        for key, text in shown.items():
            if not is_the_same(key, text, typed.get(key)):
                await custom_data.set_data(self.board, token, key, text)
        reference = await self._keep(token, secret) if secret else None

        now = await self.board.read(token.uuid) or token
        typed = dict(texts_of(now))
        is_shown = all(is_the_same(key, text, typed.get(key)) for key, text in shown.items())
        if not is_shown or reference not in (None, reference_of(now)):
            return now
        moved = [key for key in DATA if key not in shown and not is_in_use(token, key)]
        spare = [element for key in moved for element in filled(token, key)]
        for element in spare + ([] if secret else references(token)):
            if element in now.shape["custom_data"]:  # or it has just been edited
                await custom_data.remove(self.board, element)
        return await self.board.read(token.uuid) or now

    async def adopt(self, token: Token) -> None:
        """Gives a copy a sheet of its own, which it may keep if a player gets it."""
        if kept := await self._kept(token):
            await self._keep(token, kept)

    async def _keep(self, token: Token, texts: Texts) -> str:
        sheet = with_data({"id": token.creature_id, "name": token.label}, texts)
        reference = reference_of(token)
        old = await self._stored(reference) if reference else None
        if reference and old and (old["id"], texts_in(old)) == (sheet["id"], texts_in(sheet)):
            return reference
        reference = str(uuid4())
        await self.link.ask({"type": "set", "id": reference, "sheet": sheet})
        self._sheets[reference] = sheet
        await custom_data.set_reference(self.board, token, reference)
        await self.board.read(token.uuid)
        return reference

    async def _kept(self, token: Token) -> Texts:
        if (reference := reference_of(token)) is None:
            return {}
        sheet = await self._stored(reference)
        if sheet is None:
            raise BadReferenceError(
                "its numbers were kept by another table, or are newer than this table's backup."
                " Start with that table's link, or"
            )
        # A PC's cards would tell whoever had copied a monster's reference onto it.
        original = self.board.last_seen.get(uuid_of(sheet["id"]) or "")
        if is_a_players(token) and not (original and is_a_players(original)):
            raise BadReferenceError(
                f"it is a player's, but refers to the numbers of {sheet.get('name', 'another')}."
                f" Delete {custom_data.REFERENCE} from its custom data, or"
            )
        return texts_in(sheet)

    async def _stored(self, reference: str) -> Message | None:
        if reference not in self._sheets and _UUID.fullmatch(reference):
            try:
                self._sheets[reference] = (await self.link.query("sheet", of=reference))["sheet"]
            except RefusedError as refusal:
                if refusal.code != "not_found":
                    raise
        return self._sheets.get(reference)


def _are_open(token: Token, texts: Texts) -> bool:
    """A player's token that is no PC, such as a cohort or a charmed ogre, stays as it is."""
    role = texts.get("role", "").casefold()
    return role == "pc" or (token.has_a_player and not (role and references(token)))

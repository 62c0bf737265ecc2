"""A world that earlier releases played in, opened with this module and this bridge.

`released/` has what they wrote, on the stand-in for Foundry. Under 0.1.0 the ogre took 12, and a
hit that kills Tam was held. Under 0.2.0 the troll took 10, a spell of 20 on the orc was held, and
the bear took 1. A hand edit to 188 then beat a hit of 12 on the wolf, and the GM left before the
retraction was noted. Last, a trap in the console dealt the bear 7.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.foundry.game import HP, Game, amend, button, gm_cards, public_cards
from tests.foundry.world import Token
from tests.support import messages
from tests.support.process import Bridge
from tests.support.tables import play
from vtt_bridge.journal.database import FILE_NAME

RELEASED = Path(__file__).with_name("released")
TABLE = {"table": "default", "key": "b0da6e887ec02de123736b1e58dc2c2e"}
LAST_CARD_OF_THE_FIRST_RELEASE = "ChatMessage.fp32lfft8nxot717"


@pytest.fixture
async def game(foundry, tmp_path):
    """With 200 lines of talk between the two releases' cards."""
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as journal:
        journal.executescript((RELEASED / "journal.sql").read_text(encoding="utf-8"))
    with Bridge(tmp_path) as bridge:
        game = Game(await foundry(system="pf1"), bridge, TABLE, "pf1")
        documents = game.world.server.documents
        for uuid, source in json.loads((RELEASED / "world.json").read_bytes()).items():
            documents[uuid] = source
            if uuid == LAST_CARD_OF_THE_FIRST_RELEASE:
                talk = {"author": source["author"], "timestamp": source["timestamp"]}
                documents |= {f"ChatMessage.{n}": talk | {"_id": str(n)} for n in range(200)}
        yield game


def token(game, name):
    sources = game.world.server.documents.values()
    found = next(each for each in sources if "actorId" in each and each["name"] == name)
    return Token(found["_id"], name, game.world.scene_id, found["actorId"], found["actorLink"])


async def test_old_cards_are_approved_amended_and_undone_by_a_gm_without_the_link(game):
    game.world.add_user("Helen", gm=True)
    for source in game.world.messages:
        if source.get("whisper"):  # as if she had been a GM then
            source["whisper"].append(game.world.users["Helen"])
    await game.begin()
    helen = await game.world.join("Helen")

    def card(title):
        return gm_cards(helen).filter(has_text=title)

    await button(card("→ Tam"), "Approve").click()
    await helen.until(token(game, "Tam"), HP, -12)
    await button(card("→ Orc"), "Half").first.click()
    await helen.until(token(game, "Orc"), HP, 190)
    await amend(card("→ Troll"), "Half")
    await helen.until(token(game, "Troll"), HP, 195)
    await button(card("→ Ogre"), "Show the buttons").click()
    await button(card("→ Ogre"), "Undo").click()
    await helen.until(token(game, "Ogre"), HP, 200)
    await expect(public_cards(game.ann).filter(has_text="→ Ogre")).to_contain_text("Undone")

    # What the catch-up brought: the trap, and the old retraction, which is not for the sheet.
    assert [await helen.read(token(game, name), HP) for name in ("Bear", "Wolf")] == [192, 188]
    await expect(card("→ Wolf").get_by_role("button")).to_have_count(0)
    await button(card("Trap"), "Undo").click()
    await helen.until(token(game, "Bear"), HP, 199)


@pytest.mark.parametrize("book", ["srd35", "pf1", "modern"])
@pytest.mark.parametrize("fallen", [{"hp": -3}, {"hp": -3, "state": "stable"}])
def test_an_armour_class_that_the_module_has_lowered_itself_is_not_lowered_again(book, fallen):
    """Up to 0.5.0 it sent neither `totals` nor `conditions`, and no `dex`."""
    target = messages.creature(ac=6, touch_ac=1, flat_footed_ac=6, **fallen)
    blows = [messages.attack(1, target, bonus=0, rolled={"attack": die}) for die in (5, 6)]
    assert [play(blow, book)["result"]["hit"] for blow in blows] == [False, True]

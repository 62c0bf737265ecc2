"""What is typed, in chat or on a sheet, is read by the bridge."""

from playwright.async_api import expect

from tests.foundry.game import gm_cards
from tests.support.printed_table import DEFENCES, LINES, is_read_as

_NOTE_BATCHES = """async () => {
    const { bridge } = await import("/modules/vtt-bridge/scripts/bridge.js");
    const batch = bridge.batch.bind(bridge);
    window.batches = [];
    bridge.batch = (events) => (window.batches.push(events), batch(events));
}"""
_BOXES = {
    "dr": lambda text: {"dr": {"custom": text}},
    "resistances": lambda text: {"eres": {"custom": text}},
    "immunities": lambda text: {"di": [text]},
    "vulnerabilities": lambda text: {"dv": [text]},
    "regeneration": lambda text: {"regen": text},
}


async def test_every_line_and_defence_means_what_it_does_in_the_other_clients(new_game):
    game = await new_game()
    dummy = game.cast("Dummy", hp=5000, system={"traits": {"creatureTypes": ["construct"]}})
    imps = [game.cast(text, system={"traits": _BOXES[key](text)}) for key, text, _ in DEFENCES]
    gm = game.gm = await game.seat_gm()
    await gm.page.evaluate(_NOTE_BATCHES)
    await gm.select(game.mira)
    await gm.target(dummy)
    for line, _ in LINES:
        await gm.say(f"/bridge {line}")
    await gm.target(*imps)
    await gm.say("/bridge damage 1")
    await expect(gm_cards(gm)).to_have_count(sum(len(each) for _, each in LINES) + 1)

    *batches, _ = await gm.page.evaluate("window.batches")
    for events, (line, expected) in zip(batches, LINES, strict=True):
        assert len(events) == len(expected), line
        assert all(map(is_read_as, events, expected)), (line, events)
    table = await game.tell_bridge({"type": "query", "id": "q", "about": "table"})
    sheets = {each["name"]: each for each in table["creatures"]}
    for key, text, value in DEFENCES:
        assert (sheets[text][key], sheets[text].get("special")) == (value, None), text

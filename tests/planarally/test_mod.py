"""The bridge keeps its mod installed, unless the GM declines."""

from hashlib import sha256

from vtt_bridge.planarally import mod


async def installed(evening):
    await evening.gm.call("Location.Load")
    return [each["hash"] for each in evening.gm.heard["Room.Info.Set"][-1]["mods"]]


async def test_the_mod_is_installed_once_updated_and_stays_away_when_removed(
    unstarted, monkeypatch
):
    evening, first = unstarted, sha256(mod.packed()).hexdigest()
    evening.mod = None
    assert "Reload the page" in await evening.restart()
    assert "Reload the page" not in await evening.restart()
    assert await installed(evening) == [first]

    monkeypatch.setattr(mod, "_FILES", mod._FILES[::-1])
    second = sha256(mod.packed()).hexdigest()
    assert "Reload the page" in await evening.restart()
    assert await installed(evening) == [second] != [first]

    await evening.gm.call("Mods.Room.Remove", {"tag": mod.TAG, "version": "1", "hash": second})
    for evening.mod, hashes in [(None, []), (True, [second]), (False, []), (None, [])]:
        await evening.restart()
        assert await installed(evening) == hashes


async def test_chat_works_when_the_server_refuses_the_mod(rigged, standin, caplog):
    rigged.mod = True
    for standin.ignored, reason in [({"mod/upload"}, "413"), ({"Mods.Room.Link"}, "did not add")]:
        assert "could not be installed" in await rigged.restart()
        assert reason in caplog.text
    assert "60 → 59" in await rigged.gm.ask("!damage Koth: 1")

"""Uploads, imports and long pastes, on a real server."""

import pytest

from tests.support.bestiary import bestiary, imported, stat_block, upload
from tests.support.messages import attack, message
from tests.support.process import Bridge, until


def search(name=""):
    return message("query", about="library", name=name)


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """A server with low limits, whose last run left an upload behind."""
    data = tmp_path_factory.mktemp("small")
    (data / "uploads").mkdir()
    (data / "uploads" / "left").touch()
    limits = {"protocol.library.MOST_CREATURES": 3, "protocol.library.LARGEST_FILE": 10_000}
    with Bridge(data, patches=limits) as bridge:
        yield bridge


def waiting_files(bridge):
    return list(bridge.data.glob("uploads/*"))


@pytest.mark.parametrize("binary", [False, True])
async def test_a_file_is_imported_once_and_for_its_own_table(shared_bridge, binary):
    bridge, data = shared_bridge, bestiary(12).replace("Lurker", "Rôdeur").encode("utf-16")
    async with bridge.client(**bridge.new_table(), binary=binary) as client:
        progress, first = await imported(client, data, piece=4999)
        assert (progress[-1]["done"], first["added"], first["count"]) == (
            progress[-1]["total"],
            12,
            12,
        )
        _, second = await imported(client, data)
        assert (second["added"], second["known"], second["count"]) == (0, 12, 12)
        [found] = (await client.ask(search("RÔDEUR 11")))["creatures"]
        assert (found["max_hp"], found["dr"]) == (83, ["5/cold iron"])
        assert (await client.ask(attack()))["seq"] == 1
    async with bridge.client(**bridge.new_table()) as other:
        assert (await other.ask(search()))["count"] == 0


async def test_a_short_paste_keeps_its_turn_and_a_long_one_reads_the_same(shared_bridge):
    async with shared_bridge.client(**shared_bridge.new_table()) as client:
        await client.ask(upload(bestiary(3).encode()))
        short, long = (message("query", about="stat_block", text=bestiary(n)) for n in (1, 40))
        await client.send_all([message("import", file="file"), long, short, roll := attack()])
        replies = {}
        while len(replies) < 4:
            if (reply := await client.receive())["type"] != "progress":
                replies[reply["id"]] = reply
        assert list(replies).index(short["id"]) < list(replies).index(roll["id"])
        pasted = replies[long["id"]]["creatures"]
        assert (len(pasted), pasted[:1]) == (40, replies[short["id"]]["creatures"])


async def test_a_piece_that_is_sent_again_counts_once_and_is_dropped_with_its_connection(small):
    table = small.new_table()
    async with small.client(**table) as client, small.client(**table) as other:
        piece = upload(b"Orc")
        assert [(await client.ask(piece))["bytes"] for _ in range(2)] == [3, 3]
        assert (await other.ask(message("import", file="file")))["code"] == "not_found"
        assert len(waiting_files(small)) == 1
    await until(lambda: not waiting_files(small))


@pytest.mark.parametrize(
    ("piece", "complaint"),
    [(upload(b"x" * 9000), "Split this one"), (upload(b"") | {"data": "é"}, "not Base64")],
)
async def test_a_file_that_lacks_a_piece_is_never_imported(small, piece, complaint):
    block = stat_block(1).encode()
    async with small.client(**small.new_table()) as client:
        await client.ask(upload(block))
        for refused in (piece, upload(block), message("import", file="file")):
            assert complaint in (await client.ask(refused))["message"]
        assert (await client.ask(search()))["count"] == 0
        assert (await client.ask(upload(block)))["bytes"] == len(block)


async def test_an_import_that_would_overfill_the_library_adds_nothing(small):
    async with small.client(**small.new_table()) as client:
        await client.ask(message("library", put=[{"name": "Orc"}]))
        _, refusal = await imported(client, bestiary(3).encode())
        assert "up to 3 creatures" in refusal["message"]
        assert (await client.ask(search()))["count"] == 1
        await until(lambda: not waiting_files(small))

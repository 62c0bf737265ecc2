import json

import pytest

from tests.support.bestiary import bestiary, stat_block
from tests.support.in_process import call
from tests.support.messages import message


@pytest.fixture
def library(tmp_path):
    call("table", "add", "monday", "--data", tmp_path / "data")
    return lambda *arguments: call("library", *arguments, "--data", tmp_path / "data")


def written(file, text):
    file.write_text(text, encoding="utf-8")
    return file


def names(result):
    return [each["name"] for each in json.loads(result.stdout)["creatures"]]


def test_files_are_imported_listed_and_removed(library, tmp_path):
    odd = stat_block(7, "Fen Lurker 1").replace("1/cold iron", "lots")
    files = written(tmp_path / "a.txt", bestiary(2)), written(tmp_path / "b.txt", odd)
    first, second = (library("import", *files) for _ in range(2))
    assert (first.returncode, "a.txt: Added 2 creatures." in first.stdout) == (0, True)
    assert "a.txt: Added 0 creatures, and passed over 2 as known." in second.stdout
    assert "DR lots" in first.stdout
    listing = library("list", "lurker 1 ").stdout
    assert "Fen Lurker 1 (2): Large magical beast, hp 57, AC 21\n  " in listing
    assert ("DR lots" in listing, "Lurker 0" in listing) == (True, False)

    assert "did you mean 'Fen Lurker" in library("remove", "Fen Lurker 0", "fen lurkr 1").stderr
    assert library("remove", "fen lurker 1").stdout == "Removed 1 creature. The library has 2.\n"
    assert names(library("list", "--json")) == ["Fen Lurker 0", "Fen Lurker 1 (2)"]


def test_a_file_that_is_missing_or_too_large_stops_them_all(library, tmp_path, monkeypatch):
    monkeypatch.setattr("vtt_bridge.protocol.library.MOST_CREATURES", 2)
    good, large = written(tmp_path / "a", bestiary(1)), written(tmp_path / "b", bestiary(3))
    assert "nowhere" in library("import", good, tmp_path / "nowhere").stderr
    assert f"{large}: A library holds up to 2" in library("import", good, large).stderr
    assert "The library is empty" in library("list").stdout


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("", "No creature"), ("Dear diary", "No creature"), ("AC 15, hp 20", "needs a name")],
)
def test_a_file_with_nothing_to_keep_says_so(library, tmp_path, text, complaint):
    result = library("import", written(tmp_path / "notes.txt", text))
    assert (result.returncode, complaint in result.stdout + result.stderr) == (1, True)


def test_a_folder_without_tables_is_named_and_left_alone(tmp_path):
    result = call("library", "remove", "Orc", "--data", tmp_path / "new")
    assert ("no tables" in result.stderr, list(tmp_path.iterdir())) == (True, [])


async def test_a_running_bridge_has_the_import_at_once(shared_bridge, tmp_path):
    table, _ = shared_bridge.new_table(), shared_bridge.new_table()
    command = (
        "library",
        "import",
        written(tmp_path / "a", bestiary(2)),
        "--data",
        shared_bridge.data,
    )
    async with shared_bridge.client(**table) as client:
        assert "--table" in call(*command).stderr
        assert call(*command, "--table", table["table"]).returncode == 0
        assert (await client.ask(message("query", about="library")))["count"] == 2

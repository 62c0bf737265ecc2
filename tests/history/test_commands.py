import json

import pytest

from tests.support.in_process import call
from tests.support.messages import attack
from vtt_bridge.cli.history import history
from vtt_bridge.cli.replay import replay
from vtt_bridge.cli.stats import stats
from vtt_bridge.errors import BridgeError


def printed(evening, command, *arguments):
    done = call(command, "test", "--data", evening.folder, *arguments)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_history_stats_fights_and_replay_read_well(evening):
    timeline = printed(evening, "history", "--creature", "Mira", "--kind", "change")
    assert "2026-03-14 23:00 · Crypt · round 1 · koth on srd35\nDevil → Mira — Hit" in timeline
    assert "Mira: set by hand, 58 → 70 hp" in timeline
    assert "Biggest hit: 45, on Devil (2) by Mira." in printed(evening, "stats")
    assert "1       2026-03-14 23:00         7  Crypt" in printed(evening, "fights")
    assert "Crypt, round 2: Mira → Devil — no save" in printed(
        evening, "replay", "--rules", "srd35"
    )


def test_an_export_is_the_same_on_the_command_line_as_in_the_console(evening, tmp_path):
    printed(evening, "history", "--output", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_bytes().decode() == evening.ask("export", format="csv")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [(["tets"], "did you mean 'test'"), (["test", "--format", "cvs"], "did you mean 'csv'")],
)
def test_an_unknown_table_or_format_lists_the_near_matches(evening, arguments, complaint):
    done = call("history", *arguments, "--data", evening.folder)
    assert (done.returncode, complaint in done.stderr) == (1, True)


@pytest.mark.parametrize("command", [stats, history, replay])
@pytest.mark.parametrize("number", [2, 99])
def test_an_unknown_fight_is_refused_with_the_fights_that_there_are(evening, command, number):
    with pytest.raises(BridgeError, match=rf"no fight {number}; it has 1 \('Crypt'\), 8$"):
        command("test", data=evening.folder, fight=number)


def test_a_query_names_only_the_latest_fights_and_takes_one_fight_at_a_time(evening):
    for number in range(10):
        evening.play(attack(encounter=f"Room {number}"))
    with pytest.raises(BridgeError, match=r"latest are 10 \('Room 0'\), .* lists them all"):
        evening.ask("export", fight=99)
    with pytest.raises(BridgeError, match="that encounter is fight 1"):
        evening.ask("statistics", fight=8, encounter="Crypt")


@pytest.mark.parametrize(
    ("command", "words"), [(stats, "Nothing in the history fits"), (replay, "There are no blows")]
)
def test_days_without_play_are_not_shown_as_zeros(evening, capsys, command, words):
    command("test", data=evening.folder, from_date="2027-01-01")
    assert capsys.readouterr().out.startswith(words)


async def test_the_server_streams_an_export_while_play_goes_on(shared_bridge):
    async with shared_bridge.client(**shared_bridge.new_table()) as client:
        for _ in range(250):
            await client.ask(attack())
        await client.send({"type": "query", "id": "q", "about": "export"})
        await client.send(attack(id="meanwhile"))
        replies = [await client.receive()]
        while replies[-1]["type"] != "answer":
            replies.append(await client.receive())
        error = await client.ask({"type": "query", "id": "q", "about": "history", "creature": "x"})
    assert replies[0]["id"] == "meanwhile"
    assert [reply["done"] for reply in replies[1:2]] == [200]
    lines = "".join(reply["text"] for reply in replies[1:]).splitlines()
    assert [json.loads(line)["seq"] for line in lines][:250] == list(range(1, 251))
    assert error["code"] == "not_found"

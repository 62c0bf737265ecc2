"""A recap in pieces that Discord takes."""

import pytest

from tests.history.conftest import HER
from tests.support.messages import attack, creature, fireball
from vtt_bridge.history.pieces import discord_pieces


def length(piece):
    return len(piece.encode("utf-16-le")) // 2


def fight(name, events):
    return f"## {name}\n" + f"- {'x' * 97}\n" * events + "\n"


def shape(*fights):
    return [(piece.split("\n")[0][:4], piece.count("- x")) for piece in discord_pieces(fights)]


def test_fights_share_a_piece_only_if_they_fit_it_whole():
    assert shape(fight("A", 8), fight("B", 8), fight("C", 8)) == [("## A", 16), ("## C", 8)]
    assert shape(fight("A", 1), fight("B", 25)) == [("## A", 1), ("## B", 19), ("- xx", 6)]


@pytest.mark.parametrize(("letter", "most"), [("x", 998), ("🐉", 499)])
def test_a_piece_is_filled_to_2000_as_discord_counts(letter, most):
    fits, is_over = (f"- {letter * most}\n- {'y' * size}\n" for size in (997, 998))
    assert list(map(length, discord_pieces([fits]))) == [2000]
    assert list(map(length, discord_pieces([is_over]))) == [1000, 1000]


def test_a_heading_goes_with_what_follows_and_an_event_with_its_rows():
    event = "**Round 2**\n\n- Fireball\n  - Orc\n  - Ogre"
    for size in range(960, 997):
        before = f"- {'x' * 998}\n- {'y' * size}"
        assert list(discord_pieces([f"{before}\n", f"\n{event}\n"])) == [before, event]


@pytest.mark.parametrize("short", [True, False])
def test_a_crowd_with_long_names_is_cut_without_loss_or_loose_markup(evening, short):
    crowd = [creature(f"c{n}", name=f"{'*🐉' * 90}{n}", hp=1, ref=0) for n in range(30)]
    blast = fireball(30, *crowd, rolls=[1] * 30, attacker=HER, encounter="@" * 200, round=1)
    evening.play(blast)
    keys = {"short": short, "players": False}
    pieces = evening.ask("recap", **keys)["pieces"]
    assert len(pieces) > 7
    assert max(map(length, pieces)) <= 2000
    assert not any(p.endswith("\\") or p.split("\n")[-1].startswith(("##", "**")) for p in pieces)
    whole = evening.ask("export", format="md", **keys)
    assert "".join("".join(pieces).replace("…", "").split()) == "".join(whole.split())


def test_no_more_than_50_pieces_come(evening):
    for number in range(51):
        name = f"{'*' * 190}{number}"
        keys = {"name": name, "encounter": name, "attacker": {"id": name}}
        evening.play(attack(30, creature(name, hp=1), **keys))
    answer = evening.ask("recap", short=True, players=False)
    assert (len(answer["pieces"]), answer["more"]) == (50, True)

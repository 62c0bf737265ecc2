"""After any mix of messages, each creature is where the standing results alone would take it."""

import pytest

from tests.support.messages import message
from tests.support.random_game import Game
from tests.support.random_rounds import GameInRounds

SEEDS = 5
GAMES = [(Game, "koth"), (Game, "modern"), (GameInRounds, "koth"), (GameInRounds, "pf1")]


@pytest.mark.parametrize(("kind", "rules"), GAMES)
@pytest.mark.parametrize("seed", range(SEEDS))
async def test_each_creature_is_where_the_standing_results_alone_take_it(kind, rules, seed):
    game = await kind(rules, seed).begun()
    for _ in range(40):
        is_event = game.dice.random() < 0.45
        reply = await game.send(game.any_event() if is_event else game.any_command())
        if reply["type"] == "outcome" and not is_event:
            now, fresh = game.sheets(game.table), game.fresh()
            assert {key: now[key] for key in fresh} == fresh, game.standing


@pytest.mark.parametrize(("kind", "rules"), GAMES)
@pytest.mark.parametrize("seed", range(SEEDS))
async def test_undoing_everything_in_any_order_gives_the_start(kind, rules, seed):
    game = await kind(rules, seed).begun()
    while len(game.events) < 15:
        sent = game.dice.choice([game.any_event, game.any_event, game.any_command])()
        if "hp" not in sent.get("target", {}):  # a VTT's own difference would outlast its event
            await game.send(sent)
    for event_id in game.dice.sample(list(game.events), len(game.events)):
        if (await game.send(message("undo", of=event_id))).get("pending"):
            await game.send(message("approve", of=event_id))
    assert game.standing == []
    now, start = game.sheets(game.table), game.fresh()
    assert {key: now[key] for key in start} == start

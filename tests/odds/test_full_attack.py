import json
from collections import Counter
from fractions import Fraction

import psutil
import pytest

from tests.odds.brute_force import brute_force
from tests.support.in_process import call
from tests.support.messages import creature, message
from vtt_bridge.engine.odds import FACTS
from vtt_bridge.engine.states import is_felled
from vtt_bridge.errors import InvalidError
from vtt_bridge.odds.forecast import forecast, forecasts, read_blow
from vtt_bridge.odds.left_out import left_out
from vtt_bridge.packs.loading import load_pack
from vtt_bridge.protocol.replies import error
from vtt_bridge.schema.values import copy_with

TROLL = "2 claws +9 melee (1d6+6) and bite +4 melee (1d6+3)"
FIGURES = ("hit", "critical", "massive", "down", "dead")


def told(result):
    facts = frozenset(name for name in FIGURES if FACTS[name](result))
    return result.before, result.after, result.damage, facts


def played_out(rolls, pack):
    """The chance of each list of what the rolls did, from the whole engine."""
    if not rolls:
        return {(): Fraction(1)}
    found, rests = Counter(), {}
    for (before, after, *did), chance in brute_force(rolls[0], pack, view=told).items():
        if after not in rests:
            rest = [copy_with(roll, target=roll.target.with_vitals(after)) for roll in rolls[1:]]
            rests[after] = played_out([] if is_felled(before, after) else rest, pack)
        for later, then in rests[after].items():
            found[tuple(did), *later] += chance * then
    return found


def summed_up(rounds, part):
    figures, spread = dict.fromkeys((*FIGURES, "mean_damage"), 0), Counter()
    for rolls, chance in rounds.items():
        spread[damage := sum(amount for amount, _ in rolls[part])] += chance
        figures["mean_damage"] += damage * chance
        for name in set().union(*(facts for _, facts in rolls[part])):
            figures[name] += chance
    return figures, [[amount, float(spread[amount])] for amount in sorted(spread)]


@pytest.mark.parametrize(
    ("rules", "line", "sheet"),
    [
        ("alternity", "2 claws +0 (1d2+5) and bite -3 (7)", {"hp": 15, "con": 6, "temp_hp": 2}),
        # Once the fire has stopped its regeneration, which is an effect, the bite can kill.
        (
            "pf1",
            "torch +0 (1 fire) and bite +0 (1d2+20)",
            {"hp": 8, "regeneration": {"amount": 5, "except": ["fire"]}},
        ),
        ("modern", "Sap +1/-4 (7 nonlethal)", {"con": 7}),
        ("srd35", "Club +1/-4 (1d2)", {"hp": -7, "dex": 10, "flat_footed_ac": 15}),
    ],
)
def test_a_full_attack_has_the_odds_of_brute_force(rules, line, sheet):
    blow, pack = read_blow({"line": line, "target": creature(**sheet)}), load_pack(rules)
    rounds, result = played_out(blow.actions, pack), forecast(blow, pack)
    each = [(slice(at, at + 1), attack) for at, attack in enumerate(result["attacks"])]
    for part, ours in [(slice(None), result), *each]:
        figures, spread = summed_up(rounds, part)
        assert {name: Fraction(ours["exact"][name]) for name in figures} == figures
        assert ours["damage"] == spread
    made = [sum(p for rolls, p in rounds.items() if rolls[part]) for part, _ in each]
    assert [attack["made"] for attack in result["attacks"]] == [*map(float, made)]
    assert len(each) == len(blow.actions) > 1


def test_other_armour_classes_give_what_each_would_by_itself():
    def against(ac, *others):
        blow = read_blow({"line": TROLL, "target": creature(hp=20, ac=ac)})
        return forecast(blow, load_pack("srd35"), others)

    for row in against(15, 2, 3, 22)["by_ac"]:
        alone = against(row["ac"])
        assert row == {"ac": row["ac"]} | {key: alone[key] for key in alone["exact"]}


def test_progress_only_rises():
    blow, seen = read_blow({"line": TROLL, "target": creature(hp=20)}), []
    forecasts(blow, [load_pack("srd35")] * 2, [10, 20], lambda done, all: seen.append(done / all))
    assert seen == sorted(seen)
    assert (seen[0], 0.9 < seen[-1] < 1) == (0, True)


def test_the_command_has_a_row_for_each_attack_and_a_choice_of_alternatives():
    line = "Sword +4/-1 (10) or bow +9 ranged (3)"
    flags = ("odds", "--line", line, "--ac", 15, "--hp", 5, "--rules", "srd35")
    shown = call(*flags).stdout
    rows = [line.split() for line in shown.splitlines()]
    assert ["Down", "or", "dead", "62.50%"] in rows
    assert ["Sword", "-1", "50.00%", "12.50%", "0.62%", "0.00%", "12.50%", "0.62%", "1.312"] in rows
    assert "The odds are for Sword +4/-1 (10).\n" in shown
    assert "--choice 2: bow +9 ranged (3)" in shown
    assert json.loads(call(*flags, "--choice", 2, "--json").stdout)["hit"] == 0.75
    assert call(*flags, "--choice", 3).stderr == "--choice: this line has only 2 to choose from\n"


def test_the_questions_own_keys_go_for_every_roll():
    keys = {"line": "2 claws +0 (4 plus grab)", "target": creature(dr=["5/silver"])}
    keys |= {"properties": ["silver"], "overrides": {"verdict": "hit"}}
    blow = read_blow(keys | {"attacker": {"id": "troll", "attacks": ["Rend (2d6+9)"]}})
    assert forecast(blow, load_pack("srd35"))["damage"] == [[8, 1]]
    assert left_out(blow, [load_pack("srd35")]) == "The odds leave out: grab; Rend (2d6+9)."


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ({"line": TROLL, "targets": [creature("a"), creature("b")]}, "This attack has one target."),
        ({"line": "first aid +5", "target": creature()}, "Odds are for an attack, damage or heal"),
    ],
)
def test_a_refusal_is_in_a_gms_words(keys, text):
    with pytest.raises(InvalidError) as refusal:
        read_blow(keys)
    assert error(refusal.value)["text"].startswith(text)


async def test_a_query_that_is_stopped_ends_its_worker(shared_bridge):
    line = "Scythe +20/+15/+10/+5 (2d4+15/19-20/x4 plus 5d6 sneak attack)"
    query = message("query", about="odds", attack={"line": line, "target": creature()})
    server = psutil.Process(shared_bridge.process.pid)
    async with shared_bridge.client(**shared_bridge.new_table()) as client:
        first = await client.ask(query | {"packs": ["koth"] * 6, "progress": True})
        assert (first["type"], first["done"], first["total"]) == ("progress", 0, 6000)
        workers = set(server.children())
        reply = await client.ask(message("stop", of=query["id"]))
        while reply["type"] == "progress":
            reply = await client.receive()
        assert (reply["id"], reply["code"]) == (query["id"], "stopped")
        assert (await client.receive())["stopped"] is True
        assert len(workers - set(server.children())) == 1
        assert (await client.ask(message("stop", of=query["id"])))["stopped"] is False

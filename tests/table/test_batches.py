"""A full attack lands whole or not at all."""

import asyncio
import json

import pytest

from tests.support.in_process import call
from tests.support.messages import after, attack, command, creature, heal, message, observe
from tests.support.process import Bridge
from tests.support.tables import hit_points, new_table, query, refusal
from vtt_bridge.journal.log import Log
from vtt_bridge.server.writer import Writer
from vtt_bridge.settings.state import create_table
from vtt_bridge.table.queries import reply_to
from vtt_bridge.table.table import Table

IT = {"id": "ogre"}


def batch(*events):
    return message("batch", events=list(events))


def lacking_a_number():
    return attack(1, IT, against="touch")


def stored(table):
    table.log.catch_up()
    return list(table.log.db.iterdump())


@pytest.mark.parametrize("keys", [{}, {"seq": 0}, {"seq": 99}])
def test_hit_points_that_come_with_each_roll_do_not_wipe_out_the_earlier_rolls(table, keys):
    ogre = creature(hp=50, **keys)
    events = attack(10, ogre), attack(1, creature("mira"), attacker=ogre), attack(7, ogre)
    answer = table.receive(batch(*events, heal(2, ogre)))
    assert [after(outcome) for outcome in answer.outcomes] == [40, 199, 33, 35]


def test_a_refused_batch_leaves_the_table_and_its_journal_as_they_were(table):
    first = table.receive(attack(10, creature(role="pc", hp=30)))
    table.receive(message("set", next={"half": True}))
    before = query(Table(table.log), "table", previews=True), stored(table)
    events = [attack(8, IT, encounter="Crypt"), attack(45, IT), attack(1, creature("new"))]
    sent = batch(*events, lacking_a_number())

    error = reply_to(sent, table)
    assert (error["id"], error["missing"]["key"]) == (sent["id"], "touch_ac")
    assert error["message"].startswith("Roll 4 of 4 is refused, so none is played: ")
    assert (query(table, "table", previews=True), stored(table)) == before

    filled_in = table.receive(observe(IT, changes={"touch_ac": 9}))
    assert (filled_in["seq"], filled_in["previews"]) == (3, [])
    outcomes = table.receive(sent).outcomes
    assert [each["result"]["damage"] for each in outcomes] == [4, 45, 1, 1]
    assert after(table.receive(command("undo", first))) == 25


def test_a_refused_batch_keeps_the_rolls_that_came_just_before_it(table):
    first = attack(10)
    table.receive(first)
    refusal(table, batch(*(attack(1, IT) for _ in range(99)), lacking_a_number()))
    assert table.receive(first)["repeat"]
    assert after(table.receive(attack(5, creature(seq=0)))) == 185


def test_one_that_is_sent_again_changes_nothing(table):
    sent = batch(attack(10), attack(5, IT))
    first, again = table.receive(sent), Table(table.log).receive(sent)
    assert again.outcomes == [outcome | {"repeat": True} for outcome in first.outcomes]
    assert hit_points(table, "ogre") == 185


@pytest.mark.parametrize(
    ("events", "words"),
    [
        ([], "needs at least one"),
        ([attack()] * 101, "the limit is 100"),
        ([attack(id="same"), attack(id="same")], "'same' is used twice"),
        ([attack(id="b")], "'b' is used twice"),
        ([attack(), observe(creature())], "not 'observe'"),
        ([batch(attack())], "not 'batch'"),
        ([attack(), attack(bonus="x")], "Roll 2 of 2 is refused, so none is played: bonus"),
        ([7], "events[0]: expected a map"),
    ],
)
def test_a_misshapen_one_is_refused(table, events, words):
    assert words in refusal(table, batch(*events) | {"id": "b"})
    assert table.seq == 0


async def test_a_refusal_takes_nothing_from_a_table_that_shares_its_commit():
    db = new_table().log.db
    for name in ("second", "third"):
        create_table(db, name, "srd35", None)
    writer, replies = Writer(db), {1: [], 2: [], 3: []}
    sent = {1: batch(attack(3)), 2: batch(attack(), lacking_a_number()), 3: attack(5)}
    await asyncio.gather(*(writer.submit(key, sent[key], replies[key].append) for key in sent))
    kinds = [[reply["type"] for reply in each] for each in replies.values()]
    assert kinds == [["outcome", "answer"], ["error"], ["outcome"]]
    assert [Table(Log(db, key)).seq for key in sent] == [1, 0, 1]


async def test_the_table_hears_only_of_a_batch_that_lands_and_only_once(tmp_path):
    landing = batch(attack(10), attack(5, IT))
    with Bridge(tmp_path) as bridge:
        async with bridge.client(binary=True) as sender, bridge.client() as other:
            assert (await sender.ask(batch(attack(), lacking_a_number())))["type"] == "error"
            for is_repeat in (False, True):
                await sender.send(landing)
                *outcomes, answer = [await sender.receive() for _ in range(3)]
                assert answer == {"type": "answer", "id": landing["id"]}
                assert ["repeat" in each for each in outcomes] == [is_repeat] * 2
            await sender.ask(heal(1, IT))
            assert [after(await other.receive()) for _ in range(3)] == [190, 185, 186]


def test_resolve_plays_a_batch():
    sent = batch(attack(), lacking_a_number()), batch(attack(10), attack(5, IT))
    lines = "\n".join(map(json.dumps, sent))
    replies = map(json.loads, call("resolve", "-", "--json", stdin=lines).stdout.splitlines())
    assert [reply.get("seq", reply["type"]) for reply in replies] == ["error", 1, 2, "answer"]
    assert "190 → 185 hp" in call("resolve", "-", stdin=lines).stdout


def test_a_full_attack_can_stop_when_its_target_falls_also_when_it_is_sent_again():
    table = new_table(approval="pc_death")
    rolls = [attack(8, creature(hp=10), group="full") for _ in range(3)]
    sent = batch(*rolls, attack(8, creature("orc"), group="full")) | {"until_down": True}
    answer = table.receive(sent)
    assert (answer["unplayed"], table.waiting()) == ([rolls[2]["id"]], [])
    table.receive(heal(20, IT))
    assert table.receive(sent)["unplayed"] == answer["unplayed"]
    assert hit_points(table, "ogre", "orc") == [14, 192]

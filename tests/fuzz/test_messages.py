import msgpack
import pytest

from tests.fuzz import samples
from tests.fuzz.checks import check_frame, check_sendable, checked_reply
from tests.fuzz.mutations import framed, mutated, naming
from tests.support.messages import damage, message
from tests.support.tables import new_table, seeded
from vtt_bridge.errors import BridgeError
from vtt_bridge.history.answers import answer_from_history
from vtt_bridge.odds.answers import answer_odds
from vtt_bridge.protocol import replies
from vtt_bridge.protocol.reading import read_query


def spoiled_frames(messages, chance):
    for original in messages:
        spoiled = mutated(original, chance)
        if frame := framed(mutated(spoiled, chance) if chance.random() < 0.3 else spoiled, chance):
            yield frame


def check_slow_query(table, query):
    with naming(query):
        try:
            typed = read_query(query)
            check_sendable(query)  # as it is, to a worker
            if typed.about == "odds":
                check_sendable(answer_odds(table.log, typed))
            else:
                check_sendable(answer_from_history(table.log, typed, check_sendable))
        except BridgeError as refusal:
            check_sendable(replies.error(refusal, query))


def test_the_samples_are_accepted_as_they_stand():
    table = new_table("koth", dice=seeded(0))
    sound = samples.events() + samples.rounds() + samples.changes_of_setting()
    for sample in sound + samples.live_queries():
        assert checked_reply(table, sample)["type"] != "error"


@pytest.mark.parametrize("rules", ["koth", "alternity", "pf1"])
def test_a_spoiled_message_is_played_or_refused(rules, chance, effort):
    for _ in range(2 * effort):
        table = new_table(rules, dice=seeded(chance.random()), approval="pc_death")
        for _ in range(4):
            event = chance.choice([samples.full_attack(), damage(300, samples.HERO)])
            checked_reply(table, event)
            messages = samples.commands_about(event) + samples.events() + samples.events()
            messages += samples.changes_of_setting() + samples.live_queries()
            for frame in spoiled_frames(chance.sample(messages, len(messages)), chance):
                table = check_frame(table, frame)
        checked_reply(table, message("query", about="table"))
        for about in ("history", "creatures", "statistics", "export", "recap", "replay"):
            check_slow_query(table, message("query", about=about, format="md"))


@pytest.mark.parametrize("rules", ["koth", "alternity", "pf1"])
def test_a_spoiled_turn_or_effect_is_played_or_refused(rules, chance, effort):
    for _ in range(2 * effort):
        table = new_table(rules, dice=seeded(chance.random()), approval="pc_death")
        checked_reply(table, message("set", settings={"saves": chance.choice(["auto", "ask_pcs"])}))
        for sound in samples.rounds():
            event = sound | message(sound["type"])
            checked_reply(table, event)
            spoiled = [sound, chance.choice(samples.commands_about(event))]
            for frame in spoiled_frames(spoiled, chance):
                table = check_frame(table, frame)
        for about in ("history", "statistics", "export", "recap", "replay"):
            check_slow_query(table, message("query", about=about, format="md", rules="modern"))


def test_a_spoiled_query_about_history_or_odds_is_answered_or_refused(chance, effort):
    table = new_table("koth", dice=seeded(0))
    for event in samples.events():
        table.receive(event)
    for _ in range(20 * effort):
        for query in samples.slow_queries():
            check_slow_query(table, mutated(query, chance) | {"type": "query"})


def test_a_frame_with_a_wrong_byte_is_played_or_refused(chance, effort):
    table = new_table("koth", dice=seeded(0))
    for _ in range(400 * effort):
        frame = bytearray(msgpack.packb(chance.choice(samples.events())))
        frame[chance.randrange(len(frame))] = chance.randrange(256)
        table = check_frame(table, bytes(frame))

"""Whatever a table's own rules say, a fight under them is played, corrected and kept."""

import re
import tomllib
from contextlib import suppress

from tests.fuzz.checks import check_sendable, checked_reply
from tests.fuzz.made_up_rules import COUNTERS, RuleMaker, as_toml
from tests.fuzz.mutations import mutated, naming
from tests.odds.brute_force import brute_force
from tests.support.messages import attack, card, creature, fireball, message, saving, settings
from tests.support.own_fight import SHEET, OwnFight, offers, own_pack
from tests.support.tables import query, seeded
from vtt_bridge.engine.chance import TooLargeError, seen_as
from vtt_bridge.engine.odds import Oddsmaker
from vtt_bridge.engine.own.vocabulary import ALWAYS, WITHOUT_AN_ATTACKER
from vtt_bridge.errors import InvalidError
from vtt_bridge.history.replay import Replay
from vtt_bridge.history.selection import select
from vtt_bridge.odds.bearing import with_what_bears
from vtt_bridge.odds.fates import fate_of
from vtt_bridge.odds.forecast import read_blow
from vtt_bridge.packs.describe import describe_sections
from vtt_bridge.packs.handout import handout
from vtt_bridge.packs.spelling_out import spelled_out
from vtt_bridge.protocol.queries import Filter
from vtt_bridge.table.table import Table

WHOLE = SHEET | {"strength": 14, "dex": 12, "flat_footed_ac": 14, "hp_formula": "4d8+8"}
WHOLE |= {"armour": 3, "shield": 1, "natural_armour": 0, "base_attack": 3, "initiative": 1}
IDS = ("mira", "ogre", "imp")


def any_event(chance):
    pick, number = chance.choice, chance.randint
    it, other, by = ({"id": key} for key in (*chance.sample(IDS, 2), pick(IDS)))
    d20 = {"attack": pick([1, 5, 12, 19, 20])}
    lines = ["claw +5 (1d6+2/19-20 plus 1d6 fire)", "2 slams +7 (2d6+4)", "bow +4 ranged (1d8/x3)"]
    return pick(
        [
            attack(number(1, 55), it, attacker=by, rolled=d20, bonus=5),
            attack(target=it, attacker=by, rolled=d20, line=lines[0]),
            attack(target=it, attacker=by, rolled={}, line=pick(lines)),
            attack(number(1, 20), it, attacker=by, nonlethal=True),
            fireball(number(1, 30), it, other, attacker=by),
            message("damage", target=it, damage=[{"formula": "2d6"}], saving_throw=saving("will")),
            message("heal", target=it, attacker=by, formula="2d8+3"),
            message("turn", target=it),
            message("rest", target=it) | {"kind": "night"},
            message("effect", target=it, add_to_counters={"luck": pick([-1, 2])}),
        ]
    )


def any_button(outcome, chance):
    """Of those that ask for nothing more. An offer is the likeliest."""
    buttons = [each for group in outcome["choices"] for each in group["buttons"]]
    buttons = [each for each in buttons if not each.get("asks")]
    button = chance.choice([*offers(outcome).values()] * 9 + buttons or [None])
    return button and message("", of=outcome["event"]["id"]) | button["send"]


def standing(table):
    now = query(table, "table")
    keys = ("hp", "max_hp", "temp_hp", "nonlethal", "state", "con")
    sheets = {key: [getattr(table.log.creature(key), each) for each in keys] for key in IDS}
    return sheets, now["effects"], now["counters"]


def play_and_undo(table, chance):
    start, latest = standing(table), {}
    for _ in range(20):
        earlier = chance.choice([*latest.values()][-3:]) if latest else None
        sent = (earlier and chance.random() < 0.5 and any_button(earlier, chance)) or None
        reply = checked_reply(table, sent or any_event(chance))
        assert sent or reply["type"] == "outcome", reply
        for outcome in (*getattr(reply, "outcomes", ()), reply):
            if outcome.get("event"):
                latest[outcome["event"]["id"]] = outcome
                assert not re.search("(?i)hush|doom", seen := card(outcome, "all") or ""), seen
    assert all(0 <= each[0]["amount"] <= 3 for each in standing(table)[2].values())
    assert standing(Table(table.log)) == standing(table)
    differences = Replay(select(table.log, Filter()), None).differences(lambda *_: None)
    assert not [each for each in differences if "too many ways" not in each["changes"][0]]
    for key in chance.sample([*latest], len(latest)):
        if checked_reply(table, message("undo", of=key)).get("pending"):
            checked_reply(table, message("approve", of=key))
    assert standing(table) == start


def test_a_fight_under_any_rules_can_be_undone_in_any_order(tmp_path, chance, effort):
    for _ in range(12 * effort):
        text, approval = RuleMaker(chance).pack(6), chance.choice(["never", "pc_death"])
        with naming(text):
            game = OwnFight(tmp_path, text, approval=approval, **dict.fromkeys(IDS, WHOLE))
            game.send(settings(saves=chance.choice(["auto", "ask_pcs"])))
            play_and_undo(Table(game.table.log, seeded(chance.random())), chance)


def test_any_rules_are_worded_and_spelled_out(tmp_path, chance, effort):
    for _ in range(15 * effort):
        with naming(text := RuleMaker(chance).pack(8)):
            pack = own_pack(tmp_path, text)
            check_sendable({"sections": describe_sections(pack)})
            assert "Hush" not in "".join(handout(pack))
            assert own_pack(tmp_path, spelled_out(pack)).own == pack.own


def test_a_fault_in_a_rule_names_the_rule(tmp_path, chance, effort):
    faults = []
    for _ in range(150 * effort):
        rule = mutated(RuleMaker(chance).sound_rule(1), chance)
        try:
            text = f"{COUNTERS}rule = [{as_toml(rule)}]"
            tomllib.loads(text)
        except (TypeError, ValueError):  # TOML has no way to write it
            continue
        with naming(text):
            try:
                own_pack(tmp_path, text)
            except InvalidError as refusal:
                faults.append(str(refusal))
    assert faults
    assert not [each for each in faults if ": rule " not in each]


def test_the_odds_under_any_rules_are_those_of_brute_force(tmp_path, chance, effort):
    moments, compared = [each for each in ALWAYS if each not in WITHOUT_AN_ATTACKER], 0
    texts = (RuleMaker(chance, moments, dice=("1d2",)).pack(2) for _ in range(10 * effort))
    for text in (each for each in texts if each.count("check") < 2):  # each is one more d20
        sheet = creature(**WHOLE | {"hp": chance.choice([3, 30]), "hp_formula": "1d2"})
        keys = chance.choice(
            [
                {"bonus": 5, "damage": [{"formula": "1d2+3"}]},
                {"type": "damage", "damage": [{"formula": "1d2+3"}], "saving_throw": saving()},
                {"type": "damage", "damage": [{"total": 55}], "target": sheet | {"temp_hp": 60}},
                {"type": "heal", "formula": "1d3"},
            ]
        )
        by = sheet | {"id": "mira", "role": "pc"}
        [action] = read_blow({"attacker": by, "target": sheet} | keys).actions
        with naming((text, keys)), suppress(TooLargeError):
            pack = own_pack(tmp_path, text)
            odds = Oddsmaker(action, pack).odds()
            compared += 1
            assert odds == dict(brute_force(action, pack))
            lighter = Oddsmaker(action, with_what_bears(pack, [action])).odds()
            assert seen_as(fate_of, lighter) == seen_as(fate_of, odds)
    assert compared >= 5 * effort

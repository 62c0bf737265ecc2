"""Nothing that a GM reads has a word of the protocol: no refusal, no card and no button."""

import json
import re

import pytest
from attrs import fields_dict

from tests.support.messages import attack, command, creature, fireball, heal, message, observe
from tests.support.shared import CHECKOUT
from tests.support.tables import new_table, query, seeded
from vtt_bridge.engine.actions import Overrides, Rolled
from vtt_bridge.packs.files import SHIPPED
from vtt_bridge.packs.keys import written
from vtt_bridge.printed.typed import KEYS
from vtt_bridge.protocol.labels import label_of
from vtt_bridge.table.batches import as_sent
from vtt_bridge.table.queries import reply_to

# A path, a snake_case word, a key before its complaint or in quotes, and these tests' ids.
PROTOCOL_WORD = re.compile(
    r"[a-z]_[a-z]|[a-z]\.[a-z]|\w\[\d|^[a-z]+: |\((con|fort|ref|ac|hp)\)|\bm\d+\b|id\d"
    r"|\b(an?|its|with|or) '(amount|line|hp|half|id|bonus|total|observe|target|part|heal)'"
    r"|\b([Tt]raits?|overrides?|keys?|null|true|false|pc)\b"
)
OGRE, MIRA, GHOST = {"id": "id1"}, {"id": "id2"}, {"id": "id3"}
FREE_TEXT = ("name", "type", "subtypes", "special", "conditions", "features")
CALLS = {
    **dict.fromkeys(("ac_bonus", "attack_bonus", "damage_bonus", "save_bonus"), -3),
    **dict.fromkeys(("forced_save_bonus", "miss_chance", "amount", "caster_level"), 5),
    **dict.fromkeys(("half", "helpless", "area", "magical"), True),
    **dict.fromkeys(("save", "saving_throw", "check", "rule_check"), "fail"),
    "verdict": "hit",
    "massive_damage": "constitution",
    "against": "flat_footed",
    "cover": "three_quarters",
    "shots": "double_tap",
    "power_attack": 3,
    "rule_check_bonus": 2,
    "offers": ["Hero points: +8"],
    "rounds": 2,
    "riders": False,
    "regeneration_except": ["cold_iron"],
}


def seated(rules="srd35"):
    table = new_table(rules, dice=seeded(3), approval="pc_death")
    table.receive(observe(creature("id1", name="Ogre", ref=1, flat_footed_ac=14)))
    table.receive(observe(creature("id2", name="Mira", role="pc", hp=5, ref=2)))
    table.receive(attack(1, OGRE, id="hit", attacker=GHOST | {"name": "Ghost"}))
    return table


def edit(**typed):
    return message("observe", target=OGRE, changes={"typed": typed})


def swing(total=10, target=OGRE, **keys):
    return attack(total, target, attacker=MIRA) | keys


def read_by_the_gm(reply):
    if reply["type"] == "error":
        return [reply["text"]]
    texts = [line for card in reply.get("cards", ()) for line in card["text"].splitlines()]
    for group in reply.get("choices", ()):
        texts += [group["title"], *(button["label"] for button in group["buttons"])]
    return texts


def check(table, sent):
    replies = as_sent(reply_to(sent, table))
    texts = [text for reply in replies for text in read_by_the_gm(reply)]
    assert not [text for text in texts if PROTOCOL_WORD.search(text)]
    return replies[-1]


@pytest.mark.parametrize(
    ("sent", "key", "text"),
    [
        (
            swing(target=creature(name="Troll", dr=["five"])),
            "target.dr[0]",
            "Troll's damage reduction: 'five' is not damage reduction; expected the form '5/-',"
            " '15/+1' or '10/silver and good'.",
        ),
        (
            message("set", options={"critical.confirm": "maybe"}),
            "options.critical.confirm",
            "Critical hits, confirmation: expected yes or no, not 'maybe'.",
        ),
        (message("undo", of="id9"), "of", "This table has no such event."),
        (
            message("approve", of="hit"),
            "of",
            "Nothing waits for approval; the event is applied.",
        ),
        (edit(ac="high"), "changes.ac", "Armour class: expected a whole number, not 'high'."),
        (
            edit(temp_hp="-1"),
            "changes.temp_hp",
            "Temporary hit points: expected 0 or more, not -1.",
        ),
        (
            swing(target=GHOST),
            "target.id",
            "The table has no hit points for Ghost yet; give it some on its sheet.",
        ),
        (
            swing(target={"id": "id4", "name": "Imp", "hp": 5, "max_hp": 5}),
            None,
            "Imp's AC is needed to judge this attack roll.",
        ),
        (
            message("batch", events=[swing(), swing(target=creature(name="Imp", size="larg"))]),
            "target.size",
            "Roll 2 of 2 is refused, so none is played. Imp's size: 'larg' is not a size; did you"
            " mean 'large'?",
        ),
        (
            message("add", creature={"name": "Orc", "max_hp": 0, "fort": "x"}),
            "creature.max_hp",
            "Maximum hit points: expected 1 or more, not 0. Fortitude: expected a whole number,"
            " not 'x'.",
        ),
    ],
)
def test_an_error_has_a_sentence_for_the_gm_and_the_key_for_a_program(sent, key, text):
    error = check(seated(), sent)
    assert (error.get("key"), error["text"]) == (key, text)
    assert f"{key}: " in error["message"] or "missing" in error


def test_no_refusal_has_a_protocol_word():
    table = seated()
    area = table.receive(fireball(4, OGRE, creature("id5", name="Imp", ref=0)))
    added = table.receive(message("add", creature={"name": "Orc", "max_hp": 5}))
    turn = table.receive(message("turn", target=OGRE))
    spell = table.receive(swing(allows="Will half"))
    about_the_hit = {"of": "hit"}
    for sent in (
        *(edit(**{key: "fire 1d"}) for key in KEYS if key not in FREE_TEXT),
        *(message("set", next={key: bad}) for key in CALLS for bad in ("x", {})),
        *(message("amend", rolled={key: 10**7}, **about_the_hit) for key in fields_dict(Rolled)),
        *(message(kind, **about_the_hit) for kind in ("save", "withdraw", "approve")),
        *(message("query", about="line", line=line) for line in ("", "Axe +", "Axe +1 (2d)")),
        *(message("effect", target=OGRE, name=name) for name in ("", "Bleed", "Stoneskin")),
        message("effect", target=OGRE, name="Haste", amount="3"),
        message("effect", target=OGRE, ends=True),
        message("first_aid", target=MIRA),
        message("heal", target=OGRE),
        heal(-1, OGRE),
        message("damage", target=OGRE, line="Cure light wounds (heals 1d8+5)"),
        message("damage", targets=[], line="2d6"),
        message("damage", targets=[OGRE, OGRE], line="2d6"),
        message("attack", attacker=MIRA, targets=[OGRE, MIRA], line="Axe +1 (1d6)"),
        message("attack", attacker=MIRA, target=OGRE, line="Axe +1 (1d6) and bite +1 (1d4)"),
        message("add", creature={"name": "Orc"}),
        message("add", creature={"name": "Orc", "max_hp": 5}, hit_points="rolled", count=2),
        message("add", creature={"name": "Orc", "max_hp": 5}, count=101),
        message("remove", creatures=["id9"]),
        message("library", put=[{"name": " "}]),
        message("library", put=[{"name": "Orc", "typed": {"dr": "lots"}}]),
        message("set", settings={"rules": "kot"}),
        message("set", settings={"saves": "ask"}),
        message("set", options={"massive_damage.failure": "by dam"}),
        message("set", options={"death.hp": "1d6"}),
        message("set", creature="id1", traits={"hp": 3}),
        message("initiative", do="next"),
        message("initiative", do="begin", creatures=["id1"]),
        message("initiative", do="begin", totals={"id9": 3}),
        message("amend", rolled={"damage": None}, **about_the_hit),
        message("amend", rolled={"damage_2": 3}, **about_the_hit),
        message("amend", numbers={"max_hp": 3}, **about_the_hit),
        command("amend", added),
        command("amend", turn, target=MIRA),
        command("amend", turn, rolled={"damage": 3}),
        command("amend", area, part="id1", rolled={"damage": 3}),
        command("amend", area, target=MIRA),
        command("undo", area, part="id2"),
        command("approve", spell, overrides={"save": "pass"}),
        message("act", attacker="id2", targets=["id3"], line="Axe +1 (1d6)"),
        message("act", attacker="id2", targets=["id1"], line="Axe +1 (1d6) or bow +1 (1d6)"),
        message("act", attacker="id2", targets=["id1"], line="1d6", switches={"power_atack": 1}),
        message("act", attacker="id2", targets=["id1"], line="Axe +1 (1)", called=[{"attack": 0}]),
        swing(bonsu=3),
        swing(target="Ogre"),
        message("atack"),
    ):
        error = check(table, sent)
        assert error["type"] == "error", sent
        assert re.fullmatch(r"[A-Z'\"\d].*[.?]", error["text"])


def test_no_rule_is_named_by_its_key():
    table = seated("alternity")
    values = [(each.path, written(each.value)) for each in (*table.pack.book, *table.pack.house)]
    for start in range(0, len(values), 100):
        some = dict(values[start : start + 100])
        for options in (some, dict.fromkeys(some)):
            assert check(table, message("set", options=options))["type"] == "outcome"
    for section in query(table, "rules")["sections"]:
        assert not [key for key in section["keys"] if PROTOCOL_WORD.search(key["description"])]


@pytest.mark.parametrize("pack", SHIPPED)
def test_no_card_or_button_has_a_protocol_word(pack):
    table = seated(pack)
    assert CALLS.keys() == fields_dict(Overrides).keys()
    traits = {"role": "pc", "immunities": ["massive_damage"], "never_ask": ["pc_death"]}
    for sent in (
        message("set", settings={"approval": "pc_death", "saves": "ask_pcs", "apply": True}),
        message("set", settings={"never_ask": ["cannot_act"], "book": None}),
        message("set", options={"massive_damage.dying_hp": "death_point + 1d4"}),
        message("set", options={"massive_damage.failure": "dying", "critical.confirm": False}),
        swing(60, rolled={"attack": 20, "save": 1}),
        swing(90, MIRA, attacker=OGRE),
        message("set", next=CALLS),
        swing(),
        fireball(9, OGRE, MIRA),
        message("effect", target=OGRE, name="Haste", rounds=2),
        message("set", creature="id1", traits=traits),
        swing(),
        command("undo", table.receive(observe(OGRE, changes=traits | {"temp_hp": 3}))),
        message("act", attacker="id1", targets=["id1"], line="Axe +1 (1)", switches={"charge": 1}),
        message("initiative", do="begin", totals={"id1": 3, "id2": 9}),
        message("initiative", do="next"),
    ):
        assert check(table, sent)["type"] != "error", sent


def test_an_armed_call_is_told_by_the_label_of_its_button():
    table = seated("modern")
    calls = query(table, "table")["calls"]
    assert "Flanking +2" in [call["label"] for call in calls]
    for call in calls:
        [step] = table.receive(message("set", next={call["key"]: call["value"]}))["steps"]
        assert step["text"] == f"Armed for the next attack: {call['label']}"


def test_a_box_has_one_name_in_the_console_in_foundry_and_in_a_refusal():
    script = (CHECKOUT / "vtt_bridge/console/creatures/fields.js").read_text(encoding="utf-8")
    boxes = dict(re.findall(r'\w\("([a-z_.]+)", "([A-Z][^"]*)"', script))
    words = json.loads((CHECKOUT / "manifests/foundry/lang/en/ui.json").read_text(encoding="utf-8"))
    foundry = words["VTTBRIDGE"]["Key"]
    foundry |= {f"levels.{key}": label for key, label in foundry.pop("levels").items()}
    assert len(boxes) > 30
    for key in boxes.keys() - {"hp", "temp_hp", "nonlethal"}:  # shortened, as they share a row
        assert boxes[key].casefold().removesuffix(" %") == label_of(key).casefold()
        assert boxes[key] == foundry.get(key, boxes[key])

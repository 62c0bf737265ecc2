import pytest

from tests.support.messages import attack, card, creature, message
from tests.support.printed_table import DEFENCES, LINES, is_read_as
from tests.support.tables import new_table, refusal, seeded
from vtt_bridge.printed.lines import routines
from vtt_bridge.printed.typed import read_typed, typed_text
from vtt_bridge.protocol.reading import read_message


@pytest.mark.parametrize(("line", "expected"), LINES)
def test_the_clients_table_of_lines(line, expected):
    [routine] = routines(line)
    assert all(is_read_as(*pair) for pair in zip(routine["attacks"], expected, strict=True))


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [
        *DEFENCES,
        ("resistances", "acid, cold and fire 10, sonic 5", None),
        ("resistances", "Resist fire 10 cold 5", {"fire": 10, "cold": 5}),
        ("resistances", "psychic 5", {"psychic": 5}),
        ("immunities", "poison, Mind-Affecting", ["poison", "mind affecting"]),
        ("immunities", "slashing and piercing damage", ["slashing", "piercing"]),
        ("immunities", "massive damage", ["massive_damage"]),
        ("dr", "5/wood", ["5/wood"]),
        ("resistances", "fire +5", {"fire": 5}),
        ("dr", "10 / Good & Silver", ["10/good and silver"]),
        ("dr", "20/cold iron, epic, and good", ["20/cold iron and epic and good"]),
        ("dr", "5/blunt", ["5/bludgeoning"]),
        ("dr", "15/+1", ["15/+1"]),
        ("regeneration", "15 (good and silver)", {"amount": 15, "except": ["good and silver"]}),
        ("regeneration", "40 (nothing)", {"amount": 40, "except": []}),
        ("regeneration", "5 (good and weapon)", {"amount": 5, "except": ["good and weapon"]}),
        ("regeneration", "5 (good and spell)", {"amount": 5, "except": ["good and spell"]}),
        ("regeneration", "Regeneration 3", {"amount": 3}),
        ("fortification", "25%", 25),
        ("fortification", "light", 25),
        ("spell_resistance", "SR 18", 18),
        ("fast_healing", "5", 5),
        ("fort", "− 1", -1),
        ("fights_on", "Yes", True),
        ("subtypes", "(fire and evil)", ["fire", "evil"]),
        ("special", "split (slashing, 5 hp); blur", ["split (slashing, 5 hp)", "blur"]),
        ("attacks", "Bite +5 (1d6)\r\n\r\nRend 2d6\n", ["Bite +5 (1d6)", "Rend 2d6"]),
    ],
)
def test_a_box_is_read_and_written_back(key, text, value):
    value = value or {"acid": 10, "cold": 10, "fire": 10, "sonic": 5}
    assert read_typed(key, text) == {key: value}
    assert read_typed(key, typed_text(key, value)) == {key: value}


def test_a_dash_is_no_constitution_and_otherwise_a_blank():
    assert read_typed("con", "—") == {"con": None}
    assert read_typed("dr", "—") == read_typed("dex", "-") == read_typed("ac", " ") == {}


UNREADABLE = [
    ("dr", "10"),
    ("dr", "10/sliver"),
    ("dr", "10/adamantine (130 points)"),
    ("dr", "10/bludgeoning, piercing"),
    ("resistances", "fire"),
    ("resistances", "fier 10"),
    ("resistances", "fire 10, cold"),
    ("resistances", "10"),
    ("immunities", "fire (in its lair)"),
    ("immunities", "nonmagical fire"),
    ("immunities", "colld"),
    ("immunities", "nonmagical weapons"),
    ("immunities", "spells"),
    ("resistances", "all 5"),
    ("vulnerabilities", "double damage from fire"),
    ("regeneration", "lots"),
    ("fortification", "heavy"),
    ("spell_resistance", "11 + level"),
]


@pytest.mark.parametrize(("key", "text"), UNREADABLE)
def test_a_defence_that_cannot_be_read_is_refused_in_a_form(key, text):
    adding = message("add", creature={"name": "Orc", "max_hp": 5, "typed": {key: text}})
    assert f"creature.{key}: cannot read" in refusal(new_table(), adding)


@pytest.mark.parametrize(("key", "text"), UNREADABLE)
def test_a_defence_that_cannot_be_read_holds_a_hit_from_a_vtt(key, text):
    table = new_table(dice=seeded(1), approval="pc_death")
    outcome = table.receive(attack(target=creature(typed={key: text})))
    assert [hold["kind"] for hold in outcome["event"]["holds"]] == ["special"]
    assert text.split(", ")[-1] in card(outcome, "gm")


def test_what_is_typed_adds_to_the_keys():
    typed = {"resistances": "fire 5, cold 5", "immunities": "acid", "levels.poor": "2"}
    keys = {"resistances": {"fire": 10}, "immunities": ["sonic"], "levels": {"good": 1}}
    target = read_message(attack(target=creature(typed=typed, **keys))).target
    assert target.resistances == {"fire": 10, "cold": 5}
    assert (target.immunities, target.levels.total) == (("sonic", "acid"), 3)


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ({"resistance": "fire 5"}, "did you mean 'resistances'"),
        ({"ac": "high"}, "target.ac: "),
        ({"ac": 15}, "target.typed.ac: "),
        ({"attacks": "Bite +2 (1d)"}, "target.attacks: in 'Bite +2 (1d)', cannot read '1d)'"),
    ],
)
def test_other_faults_name_their_box(typed, complaint):
    assert complaint in refusal(new_table(), attack(target=creature(typed=typed)))


def test_a_trait_can_be_typed():
    table, traits = new_table(), {"typed": {"dr": "5/cold-iron"}, "dr": None}
    table.receive(message("set", creature="ogre", traits=traits))
    assert table.state.traits == {"ogre": {"dr": ["5/cold iron"]}}

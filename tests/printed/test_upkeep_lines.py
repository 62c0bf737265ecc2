"""Effects, first aid and rest, as they are typed."""

import pytest

from tests.support.messages import message
from tests.support.rounds import Fight
from vtt_bridge.errors import InvalidError
from vtt_bridge.printed.lines import routines

WILL = {"kind": "will", "dc": 15, "success": "negates"}


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        ("effect prone", {"name": "Prone"}),
        ("Effect: Haste 5 rounds.", {"name": "Haste", "rounds": 5}),
        ("effect haste (for 1 round)", {"name": "Haste", "rounds": 1}),
        ("effect\N{NO-BREAK SPACE}Bless, 3 min", {"name": "Bless", "rounds": 30}),
        ("effect Prayer 5rds", {"name": "Prayer", "rounds": 5}),
        ("effect Iron will 2 hours", {"name": "Iron will", "rounds": 1200}),
        ("effect Bleed 1d6", {"name": "Bleed", "amount": "1d6"}),
        ("effect Stoneskin 70, 70 minutes", {"name": "Stoneskin", "amount": "70", "rounds": 700}),
        (
            "effect Protection from energy 60 Fire",
            {"name": "Protection from energy", "amount": "60", "absorbs": "fire"},
        ),
        ("effect Dazed Will DC 15", {"name": "Dazed", "saving_throw": WILL}),
        (
            "effect Paralyzed 7 rounds, DC 15 Will negates, CL 7",
            {"name": "Paralyzed", "rounds": 7, "saving_throw": WILL, "caster_level": 7},
        ),
        ("effect Haste ends", {"name": "Haste", "ends": True}),
        ("effect end haste", {"name": "Haste", "ends": True}),
        ("effect Off balance", {"name": "Off balance"}),
        ("First aid +4", {"type": "first_aid", "name": "", "bonus": 4}),
        ("first-aid (–1)", {"type": "first_aid", "name": "", "bonus": -1}),
        ("Bed rest", {"type": "rest", "name": "", "kind": "bed"}),
    ],
)
def test_a_line_gives_its_event(line, keys):
    [routine] = routines(line)
    assert routine["attacks"] == [{"type": "effect"} | keys]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("effect", "name the effect"),
        ("effect Stunned 1d4 rounds", "not dice"),
        ("effect Stunned 0 rounds", "from 1"),
        ("effect Dazed, DC 15", "such as 'Will DC 15'"),
        ("effect Dazed, Will DC 15 half", "a save that negates"),
        ("effect Haste 5 runds", "how long it lasts"),
        ("effect Divine favor +2 attack", "how long it lasts"),
        ("first aid 17", "with its sign"),
    ],
)
def test_what_leaves_a_doubt_is_refused(line, reason):
    with pytest.raises(InvalidError, match=reason):
        routines(line)


@pytest.mark.parametrize(
    ("line", "kind"), [("Effect 2d6 fire", "damage"), ("First aid (heals 1d4)", "heal")]
)
def test_damage_and_healing_may_have_such_a_name(line, kind):
    assert routines(line)[0]["attacks"][0]["type"] == kind


def test_a_spell_on_a_sheet_is_cast_on_several():
    fight = Fight(mira={"attacks": ["effect Bless 3 minutes"]}, koth={}, zoe={})
    line = "effect Bless 3 minutes"
    fight.send(message("act", attacker="mira", targets=["koth", "zoe"], line=line))
    assert fight.effects("koth") == fight.effects("zoe") == ["Bless (30 rounds)"]


def test_a_phones_apostrophe_names_the_same_effect():
    fight = Fight(koth={}, orc={})
    fight.send(message("act", targets=["koth"], line="effect enemy’s prayer"))
    assert fight.bonuses("koth", "orc") == (-1, -1)

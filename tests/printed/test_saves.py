"""Saves, spells, energy and gunfire, as the keys that a line gives."""

import pytest

from vtt_bridge.errors import InvalidError
from vtt_bridge.printed.creatures import read_creatures
from vtt_bridge.printed.lines import parse_line, routines
from vtt_bridge.printed.typed import read_typed


def roll_of(line):
    [routine] = routines(line)
    [roll] = routine["attacks"]
    return roll


def summary(roll):
    """A star marks a part that the save is against."""
    parts = (f"{p['formula']} {p['type']}{'*' * ('save' in p)}" for p in roll.get("damage", ()))
    save = " ".join(map(str, roll.get("saving_throw", {}).values()))
    return roll | {"damage": " + ".join(parts), "saving_throw": save or None}


def has(roll, **expected):
    return {key: summary(roll).get(key) for key in expected} == expected


@pytest.mark.parametrize(
    "save",
    [
        *("Reflex DC 17 half", "DC 17 Reflex for half", "Ref half DC 17", "Reflex half (DC 17)"),
        *("ref dc17 1/2", "Ref 17/half", "half on a DC 17 Reflex save", "Reflex DC 17"),
        "Reflex save DC: 17, half damage",
    ],
)
@pytest.mark.parametrize("line", ["Zap (9d6 fire, {})", "Zap 9d6 fire {}", "Zap ({}; 9d6 fire)"])
def test_a_save_however_it_is_typed(line, save):
    roll = roll_of(line.format(save))
    assert roll["saving_throw"] == {"kind": "reflex", "dc": 17, "success": "half"}
    assert has(roll, name="Zap", damage="9d6 fire", allows=None, riders=[])


@pytest.mark.parametrize(
    ("line", "save"),
    [
        ("Wail (4d6, Fort DC 15 negates)", "fortitude 15 negates"),
        ("Shout (5d6 sonic plus deafness, Fort DC 16 half)", "fortitude 16 half True"),
        ("Breath weapon (30-ft. cone, DC 22, 6d6 acid)", "reflex 22 half"),
        ("Breath weapon (6d6 cold and slow, Reflex DC 17 half)", "reflex 17 half"),
        ("Trample (2d8+15; DC 25)", "reflex 25 half"),
        ("Fireball DC 17 (9d6)", "reflex 17 half"),
        ("Whirlwind (1d8+4, DC 17)", "reflex 17 negates"),
        ("Inflict light wounds (1d8+5, DC 14)", "will 14 half"),
        ("Cure light wounds +5 touch (1d8+5, Will DC 14)", "will 14 half"),
        ("corrupting touch +6 (7d6, Fort. DC 18 half)", "fortitude 18 half"),
        ("+5 ranged (2d8, M16, Reflex DC 17 half)", "reflex 17 half"),
    ],
)
def test_the_books_rule_gives_what_a_line_omits(line, save):
    assert has(roll_of(line), saving_throw=save, allows=None)


@pytest.mark.parametrize(
    "line",
    [
        *(f"Zap (9d6, {save})" for save in ("Reflex half", "DC 15", "Will DC 15", "DC 15 half")),
        "Zap (9d6, Fort DC 15 partial)",
        "Zap (9d6, Reflex DC 15 half, unless prone)",
        "Zap (9d6, Reflex DC 15 half, Fort DC 15 negates stun)",
        "Zap (9d6, Reflex DC 10 + Int half)",
        "Zap (9d6 plus blindness, Reflex DC 15 negates)",
        "Burn (1d6, Reflex DC 14)",
        "Crush (DC 22, 2d8+12)",
        "Breath weapon (6d6 fire plus poison, DC 17)",
        "Bite +9 (1d8 plus 2d6 fire, Reflex DC 15)",
        "Bite +9 (1d8 plus poison plus 2d6 fire, Fort DC 15 negates)",
        "Longsword +7 (1d8, SR yes)",
    ],
)
def test_a_save_that_is_not_certain_is_left_to_the_gm(line):
    assert roll_of(line).keys() & {"allows", "saving_throw"} == {"allows"}


@pytest.mark.parametrize(
    "line",
    [
        "Bite +5 (1d6 plus poison, Fort DC 14 negates)",
        "Bite +5 (1d6 plus 1d6 fire plus paralysis (DC 14))",
        "Bite +5 (1d6 plus 1d4 Con, Fort DC 14 half)",
        "Bite +5 (1d6 plus disease plus 2d6 sneak attack; DC 14)",
        "Sound burst (1d8 sonic plus stun, Fort DC 14 negates)",
        "Constrict (2d6 plus poison, DC 14)",
    ],
)
def test_a_riders_save_leaves_the_damage_alone(line):
    roll = roll_of(line)
    assert has(roll, saving_throw=None, allows=None)
    assert "DC 14" in roll["riders"][-1]


@pytest.mark.parametrize(
    ("line", "damage"),
    [
        ("Bite +20 (2d8 plus 6d6 fire, Reflex DC 20 half)", "2d8 untyped + 6d6 fire*"),
        (
            "Bite +20 (2d8 plus 6d6 fire, Reflex DC 20 half, plus poison, Fort DC 14 negates)",
            "2d8 untyped + 6d6 fire*",
        ),
        (
            "Bite +9 (2d8 plus 1d6 fire and 1d6 acid plus 1d6 sneak attack, Ref DC 20 half)",
            "2d8 untyped + 1d6 fire* + 1d6 acid* + 1d6 precision",
        ),
        ("Ray +7 (4d6 fire plus 2d6 divine, Will DC 14 half)", "4d6 fire* + 2d6 divine*"),
        ("Trample (2d6 plus 1d6 fire, DC 20)", "2d6 untyped + 1d6 fire"),
        ("Zap (2d6 cold, Reflex DC 15 half, plus 1d6 fire)", "2d6 cold* + 1d6 fire"),
    ],
)
def test_which_parts_a_save_is_against(line, damage):
    assert has(roll_of(line), damage=damage, allows=None)


NO_SR = ["ignores spell resistance"]
GRENADE = {"source": "weapon", "damage": "4d6 slashing", "saving_throw": "reflex 15 half"}
KEYS = {
    "Zap (3d6, CL 9th)": {"caster_level": 9, "source": "spell", "riders": []},
    "+7 ranged touch (4d6 fire, caster level 7)": {"caster_level": 7, "name": ""},
    "Zap (3d6, SR yes)": {"source": "spell", "allows": None, "properties": []},
    "Zap 9d6 fire Ref DC 17 half no SR": {"properties": NO_SR, "allows": None},
    "Acid arrow +7 (2d4 acid)": {"properties": NO_SR},
    "Acid arrow +7 (2d4 acid, SR yes)": {"properties": []},
    "CLW 1d8+5 DC 14 CL 5": {"energy": "positive", "saving_throw": "will 14 half"},
    "Heal (110, CL 11)": {"energy": "positive", "amount": 110, "caster_level": 11},
    "Lay on hands (3d6, 5/day)": {"energy": "positive"},
    "heal Inflict light wounds (1d8+5)": {"type": "heal", "energy": "negative"},
    "Harm (110)": {"type": "damage", "damage": "110 negative"},
    **{line: {"energy": None} for line in ("heal 8", "heal (2d8)", "Potion 1d8", "First aid 1d4")},
    "Channel energy to harm undead (3d6)": {"damage": "3d6 positive", "channelled": True},
    "Channel energy (3d6) to heal undead": {"energy": "negative", "harms": False},
    "Death throes (100)": {"source": "other", "properties": ["magic"]},
    "Holy water +3 (2d4)": {"properties": ["magic"]},
    **{line: {"properties": ["nonmagical"]} for line in ("Lava 20d6", "Fall (3d6)", "3d6 falling")},
    **{line: {"properties": []} for line in ("Fire trap (2d6)", "Trample 2d6", "Bite +5 (1d6)")},
    "M16 autofire +5 (2d8)": {"mode": "autofire", "saving_throw": None},
    "+5 ranged (2d8, M16), autofire": {"mode": "autofire", "name": "M16"},
    "+5 ranged (2d8, M16 autofire, DC 17)": {"mode": "autofire", "allows": None},
    "Autofire (2d8, DC 15)": {"source": "weapon", "saving_throw": "reflex 15 negates"},
    "AK-47 autofire +4 ranged (2d8)": {"mode": "autofire", "bonus": 4},
    "M-16 autofire (2d8)": {"mode": "autofire", "bonus": None, "name": "M-16 autofire"},
    "Auto-fire 2d8": {"mode": "autofire", "damage": "2d8 untyped"},
    "M16 +5 (2d8) vs. flat-footed, burst fire": {
        "against": "flat_footed",
        "overrides": {"shots": "burst"},
    },
    "Glock 17 +5 (2d6), double tap": {"overrides": {"shots": "double_tap"}},
    "M16 burst fire +1 (4d8)": {"overrides": None, "damage": "4d8 untyped"},
    **dict.fromkeys(("Fragmentation grenade", "frag grenade (4d6)"), GRENADE),
    "+4 ranged (4d6, fragmentation grenade)": {"mode": "explosive", "damage": "4d6 slashing"},
    "40 mm grenade +4": {"mode": "explosive", "damage": "3d6 slashing"},
    "C-4 (6d6)": {"type": "damage", "damage": "6d6 sonic", "saving_throw": "reflex 18 half"},
    "Dynamite (DC 17)": {"damage": "2d6 sonic", "saving_throw": "reflex 17 half"},
    "Dagger coup de grace (1d4+2)": {"type": "attack", "name": "Dagger", "coup_de_grace": True},
    "Coup de grace (1d8+3/x3)": {"type": "attack", "bonus": None, "multiplier": 3},
    "coup de grâce Longsword (1d8+3)": {"coup_de_grace": True, "source": "weapon"},
    "CdG: 2 claws +7 (1d6) and bite +2 (1d8)": {"coup_de_grace": True, "name": "Claws"},
    "Scythe +9/+4 (2d4/x4), coup de grace": {"coup_de_grace": True, "bonus": 9},
}


@pytest.mark.parametrize("line", KEYS)
def test_the_keys_of_a_line(line):
    assert has(roll_of(line), **KEYS[line]), roll_of(line)


@pytest.mark.parametrize("energy", ["positive", "negative"])
def test_channelling_heals_or_harms_and_a_bare_heal_event_does_both(energy):
    line = f"Channel {energy} energy 5/day (DC 14, 3d6)"
    healing, damage = (routine["attacks"][0] for routine in routines(line))
    assert has(healing, energy=energy, channelled=True, harms=False, formula="3d6")
    assert has(damage, damage=f"3d6 {energy}", channelled=True, source="other")
    assert has(damage, saving_throw="will 14 half")
    assert parse_line(line)[0].rolls() == [damage]
    assert has(parse_line(line, "heal")[0].keys, harms=None, saving_throw="will 14 half")


def test_channelling_of_no_kind_is_a_choice_or_a_hold():
    assert len(routines("Channel energy (3d6, DC 14)")) == 4
    assert "allows" in parse_line("Channel energy (3d6, DC 14)")[0].keys


@pytest.mark.parametrize(
    "line", ["3 sticks of dynamite", "Coup de grace", "heal Channel energy to harm undead (3d6)"]
)
def test_a_line_is_refused_rather_than_guessed(line):
    with pytest.raises(InvalidError):
        routines(line)


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("channel resistance +2", {"channel_resistance": 2}),
        ("+2 turn resistance", {"channel_resistance": None}),
        ("SQ negative energy affinity", {"negative_energy_affinity": True}),
        ("Fine vermin (swarm); Immune fire, weapon damage", {"immunities": ["fire"]}),
        ("Tiny animal (swarm); SQ half damage from slashing and piercing", {}),
        ("Medium undead (incorporeal); Immune nonmagical attacks", {"immunities": None}),
    ],
)
def test_a_defence_that_the_engine_works_out_holds_nothing(text, keys):
    [(found, unread)] = read_creatures(f"hp 9; {text}")
    assert has(found, **keys, special=None)
    assert not unread


def test_a_swarm_whose_size_says_otherwise_is_named():
    [(keys, _)] = read_creatures("hp 9; Tiny animal (swarm); Immune weapon damage")
    assert keys["special"]
    text = "hp 9; Fine animal (swarm); SQ half damage from slashing and piercing"
    assert "gives way" in read_creatures(text)[0].unread[0]


@pytest.mark.parametrize(
    ("attack", "prose", "save"),
    [
        ("trample 2d8+9", "Trample (Ex): Reflex half DC 25.", "reflex 25 half"),
        ("acid", "Acid (Ex): It deals 2d6 acid damage (Reflex DC 14 half).", "reflex 14 half"),
        ("acid", "Acid (Ex): 2d6 acid damage, DC 14 Fortitude negates.", "fortitude 14 negates"),
        ("burn", "Burn (Ex): 2d6 fire damage. Make a DC 14 Reflex save or catch fire.", None),
        ("acid", "Acid (Ex): 2d6 acid damage (Reflex DC 10 + its HD, half).", None),
    ],
)
def test_a_save_in_a_description_counts_only_if_it_is_clear(attack, prose, save):
    [(keys, _)] = read_creatures(f"hp 9; Special Attacks: {attack}\n{prose}")
    roll = roll_of(*keys["attacks"])
    assert has(roll, saving_throw=save)
    assert ("allows" in roll) == (not save)


def test_the_new_boxes_of_a_sheet_can_be_typed():
    typed = {"channel_resistance": "+2", "force_ac": "4", "negative_energy_affinity": "yes"}
    assert [read_typed(key, text)[key] for key, text in typed.items()] == [2, 4, True]

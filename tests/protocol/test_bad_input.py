import pytest

from tests.support.messages import attack, creature, damage, heal, message
from tests.support.tables import new_table, refusal
from vtt_bridge.errors import InvalidError
from vtt_bridge.protocol.frames import decode


@pytest.mark.parametrize(
    ("bad", "complaint"),
    [
        (
            attack(target=creature(size="larg")),
            "target.size: 'larg' is not a size; did you mean 'large'?",
        ),
        (attack(bonsu=3), "bonsu: unknown key; did you mean 'bonus'?"),
        (attack(target=creature(hitpoints=3)), "target.hitpoints: unknown key"),
        (attack(bonus="12"), "bonus: expected a whole number from -1000000 to 1000000, not '12'"),
        (attack(bonus=True), "bonus: expected a whole number"),
        (attack(bonus=1.5), "bonus: expected a whole number"),
        (attack(bonus=float("nan")), "bonus: expected a whole number"),
        (attack(bonus=10**30), "bonus: expected a whole number"),
        (attack(bonus=None), "bonus: an attack needs a 'bonus'"),
        (attack(secret=1), "secret: expected true or false, not 1"),
        (attack(rolled={"attack": 21}), "rolled.attack: expected a whole number from 1 to 20"),
        (attack(properties="magic"), "properties: expected a list, not 'magic'"),
        (attack(properties=["x"] * 101), "properties: has 101 entries; the limit is 100"),
        (attack(name="x" * 257), "name: expected 0 to 256 characters, not 257"),
        (attack(name="\ud800"), "name: holds broken Unicode"),
        (attack(damage=[{"type": "fire"}]), "damage[0]: a damage part needs a 'formula'"),
        (attack(damage=[{"formula": "2d"}]), "damage[0].formula: cannot read '2d' at character 2"),
        (attack(damage=[{"formula": "300d6"}] * 2), "damage: this has 600 dice; the limit is 500"),
        (attack(target=creature(dr=["five"])), "target.dr[0]: 'five' is not damage reduction"),
        (attack(target=creature(resistances={"fire": -1})), "target.resistances.fire: expected"),
        (attack(target="ogre"), "target: expected a map of keys, not 'ogre'"),
        (attack(target={"hp": 3}), "target.id: this key is required"),
        (attack(target={"id": "t", "ac": 3}), "t's hit point total (hp) is needed"),
        (attack(target={"id": "t", "hp": 3, "ac": 3}), "t's hit point maximum (max_hp) is needed"),
        (attack(attacker=None), "attacker: this key is required"),
        (attack(line="Bite +1 melee (1d4)", bonus=3), "bonus: 'line' gives this already"),
        (damage(bonus=3), "bonus: a 'damage' event has no attack roll"),
        (heal(-5), "amount: expected a whole number from 0"),
        (message("atack"), "type: 'atack' is not a message type; did you mean 'attack'?"),
        ({"type": "attack"}, "id: this key is required"),
        (attack(id=7), "id: expected text, not 7"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(bad, complaint):
    table = new_table()
    assert refusal(table, bad).startswith(f"invalid: {complaint}")
    assert table.receive(attack(id=str(bad.get("id"))))["seq"] == 1


def test_words_are_read_as_people_type_them():
    loose = creature(size="Large", role="PC", type=" Undead ", hp=200.0)
    assert new_table().receive(attack(90, loose))["result"]["massive"] is None


@pytest.mark.parametrize(
    "frame", ["", "{", "[1]", "[" * 100_000, b"\xc1", b"\x01", b"\x81\x90\x01"], ids=len
)
def test_a_frame_that_is_no_map_is_invalid(frame):
    with pytest.raises(InvalidError):
        decode(frame)

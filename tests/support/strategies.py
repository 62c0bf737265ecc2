"""Hypothesis strategies for valid events."""

from functools import cache

from hypothesis import strategies as st

from vtt_bridge.engine.words import ROLES, SIZES

d20 = st.sampled_from([1, 20, 19, 18, *range(2, 18)])
kinds = st.sampled_from(["slashing", "bludgeoning", "fire", "cold", "untyped", "nonlethal"])


@st.composite
def creatures(draw, ids=("t",)):
    return draw(_creatures_with(ids, draw(st.integers(1, 150))))


@cache  # a strategy takes longer to build than to draw from
def _creatures_with(ids, max_hp):
    required = {
        "id": st.sampled_from(ids),
        "hp": st.just(max_hp) | st.integers(-12, max_hp),
        "max_hp": st.just(max_hp),
        "ac": st.integers(5, 30),
        "fort": st.integers(-2, 15),
        "con": st.integers(3, 30),
    }
    optional = {
        "role": st.sampled_from(ROLES),
        "size": st.sampled_from(SIZES),
        "type": st.sampled_from(["humanoid", "giant", "vermin", "undead", "ooze"]),
        "temp_hp": st.integers(0, 20),
        "nonlethal": st.integers(0, 20),
        "fortification": st.sampled_from([0, 25, 100]),
        "dr": st.lists(st.sampled_from(["5/-", "10/magic", "5/slashing"]), max_size=2),
        "resistances": st.dictionaries(kinds, st.integers(0, 15), max_size=1),
        "vulnerabilities": st.lists(kinds, max_size=1),
        "fights_on": st.booleans(),
    }
    return st.fixed_dictionaries(required, optional=optional)


parts = st.fixed_dictionaries(
    {"formula": st.sampled_from(["4d10+25", "2d6+8", "1d4-2", "1d12+40", "6d6"]), "type": kinds},
    optional={
        "precision": st.booleans(),
        "on_crit": st.sampled_from(["multiply", "once", "only"]),
        "strength": st.sampled_from([0.5, 1, 1.5]),
    },
)
attackers = st.fixed_dictionaries(
    {
        "id": st.just("a"),
        "strength": st.integers(6, 25),
        "base_attack": st.integers(0, 10),
        "levels": st.fixed_dictionaries({"average": st.integers(0, 9), "poor": st.integers(0, 9)}),
    }
)


def attacks(targets=None):
    return st.fixed_dictionaries(
        {
            "type": st.just("attack"),
            "attacker": attackers,
            "target": creatures() if targets is None else targets,
            "bonus": st.sampled_from([25, 12, 5, 0]),
            "threat": st.integers(15, 20),
            "multiplier": st.integers(2, 4),
            "damage": st.lists(parts, min_size=1, max_size=3),
            "rolled": st.fixed_dictionaries({}, optional={"attack": d20, "confirm": d20}),
        },
        optional={"miss_chance": st.sampled_from([0, 20]), "nonlethal": st.booleans()},
    )

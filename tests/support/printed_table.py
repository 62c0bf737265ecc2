"""Lines and typed defences with their meanings, which every client must bring to the bridge."""

# A line, and the keys of each event that it stands for. Damage is (formula, type) pairs.
LINES = [
    (
        "Greataxe +4 melee (1d12+4/19–20/×3 plus 1d6 fire)",
        [{"type": "attack", "bonus": 4, "threat": 19, "multiplier": 3}],
    ),
    ("2 flails +13/+13 (1d8+5)", 2 * [{"type": "attack", "bonus": 13}]),
    ("incorporeal touch +6 (1d8)", [{"type": "attack", "bonus": 6, "against": "touch"}]),
    (
        "Scorching ray +7 ranged touch (4d6 fire)",
        [{"type": "attack", "source": "spell", "against": "touch", "damage": [("4d6", "fire")]}],
    ),
    ("bite +32 (2d8+12 plus grab/19-20)", [{"type": "attack", "threat": 19, "riders": ["grab"]}]),
    ("troop (2d6)", [{"type": "damage", "source": "weapon"}]),
    ("Rend 2d6+9", [{"type": "damage", "source": "weapon", "name": "Rend"}]),
    (
        "Magic missile (5d4+5 force)",
        [{"type": "damage", "source": "spell", "damage": [("5d4+5", "force")]}],
    ),
    (
        "8d6 fire, Reflex half",
        [{"type": "damage", "allows": "Reflex half", "damage": [("8d6", "fire")]}],
    ),
    (
        "Fireball (9d6 fire, Reflex DC 17 half)",
        [{"type": "damage", "saving_throw": {"kind": "reflex", "dc": 17, "success": "half"}}],
    ),
    (
        "Cure light wounds (heals 1d8+5)",
        [{"type": "heal", "formula": "1d8+5", "energy": "positive"}],
    ),
]

# A key of the sheet, what a GM types there, and the key's value.
DEFENCES = [
    ("resistances", "cold and fire 10", {"cold": 10, "fire": 10}),
    ("resistances", "fire: 10", {"fire": 10}),
    ("resistances", "Acid 5; 10 Lightning", {"acid": 5, "electricity": 10}),
    ("immunities", "lightning and critical hits", ["electricity", "critical"]),
    ("vulnerabilities", "Fire damage", ["fire"]),
    ("dr", "10/cold iron, 5/—", ["10/cold iron", "5/-"]),
    ("dr", "DR 15/adamantine and law", ["15/adamantine and lawful"]),
    ("dr", "10/cold-iron", ["10/cold iron"]),
    ("regeneration", "5 (acid or fire)", {"amount": 5, "except": ["acid", "fire"]}),
]


def is_read_as(event, expected):
    """`event` is as a client sent it."""
    parts = [(part["formula"], part["type"]) for part in event.get("damage", ())]
    found = event | {"damage": parts}
    return all(found.get(key) == value for key, value in expected.items())

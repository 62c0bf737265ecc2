"""Varied, realistic play: a party of four against a new band of monsters every forty events."""

import random
from itertools import count

EVENTS_A_FIGHT = 40

_PARTY = [
    {"id": "koth", "name": "Koth", "strength": 21, "max_hp": 104, "ac": 21, "con": 18, "fort": 11},
    {"id": "mira", "name": "Mira", "strength": 12, "max_hp": 66, "ac": 22, "con": 12, "fort": 5},
    {"id": "tam", "name": "Brother Tam", "max_hp": 78, "ac": 23, "con": 14, "fort": 9},
    {"id": "zoe", "name": "Zoë", "max_hp": 52, "ac": 17, "con": 13, "fort": 4, "temp_hp": 8},
]
_MONSTERS = [
    {"name": "Ogre", "size": "large", "type": "giant", "max_hp": 79, "ac": 19, "con": 18},
    {"name": "Devil", "type": "outsider", "max_hp": 95, "ac": 22, "con": 17}
    | {"dr": ["5/silver or good"], "immunities": ["fire"], "resistances": {"cold": 10}},
    {"name": "Wight", "type": "undead", "max_hp": 60, "ac": 16, "con": None},
    {"name": "Knight", "role": "villain", "max_hp": 120, "ac": 24, "con": 16, "fortification": 25},
]
_LINES = [
    "Greatclub +16 melee (2d8+10)",
    "Glaive +14 melee (1d10+6/×3 plus 1d6 fire plus infernal wound)",
    "Longsword +15/+10 melee (1d8+7/17–20)",
]


def play(seed):
    """An endless stream of events, as a VTT sends them: whole sheets, and mostly its own dice."""
    dice = random.Random(seed)
    for number in count():
        fight, turn = divmod(number, EVENTS_A_FIGHT)
        band = dice.randrange(len(_MONSTERS))
        pc = _sheet(dice.choice(_PARTY) | {"role": "pc"}, dice)
        monster = _sheet(
            _MONSTERS[band] | {"id": f"monster-{seed}-{fight}-{band}", "fort": 8}, dice
        )
        event = dice.choices([_sheet_attack, _printed_attack, _spell, _cure], [11, 6, 2, 1])[0]
        where = {"encounter": f"fight-{seed}-{fight}", "round": turn // 8 + 1}
        yield {"id": f"{seed}-{number}", **where, **event(pc, monster, dice)}


def fireballs(seed):
    """Each on 20 monsters, with their whole sheets, and with no dice rolled."""
    dice, line = random.Random(seed), "Fireball (9d6 fire, Reflex DC 17 half)"
    for number in count():
        monsters = (
            dice.choice(_MONSTERS) | {"id": f"crowd-{n}", "fort": 8, "ref": dice.randint(0, 9)}
            for n in range(20)
        )
        caster, targets = (
            _sheet(_PARTY[3] | {"role": "pc"}, dice),
            [_sheet(m, dice) for m in monsters],
        )
        keys = {"attacker": caster, "targets": targets, "line": line}
        yield {"type": "damage", "id": f"{seed}-fireball-{number}", **keys}


def _sheet(creature, dice):
    return creature | {"hp": dice.randint(creature["max_hp"] // 2, creature["max_hp"])}


def _sheet_attack(pc, monster, dice):
    weapon = {"formula": "2d6+12", "type": "slashing", "strength": 1.5}
    extra = dice.choice(
        [
            {"formula": "1d6", "type": "fire", "on_crit": "once"},
            {"formula": "4d6", "precision": True},
        ]
    )
    return {
        "type": "attack",
        "name": "Greatsword",
        "attacker": pc,
        "target": monster,
        "bonus": dice.choice([17, 12]),
        "threat": 19,
        "damage": [weapon | {"total": dice.randint(14, 24)}, extra],
        "properties": ["+2"],
        "rolled": {"attack": dice.randint(1, 20)},
    }


def _printed_attack(pc, monster, dice):
    return {"type": "attack", "attacker": monster, "target": pc, "line": dice.choice(_LINES)}


def _spell(pc, monster, dice):
    parts = [{"formula": "10d6", "type": dice.choice(["fire", "cold"])}]
    return {"type": "damage", "attacker": pc, "target": monster, "source": "spell", "damage": parts}


def _cure(pc, _, dice):
    return {"type": "heal", "name": "Cure wounds", "target": pc, "amount": dice.randint(9, 30)}

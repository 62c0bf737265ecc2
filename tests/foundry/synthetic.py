"""What the builders of both systems' synthetic data share."""

WEAPON, SPELL, CURE = "weapon0000000000", "spell00000000000", "cure000000000000"
INFLICT = "inflict000000000"
PROGRESSIONS = {"good": "high", "average": "med", "poor": "low"}


def merged(base, changes):
    """`base` with `changes` laid over it, at every depth."""
    if not isinstance(base, dict) or not isinstance(changes, dict):
        return changes
    return base | {key: merged(base.get(key), value) for key, value in changes.items()}


def classes(levels):
    """Each class's progression and level, from `{"good": 5}` or a list of such pairs."""
    pairs = levels.items() if isinstance(levels, dict) else levels or ()
    return [(PROGRESSIONS[progression], level) for progression, level in pairs]


def base_attack(levels):
    quarters = {"high": 4, "med": 3, "low": 2}
    return sum(level * quarters[progression] // 4 for progression, level in classes(levels))


def armour_classes(ac):
    """Of a creature with +2 for Dexterity and +3 for armour."""
    return {"normal": {"total": ac}, "touch": {"total": ac - 3}, "flatFooted": {"total": ac - 2}}


def attack(**changes):
    return {"natural": 15, "bonus": 10, "damage": 8, "confirm": None, "crit_damage": None} | changes


def features(*names):
    return [{"name": name, "type": "feat"} for name in names]

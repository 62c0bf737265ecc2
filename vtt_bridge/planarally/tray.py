"""The dice in a roll from PlanarAlly's dice tray."""

import json

_DICE = 0  # the type of a part; the others are numbers and operators


def faces_in(roll: str, sides: int = 20) -> list[int]:
    """The natural dice, without what was added to them. None, if it has any other dice."""
    try:
        dice = [part for part in json.loads(roll)["parts"] if part["type"] == _DICE]
        faces = [die["roll"] for part in dice for die in part["output"]]
        are_plain = all(part["die"] == f"d{sides}" and not part.get("operator") for part in dice)
    except (ValueError, LookupError, TypeError, RecursionError):
        return []
    are_faces = all(type(face) is int and 1 <= face <= sides for face in faces)
    return faces if are_plain and are_faces else []

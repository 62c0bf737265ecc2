"""Other people's data, which lives beside the checkout and is never copied into it."""

import json
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
SHARED = CHECKOUT.parent / "shared"


def shared_text(path):
    if not SHARED.is_dir():
        pytest.skip("the published game data is not beside this checkout")
    return (SHARED / path).read_text(encoding="utf-8")


def shared_json(path):
    return json.loads(shared_text(path))


def stat_blocks(game):
    return shared_json(
        {"srd35": "srd/srd35-monsters.json", "modern": "srd/modern-creatures.json"}[game]
    )


def as_creature(block):
    """A published stat block, as a VTT would describe it."""
    parsed = block["parsed"]
    return {
        "id": block["name"],
        "size": parsed["size"],
        "type": parsed["type"],
        "hp": parsed["hp"],
        "max_hp": parsed["hp"],
        "ac": parsed["ac"],
        "touch_ac": 10,
        "fort": parsed["fort"],
        "con": parsed["con"],
        "dr": [parsed["dr"]] if parsed["dr"] else [],
    }

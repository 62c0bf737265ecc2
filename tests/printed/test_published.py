"""The reader against published stat blocks, whose keys were drawn from them by other means."""

import json
import re
from collections import Counter

from tests.support.messages import message
from tests.support.shared import shared_text, stat_blocks
from vtt_bridge.engine.words import DAMAGE_TYPES
from vtt_bridge.printed.creatures import read_creatures
from vtt_bridge.protocol.reading import read_message

SAME = ("name", "size", "type", "hit_dice", "ac", "touch_ac", "flat_footed_ac", "fort", "con")
SAME += ("fast_healing", "subtypes", "dr", "hp")
RENAMED = {"init": "initiative", "sr": "spell_resistance", "resist": "resistances"}
PARSED = {"bab": "base_attack", "str": "strength"}
ROWS = {
    "size_type": "Size/Type",
    "hit_dice": "Hit Dice",
    "armor_class": "Armor Class",
    "defense": "Defense",
    "base_attack_grapple": "Base Attack/Grapple",
    "bab": "BAB",
    "attack": "Attack",
    "full_attack": "Full Attack",
    "special_attacks": "Special Attacks",
    "special_qualities": "Special Qualities",
    "saves": "Saves",
    "abilities": "Abilities",
    "feats": "Feats",
}


def pathfinder():
    for row in map(json.loads, shared_text("pf1/creatures.jsonl").splitlines()):
        expected = {RENAMED.get(key, key): row.get(key) for key in (*SAME, *RENAMED)}
        expected |= {key: row[key] for key in ("ref", "will") if key in row}
        listed = {word for item in row.get("immune", ()) for word in item.split()}
        yield row["text"], expected, listed & (DAMAGE_TYPES - {"energy", "negative"})


def srd(game):
    for row in stat_blocks(game):
        lines = [row["name"], *(f"{ROWS[key]}:\t{row[key]}" for key in ROWS if row.get(key))]
        lines += [f"hp {row['parsed']['hp']}"] if game == "modern" else []
        parsed = {key: value for key, value in row["parsed"].items() if value is not None}
        if "dr" in parsed:
            parsed["dr"] = [re.sub("[–—]", "-", parsed["dr"])]
        parsed.pop("mas", None)
        if not row.get("saves"):
            parsed.pop("fort", None)
        yield "\n".join(lines), {PARSED.get(key, key): v for key, v in parsed.items()}, set()


def test_published_blocks_are_read_right_or_with_a_warning_and_none_is_doubted():
    blocks = [*pathfinder(), *srd("srd35"), *srd("modern")]
    wrong, silent, gaps = [], [], Counter()
    for text, expected, immunities in blocks:
        [(keys, unread)] = read_creatures(text)
        read_message(message("add", creature=keys, careful=True))
        bonuses = [keys.get(key) for key in ("armour", "shield", "natural_armour")]
        touch = None if None in bonuses else keys["ac"] - sum(bonuses)
        gaps["unknown" if touch is None else touch == keys.get("touch_ac")] += 1
        differs = {key: keys.get(key) for key, value in expected.items() if keys.get(key) != value}
        if differs or not immunities <= set(keys.get("immunities", ())):
            (wrong if unread else silent).append((keys.get("name"), differs))
    assert (len(blocks), gaps) == (1804, {True: 1779, False: 21, "unknown": 4})
    assert [name for name, _ in wrong] == ["Lukwata", "Elohim", "Elohim Charismatic Hero 4"]  # DR
    assert silent == [("Gargoyle Tough Hero 3", {"type": "magical beast"})]  # printed with two

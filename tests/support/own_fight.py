"""A fight under a table's own rules, between a PC, an ogre and whoever else is named."""

from itertools import count

from tests.support.messages import attack, message
from tests.support.rounds import Fight
from tests.support.tables import query, scripted
from vtt_bridge.packs.loading import load_pack
from vtt_bridge.packs.recipes import recipes

RECIPES = {recipe.title: recipe.text for recipe in recipes()}
SHEET = {"hp": 40, "max_hp": 40, "hit_dice": 4, "touch_ac": 10, "ref": 2, "will": 1}

_numbers = count()


def rule(lines, name="Test"):
    """Its keys are parted by " | "."""
    return f'[[rule]]\nname = "{name}"\n' + lines.replace(" | ", "\n") + "\n"


def pack_file(folder, text):
    text = RECIPES.get(text, text)
    file = folder / f"ours{next(_numbers)}.toml"
    file.write_text('extends = "srd35"\n' * ("extends" not in text) + text, encoding="utf-8")
    return str(file)


def own_pack(folder, text):
    return load_pack(pack_file(folder, text))


def starred(outcome):
    return [step["text"] for step in outcome["steps"] if step["kind"] == "house"]


def offers(outcome):
    groups = (group for group in outcome["choices"] if group["title"] == "House rules")
    return {button["label"]: button for group in groups for button in group["buttons"]}


class OwnFight(Fight):
    def __init__(self, folder, text, dice=(), approval="never", **creatures):
        sheets = {key: SHEET | keys for key, keys in ({"mira": {}, "ogre": {}} | creatures).items()}
        sheets["mira"]["role"] = "pc"
        super().__init__(pack_file(folder, text), scripted(*dice), approval, **sheets)

    def swing(self, roll=15, total=10, *, by="mira", confirm=None, **keys):
        """At +5, so that a 10 hits."""
        target = keys.pop("target", "ogre" if by == "mira" else "mira")
        rolled = {"attack": roll, "confirm": confirm} | keys.pop("rolled", {})
        numbers = {} if "line" in keys else {"bonus": 5}
        sent = attack(total, {"id": target}, attacker={"id": by}, rolled=rolled, **numbers | keys)
        return self.send(sent)

    def sleep(self, key):
        return self.send(message("rest", target={"id": key}) | {"kind": "night"})

    def press(self, outcome, words):
        """The one offer that has these words."""
        [button] = [each for label, each in offers(outcome).items() if words in label]
        return self.send(
            {"id": f"p{next(_numbers)}", "of": outcome["event"]["id"], **button["send"]}
        )

    def counters(self, key):
        listed = query(self.table, "table")["counters"].get(key, [])
        return {each["name"]: each["amount"] for each in listed}

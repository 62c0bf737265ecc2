"""Synthetic pf1 actors and chat messages, built from the source of versions 10 and 11.11.

The weapon is a greatsword (19-20/×2).
"""

import json

from tests.foundry import synthetic
from tests.foundry.rolls import roll
from tests.foundry.synthetic import CURE, INFLICT, SPELL, WEAPON, merged

GREATSWORD = "sizeRoll(2,6,4) + 0[Strength]"

_CONTENT = """<div class="pf1 chat-card item-card">
<a class="inline-action" data-action="applyDamage" data-ratio="1">Apply</a>
<a class="inline-action" data-action="applyDamage" data-ratio="0.5">½</a>
</div>"""


def actor(
    name, hp=200, max_hp=None, ac=15, fort=5, con=14, strength=10, levels=None, layout=11, **more
):
    """`weapon` changes the weapon's `system`, `action` its attack, and the rest the source."""
    max_hp = max_hp or hp
    classes = [
        {"name": "Class", "type": "class", "system": {"bab": progression, "level": level}}
        for progression, level in synthetic.classes(levels)
    ]
    ability = {"ability": {"damage": "str" if layout == 10 else "_default"}}
    items = [*_items(more.pop("weapon", {}), merged(ability, more.pop("action", {}))), *classes]
    system = {
        "abilities": {"str": {"value": strength}, "con": {"value": con}},
        "attributes": {
            "hp": {"base": max_hp, "offset": hp - max_hp, "temp": 0, "nonlethal": 0},
            "ac": synthetic.armour_classes(ac),
            "bab": {"total": synthetic.base_attack(levels)},
            "savingThrows": {"fort": {"total": fort}, "ref": {"total": 3}, "will": {"total": 1}},
        },
        "traits": {"size": "med"},
    }
    items += more.pop("items", [])
    return merged({"name": name, "type": "npc", "system": system, "items": items}, more)


def _items(weapon, action):
    swing = {
        "_id": "use",
        "actionType": "mwak",
        "ability": {"attack": "str", "critRange": 19},
        "extraAttacks": {"type": "standard"},
    }
    actions = [merged(swing, action), {"_id": "sunder", "actionType": "mcman"}]
    blast = {"_id": "use", "actionType": "spellsave", "save": {"description": "Reflex half"}}
    cure = {"_id": "use", "actionType": "heal", "save": {"description": "Will half; see text"}}
    inflict = {"_id": "use", "actionType": "spellsave", "save": {"description": "Will half"}}
    sword = merged({"subType": "martial", "held": "2h", "actions": actions}, weapon)
    return [
        {"_id": WEAPON, "name": "Greatsword", "type": "weapon", "system": sword},
        {"_id": SPELL, "name": "Fireball", "type": "spell", "system": {"actions": [blast]}},
        {"_id": CURE, "name": "Cure Wounds", "type": "spell", "system": {"actions": [cure]}},
        {"_id": INFLICT, "name": "Inflict", "type": "spell", "system": {"actions": [inflict]}},
    ]


def attack_message(token, targets, attacks, **more):
    return card(token, targets, [attack_row(synthetic.attack(**each)) for each in attacks], **more)


def spell_message(token, targets, damage, save_dc, **more):
    rows = [damage_row(part("(min(10,12))d6", damage, "fire"))]
    return card(token, targets, rows, item=SPELL, save={"dc": save_dc, "type": "ref"}, **more)


def heal_message(token, targets, amount, **more):
    rows = [damage_row(part("4d8 + min(20,7)", amount, "positive"))]
    return card(token, targets, rows, item=CURE, save={"dc": 16, "type": "will"}, **more)


def inflict_message(token, targets, amount, **more):
    rows = [damage_row(part("4d8 + min(20,7)", amount, "negative"))]
    return card(token, targets, rows, item=INFLICT, save={"dc": 16, "type": "will"}, **more)


def save_message(token, kind, natural, bonus, card=None, dc=None, layout=11):
    """Only version 11 stores the card whose button rolled it, and its DC."""
    subject = {"subject": {"save": {"fortitude": "fort", "reflex": "ref"}.get(kind, kind)}}
    source = {"reference": f"ChatMessage.{card}", "dc": dc} if card else {}
    stored = {"type": "check", "system": subject | source}
    rolls = [json.dumps(d20(natural, bonus))]
    message = {"speaker": token.speaker, "content": str(natural + bonus), "rolls": rolls}
    return message | ({"flags": {"pf1": subject}} if layout == 10 else stored)


def healing_traits(regeneration=None, fast_healing=None):
    """As a GM types them."""
    typed = f"{regeneration} (acid or fire)" if regeneration else ""
    return {"traits": {"regen": typed, "fastHealing": str(fast_healing or "")}}


def manoeuvre_message(token, targets, **more):
    """A sunder, whose damage is to the target's weapon."""
    return attack_message(token, targets, [{}], action="sunder", **more)


def command_message(health, layout=11):
    """Of the system's `/damage` or `/heal`."""
    subject = {"subject": {"health": health}}
    stored = {"flags": {"pf1": subject}} if layout == 10 else {"system": subject}
    return {"rolls": [json.dumps(roll("3d6", 9))], "content": _CONTENT} | stored


def card(token, targets, rows, item=WEAPON, action="use", save=None, layout=11, **more):
    level = 0 if item == WEAPON else 7
    data = {
        "actor": token.actor_uuid,
        "item": item if layout == 10 else {"id": item},
        "action": action if layout == 10 else {"id": action},
        "rolls": {"attacks": list(map(_row_of_10, rows)) if layout == 10 else rows},
        "targets": [target.uuid for target in targets],
        "config": {"critMult": 1} | ({} if layout == 10 else {"cl": level}),
        "template": more.pop("template", None),
    } | ({"save": save} if save else {})
    data |= {"spell": {"cl": level}} if level and layout == 10 else {}
    stored = {"type": "action", "system": data}
    if layout == 10:
        stored = {"flags": {"pf1": {"metadata": data}}}
    return merged({"speaker": token.speaker, "content": _CONTENT} | stored, more)


def _row_of_10(row):
    def typed(rolled):
        types = {"values": rolled["options"]["damageType"], "custom": ""}
        return merged(rolled, {"options": {"damageType": types}})

    return row | {key: list(map(typed, row[key])) for key in ("damage", "critDamage")}


def attack_row(attack):
    """The system rolls a confirmation and its damage on every threat, wanted or not."""
    natural, bonus, damage = attack["natural"], attack["bonus"], attack["damage"]
    row = damage_row(part(GREATSWORD, damage)) | {"attack": d20(natural, bonus)}
    if natural >= 19:
        row["critConfirm"] = d20(attack["confirm"] or 1, bonus)
        row["critDamage"] = [part(GREATSWORD, (attack["crit_damage"] or 2 * damage) - damage)]
    return row


def damage_row(*parts):
    return {"attack": None, "damage": list(parts), "critConfirm": None, "critDamage": []}


def d20(natural, bonus):
    return roll(f"1d20 + {bonus}[Base Attack Bonus]", natural + bonus, "D20RollPF", critical=19)


def part(formula, total, *types, kind="normal"):
    return roll(formula, total, "DamageRoll", damageType=list(types or ["slashing"]), type=kind)

"""Synthetic D35E actors and chat messages, built from the source of its 3.1 fork.

The weapon is a greatsword (19-20/×2).
"""

import json

from tests.foundry import synthetic
from tests.foundry.rolls import roll
from tests.foundry.synthetic import CURE, INFLICT, SPELL, WEAPON, merged

_TEMPLATES = "systems/D35E/templates/chat"
_CONTENT = """<div class="D35E chat-card">
<button data-action="applyDamage">Apply</button><button data-action="applyDamageHalf">½</button>
</div>"""
_CASTING = {"cl": 7, "spellPenetration": 7}
_WILL_HALF = {"dc": {"dc": 16, "type": "willhalf", "description": "Will half; see text"}}


def actor(name, hp=200, max_hp=None, ac=15, fort=5, con=14, strength=10, levels=None, **more):
    """`weapon` changes the weapon's `system`, and the rest the source."""
    classes = [
        {"name": "Class", "type": "class", "system": {"bab": progression, "levels": level}}
        for progression, level in synthetic.classes(levels)
    ]
    items = [*_items(more.pop("weapon", {})), *classes, *more.pop("items", [])]
    system = {
        "abilities": {"str": _ability(strength), "con": _ability(con)},
        "attributes": {
            "hp": {"value": hp, "max": max_hp or hp, "temp": None, "nonlethal": None},
            "ac": synthetic.armour_classes(ac),
            "bab": {"total": synthetic.base_attack(levels)},
            "savingThrows": {"fort": {"total": fort}, "ref": {"total": 3}, "will": {"total": 1}},
            "creatureType": "humanoid",
            "conditions": {},
        },
        "traits": {"size": "med", "actualSize": "med"},
        "combinedDR": [],
        "combinedResistances": [],
    }
    return merged({"name": name, "type": "npc", "system": system, "items": items}, more)


def _ability(score):
    return {"total": score, "mod": (score - 10) // 2} if score else {"total": 0, "mod": 0}


def _items(weapon):
    ability = {"damage": "str", "damageMult": 1.5, "critRange": "19", "critMult": "2"}
    sword = merged({"actionType": "mwak", "attackType": "weapon", "ability": ability}, weapon)
    blast = {"actionType": "spellsave", "sr": True}
    return [
        {"_id": WEAPON, "name": "Greatsword", "type": "attack", "system": sword},
        {"_id": SPELL, "name": "Fireball", "type": "spell", "system": blast},
        {"_id": CURE, "name": "Cure Wounds", "type": "spell", "system": {"actionType": "heal"}},
        {"_id": INFLICT, "name": "Inflict", "type": "spell", "system": {"actionType": "msak"}},
    ]


def attack_message(token, targets, attacks, **more):
    rows = [_simple_attack(**synthetic.attack(**attack)) for attack in attacks]
    return card(token, targets, rows, **more)


def _simple_attack(natural, bonus, damage, confirm, crit_damage):
    """The system rolls a confirmation and its damage on every threat, wanted or not."""
    if natural >= 19 or confirm:
        strength = part("@ablDamage * @critMult", 0, label="Ability (1.5)", formula="0 * 2")
        critical = [part("4d6", crit_damage or 2 * damage), strength]
        return attack_row(natural, bonus, [part("2d6", damage)], confirm or 1, critical)
    return attack_row(natural, bonus, [part("2d6", damage)])


def spell_message(token, targets, damage, save_dc, **more):
    rows = [damage_row(part("(min(10, @cl))d6", damage, "energy-fire", formula="(min(10, 12))d6"))]
    dc = {"dc": save_dc, "type": "reflexhalf", "description": "D35E.STReflexHalf"}
    return card(token, targets, rows, item=SPELL, data={"dc": dc} | _CASTING, **more)


def heal_message(token, targets, amount, **more):
    rows = [damage_row(part("4d8+min(20,@cl)", amount, "energy-positive", formula="4d8+min(20,7)"))]
    return card(token, targets, rows, item=CURE, data=_WILL_HALF | _CASTING, **more)


def inflict_message(token, targets, amount, **more):
    rows = [attack_row(15, 10, [part("4d8+7", amount, "energy-negative")])]
    return card(token, targets, rows, item=INFLICT, data=_WILL_HALF | _CASTING, **more)


def save_message(token, kind, natural, bonus, card=None, dc=None):
    """It names no card, and has the DC of that card's button as text."""
    data = _d20(natural, bonus, "Skill Roll") | {"saveTypeName": kind.title()}
    data["target"] = str(dc) if card else None
    return message(token, "saving-throw.html", data, content=str(natural + bonus))


def healing_traits(regeneration=None, fast_healing=None):
    """With acid and fire marked as lethal, which the compendium's troll lacks."""
    lethal = [{"uid": f"energy-{kind}", "value": 0, "lethal": True} for kind in ("acid", "fire")]
    traits = {"regen": regeneration, "regenTotal": regeneration, "fastHealingTotal": fast_healing}
    return {"traits": traits, "combinedResistances": lethal if regeneration else []}


def manoeuvre_message(token, targets, **more):
    """A grapple, which has a card of its own that stores no targets."""
    return message(token, "grapple.html", {"total": 21}, **{"content": "<p>Grapple</p>"} | more)


def card(token, targets, rows, item=WEAPON, data=None, **more):
    stored = {
        "attacks": rows,
        "item": {"id": item, "vsTouchAc": False},
        "targets": [{"id": target.id, "name": target.name} for target in targets],
        "targetIds": "".join(f"{target.id};" for target in targets),
        "hiddenTargets": [],
        "measureId": more.pop("template", "").rpartition(".")[2],
        "dc": {"dc": None, "type": None, "description": None},
        "nonLethal": False,
    }
    return message(token, "attack-roll.html", merged(stored, data or {}), **more)


def message(token, template, data, **more):
    flags = {"D35E": {"template": f"{_TEMPLATES}/{template}", "chatTemplateData": data}}
    return merged({"speaker": token.speaker, "content": _CONTENT, "flags": flags}, more)


def attack_row(natural, bonus, parts, confirm=None, critical=None, **weapon):
    row = damage_row(*parts, **weapon) | {"hasAttack": True, "attack": _d20(natural, bonus)}
    if confirm:
        cards = [button(*critical, normalDamage=rolled(parts), **weapon)]
        row |= {"hasCritConfirm": True, "critConfirm": _d20(confirm, bonus), "cards": cards}
    return row


def damage_row(*parts, **weapon):
    return {
        "hasAttack": False,
        "hasCritConfirm": False,
        "hasDamage": True,
        "attack": {"tooltip": "", "total": -1337},
        "critConfirm": {"tooltip": "", "total": 0},
        "cards": [button(*parts, **weapon)],
    }


def button(*parts, **weapon):
    plain = {"enh": 0, "alignment": '{"good":false}', "material": '{"data":null}'}
    return {"action": "applyDamage", "data": rolled(parts)} | plain | weapon


def part(base, total, uid="damage-slashing", label="", formula=None, times=1):
    """`formula` is `base` with the roller's numbers in it, and `times` the metamagic multiplier."""
    formula = formula or (total if "@" in base else base)
    return {"base": base, "damageType": label, "damageTypeUid": uid}, formula, total, times


def rolled(parts):
    """The first part has its multiplier even when that is 1."""
    stored = []
    for keys, formula, total, times in parts:
        factor = f"{times}*" if times != 1 or not stored else ""
        stored.append({"roll": roll(f"{factor}(({formula}))", total)} | keys)
    return json.dumps(stored)


def _d20(natural, bonus, die="Attack Roll"):
    rows = "".join(
        f"<tr>\n  <td><b>{label}</b></td>\n  <td><b>{value}</b></td>\n</tr>"
        for label, value in ((die, natural), ("Base Attack", bonus))
    )
    formula = f'<div class="dice-formula">1d20 + {bonus}</div>'
    table = f'<div class="table-container"><table>{rows}</table></div>'
    return {"tooltip": formula + table, "total": natural + bonus}

"""Valid input that uses nearly every key, for the fuzzers to spoil."""

from tests.support.messages import attack, command, creature, damage, heal, message, observe

LINES = [
    "2 claws +7 melee (1d6+5) and bite +2 melee (1d8+2/19–20/×3 plus poison)",
    "+11/+6 melee (1d4+2, knife) or +12 ranged (2d6, Glock 17)",
    "Melee +1 holy cold iron longsword +8/+3 (1d8+4/19–20 plus 1d6 fire)",
    "Full Attack: composite longbow (+4 Str bonus) +9 ranged (1d8+4, x3)",
    "Incorporeal touch +3 melee touch (1d6 Str plus 2 points of acid damage)",
    "Swarm (2d6 plus distraction)",
]

HERO = creature("hero", name="Koth", role="pc", strength=17, base_attack=3) | {
    "levels": {"good": 1, "average": 2, "poor": 1},
    "noncombatant": False,
}
OGRE = creature(name="Ogre", size="large", type="giant", subtypes=["evil"], state="up", seq=0) | {
    "temp_hp": 3,
    "nonlethal": 2,
    "touch_ac": 9,
    "hit_dice": 4,
    "threshold_feats": 1,
    "fortification": 25,
    "immunities": ["cold"],
    "resistances": {"fire": 5},
    "vulnerabilities": ["slashing"],
    "dr": ["5/silver and good or +2"],
    "fights_on": False,
}
SHEET = {
    "name": "Troll",
    "hp_formula": "6d8+36",
    "regeneration": {"amount": 5, "except": ["fire"]},
    "typed": {"resistances": "cold and fire 10", "levels.good": "2", "attacks": LINES[0]},
}
PARTS = [
    {"formula": "1d4+50", "type": "slashing", "strength": 1.5, "total": 53, "crit_total": 105},
    {"formula": "1d3", "type": "fire", "on_crit": "once", "precision": False},
]
OVERRIDES = {"half": False, "ac_bonus": 2, "against": "touch", "massive_damage": "constitution"}
OPTIONS = {
    "massive_damage.threshold.large": "con + 2 * hit_dice",
    "massive_damage.dc_step": 10,
    "massive_damage.dying_hp": "-1d10",
    "critical.immune": ["ooze"],
    "critical.dice": "maximum",
    "tables.critical.slashing": ["1-3: Winded", "4: Prone"],
    "death.hp": -12,
    "effects.hex.modifiers": [{"to": "ac", "amount": -1}],
}


def full_attack():
    return attack(target=OGRE, attacker=HERO, damage=PARTS, name="Axe", threat=19, multiplier=3) | {
        "rolled": {"attack": 19, "confirm": 18, "miss": 90, "fortification": 90, "save": 2},
        "overrides": OVERRIDES,
        "confirm_bonus": 4,
        "miss_chance": 20,
        "properties": ["magic"],
        "riders": ["poison"],
        "nonlethal": False,
        "secret": False,
        "group": "full",
        "encounter": "Bridge",
        "round": 1,
    }


def fireball():
    own = {"rolled": {"saving_throw": 3, "spell_resistance": 9}, "overrides": {"cover": "half"}}
    return message("damage", damage=PARTS, attacker=HERO, caster_level=9, mode="explosive") | {
        "targets": [OGRE | {"ref": 2, "spell_resistance": 12}, HERO],
        "each": {"ogre": own | {"secret": True}},
        "saving_throw": {"kind": "reflex", "dc": 17, "success": "half", "objects": False},
    }


def events():
    return [
        fireball(),
        heal(9, OGRE | {"will": 1}, energy="negative", channelled=True, harms=True),
        attack(target=OGRE, coup_de_grace=True, overrides={"damage_bonus": 2, "shots": "burst"}),
        full_attack(),
        attack(target=HERO, line=LINES[2], properties=["good"], riders=["trip"]),
        damage(60, HERO, allows="Reflex half", source="spell", overrides={"amount": 70}),
        heal(9, OGRE, overrides={"half": True}),
        observe(OGRE, attacker=HERO),
    ]


def rounds():
    """Each is sound after those before it."""
    troll = creature("troll", hit_dice=6, initiative=2, ref=1, dex=14, flat_footed_ac=13) | {
        "regeneration": SHEET["regeneration"],
        "fast_healing": 1,
        "conditions": ["prone"],
        "totals": False,
    }
    it, down = (
        {"id": "troll"},
        HERO | {"hp": -2, "hit_dice": 4, "fights_on": True, "ferocity": True},
    )
    save = {"kind": "fortitude", "dc": 30, "success": "negates"}
    hex_ = {"name": "Hex", "rounds": 2, "ongoing": PARTS[1:], "bleed": True, "visible": True}
    hex_["modifiers"] = [{"to": "con", "amount": -2, "type": "luck", "only": "melee"}]
    drain = {"name": "con drain", "amount": "1d4", "saving_throw": save, "riders": ["drain"]}
    return [
        message("effect", targets=[troll, down], attacker=it, saving_throw=save, **hex_),
        message("effect", target=it, name="stoneskin", caster_level=9, absorbs="fire"),
        message("effect", target=it, name="on fire", overrides={"rounds": 3}),
        attack(5, it, inflicts=[drain, {"name": "energy drain"}], overrides={"power_attack": 2}),
        message("turn", target=down, round=2, encounter="Bridge", rolled={"stabilise": 9}),
        message("initiative", do="begin", name="Ford", creatures=["troll"], totals={"hero": 3}),
        message("initiative", do="join", rolled={"troll": 9}, secret=["troll"]),
        message("initiative", do="next"),
        message("initiative", do="reveal", creatures=["troll"]),
        message("act", targets=["troll"], event={"type": "effect", "name": "prone"}),
        message("act", targets=["troll", "hero"], line="Cure (heals 1d8)", called=[{"damage": 3}]),
        message(
            "act",
            attacker="troll",
            targets=["hero"],
            line="2 claws +9 (1d6+6 plus 1d6 fire) or bite +4 (1d6)",
            choice=0,
            only=[0, 1],
            switches={"charge": 1, "power_attack": 2, "concealment": 1},
            called=[{"attack": 20, "confirm": 19, "damage": 14, "damage_2": None}],
        ),
        message("initiative", do="delay", after="hero"),
        message("first_aid", target=down, attacker=it, bonus=5, rolled={"first_aid": 12}),
        message("effect", target=it, name="con drain", ends=True, amount=1),
        message("initiative", do="end"),
        message("rest", targets=[it, down]) | {"kind": "bed"},
    ]


def changes_of_setting():
    settings = {"rules": "alternity", "book": "pf1", "saves": "ask_pcs", "never_ask": ["allows"]}
    return [
        message("set", settings=settings | {"approval": "pc_death", "apply": True}),
        message("set", options=OPTIONS),
        message("set", next=OVERRIDES),
        message("set", creature="ogre", traits={"con": 9, "max_hp": 90, "dr": ["5/-"], "ac": 3}),
        message("library", put=[SHEET], remove=["Imp"]),
        message("add", creature=SHEET, count=2, hit_points="rolled"),
        message("batch", events=[full_attack(), message("heal", target=OGRE, line="1d8+5")]),
        message("remove", creatures=["ogre"]),
    ]


def commands_about(event):
    revision = {"overrides": OVERRIDES, "rolled": {"save": 1, "attack": 20}, "target": OGRE}
    return [
        command("approve", event, **revision),
        command("amend", event, **revision),
        command("amend", event, part="ogre", numbers={"ref": 1}, rolled={"damage": 5}),
        command("save", event, roll=3),
        command("undo", event),
        command("withdraw", event),
    ]


def live_queries():
    return [
        message("query", about="table"),
        message("query", about="outcomes", before=3, limit=2),
        message("query", about="line", line=LINES[0]),
        message("query", about="stat_block", text="Imp: AC 20, hp 13 (3d8), DR 5/good; Con 10"),
        message("query", about="library", name="og", limit=5),
    ]


def slow_queries():
    dates = {"from_date": "2001-03-14", "to_date": "2999-12-31"}
    blow = {"target": OGRE, "attacker": HERO, "bonus": 9, "damage": PARTS[:1], "miss_chance": 0}
    return [
        message("query", about="history", before=9, limit=5, **dates) | {"kind": "massive"},
        message("query", about="fights", before=9, limit=5),
        message("query", about="creatures", name="og", limit=5),
        message("query", about="statistics", fight=1, round=1, progress=True),
        message("query", about="export", format="csv", players=False, creature="Ogre"),
        message("query", about="export", format="md", players=True, encounter="Bridge"),
        message("query", about="replay", rules="alternity", book="pf1"),
        message("query", about="odds", attack=blow, packs=["koth"], book="pf1", armour_classes=[]),
    ]

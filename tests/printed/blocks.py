"""One made-up creature, as each source lays a stat block out."""

PATHFINDER = """\
Marsh Fiend CR 7
XP 3,200
LE Large outsider (devil, evil)
Init +1; Senses darkvision 60 ft.; Perception +12
DEFENSE
AC 21, touch 10, flat-footed 20 (+1 Dex, +11 natural, –1 size)
hp 61 (8d8+25); regeneration 5 (acid or fire)
Fort +9, Ref +7, Will +6; +4 vs. poison
Defensive Abilities evasion; DR 5/silver or good; Immune electricity, poison; Resist cold 10, sonic 10; SR 18
OFFENSE
Speed 30 ft.
Melee 2 claws +11 (1d6+4/19–20) or bite +11 (1d8+6)
Space 10 ft.; Reach 10 ft.
Special Attacks rend (2 claws, 2d6+6), web (AC 16, 10 hp)
TACTICS
During Combat It summons eels, which have DR 10/magic.
Base Statistics Without its ward, its statistics are Init +0; AC 17, touch 9; hp 53; Con 14.
STATISTICS
Str 19, Dex 12, Con 17, Int 6, Wis 10, Cha 9
Base Atk +8; CMB +13; CMD 24
Feats Diehard, Power Attack
Languages Common, Giant
SQ pond lore (its eels gain DR 2/adamantine)
SPECIAL ABILITIES
Mire (Su) The mire has AC 5 and 30 hit points, and is immune to fire. The save DC is Constitution-based.
"""  # noqa: E501

SRD35 = """\
Marsh Fiend
Size/Type:\tLarge Outsider (Devil, Evil)
Hit Dice:\t8d8+25 (61 hp)
Initiative:\t+1
Speed:\t30 ft. (6 squares)
Armor Class:\t21 (–1 size, +1 Dex, +11 natural), touch 10, flat-footed 20
Base Attack/Grapple:\t+8/+16
Attack:\tClaw +11 melee (1d6+4/19–20)
Full Attack:\t2 claws +11 melee (1d6+4/19–20)
Special Attacks:\tRend 2d6+6, spell-like abilities
Special Qualities:\tAura of gloom, damage reduction 5/silver or good, evasion, immunity to poison \
and electricity, regeneration 5 (acid or fire), resistance to cold 10 and sonic 10, \
spell resistance 18
Saves:\tFort +9 (+13 against poison), Ref +7, Will +6
Abilities:\tStr 19, Dex 12, Con 17, Int 6, Wis 10, Cha 9
Feats:\tDiehard, Power Attack
Organization:\tSolitary or pack (2–5)
Alignment:\tUsually lawful evil
Advancement:\t9–12 HD (Large)

Its young are immune to fire, and have AC 12 and 9 hit points.
"""

MODERN = """\
Species Traits
Mire (Su): Those that it drags under are immune to fire while they stay there.

Marsh Fiend: CR 7; Large outsider (devil, evil); HD 8d8+25; hp 61; Mas 17; Init +1; Spd 30 ft.; \
Defense 21, touch 10, flat-footed 20 (–1 size, +1 Dex, +11 natural); BAB +8; Grap +16; \
Atk +11 melee (1d6+4/19–20, claw); Full Atk +11 melee (1d6+4/19–20, 2 claws); FS 10 ft. by 10 ft.; \
Reach 10 ft.; SQ rend 2d6+6, DR 5/silver or good, electricity immunity, cold and sonic/concussion \
resistance 10, regeneration 5 (cannot regenerate acid or fire damage), evasion, SR 18; \
AL law, evil; SV Fort +9, Ref +7, Will +6; AP 0; Rep +0; Str 19, Dex 12, Con 17, Int 6, Wis 10, \
Cha 9.
Feats: Diehard, Exotic Melee Weapon Proficiency (net).
"""

HERO_LAB = """\
Marsh Fiend
LE Large outsider (devil, evil)
Init +1; Senses darkvision 60 ft.; Perception +12
--------------------
Defense
--------------------
AC 21, touch 10, flat-footed 20 (+1 Dex, +11 natural, -1 size)
hp 61 (8d8+25); regeneration 5 (acid or fire)
Fort +9, Ref +7, Will +6
Defensive Abilities evasion; DR 5/silver or good; Immune electricity; Resist cold 10, sonic 10
SR 18
--------------------
Offense
--------------------
Melee 2 claws +11 (1d6+4/19-20) or
   bite +11 (1d8+6)
Special Attacks rend (2 claws, 2d6+6)
Spell-Like Abilities (CL 7th; concentration +6)
   1/day—resist energy, protection from energy
--------------------
Statistics
--------------------
Str 19, Dex 12, Con 17, Int 6, Wis 10, Cha 9
Base Atk +8; CMB +13; CMD 24
Feats Diehard, Power Attack
--------------------
Special Abilities
--------------------
Damage Reduction (5/silver or good) You have Damage Reduction against all except Silver or Good.
"""

ROW = {
    "Name": "Marsh Fiend",
    "CR": "7",
    "Class": "",
    "Alignment": "LE",
    "Size": "Large",
    "Type": "outsider",
    "SubType": "(devil, evil)",
    "Init": "1",
    "AC": "21, touch 10, flat-footed 20",
    "AC_Mods": "(+1 Dex, +11 natural, -1 size)",
    "HP": "61",
    "HD": "(8d8+25)",
    "HP_Mods": "regeneration 5 (acid or fire)",
    "Saves": "Fort +9, Ref +7, Will +6",
    "Fort": "9",
    "DefensiveAbilities": "evasion",
    "DR": "5/silver or good",
    "Immune": "electricity, poison",
    "Resist": "cold 10, sonic 10",
    "SR": "18",
    "Weaknesses": "NULL",
    "Melee": "2 claws +11 (1d6+4/19–20)",
    "SpecialAttacks": "rend (2 claws, 2d6+6)",
    "AbilityScores": "Str 19, Dex 12, Con 17, Int 6, Wis 10, Cha 9",
    "BaseAtk": "8",
    "Feats": "Diehard, Power Attack",
    "Description": 'Its "mire" has AC 5;\nit is immune to fire, and naïve.',
}

FIEND = {
    **{"name": "Marsh Fiend", "size": "large", "type": "outsider", "subtypes": ["devil", "evil"]},
    **{"alignment": "lawful evil", "hp": 61, "max_hp": 61, "hit_dice": 8, "hp_formula": "8d8+25"},
    **{"ac": 21, "touch_ac": 10, "flat_footed_ac": 20, "fort": 9, "ref": 7, "will": 6},
    **{"armour": 0, "shield": 0, "natural_armour": 11},
    **{"initiative": 1, "strength": 19, "dex": 12, "con": 17, "base_attack": 8},
    **{"dr": ["5/silver or good"], "immunities": ["electricity"], "spell_resistance": 18},
    **{"resistances": {"cold": 10, "sonic": 10}, "evasion": "evasion", "fights_on": True},
    "regeneration": {"amount": 5, "except": ["acid", "fire"]},
}

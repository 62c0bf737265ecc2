"""Stat blocks written for these tests, laid out as on a 3.5 web page and in a Pathfinder book."""

ORC = """\
Orc
Size/Type:\tMedium Humanoid (Orc)
Hit Dice:\t1d8+1 (5 hp)
Initiative:\t+0
Speed:\t30 ft. (6 squares)
Armor Class:\t14 (+4 scale mail), touch 10, flat-footed 14
Base Attack/Grapple:\t+1/+4
Attack:\tBattleaxe +4 melee (1d8+3/×3) or javelin +1 ranged (1d6+3)
Full Attack:\tBattleaxe +4 melee (1d8+3/×3) or javelin +1 ranged (1d6+3)
Special Qualities:\tDarkvision 60 ft.
Saves:\tFort +3, Ref +0, Will -1
Abilities:\tStr 16, Dex 11, Con 12, Int 8, Wis 9, Cha 6
Alignment:\tOften chaotic evil
"""

OGRE = """\
Ogre CR 3
XP 800
CE Large humanoid (giant)
Init -1; Senses darkvision 60 ft.; Perception +4
DEFENSE
AC 16, touch 8, flat-footed 16 (+3 armor, -1 Dex, +5 natural, -1 size)
hp 34 (4d8+16)
Fort +8, Ref +0, Will +2
Resist cold 5
OFFENSE
Speed 30 ft.
Melee 2 slams +7 (1d6+5)
Ranged javelin +1 (1d8+5)
STATISTICS
Str 20, Dex 8, Con 18, Int 6, Wis 10, Cha 7
Base Atk +3; CMB +9; CMD 18
"""

# Nobody could tell what this defence is.
ODD_OGRE = OGRE.replace("Resist cold 5", "Resist most things, on a good day")

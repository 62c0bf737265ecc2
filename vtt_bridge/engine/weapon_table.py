"""The weapons of the three books, by the words that name them."""

import re
from functools import lru_cache
from typing import Literal

from vtt_bridge.schema.values import value

Use = Literal["natural", "melee", "two_handed", "ranged"]
# All that it deals or can deal or, where the books differ, the key of `WeaponRules` that has them.
Types = tuple[str, ...] | Literal["bite", "claw", "talon", "gun"]

_B, _P, _S = "bludgeoning", "piercing", "slashing"

_TABLE: list[tuple[Use, Types, str]] = [
    ("natural", "bite", "bite"),
    ("natural", "claw", "claw, foreclaw, rake, rend"),
    ("natural", "talon", "talon"),
    ("natural", (_P,), "gore, sting, stinger, horn, tusk"),
    ("natural", (_B,), "slam, slap, tail, tentacle, hoof, hooves, wing, pincer, butt, stamp"),
    ("melee", (_B,), "constrict, trample, crush, unarmed, fist, punch, kick, flurry of blows"),
    (
        "melee",
        (_B,),
        "gauntlet, mace, club, hammer, warhammer, sap, shield, flail, nunchaku, sai, baton, tonfa,"
        " brass knuckles, pistol whip",
    ),
    (
        "melee",
        (_P,),
        "punching dagger, spiked gauntlet, spiked shield, armor spikes, armour spikes,"
        " shield spikes, shortspear, trident, pick, short sword, shortsword, rapier, siangham,"
        " spiked heavy shield, spiked light shield, starknife, knife, bayonet, sword cane",
    ),
    (
        "melee",
        (_S,),
        "sickle, axe, battleaxe, handaxe, waraxe, kukri, kama, longsword, long sword,"
        " bastard sword, scimitar, whip, cleaver, hatchet, machete, razor, katana",
    ),
    ("melee", (_P, _S), "dagger"),
    ("melee", (_B, _P), "morningstar, morning star"),
    ("melee", ("electricity",), "stun gun"),
    (
        "two_handed",
        (_B,),
        "greatclub, great club, great hammer, greathammer, quarterstaff, heavy flail, dire flail,"
        " three section staff, chain, rifle butt",
    ),
    ("two_handed", (_P,), "spear, longspear, lance, ranseur, spiked chain"),
    (
        "two_handed",
        (_S,),
        "greataxe, great axe, greatsword, great sword, two bladed sword, double axe, falchion,"
        " glaive, guisarme, curve blade, chain saw, chainsaw",
    ),
    ("two_handed", (_P, _S), "halberd, scythe, urgrosh"),
    ("two_handed", (_B, _P), "hooked hammer"),
    ("ranged", (_B,), "sling, sling staff, bolas, rock, boulder"),
    ("ranged", (_P,), "bow, longbow, shortbow, crossbow, arrow, javelin, dart, shuriken, blowgun"),
    ("ranged", (), "net, lasso, bomb, grenade, web, alchemist's fire, flask, holy water"),
    ("ranged", (), "40mm, 40 mm, c4, c 4, semtex, dynamite, thermite, phosphorus, phosphorous"),
    ("ranged", (_B, _P), "musket, blunderbuss, pepperbox"),
    ("ranged", ("electricity",), "taser"),
    ("ranged", ("fire",), "flamethrower"),
    (
        "ranged",
        "gun",
        "gun, handgun, pistol, revolver, derringer, rifle, carbine, shotgun, smg, akm, ak 47,"
        " barrett, benelli, beretta, browning, colt, desert eagle, glock, hk, m 16, m 60, m16,"
        " m16a2, m2hb, m4, mac ingram, mossberg, mp5, mp5k, remington, ruger, s&w, sig sauer,"
        " sites m9, skorpion, steyr, tec 9, uzi, walther, winchester",
    ),
]


@value
class ListedWeapon:
    name: str
    use: Use
    types: Types


_WEAPONS = {
    name: ListedWeapon(name, use, types)
    for use, types, names in _TABLE
    for name in names.split(", ")
}
_NAMED = re.compile(rf"\b({'|'.join(sorted(_WEAPONS, key=len, reverse=True))})(?:e?s)?\b")


@lru_cache(maxsize=1024)
def listed_weapon(name: str) -> ListedWeapon | None:
    """The last that `name` mentions, as a "dragon claw dagger" is a dagger."""
    found = _NAMED.findall(_words(name))
    return _WEAPONS[found[-1]] if found else None


def natural_weapons(text: str) -> set[str]:
    """As they are written, so that "claw" and "claws" are two."""
    found = _NAMED.finditer(_words(text))
    return {each[0] for each in found if _WEAPONS[each[1]].use == "natural"}


def _words(text: str) -> str:
    return text.casefold().replace("-", " ")

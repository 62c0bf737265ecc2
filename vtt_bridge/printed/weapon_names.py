"""What the name in a line says: of the weapon, of how it is aimed, and of whether it is a spell."""

import re

from vtt_bridge.engine.weapon_qualities import ALIGNED, BURSTS, ENERGY
from vtt_bridge.engine.weapon_table import listed_weapon
from vtt_bridge.engine.words import ALIGNMENTS, CREATURE_TYPES, ENERGY_TYPES, spelled
from vtt_bridge.printed.casting import Casting, without_casting
from vtt_bridge.printed.energy import energy_in, is_channelling
from vtt_bridge.printed.explosives import explosive_in
from vtt_bridge.printed.inflictions import of_a_wounding_weapon
from vtt_bridge.printed.text import Keys, one_of

AUTOFIRE = r"(?i:\bauto[ -]?fire\b)"
GRIP = re.compile(r"(?i)\b(?:in )?(?:(?P<two>two|both|2)|(?P<off>off)|one)[ -]?hand(?:ed|s)?\b")

_PLUS = re.compile(r"(?i)(?<![\w(])\+[0-9]{1,2}(?= +(?!str\b)[a-z]|$)")
_OF_A_CREATURE = r"(?! (?:water|giant|worm|drake|dragon|lizard|golem))"  # a frost giant's axe
_PROPERTY = re.compile(
    rf"(?i)\b(?:adamantine|silver(?:ed)?|cold[ -]iron|ghost touch|{one_of(ALIGNED)})\b"
    + _OF_A_CREATURE
)
_QUALITY = re.compile(
    rf"\b{one_of([*ENERGY, *BURSTS, *ALIGNED, 'thundering', 'mithral'])}"
    rf"\b(?!$){_OF_A_CREATURE}"
)
_LEFT_TO_THE_GM = re.compile(
    r"\b(?:vorpal|wounding|disrupt(?:ion|ing)|merciful|vicious|brilliant energy)\b"
)
_BANE = re.compile(r"bane (?:\(|vs\.? |against )([a-z ]+)|([a-z ]*?)[ -]?bane\b")
_RACES = (
    *("human", "elf", "dwarf", "gnome", "halfling", "orc", "goblinoid", "gnoll", "reptilian"),
    *("aquatic", "air", "earth", "fire", "water", "native", "shapechanger"),
)
_FOE = re.compile(rf"\b({one_of([*ALIGNMENTS, *CREATURE_TYPES, *_RACES])})s?\b")
_IRREGULAR = {"elves": "elf", "dwarves": "dwarf"}

_TOUCH = re.compile(
    r"(?<!ghost )\btouch(?:es)?(?: attack)?$|^touch of\b"
    r"|\b(?:rays?|bombs?|nets?|lasso|alchemist.s fire|acid flask|holy water)$|^rays? of\b"
    r"|\b(?:acid (?:arrow|dart|splash)|shocking grasp|enervation|searing light|disintegrate)$"
)
_RANGED = re.compile(r"\b(?:ray|beam|bolt|missile|blast|jet|spit|spray|splash|orb)s?\b")
_BODILY = re.compile(r"\b(?:swarm|troop|swallow|impale|charge|sweep|smash|grind|roll|engulf)\b")
_SUPERNATURAL = re.compile(
    r"\b(?:breath|br?\. weapon|channel\w*|aura|throes|gaze|whirlwind|vortex|lay on hands|su"
    r"|supernatural)\b"
)
_MUNDANE = re.compile(
    r"\b(?:falls?|torch|(?:camp|bon)fire|(?:on|catching) fire|boiling water)\b"
    r"|\b(?:falling|lava)(?: (?:damage|exposure|immersion|pool|flow))?$"
)
_NO_SPELL = re.compile(r"\b(?:burn|heat|falling|lava|trap|blood|splash damage|burning$)\b")
_SPELL = re.compile(
    r"\b(?:flame strike|disintegrate|blight|holy smite|chaos hammer|order.s wrath|searing light"
    r"|(?:vampiric|chill) touch|harm|enervation|ice storm|blade barrier|horrid wilting|spell"
    r"|shatter|shout)\b"
)
_NOT_HIT_POINTS = re.compile(
    r"(?i)\b(?:(?:str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom"
    r"|charisma|ability|energy|level) (?:damage$|drain)|enfeeblement|enervation|negative level)"
)
_NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight")
_COUNTED = re.compile(
    rf"(?i)^(?P<word>{one_of(_NUMBER_WORDS)}) (?!hand)|^([1-9]\d?) ?x |\bx ?([1-9]\d?)$"
    r"|\(([1-9]\d?) (?:rays|missiles|attacks)\)$|\((?P<bare>[1-9]\d?)\)$"
)
_BY_NAME = {
    "nonlethal": re.compile(r"\b(?:non-?lethal|subdual)\b"),
    "fire": re.compile(
        r"\b(?:(?<!auto[ -])(?<!burst )fire(?:ball)?|burn(?:ing)?|scorching|lava|flaming sphere)\b"
    ),
    "electricity": re.compile(r"\b(?:lightning|shocking|electric(?:ity|al)?)\b"),
    "cold": re.compile(r"\b(?:cold(?![ -]iron)|frost|polar ray)\b"),
    "acid": re.compile(r"\bacid\b"),
    "force": re.compile(r"\bmagic missiles?\b"),
    "positive": re.compile(r"^heal$"),
    "precision": re.compile(r"^sneak attack$"),
}


def strength_by(grip: str) -> float:
    """The multiple of Strength that words of `GRIP` stand for."""
    found = GRIP.search(grip)
    return 1.5 if found and found["two"] else 0.5 if found and found["off"] else 1


def counted_name(name: str) -> tuple[str, int]:
    """Of "two claws", "claw x2" and "claws (2)". In "javelins (4)" it is how many are carried."""
    if not (found := _COUNTED.search(name)):
        return name, 1
    rest = _COUNTED.sub("", name).strip()
    if found["word"]:
        return rest, _NUMBER_WORDS.index(found["word"].lower()) + 2
    if found["bare"] and not ((listed := listed_weapon(rest)) and listed.use == "natural"):
        return name, 1
    return rest, int(found[found.lastindex or 0])


def is_not_for_hit_points(name: str) -> bool:
    return bool(_NOT_HIT_POINTS.search(name))


def foe_in(text: str) -> list[str]:
    """The alignments, types and subtypes of "evil outsiders". None of "giants or orcs"."""
    words = re.sub(
        r"[a-z]+", lambda word: _IRREGULAR.get(word[0]) or spelled(word[0]), text.casefold()
    )
    return [] if " or " in words else _FOE.findall(words)


def with_attack_name(keys: Keys, name: str, casting: Casting, *, is_alone: bool) -> Keys:
    """`keys` has the effects, and `against` and `ranged` as far as the words by the bonus go."""
    words = without_casting(name).casefold().rstrip("() ,") if casting.level else name.casefold()
    listed = listed_weapon(words)
    if _TOUCH.search(words):
        keys["against"] = "touch"
    is_touch = keys.get("against") == "touch"
    if "ranged" not in keys:
        keys["ranged"] = listed.use == "ranged" if listed else bool(_RANGED.search(words))
    if is_not_for_hit_points(words) and _first_type(keys) == "untyped":
        keys["riders"].insert(0, f"{keys['damage'].pop(0)['formula']} by {words}")
    is_nonlethal = _BY_NAME["nonlethal"].search(words) or re.search(r"\bsap\b", words)
    if is_nonlethal and _first_type(keys) == "untyped":
        keys["damage"][0]["type"] = "nonlethal"
    if is_touch and (_TOUCH.search(words) or not _is_weapon(keys, words)):
        _type_by_name(keys, words)
    is_cast = keys["ranged"] or _first_type(keys) in ENERGY_TYPES or _SPELL.search(words)
    if ((is_touch and is_cast) or casting.is_of_a_spell) and not _is_weapon(keys, words):
        keys["source"] = "spell"
        _widen_the_save(keys["damage"])
    if re.search(r"\b(?:cure|c[lmsc]w)\b", words) and "saving_throw" not in keys:
        keys.setdefault("allows", "a Will save for half, and hurts only the undead")
    if explosive_in(words):
        keys["mode"] = "explosive"

    _hold_for_resistance(keys, casting)
    _with_weapon(keys, name)
    _with_grip(keys, words, is_alone=is_alone)
    if not keys["ranged"]:
        del keys["ranged"]
    return keys


def as_autofire(keys: Keys, *, is_aimed: bool) -> Keys:
    """The engine has its save, which is all that its mode means for damage without a roll."""
    if is_aimed:
        return keys | {"mode": "autofire", "ranged": True}
    has_a_save = keys.keys() & {"saving_throw", "allows"}
    return keys | {"source": "weapon"} | ({} if has_a_save else {"mode": "autofire"})


def _widen_the_save(parts: list[Keys]) -> None:
    """A spell has no weapon's damage that its save would leave alone."""
    for part in parts[: max((n for n, each in enumerate(parts) if "save" in each), default=0)]:
        part["save"] = True


def _hold_for_resistance(keys: Keys, casting: Casting) -> None:
    """The engine asks for a missing caster level only of a spell."""
    if casting.is_resisted and not casting.level and keys.get("source") != "spell":
        keys["allows"] = "; ".join(filter(None, [keys.get("allows"), "spell resistance"]))


def _with_grip(keys: Keys, name: str, *, is_alone: bool) -> None:
    if grip := GRIP.search(name):
        for part in keys["damage"][:1]:
            part["strength"] = strength_by(grip[0])
    elif (listed := listed_weapon(name)) and not (keys["ranged"] or keys.get("against")):
        if listed.use == "two_handed":
            keys["weapon"]["grip"] = "two_handed"
        elif listed.use == "natural" and is_alone:
            keys["weapon"]["grip"] = "sole"


def with_damage_name(keys: Keys, name: str, casting: Casting) -> Keys:
    """For damage that needs no attack roll."""
    words = name.casefold()
    if not _is_weapon(keys, words):
        _type_by_name(keys, words)
    keys["source"] = source = _source_of_damage(keys, words, casting)
    _hold_for_resistance(keys, casting)
    if source == "weapon":
        return _with_weapon(keys, name)
    if source == "other" and _SUPERNATURAL.search(words):
        keys["properties"].append("magic")
    elif source == "other" and _MUNDANE.search(words) and not re.search(r"\btrap\b", words):
        keys["properties"] = list(dict.fromkeys([*keys["properties"], "nonmagical"]))
    return keys


def _source_of_damage(keys: Keys, name: str, casting: Casting) -> str:
    if is_channelling(name):
        return "other"
    if _is_weapon(keys, name) or _BODILY.search(name) or re.search(AUTOFIRE, name):
        return "weapon"
    is_energy = any(part["type"] in ENERGY_TYPES for part in keys["damage"])
    is_no_spell = any(each.search(name) for each in (_SUPERNATURAL, _MUNDANE, _NO_SPELL))
    is_spell = _SPELL.search(name) or (is_energy and name and not is_no_spell)
    return "spell" if is_spell or casting.is_of_a_spell else "other"


def _is_weapon(keys: Keys, name: str) -> bool:
    """An acid arrow is no arrow, and chain lightning no chain."""
    listed = listed_weapon(name)
    if not listed or _SPELL.search(name) or re.search(r"\bbreath\b|br?\. weapon", name):
        return False
    is_physical = listed.types and listed.use != "natural" and ENERGY_TYPES.isdisjoint(listed.types)
    is_energy = _first_type(keys) in ENERGY_TYPES or re.search("acid (arrow|dart)|lightning$", name)
    return not (is_physical and is_energy)


def _with_weapon(keys: Keys, name: str) -> Keys:
    words, plus = name.casefold(), _PLUS.findall(name)
    named = [ALIGNED[word][0] if word in ALIGNED else word for word in _PROPERTY.findall(words)]
    named += ["magic"] * ("holy water" in words)
    keys["properties"] = list(dict.fromkeys([*plus, *named, *keys["properties"]]))
    keys["weapon"] = weapon = Keys(name=name)
    if not (plus or listed_weapon(words)) or _first_type(keys) in ENERGY_TYPES:
        return keys
    riders = keys["riders"]
    riders += [each for each in _LEFT_TO_THE_GM.findall(words) if each not in riders]
    if "wounding" in riders and "inflicts" in keys:
        keys["inflicts"] = of_a_wounding_weapon(keys["inflicts"])
    if any(part["formula"].lower().count("d") > 1 for part in keys["damage"][:1]):
        return keys  # "1d8+4+1d6" has its dice already
    if qualities := list(dict.fromkeys(_QUALITY.findall(words))):
        weapon["qualities"] = qualities
    if bane := _BANE.search(words):
        if foe := foe_in(bane[1] or bane[2]):
            weapon["bane"] = foe
        else:
            riders.append("bane")
    return keys


def _type_by_name(keys: Keys, name: str) -> None:
    kinds = [kind for kind, named in _BY_NAME.items() if named.search(name)]
    kinds += filter(None, [energy_in(name)])
    if len(kinds) == 1 and _first_type(keys) == "untyped":
        keys["damage"][0]["type"] = kinds[0]


def _first_type(keys: Keys) -> str | None:
    return next((part["type"] for part in keys["damage"]), None)

"""Any number of made-up stat blocks, each as long as a published one and with its own numbers."""

import base64

from tests.support.messages import message

PIECE = 180_000

_BLOCK = """\
{name} CR {cr}
XP 1,600
CE Large magical beast (cold)
Init +{small}; Senses darkvision 60 ft., low-light vision, scent; Perception +11
DEFENSE
AC {ac}, touch 11, flat-footed {flat} (+2 Dex, +{natural} natural, -1 size)
hp {hp} ({dice}d10+{extra})
Fort +{cr}, Ref +7, Will +{small}
DR {small}/cold iron; Immune cold, poison; Resist acid {cr}, electricity 5
Weaknesses vulnerability to fire
OFFENSE
Speed 40 ft., swim 20 ft.
Melee bite +{cr} (2d6+{dice} plus {small}d6 cold), 2 claws +{cr} (1d6+{extra}/19-20)
Ranged spine +{small} (1d8+{cr})
Space 10 ft.; Reach 5 ft.
Special Attacks breath weapon (30-ft. cone, {dice}d6 cold damage, Reflex DC {ac} for half), pounce
TACTICS
Before Combat It lies under the ice of a shallow pool, where only its spines can be seen.
During Combat It opens with its breath, and then pounces on whoever is furthest from the bank. It
throws spines at those that it cannot reach, and drags the fallen into the water.
Morale It dives and swims away once it has lost half of its hit points, unless it has young.
STATISTICS
Str 20, Dex 15, Con 17, Int 5, Wis 12, Cha 8
Base Atk +{dice}; CMB +13; CMD 25 (29 vs. trip)
Feats Improved Initiative, Iron Will, Power Attack, Weapon Focus (bite)
Skills Perception +11, Stealth +6 (+14 in snow), Swim +13
Languages Aklo (cannot speak)
SPECIAL ABILITIES
Ice Walker (Ex) It moves over ice at its full speed, and never needs an Acrobatics check to run or
charge there. It leaves no tracks in snow unless it chooses to.
Still Water (Su) Water within 30 feet of it shows no ripples, whatever moves in it. Those who look
into such water see the sky, and nothing of what is beneath.
"""


def stat_block(number, name=None):
    dice, extra, ac = 2 + number % 19, 1 + number % 97, 14 + number % 13
    return _BLOCK.format(
        name=name or f"Fen Lurker {number}",
        cr=1 + number % 23,
        small=1 + number % 7,
        ac=ac,
        flat=ac - 2,
        natural=ac - 11,
        hp=dice * 11 // 2 + extra,
        dice=dice,
        extra=extra,
    )


def bestiary(count):
    return "\n".join(map(stat_block, range(count)))


def upload(data, file="file"):
    return message("upload", file=file, data=base64.b64encode(data).decode())


async def imported(client, data, piece=PIECE):
    """Sends a file, and gives its import's progress and its answer."""
    for start in range(0, len(data), piece):
        assert "bytes" in await client.ask(upload(data[start : start + piece]))
    replies = [await client.ask(message("import", file="file"))]
    while replies[-1]["type"] == "progress":
        replies.append(await client.receive())
    return replies[:-1], replies[-1]

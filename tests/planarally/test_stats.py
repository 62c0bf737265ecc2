"""Giving tokens their numbers with !stats."""

from tests.planarally.evening import KOTH
from vtt_bridge.planarally.sheet import name_of

FIEND = {"max_hp": 61, "ac": 21, "touch_ac": 9, "flat_footed_ac": 20, "fort": 8, "ref": 6}
FIEND |= {"con": 17, "strength": 19, "size": "large", "type": "outsider", "subtypes": ["evil"]}
FIEND |= {"hit_dice": 8, "dr": ["5/silver or good"], "immunities": ["fire"]}
FIEND |= {"resistances": {"acid": 10, "cold": 10}}
FIEND_IN_EACH_BOOK = [
    "Large Outsider (Evil)\nHit Dice:\t8d8+25 (61 hp)\n"
    "Armor Class:\t21 (–1 size, +12 natural), touch 9, flat-footed 20\n"
    "Attack: Claw +9 melee touch (1d6 plus 1d4 Con)\n"
    "Special Qualities: Damage reduction 5/silver or good, immunity to poison and fire,"
    " resistance to acid 10 and cold 10, spell resistance 17\n"
    "Saves: Fort +8, Ref +6\nAbilities: Str 19, Con 17, Int 6",
    "Fiend: CR 7; Large outsider (evil); HD 8d8+25; hp 61; Mas 17; Defense 21, touch 9, flat-"
    " footed 20; SQ DR 5/silver or good, fire immunity, acid and cold resistance 10;"
    " SV Fort +8, Ref +6; Str 19, Con 17.",
    "LE Large outsider (evil)\nDEFENSE\nAC 21, touch 9, flat-footed 20\nhp 61 (8d10+17)\n"
    "Fort +8, Ref +6\nDR 5/silver or good; Immune fire, poison; Resist acid 10, cold 10\n"
    "Space 10 ft.\nStr 19, Dex 12, Con 17",
]
LOOSE_LINES = {
    "hp 1,200; Languages Common, Giant": {"max_hp": 1200, "type": None},
    "AC 15; death touch 1/day": {"ac": 15, "touch_ac": None},
    "Immunities: fire/cold; fire resist 10": {
        "immunities": ["fire", "cold"],
        "resistances": {"fire": 10},
    },
    "immune to piercing weapons; Weakness fire": {
        "immunities": ["piercing"],
        "vulnerabilities": ["fire"],
    },
    "AC 12; Attacks: Axe +4 (1d8) | Cure (heals 5)|effect Haste 7 rounds": {
        "ac": 12,
        "attacks": ["Axe +4 (1d8)", "Cure (heals 5)", "effect Haste 7 rounds"],
    },
    "Attacks Cure (heals 5)": {"attacks": ["Cure (heals 5)"]},
    "Attacks: Axe +4 (1d8); AC 12": {"ac": 12, "attacks": ["Axe +4 (1d8)"]},
    # As the bridge asks for a number that is missing.
    **{f"{name_of(key)} 7": {key: 7} for key in ("touch_ac", "flat_footed_ac", "hit_dice", "con")},
}
TROLL = {"name": "Cave troll", "max_hp": 63, "ac": 16, "fort": 11, "ref": 4, "will": 3, "con": 23}
TROLL |= {"strength": 23, "alignment": "chaotic evil", "levels": {"good": 2}, "evasion": "improved"}
TROLL |= {"regeneration": {"amount": 5, "except": ["acid", "good and silver"]}, "fast_healing": 1}
TROLL |= {"spell_resistance": 12, "attacks": ["2 claws +9 (1d6+6)", "Rend 2d6+9"]}


async def sheet_from(evening, name, text):
    token = await evening.gm.add(name, 9)
    await evening.gm.ask(f"!stats {name}: {text}")
    await evening.settle()
    return await evening.sheet(token)


async def test_a_stat_line_makes_a_bare_token_ready(evening):
    gm = evening.gm
    troll = await gm.add("Troll", layer="dm")
    assert (
        await gm.ask("!check")
        == "Troll (hidden) lacks HP, AC, Fort, Con, Size, Type.  \nReady: Koth (PC), Ogre."
    )
    reply = await gm.ask("!stats Troll: hp 36; AC 16; regeneration 5")
    assert reply.endswith("It still lacks: Fort, Con, Size, Type.")
    await gm.set_hp(await gm.look_at(troll), 30)
    reply = await gm.ask("!stats Troll\nType: Large giant; hp 69; AC 17; Fort –1; Con —; DR/iron 5")
    assert "Kept from before: Regeneration." in reply
    assert "“DR/iron 5” is left to you" in reply
    assert await gm.ask("!check") == "Ready: Koth (PC), Ogre, Troll (hidden)."

    seen = await evening.sheet(troll)
    assert (await gm.hp(troll), seen["ac"], seen["fort"]) == (63, 17, -1)
    assert (seen["max_hp"], seen["con"], seen["special"]) == (69, None, ["DR/iron 5"])
    assert seen["regeneration"] == {"amount": 5}


async def test_each_books_layout_and_a_loose_line_give_their_numbers(evening):
    texts = dict.fromkeys(FIEND_IN_EACH_BOOK, FIEND) | LOOSE_LINES
    for number, (text, expected) in enumerate(texts.items()):
        sheet = await sheet_from(evening, f"Thing {number}", text)
        assert {key: sheet.get(key) for key in expected} == expected, text
        assert "special" not in sheet, text


async def test_a_creature_of_the_library_takes_the_place_of_a_tokens_numbers(evening):
    gm, ogre = evening.gm, evening.ogre
    await evening.console("library", put=[TROLL], unread_each=[["Its stench was not read."]])
    assert "The library has Cave troll." in await gm.ask("!stats Ogre: troll")
    await gm.ask("!damage Ogre: 5")
    assert "Its stench was not read." in await gm.ask("!stats Ogre: cave  TROLL")
    await evening.restart()
    sheet = await evening.sheet(ogre)
    assert {key: sheet.get(key) for key in TROLL} == TROLL | {"name": "Ogre"}
    assert (sheet["hp"], sheet.get("size"), sheet.get("special")) == (58, None, None)

    await gm.ask("!damage Ogre: 5")
    assert await gm.trackers(ogre) == {"HP": 58, "Nonlethal": 5}  # it regenerates
    await evening.enter(evening.player)
    assert await evening.player.tray() == {"Koth": sorted(KOTH)}


async def test_a_player_learns_nothing_of_the_library_or_of_what_was_not_read(evening, caplog):
    player = evening.player
    await evening.console("library", put=[TROLL])
    await evening.enter(player)
    await player.add("Decoy", 9, owner=player.name)
    replies = {await player.ask(f"!stats Decoy: {name}") for name in ("Cave troll", "Cave bear")}
    assert [each.partition(". ")[0] for each in replies] == [
        "That gives no number, and the library is closed while a player is connected"
    ]
    await evening.gm.add("Golem", 9)
    await player.ask("!check")
    reply = await player.ask("!stats Golem: AC 12; Defensive Abilities stony glare")
    assert ("not understood" in reply, "stony" in reply) == (True, False)
    assert "stony glare" in caplog.text


async def test_a_line_that_could_mean_two_things_changes_no_number_silently(evening):
    gm = evening.gm
    assert "just the maximum" in await gm.ask("!stats Ogre: hp 20/29")
    assert "2 creatures" in await gm.ask("!stats Ogre: " + f"{FIEND_IN_EACH_BOOK[1]}\n\n" * 2)
    assert "18" in await gm.ask("!stats Ogre: AC 16 or AC 18")
    for mistyped in ("Axe +4 (1d8) | Bow", "Axe +4 (1d8) | Bow +2 (1d6); AC 12"):
        assert "Nothing was changed" in await gm.ask(f"!stats Ogre: hp 5; Attacks: {mistyped}")
    assert "DR 5" in await gm.ask("!stats Ogre: DR 5; Fort +6")
    await evening.settle()
    sheet = await evening.sheet(evening.ogre)
    assert (sheet["max_hp"], sheet["ac"], sheet.get("dr")) == (90, 16, None)

"""Two made-up parties of 7th level, and what each hero does with a turn."""

from tests.support.messages import message

_KEYS = ("max_hp", "ac", "touch_ac", "flat_footed_ac", "fort", "ref", "will")
_KEYS += ("initiative", "strength", "dex", "con")
_FALLEN = ("unconscious", "dying", "stable")


def party_for(book):
    """Each hero's sheet and tactics."""
    heroes = _MODERN if book == "modern" else _FANTASY
    for tactic, numbers in heroes.items():
        sheet = {"id": tactic.__name__, "hit_dice": 7} | dict(zip(_KEYS, numbers, strict=True))
        yield sheet | ({"evasion": "evasion"} if tactic in (rogue, sniper) else {}), tactic


def fighter(fight, who):
    line = "+1 greatsword +14/+9 (2d6+10/19-20)"
    _strike(fight, who, line, overrides={"power_attack": 2})


def rogue(fight, who):
    bleed = " plus 4 bleed" * (fight.book == "pf1")
    if not _gives_first_aid(fight, who, bonus=4):
        line = f"+1 rapier +10 (1d6+2/18-20 plus 4d6 sneak attack{bleed})"
        _strike(fight, who, line, overrides={"attack_bonus": 2})  # flanking


def wizard(fight, who):
    caught = fight.enemies(who, 4)
    if fight.state("fighter") == "up" and fight.spends(who, "stoneskin"):
        fight.affect(who, "stoneskin", ["fighter"], caster_level=7, is_counted=True)
    elif caught and fight.spends(who, "fireball", 2):
        fight.use(who, "Fireball (7d6 fire, Reflex DC 17 half, CL 7)", caught)
    elif caught and fight.spends(who, "rays", 3):
        fight.use(who, "2 scorching rays +5 ranged touch (4d6 fire, CL 7)", caught[:1])
    elif caught and fight.spends(who, "missiles", 4):
        fight.use(who, "Magic missile (4d4+4 force, CL 7)", caught[:1])
    else:
        _strike(fight, who, "Light crossbow +5 (1d8/19-20)")


def cleric(fight, who):
    hurt, foes = _hurt(fight), fight.enemies(who, 4)
    is_undead = foes and fight.sheets[foes[0]]["type"] == "undead"
    if len(hurt) > 1 and fight.spends(who, "scroll"):
        fight.use(who, "Mass cure light wounds (heals 1d8+9, Will DC 17 half, CL 9)", hurt)
    elif len(hurt) > 1 and fight.spends(who, "channel", 5):
        fight.use(who, "Channel positive energy to heal the living (4d6)", hurt)
    elif hurt and fight.spends(who, "cure", 3):
        fight.use(who, "Cure serious wounds (heals 3d8+7)", hurt[:1])
    elif is_undead and fight.spends(who, "channel", 5):
        fight.use(who, "Channel positive energy to harm undead (4d6, DC 15)", foes)
    elif foes and fight.spends(who, "bless"):
        fight.affect(who, "bless", fight.side(heroes=True), rounds=70)
    elif not _gives_first_aid(fight, who, bonus=12):
        _strike(fight, who, "+1 heavy mace +8 (1d8+3)")


def soldier(fight, who):
    if fight.round % 2 and (caught := fight.enemies(who, 3)):
        fight.use(who, "+9 ranged (2d8, M16A2), autofire", caught)
    else:
        _strike(fight, who, "+9/+4 ranged (2d8, M16A2), burst fire")


def sniper(fight, who):
    line = "+10 ranged (2d10, Remington 700)"
    _strike(fight, who, line, overrides={"massive_damage": "constitution"})


def sapper(fight, who):
    if (caught := fight.enemies(who, 3)) and fight.spends(who, "grenade", 2):
        fight.use(who, "Fragmentation grenade", caught)
    else:
        _strike(fight, who, "+5 ranged (2d6, Glock 17), double tap")


def medic(fight, who):
    if _gives_first_aid(fight, who, bonus=12):
        return
    if patient := next((each for each in _hurt(fight) if fight.spends(each, "treatment")), None):
        fight.use(who, "Treat Injury (heals 1d4)", [patient])
    else:
        _strike(fight, who, "+6 ranged (2d6, Beretta 92F)")


def trolls_to_burn(fight):
    return [
        who for who in fight.side(*_FALLEN, heroes=False) if "regeneration" in fight.sheets[who]
    ]


def _strike(fight, who, line, **keys):
    """At the most wounded foe. With none standing, it is time to finish the trolls."""
    if standing := fight.side(heroes=False):
        fight.use(who, line, [min(standing, key=lambda foe: _health(fight, foe))], **keys)
    elif trolls := trolls_to_burn(fight):
        fight.use(who, "Coup de grace with alchemist's fire (1d6 fire)", trolls[:1])
        if fight.state(trolls[0]) != "dead" and fight.spends(trolls[0], "set alight"):
            fight.affect(who, "on fire", trolls[:1], is_counted=True)


def _gives_first_aid(fight, who, bonus):
    for patient in fight.side("dying", heroes=True)[:1]:
        fight.send(message("first_aid", attacker={"id": who}, target={"id": patient}, bonus=bonus))
        return True
    return False


def _hurt(fight):
    living = [*fight.side(*_FALLEN, heroes=True), *fight.side(heroes=True)]
    return [who for who in living if _health(fight, who) < 0.6]


def _health(fight, who):
    sheet = fight.sheets[who]
    return (sheet["hp"] - sheet.get("nonlethal", 0)) / sheet["max_hp"]


_FANTASY = {
    fighter: (67, 21, 11, 20, 8, 4, 3, 1, 20, 12, 16),
    rogue: (42, 19, 15, 15, 4, 10, 3, 8, 12, 18, 12),
    wizard: (34, 16, 12, 14, 4, 5, 6, 2, 8, 14, 14),
    cleric: (52, 21, 10, 21, 8, 3, 10, 0, 14, 10, 14),
}
_MODERN = {
    soldier: (52, 20, 16, 18, 6, 4, 2, 2, 15, 14, 15),
    sniper: (40, 21, 20, 17, 3, 8, 2, 4, 10, 18, 12),
    sapper: (34, 16, 14, 14, 3, 4, 5, 2, 10, 14, 12),
    medic: (38, 17, 15, 16, 6, 3, 7, 1, 10, 12, 14),
}

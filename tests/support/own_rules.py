"""A pack with counters, offers and a save of its own, which each client plays in its own way."""

from tests.support.messages import message

OURS = """\
extends = "pf1"

[counters.hero_points]
for = "pc"
start = 1
max = 3

[counters.doom]
secret = true

[[rule]]
name = "Hero points"
when = "attack"
attacker = "pc"
offer = "+8"
cost = "hero_points"
add.attack = 8

[[rule]]
name = "DM's <b>Favour</b>"
when = "attack"
attacker = "pc"
offer = "+1"
add.attack = 1

[[rule]]
name = "Bloodied PCs v2.1"
description = "At half hit points, a PC attacks at -2."
when = "attack"
attacker = "pc"
if = "attacker.hp <= attacker.max_hp / 2"
add.attack = -2

[[rule]]
name = "Shield bash"
when = "before_damage"
if = "named('bash')"
add.damage = "attacker.shield + hit_die"

[[rule]]
name = "Winded"
when = "damaged"
target = "pc"
if = "damage >= 20"
check = "fort"
dc = 15
fail.effect = "shaken"
fail.add.doom = 1
"""


def playing(text=OURS, revision=None):
    pack = {"name": "Ours", "text": text, "revision": revision}
    return message("set", pack=pack, settings={"rules": "Ours"})

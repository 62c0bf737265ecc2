import pytest

from tests.support.messages import attack, card, command, creature, heal, message, saving
from tests.support.tables import new_table, play

SHADOW = creature("shadow", type="undead", subtypes=["incorporeal"], will=0)


def swarm(size):
    return creature("swarm", type="vermin", subtypes=["swarm"], size=size, ref=3)


def hit(kind, total, target, **keys):
    return attack(target=target, damage=[{"type": kind, "total": total}], **keys)


def spell(kind, total, target, **keys):
    parts = [{"type": kind, "total": total}]
    return message("damage", target=target, damage=parts, source="spell") | keys


def taken(event, rules):
    outcome = new_table(rules, approval="pc_death").receive(event)
    assert not outcome["pending"]
    return outcome["result"]["damage"]


@pytest.mark.parametrize("book", ["srd35", "pf1"])
@pytest.mark.parametrize(
    ("event", "damage"),
    [
        (hit("slashing", 9, swarm("fine")), 0),
        (hit("bludgeoning", 9, swarm("diminutive")), 0),
        (hit("slashing", 9, swarm("fine") | {"typed": {"immunities": "weapon damage"}}), 0),
        (hit("slashing", 9, swarm("tiny")), 4),
        (hit("bludgeoning", 9, swarm("tiny")), 9),
        (hit("piercing", 9, swarm("tiny"), properties=["bludgeoning"]), 9),
        (hit("fire", 5, swarm("fine")), 5),
        (hit("fire", 6, swarm("fine"), weapon={"name": "alchemist's fire"}), 9),
        (spell("fire", 21, swarm("fine"), saving_throw=saving(), rolled={"saving_throw": 2}), 31),
        (spell("fire", 21, swarm("fine"), saving_throw=saving(), rolled={"saving_throw": 19}), 15),
        (spell("force", 12, swarm("tiny")), 0),
        (spell("cold", 12, swarm("tiny"), overrides={"area": True}), 18),
        (
            spell(
                "fire", 10, swarm("tiny") | {"vulnerabilities": ["fire"]}, overrides={"area": True}
            ),
            20,
        ),
    ],
)
def test_a_swarm_shrugs_off_weapons_and_suffers_from_areas(book, event, damage):
    assert taken(event, book) == damage


def test_in_d20_modern_a_swarm_saves_at_minus_10_and_takes_double_without_a_save():
    target = swarm("tiny") | {"con": 40}
    grenade = spell("slashing", 14, target, source="weapon")
    outcome = play(grenade | {"saving_throw": saving(), "rolled": {"saving_throw": 19}}, "modern")
    assert outcome["result"]["damage"] == 14
    assert "failed with 12" in card(outcome, "gm")
    grenade["targets"] = [grenade.pop("target")]
    assert taken(grenade, "modern") == 28
    assert taken(hit("ballistic", 9, target), "modern") == 4


@pytest.mark.parametrize(
    ("event", "doubt"),
    [
        (hit("untyped", 9, swarm("tiny")), "type is unknown"),
        (hit("slashing", 9, swarm("large")), "size is large"),
    ],
)
def test_the_gm_is_told_what_a_swarms_result_rests_on(event, doubt):
    assert doubt in card(play(event), "gm")


def ghostly(event, roll):
    return event | {"rolled": event.get("rolled", {}) | {"incorporeal": roll}}


@pytest.mark.parametrize(
    ("event", "srd35", "modern", "pf1"),
    [
        (hit("piercing", 6, SHADOW), [0, 0], [0, 0], 0),
        (hit("slashing", 10, SHADOW, properties=["+1"]), [0, 10], [0, 10], 5),
        (hit("slashing", 13, SHADOW, properties=["+1"]), [0, 13], [0, 13], 6),
        (hit("slashing", 13, SHADOW, properties=["ghost touch"]), [13, 13], [13, 13], 13),
        (
            hit("untyped", 7, SHADOW, attacker={"id": "w", "subtypes": ["incorporeal"]}),
            [7, 7],
            [7, 7],
            7,
        ),
        (spell("fire", 9, SHADOW), [0, 9], [0, 9], 4),
        (spell("fire", 9, SHADOW, source="other", properties=["nonmagical"]), [0, 0], [0, 0], 0),
        (spell("force", 9, SHADOW), [9, 9], [9, 9], 9),
        (heal(9, SHADOW, energy="positive"), [9, 9], [0, 9], 4),
        (heal(9, SHADOW, energy="positive", channelled=True), [9, 9], [0, 9], 9),
    ],
)
def test_only_magic_hurts_the_incorporeal(event, srd35, modern, pf1):
    assert [taken(ghostly(event, roll), "srd35") for roll in (50, 51)] == srd35
    assert [taken(ghostly(event, roll), "modern") for roll in (50, 51)] == modern
    assert taken(event, "pf1") == pf1


def test_the_gm_is_asked_whether_other_damage_is_magical():
    table = new_table("pf1", approval="pc_death")
    held = table.receive(spell("fire", 9, SHADOW, source="other"))
    assert held["pending"] == "approval"
    assert (
        table.receive(command("approve", held, overrides={"magical": True}))["result"]["damage"]
        == 4
    )


@pytest.mark.parametrize(("subtypes", "ac"), [(["incorporeal"], 20), ([], 12)])
def test_force_armour_stops_an_incorporeal_touch(subtypes, ac):
    wizard = creature(touch_ac=12, force_ac=8)
    event = attack(target=wizard, against="touch", attacker={"id": "w", "subtypes": subtypes})
    assert f"touch AC {ac}" in card(play(event), "gm")


@pytest.mark.parametrize(("rule", "target"), [("swarm", swarm("fine")), ("incorporeal", SHADOW)])
def test_with_its_rule_switched_off_a_hit_is_held(rule, target):
    table = new_table(approval="pc_death")
    table.receive(message("set", options={f"{rule}.enabled": False}))
    outcome = table.receive(hit("slashing", 9, target))
    assert (outcome["result"]["damage"], outcome["event"]["holds"][0]["kind"]) == (9, "special")


def test_a_swarm_breaks_up_at_0_and_is_never_dying():
    [update] = play(hit("bludgeoning", 9, swarm("tiny") | {"hp": 9}))["updates"]
    assert update["after"]["state"] == "dead"

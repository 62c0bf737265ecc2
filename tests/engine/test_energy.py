"""Positive and negative energy, and channelling."""

import pytest

from tests.support.messages import after, attack, card, creature, heal, message, of_parts, saving
from tests.support.tables import new_table, play, scripted

HURT = {"hp": 10, "max_hp": 20, "will": 3}
LIVING, ZOMBIE = creature("mira", **HURT), creature("zombie", type="undead", con=None, **HURT)
GOLEM = creature("golem", type="construct", con=None, **HURT)
DHAMPIR = creature("dhampir", negative_energy_affinity=True, **HURT)


def energy(kind, total, target, **keys):
    return message("damage", target=target, damage=[{"type": kind, "total": total}], **keys)


def left(event, rules="srd35"):
    updates = play(event, rules)["updates"]
    return updates[0]["after"]["hp"] if updates else 10


@pytest.mark.parametrize("book", ["srd35", "modern", "pf1"])
@pytest.mark.parametrize(
    ("target", "cured", "inflicted"),
    [(LIVING, 18, 2), (ZOMBIE, 2, 18), (DHAMPIR, 2, 18), (GOLEM, 10, 10)],
)
def test_cure_hurts_the_undead_and_inflict_heals_them(book, target, cured, inflicted):
    assert left(heal(8, target, energy="positive"), book) == cured
    assert left(heal(8, target, energy="negative"), book) == inflicted
    assert left(energy("negative", 8, target), book) == inflicted


def test_positive_damage_is_only_for_the_undead():
    assert [left(energy("positive", 8, each)) for each in (LIVING, ZOMBIE, GOLEM)] == [10, 2, 10]


def test_a_weapons_negative_energy_neither_hurts_nor_heals_the_undead():
    parts = [{"type": "slashing", "total": 3}, {"type": "negative", "total": 6}]
    assert left(attack(target=ZOMBIE, damage=parts)) == 7


def test_one_who_is_healed_makes_no_save_and_the_result_says_what_happened():
    outcome = play(energy("negative", 15, ZOMBIE, saving_throw=saving("will")))
    result = outcome["result"]
    assert (result["healed"], result["damage"], result["saving_throw"]) == (10, 0, None)
    assert "Healing" in card(outcome, "gm")


def test_a_cure_that_is_saved_against_deals_half():
    event = heal(
        7, DHAMPIR, energy="positive", saving_throw=saving("will"), rolled={"saving_throw": 19}
    )
    result = play(event, "pf1")["result"]
    assert (result["damage"], result["healed"]) == (3, 0)


@pytest.mark.parametrize(("roll", "resistance", "damage"), [(11, 0, 5), (10, 0, 11), (9, 2, 5)])
def test_channelling_allows_a_will_save_with_channel_resistance(roll, resistance, damage):
    target = ZOMBIE | {"hp": 20, "channel_resistance": resistance}
    keys = {"saving_throw": saving("will", 14), "rolled": {"saving_throw": roll}}
    event = heal(11, target, name="Channel energy", energy="positive", **keys)
    assert play(event, "pf1")["result"]["damage"] == damage


def test_channelling_heals_or_hurts_but_never_both():
    both = {"targets": [LIVING, ZOMBIE], "channelled": True}
    healing = play(message("heal", amount=8, energy="positive", harms=False, **both), "pf1")
    assert (after(healing), of_parts(healing, "damage")) == (18, [0, 0])
    hurting = play(message("damage", damage=[{"type": "negative", "total": 8}], **both), "pf1")
    assert (after(hurting), of_parts(hurting, "damage")) == (2, [8, 0])


def test_a_mass_cure_is_rolled_once_for_those_that_it_heals_and_hurts():
    event = message("heal", formula="1d8+1", energy="positive", targets=[LIVING, ZOMBIE, GOLEM])
    outcome = play(event, dice=scripted(5))
    assert [update["after"]["hp"] for update in outcome["updates"]] == [16, 4]


def test_the_players_are_not_told_that_a_cure_has_hurt_a_monster():
    cards = [
        card(play(heal(3, each | {"name": "Count"}, energy="positive")), "all")
        for each in (LIVING, ZOMBIE)
    ]
    assert cards[0] == cards[1]


def test_healing_of_no_stated_energy_still_heals_the_undead_with_a_warning():
    outcome = play(heal(8, ZOMBIE))
    assert after(outcome) == 18
    assert "Check: Does this healing work on the undead?" in card(outcome, "gm")


@pytest.mark.parametrize(("target", "pending"), [(LIVING, None), (ZOMBIE, "approval")])
def test_a_cure_whose_save_has_no_dc_waits_only_where_it_hurts(target, pending):
    event = message("heal", line="Cure light wounds (8, Will half)", target=target)
    assert new_table(approval="pc_death").receive(event)["pending"] == pending

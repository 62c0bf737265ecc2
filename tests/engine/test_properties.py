"""What holds for every attack, under every pack on every book."""

from functools import cache

from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.strategies import attacks, creatures
from tests.support.tables import scripted, seeded
from vtt_bridge.engine.actions import Overrides
from vtt_bridge.engine.dice import Cup
from vtt_bridge.engine.resolution import resolve
from vtt_bridge.packs.files import BOOKS, SHIPPED
from vtt_bridge.packs.keys import read_settings
from vtt_bridge.packs.loading import load_pack
from vtt_bridge.protocol.reading import read_message

cached_pack = cache(load_pack)
packs = st.builds(cached_pack, st.sampled_from(SHIPPED), st.sampled_from(BOOKS))
blows = attacks().map(lambda keys: read_message(keys | {"id": "e"}))
cups = st.integers(0, 999).map(lambda seed: Cup(seeded(seed)))
many = settings(max_examples=120)

HOUSE_RULES_OFF = read_settings(
    {
        "critical.threat_on_minimum": True,
        "ability.round_by_score": False,
        "base_attack.pooled": False,
        "massive_damage.by_the_book": True,
    }
)


def ruled(blow, **overrides):
    return evolve(blow, overrides=Overrides(**overrides))


def numbers(resolution):
    save = resolution.save and (resolution.save.dc, resolution.save.saved)
    return resolution.strike, resolution.damage, save, resolution.after.state


@many
@given(blows, packs, cups)
def test_a_failed_save_never_heals(blow, pack, cup):
    passed = resolve(ruled(blow, verdict="hit", save="pass"), pack, cup).after
    failed = resolve(ruled(blow, verdict="hit", save="fail"), pack, cup).after
    assert failed.hp <= passed.hp <= blow.target.hp
    assert failed.temp_hp <= passed.temp_hp <= blow.target.temp_hp


@many
@given(blows, st.sampled_from(["koth", "alternity"]), st.sampled_from(BOOKS), cups)
def test_a_house_rule_that_is_switched_off_gives_the_books_result(blow, house, book, cup):
    switched_off = evolve(cached_pack(house, book), options=HOUSE_RULES_OFF)
    assert resolve(blow, switched_off, cup).after == resolve(blow, cached_pack(book), cup).after
    assert numbers(resolve(blow, switched_off, cup)) == numbers(
        resolve(blow, cached_pack(book), cup)
    )


@many
@given(blows, packs, cups)
def test_a_result_that_differs_from_the_books_is_marked(blow, pack, cup):
    house, book = resolve(blow, pack, cup), resolve(blow, cached_pack(pack.book_name), cup)
    assert numbers(house) == numbers(book) or any(step.kind == "house" for step in house.steps)


@many
@given(blows, packs, cups)
def test_the_same_dice_give_the_same_resolution(blow, pack, cup):
    assert resolve(blow, pack, cup) == resolve(blow, pack, Cup(scripted(), cup.faces))


@many
@given(blows, packs, cups)
def test_a_critical_is_a_threat_and_a_threat_is_a_hit_and_a_miss_changes_nothing(blow, pack, cup):
    resolution = resolve(blow, pack, cup)
    assert resolution.strike.critical <= resolution.strike.threat <= resolution.strike.hit
    assert resolution.strike.hit or resolution.after == resolution.before


@many
@given(blows, st.sampled_from(["srd35", "pf1", "koth"]).map(cached_pack), cups)
def test_every_point_of_damage_is_accounted_for(blow, pack, cup):
    resolution = resolve(ruled(blow, massive_damage="skip"), pack, cup)
    before, after = resolution.before, resolution.after
    lost = before.hp - after.hp + before.temp_hp - after.temp_hp
    assert lost + after.nonlethal - before.nonlethal == resolution.damage


@many
@given(creatures(), st.integers(0, 200), packs)
def test_healing_never_hurts_and_never_passes_the_maximum(target, amount, pack):
    healing = read_message({"type": "heal", "id": "e", "target": target, "amount": amount})
    resolution = resolve(healing, pack, Cup(scripted()))
    assert target["hp"] <= resolution.after.hp <= target["max_hp"]
    assert (resolution.after.state == "dead") == (resolution.before.state == "dead")

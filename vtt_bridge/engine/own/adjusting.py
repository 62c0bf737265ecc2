"""A rule's `add`, `set`, `state`, `effect` and `ends`. Each gives its words for the GM's card."""

from vtt_bridge.engine.changes import End, Gain
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.effects import Infliction
from vtt_bridge.engine.formula import parse_formula
from vtt_bridge.engine.inflicting import adds_nothing, effect_from, is_immune_to
from vtt_bridge.engine.known_effects import known_as
from vtt_bridge.engine.own.counters import amount_of, counting
from vtt_bridge.engine.own.facts import Facts, NoAttackerError
from vtt_bridge.engine.own.form import Adjustment, Inflicted, is_among
from vtt_bridge.engine.own.scene import Scene
from vtt_bridge.engine.own.states_by_rule import adding_to, putting_at
from vtt_bridge.engine.own.vocabulary import (
    AMOUNTS,
    DAMAGE_WORDS,
    OF_THE_ROLL,
    ON_A_CREATURE,
    PLACES,
)
from vtt_bridge.engine.states import vitals_of
from vtt_bridge.engine.words import State
from vtt_bridge.errors import InvalidError
from vtt_bridge.schema.bounds import LARGEST_NUMBER
from vtt_bridge.schema.values import copy_with

_LIMITS = {
    "roll": (1, 20),
    "threat": (2, 21),
    "multiplier": (1, 10),
    "damage_percent": (0, 1000),
    "precision": (0, 1),
    **dict.fromkeys((*AMOUNTS, "resistance"), (0, LARGEST_NUMBER)),
}


def bearer(scene: Scene, *, on_attacker: bool) -> Creature:
    """The one that a change is for, if it can be given one."""
    if not on_attacker or scene.is_on_itself:
        return scene.target
    if not (attacker := scene.attacker):
        raise NoAttackerError
    if attacker.hp is None or attacker.max_hp is None:
        raise InvalidError(f"the table has no hit points for {attacker.label} yet")
    if scene.action.is_part:  # an entry has one moment for each creature, which several can't share
        raise InvalidError(f"with several targets, it can't change {attacker.label}")
    return attacker.with_vitals(vitals_of(attacker, scene.pack.rules_for(attacker)))


def adjust(piece: Adjustment, amount: int, facts: Facts, source: str) -> str:
    scene, place = facts.scene, piece.place
    if place in scene.own.counters:
        return _count(piece, amount, scene)
    if place in ON_A_CREATURE:
        return _change_health(piece, amount, facts, source)
    if not _is_open(place, facts):
        return ""
    if (
        place == "dr"
        or place in DAMAGE_WORDS
        or (place == "damage" and place not in scene.ledger.numbers)
    ):
        return _adjust_the_hit(piece, amount, facts)
    old = facts.of_the_event(place)
    least, most = _LIMITS.get(place, (-LARGEST_NUMBER, LARGEST_NUMBER))
    new = max(min(old + amount if piece.adds else amount, most), least)
    scene.note(**{place: min(new, old) if place == "precision" else new})
    if place == "precision":
        return "no precision damage" * (new < old)
    if new == old:
        return f"{PLACES[place].meaning} is {new} again" * bool(
            piece.amount.dice and not piece.adds
        )
    if piece.adds and place not in AMOUNTS:
        return f"{new - old:+} to {PLACES[place].meaning}"
    return f"{PLACES[place].meaning} is {new}, not {old}"


def put(hp: int | None, state: State | None, scene: Scene, *, on_attacker: bool) -> str:
    who = bearer(scene, on_attacker=on_attacker)
    if who.state == "dead" and (scene.was_dead or (on_attacker and not scene.is_on_itself)):
        return ""
    rules, killed_at = scene.pack.rules_for(who), scene.ledger.killed_at
    scene.add(*putting_at(hp, state, who, rules, killed_at), on_attacker=on_attacker)
    if state == "dead" != who.state and not on_attacker:
        scene.update(killed_at=who.hp)
    was, now = who.vitals, bearer(scene, on_attacker=on_attacker).vitals
    if state == "dead" != now.state:
        return f"{who.label} can't die of it while it regenerates"
    if was.looks_like(now):
        return f"{who.label} is stable" * (was.effects != now.effects and state == "stable")
    at = f"at {now.hp} hit points" * (hp is not None)
    return " ".join(filter(None, [f"{who.label} is", now.state * (now.state != was.state), at]))


def inflict(piece: Inflicted, facts: Facts, source: str, die: str) -> str:
    scene, sent = facts.scene, piece.terms
    who = bearer(scene, on_attacker=piece.on_attacker)
    rules = scene.pack.rules_for(who)
    if who.state == "dead" or is_immune_to(sent, who, rules, scene.working):
        return ""
    amount = facts.of(piece.amount, f"{die}.amount") if piece.amount else None
    rounds = facts.of(piece.rounds, f"{die}.rounds") if piece.rounds else None
    if any(number is not None and number < 1 for number in (amount, rounds)):
        return ""
    sent = copy_with(
        sent, rounds=rounds, amount=parse_formula(str(amount)) if amount else sent.amount
    )
    action = copy_with(scene.action, target=who)
    effect = effect_from(sent, action, rules, scene.dice, scene.working, may_be_a_label=True)
    effect = copy_with(effect, source=source, secret=effect.secret or facts.rule.secret)
    if any(adds_nothing(effect, old) for old in who.effects):
        return ""
    scene.add(Gain(effect), on_attacker=piece.on_attacker)
    return f"{who.label} gets {effect.label}"


def end(name: str, scene: Scene, *, on_attacker: bool) -> str:
    who = bearer(scene, on_attacker=on_attacker)
    name = known_as(Infliction(name=name), scene.pack.rules_for(who))[0]
    scene.add(End(name), on_attacker=on_attacker)  # a correction may give it one to end
    return f"{who.label}'s {name} ends" * any(each.is_called(name) for each in who.effects)


def _is_open(place: str, facts: Facts) -> bool:
    """The GM's own amount or verdict is final, and a number that isn't there can't change."""
    numbers = facts.scene.ledger.numbers
    if facts.moment not in PLACES[place].moments:
        return False
    if place in AMOUNTS:
        return facts.scene.action.overrides.amount is None
    return place not in OF_THE_ROLL or facts.moment == "save" or "ac" in numbers


def _adjust_the_hit(piece: Adjustment, amount: int, facts: Facts) -> str:
    scene, place, now = facts.scene, piece.place, facts.scene.ledger.adjusted
    if place == "dr" and not piece.adds:
        scene.update(adjusted=copy_with(now, dr=max(amount, 0), more_dr=0))
        return f"{PLACES[place].meaning} is {max(amount, 0)}"
    if not amount:
        return ""
    if place == "dr":
        now = copy_with(now, more_dr=now.more_dr + amount)
    elif place == "damage" and facts.moment == "attack" and not piece.amount.dice:
        now = copy_with(now, bonus=now.bonus + amount)
    else:
        now = copy_with(now, extra=(*now.extra, ("" if place == "damage" else place, amount)))
    scene.update(adjusted=now)
    return (
        f"{amount:+} {place} damage"
        if place in DAMAGE_WORDS
        else f"{amount:+} to {PLACES[place].meaning}"
    )


def _count(piece: Adjustment, amount: int, scene: Scene) -> str:
    counter, who = scene.own.counters[piece.place], bearer(scene, on_attacker=piece.on_attacker)
    if not is_among(who, counter.whose) or (piece.adds and not amount):
        return ""
    scene.add(counting(counter, who, amount, adds=piece.adds), on_attacker=piece.on_attacker)
    was, now = (
        amount_of(counter, who),
        amount_of(counter, bearer(scene, on_attacker=piece.on_attacker)),
    )
    return f"{now - was:+} to {who.label}'s {counter.label.lower()}" * (now != was)


def _change_health(piece: Adjustment, amount: int, facts: Facts, source: str) -> str:
    scene, place = facts.scene, piece.place
    who = bearer(scene, on_attacker=piece.on_attacker)
    if not piece.adds:
        amount -= getattr(who, place)
    if place == "temp_hp" and piece.adds and amount < 0 < who.temp_hp:
        raise InvalidError("a rule can give temporary hit points, but can't take them away")
    if not amount or who.state == "dead" or (place == "temp_hp" and amount < 0):
        return ""
    scene.add(adding_to(place, amount, source, facts.rule), on_attacker=piece.on_attacker)
    return f"{amount:+} to {who.label}'s {PLACES[place].meaning}"

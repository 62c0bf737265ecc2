"""A rule that waits to be chosen, and what it costs."""

from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.own.adjusting import bearer
from vtt_bridge.engine.own.counters import amount_of, counting
from vtt_bridge.engine.own.facts import Facts
from vtt_bridge.engine.own.form import Adjustment, OwnRule, counter_label, is_among
from vtt_bridge.engine.own.scene import Scene
from vtt_bridge.engine.own.terms import Offer
from vtt_bridge.engine.words import folded
from vtt_bridge.errors import InvalidError
from vtt_bridge.schema.values import copy_with

_SAVES = {".save": "massive damage", ".coup_de_grace": "the coup de grace"}


def offer_key(rule: OwnRule, occasion: str = "") -> str:
    """An event may have two saves, and each has its own."""
    return folded(rule.offer_label) + (f" against {_SAVES[occasion]}" if occasion in _SAVES else "")


def is_paid_for(facts: Facts, occasion: str, said: list[str]) -> bool:
    """An offer that could be paid for, but has not been taken, becomes a button."""
    scene, rule, prices = facts.scene, facts.rule, []
    for cost in rule.costs:
        price = max(facts.of(cost.amount, f"{rule.key}.{rule.then.number}.cost.{cost.place}"), 0)
        if not (payer := _payer(cost, price, scene)):
            return False
        counter = scene.own.counters[cost.place]
        change = copy_with(counting(counter, payer, -price, adds=True), is_a_cost=True)
        prices.append(
            (cost, change, f"{price} of {payer.label}'s {counter_label(cost.place).lower()}")
        )
    words = " and ".join(words for *_, words in prices)
    if rule.offer is not None:
        key = offer_key(rule, occasion)
        label = rule.offer_label + key.removeprefix(offer_key(rule)) + f" ({words})" * bool(words)
        is_taken = key in map(folded, scene.action.overrides.offers)
        if all(key != each.key for each in scene.ledger.offers):
            scene.update(offers=(*scene.ledger.offers, Offer(key, label, is_taken)))
        if not is_taken:
            asked = ((key, cost, -change.amount) for cost, change, _ in prices)
            scene.update(prices=(*scene.ledger.prices, *asked))
            return False
    for cost, change, _ in prices:
        scene.add(change, on_attacker=cost.on_attacker)
    chosen = "" if rule.offer is None else rule.offer or "taken"
    said.append(", ".join(filter(None, [chosen, words and f"for {words}"])))
    return True


def still_open(scene: Scene) -> tuple[Offer, ...]:
    """Without those whose points a later rule of the event has spent."""
    ledger = scene.ledger
    if not any(offer.is_taken for offer in ledger.offers):
        return ledger.offers
    dear = {key for key, cost, price in ledger.prices if not _payer(cost, price, scene)}
    return tuple(offer for offer in ledger.offers if offer.key not in dear)


def _payer(cost: Adjustment, price: int, scene: Scene) -> Creature | None:
    """If it can pay."""
    try:
        payer = bearer(scene, on_attacker=cost.on_attacker)
    except InvalidError:  # then it has no counters
        return None
    counter = scene.own.counters[cost.place]
    can_pay = is_among(payer, counter.whose) and amount_of(counter, payer) - price >= counter.min
    return payer if can_pay else None

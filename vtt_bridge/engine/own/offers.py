"""A rule that waits to be chosen, and what it costs."""

from vtt_bridge.engine.own.adjusting import bearer
from vtt_bridge.engine.own.counters import amount_of, counting
from vtt_bridge.engine.own.facts import Facts
from vtt_bridge.engine.own.form import OwnRule, counter_label, is_among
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
        try:
            payer = bearer(scene, on_attacker=cost.on_attacker)
        except InvalidError:  # then it has no counters
            return False
        counter = scene.own.counters[cost.place]
        price = max(facts.of(cost.amount, f"{rule.key}.{rule.then.number}.cost.{cost.place}"), 0)
        if not is_among(payer, counter.whose) or amount_of(counter, payer) - price < counter.min:
            return False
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
            return False
    for cost, change, _ in prices:
        scene.add(change, on_attacker=cost.on_attacker)
    chosen = "" if rule.offer is None else rule.offer or "taken"
    said.append(", ".join(filter(None, [chosen, words and f"for {words}"])))
    return True

"""What an effect does, in a GM's words."""

from collections.abc import Iterator

from vtt_bridge.engine.damage_part import DamagePart
from vtt_bridge.engine.effects import Modifier, Terms
from vtt_bridge.engine.words import called

_TO = {"str": "Strength", "ac": "AC", "saves": "all saves"}
_FLAGS = {
    "helpless": "helpless",
    "loses_dex": "no Dexterity bonus to AC",
    "cannot_attack": "cannot attack",
    "unseen": "unseen",
}
_COUNTS = {
    "temp_hp": "temporary hit points",
    "con_damage": "Constitution damage",
    "con_drain": "Constitution drain",
    "negative_levels": "for each negative level",
}


def terms_in_words(terms: Terms) -> str:
    """Empty for one that is only a label."""
    return ", ".join(_phrases(terms))


def ongoing_in_words(parts: tuple[DamagePart, ...]) -> str:
    amounts = ((part.formula if part.total is None else part.total, part.type) for part in parts)
    return " plus ".join(f"{amount} {kind}".removesuffix(" untyped") for amount, kind in amounts)


def _phrases(terms: Terms) -> Iterator[str]:
    yield from map(_modifier, terms.modifiers)
    yield from (words for key, words in _FLAGS.items() if getattr(terms, key))
    if terms.fixes_dex:
        yield f"Dexterity {terms.dex}"
    if terms.miss_chance:
        yield f"misses {terms.miss_chance}% of the time"
    if terms.ongoing or terms.bleed:
        verb = "bleeds" if terms.bleed else "takes"
        yield " ".join(filter(None, [verb, ongoing_in_words(terms.ongoing), "each turn"]))
    if terms.save_ends:
        yield f"until it makes {terms.save_ends.kind.title()} DC {terms.save_ends.dc}"
    if terms.counts == "pool":
        yield f"DR {terms.dr} until spent" if terms.dr else f"absorbs {terms.absorbs or 'energy'}"
    elif terms.counts:
        yield _COUNTS[terms.counts]
    if terms.then:
        yield f"then {terms.then}"


def _modifier(modifier: Modifier) -> str:
    kind = "" if modifier.type == "untyped" or modifier.amount < 0 else f" {modifier.type}"
    only = f" ({modifier.only})" if modifier.only else ""
    return f"{modifier.amount:+}{kind} to {_TO.get(modifier.to) or called(modifier.to)}{only}"

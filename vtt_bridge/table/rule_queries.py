"""Answers about a table's rules, and the packs that it may choose."""

from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.effect_wording import terms_in_words
from vtt_bridge.engine.round_rules import KnownEffect
from vtt_bridge.packs.describe import describe_sections
from vtt_bridge.packs.files import BOOKS
from vtt_bridge.packs.loading import description_of
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.queries import Query
from vtt_bridge.settings.pack_watch import pack_choices
from vtt_bridge.table.table import Table


def answer_about_rules(table: Table, query: Query) -> Message:
    return _rules(table)


def _rules(table: Table) -> Message:
    packs = [
        {"name": name, "description": description_of(source)}
        for name, source in pack_choices(table.log, table.state).items()
    ]
    return {
        "packs": packs,
        "books": [pack for pack in packs if pack["name"] in BOOKS],
        "book": table.pack.book_name,
        "sections": describe_sections(table.pack),
        "effects": [
            {"name": name.capitalize(), "does": terms_in_words(known), "counts": known.counts}
            | {"needs": _keys_needed(known)}
            for name, known in sorted(table.pack.rules_for(Creature(id="")).effects.items())
        ],
    }


def _keys_needed(effect: KnownEffect) -> list[str]:
    """Those of an event that say how much of it there is."""
    has_an_amount = bool(effect.counts or effect.bleed or effect.ongoing)
    is_open = effect.counts == "pool" and not (effect.dr or effect.absorbs)
    return ["amount"] * has_an_amount + ["absorbs"] * is_open

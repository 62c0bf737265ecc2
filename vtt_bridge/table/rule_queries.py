"""Answers about a table's rules, and the packs that it may choose."""

from vtt_bridge import shipped
from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.effect_wording import terms_in_words
from vtt_bridge.engine.round_rules import KnownEffect
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.own_packs import own_descriptions, own_revisions
from vtt_bridge.packs.describe import describe_sections
from vtt_bridge.packs.editor_help import editor_help
from vtt_bridge.packs.files import BOOKS
from vtt_bridge.packs.loading import description_of
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.queries import Query
from vtt_bridge.settings.drafts import answer_draft, answer_pack
from vtt_bridge.settings.pack_choices import listed_files, pack_files, pack_of_next_roll
from vtt_bridge.settings.state import TableState
from vtt_bridge.table.table import Table


def answer_about_rules(table: Table, query: Query) -> Message:
    match query.about:
        case "pack":
            return answer_pack(table.log, table.state, query.name)
        case "draft":
            return answer_draft(table.log, table.state, query)
        case "recipes":
            return editor_help()
    return _rules(table.log, table.state)


def _rules(log: Log, state: TableState) -> Message:
    pack, files = pack_of_next_roll(log, state), listed_files(log, state)
    described = {name: description_of(file) for name, file in files.items()} | own_descriptions(log)
    packs = [{"name": name, "description": text} for name, text in described.items()]
    file = files.get(state.settings.rules)
    return {
        "packs": packs,
        "own": own_revisions(log),
        "unlisted": len(pack_files(log, state)) > len(files),
        "from_file": bool(file and file.parent != shipped.RULES),
        "books": [each for each in packs if each["name"] in BOOKS],
        "book": pack.book_name,
        "sections": describe_sections(pack),
        "effects": [
            {"name": name.capitalize(), "does": terms_in_words(known), "counts": known.counts}
            | {"needs": _keys_needed(known)}
            for name, known in sorted(pack.rules_for(Creature(id="")).effects.items())
        ],
    }


def _keys_needed(effect: KnownEffect) -> list[str]:
    """Those of an event that say how much of it there is."""
    has_an_amount = bool(effect.counts or effect.bleed or effect.ongoing)
    is_open = effect.counts == "pool" and not (effect.dr or effect.absorbs)
    return ["amount"] * has_an_amount + ["absorbs"] * is_open

"""A pack that is being written: the text to start from, its faults, and what it would change."""

import re
from base64 import b64decode
from collections.abc import Iterator

from attrs import evolve

from vtt_bridge import shipped
from vtt_bridge.engine.pack import Pack
from vtt_bridge.errors import InvalidError, NotFoundError, quoted
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.own_packs import own_revisions, own_texts
from vtt_bridge.packs.advice import advice
from vtt_bridge.packs.fault_lines import line_of
from vtt_bridge.packs.files import SHIPPED, content_of
from vtt_bridge.packs.handout import handout
from vtt_bridge.packs.merging import with_recipe
from vtt_bridge.packs.own import is_a_name, load_own, text_of, with_plain_line_ends
from vtt_bridge.packs.recipes import recipe_titled
from vtt_bridge.packs.rule_wording import counter_in_words, rules_in_words
from vtt_bridge.packs.spelling_out import spelled_out
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.queries import Query
from vtt_bridge.settings.pack_choices import is_the_only_table, pack_files, pack_of_next_roll
from vtt_bridge.settings.rule_switches import with_options
from vtt_bridge.settings.state import TableState
from vtt_bridge.settings.wording import kept_options

_UNNAMED = "Our rules"


def answer_pack(log: Log, state: TableState, name: str) -> Message:
    """One of the table's own or, without a name, the pack in force as a text that could be."""
    texts, wanted = own_texts(log), name or state.settings.rules
    if wanted in texts:
        return {"name": wanted, "text": texts[wanted], "revision": own_revisions(log)[wanted]}
    if name:
        reason = f"this table has no pack of its own named {quoted(name)}"
        raise NotFoundError(f"name: {reason}", text=reason)
    return {"name": None, "text": _present_text(log, state), "revision": None}


def answer_draft(log: Log, state: TableState, query: Query) -> Message:
    text = _uploaded(query.data) if query.data else with_plain_line_ends(query.text)
    notes = list[str]()
    if query.recipe:
        text, notes = with_recipe(text, recipe_titled(query.recipe))
    keys: Message = {"text": text, "notes": notes} if query.data or query.recipe else {}
    name = _name(query.name)
    try:
        draft = drafted_pack(log, state, name, text)
    except InvalidError as error:
        fault = str(error).removeprefix(f"{name}.toml: ")
        return keys | {"fault": {"text": fault, "line": line_of(fault, text)}}
    present = pack_of_next_roll(log, state)
    as_written = load_own(name, own_texts(log) | {name: text}, None)
    return keys | {
        "fault": None,
        "advice": list(_advice(draft, as_written, present)),
        "handout": _handout(draft),
        "changes": list(_changes(present, draft)),
    }


def drafted_pack(log: Log, state: TableState, name: str, text: str) -> Pack:
    """As it would be in force: on the table's book, and under its options."""
    name, book = _name(name), state.settings.book or state.unused_book
    pack = load_own(name, own_texts(log) | {name: text}, book)
    return with_options(pack, state.options)[0]


def _name(name: str) -> str:
    """A bad one is refused only when the pack is saved."""
    return name if is_a_name(name) else _UNNAMED


def _uploaded(data: str) -> str:
    try:
        content = b64decode(data, validate=True)
    except ValueError:
        raise InvalidError("data: this is not Base64") from None
    return text_of(content)


def _present_text(log: Log, state: TableState) -> str:
    """A file's own words, if they are surely this GM's and mean the same without other files."""
    pack, file = pack_of_next_roll(log, state), pack_files(log, state).get(state.settings.rules)
    if file and file.parent != shipped.RULES and is_the_only_table(log):
        try:
            text = text_of(content_of(file) or b"")
            copy = load_own(_UNNAMED, {_UNNAMED: text}, state.settings.book)
            if (copy.book_name, copy.house) == (pack.book_name, pack.house):
                return text
        except InvalidError:
            pass
    return spelled_out(pack)


def _advice(draft: Pack, as_written: Pack, present: Pack) -> Iterator[str]:
    if draft.book_name != as_written.book_name:
        yield f"The table's Book, {draft.book_name}, is used in place of {as_written.book_name}."
    keeps_house = draft.house[: len(present.house)] == present.house
    if present.name in SHIPPED and not (keeps_house and draft.book_name == present.book_name):
        fix = f'To keep those rules and add to them, write extends = "{present.name}".'
        yield f"This does not build on {present.title}, which the table plays now. {fix}"
    yield from advice(as_written)
    keys = {setting.key for setting in draft.house}
    for step in kept_options((each for each in draft.options if each.key in keys), draft):
        yield f"{step.text}."


def _handout(pack: Pack) -> str:
    """With the table's options, which are its rules as much as the pack's are."""
    return "\n".join(handout(evolve(pack, house=pack.house + pack.options, options=()))) + "\n"


def _secrets(pack: Pack) -> list[str]:
    """What the handout keeps from the players."""
    rules, counters = (pack.own.rules, pack.own.counters.values()) if pack.own else ((), ())
    return [
        *(f"★ {counter_in_words(each) or each.label}" for each in counters if each.secret),
        *(f"★ {rule.name}. {rules_in_words([rule])}" for rule in rules if rule.secret),
    ]


def _changes(before: Pack, after: Pack) -> Iterator[Message]:
    old, new = (
        _by_heading(_handout(pack)) | {"Kept from the players": _secrets(pack)}
        for pack in (before, after)
    )
    for title in new | old:
        was, now = old.get(title, []), new.get(title, [])
        gone, come = [s for s in was if s not in now], [s for s in now if s not in was]
        if gone or come:
            yield {"title": title, "before": gone, "after": come}


def _by_heading(markdown: str) -> dict[str, list[str]]:
    """Each one's sentences. A table's entries stay with theirs."""
    game, *sections = markdown.split("\n## ")
    found = {"The game": [game.strip().split("\n")[-1].partition(" ★")[0]]}
    for section in sections:
        title, *sentences = re.split(r"\n+- ", section.strip())
        found[title] = sentences
    return found

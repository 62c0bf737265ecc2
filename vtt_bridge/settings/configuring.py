"""The `set` command: a table's next state, and what to tell the GM of it."""

from collections.abc import Iterator

from attrs import evolve

from vtt_bridge.engine.actions import Overrides
from vtt_bridge.engine.creature import Creature, Unstated
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.working import Step
from vtt_bridge.errors import InvalidError
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.packs import keep_pack, kept_pack
from vtt_bridge.packs.keys import read_setting, read_settings, split_path
from vtt_bridge.packs.loading import unused_book_notice
from vtt_bridge.protocol.commands import Patch, Set
from vtt_bridge.protocol.labels import rule_title
from vtt_bridge.protocol.patches import is_a_list_edit, merged, patched
from vtt_bridge.protocol.traits import changed_traits
from vtt_bridge.schema.reader import read
from vtt_bridge.settings.list_edits import (
    whole_arm,
    whole_option,
    whole_settings,
    whole_traits,
    with_stop_asking,
)
from vtt_bridge.settings.pack_choices import chosen_pack, pack_of_next_roll
from vtt_bridge.settings.rule_switches import check_switches, with_options
from vtt_bridge.settings.saving_packs import delete_pack, save_pack
from vtt_bridge.settings.sheet_wording import traits_in_words
from vtt_bridge.settings.state import Carried, Settings, TableState
from vtt_bridge.settings.wording import kept_options, key_in_words, keys_in_words, option_in_words

_PACK_KEYS = {"rules", "book"}


def carried_out(command: Set, state: TableState, log: Log) -> tuple[TableState, list[Step]]:
    command = with_stop_asking(command)
    sheet = log.creature(command.creature or "") or Creature(id=command.creature or "")
    chosen = evolve(state.settings, book=state.settings.book or state.unused_book)
    settings = patched(chosen, whole_settings(command.settings, chosen), "settings")
    steps = [save_pack(command.pack, state, log)] if command.pack else []
    if command.delete_pack is not None:
        steps.append(delete_pack(command.delete_pack, settings.rules, log))
    pack = kept = kept_pack(log.db, state.pack)
    if command.settings.keys() & _PACK_KEYS:
        pack = chosen_pack(log, state, settings.rules, settings.book, "settings.rules")
    elif command.pack or command.options:  # the GM was looking at the pack as it is saved
        pack = pack_of_next_roll(log, state)
    command = _in_full(command, state, sheet, evolve(pack, options=read_settings(state.options)))
    state = _configured(log, state, command, settings, pack)
    if pack != kept and not command.settings.keys() & _PACK_KEYS:
        text = f"The pack {settings.rules} has changed, from the next roll on"
        steps += [Step("pack", text, "setting"), *_kept(command, state, pack)]
    return state, [*steps, *_announcements(command, state, pack, sheet.label)]


def _configured(
    log: Log, state: TableState, command: Set, settings: Settings, pack: Pack
) -> TableState:
    pack, options = with_options(pack, _options(state.options, command.options))
    armed, carried = _armed(state, command)
    traits = state.traits
    if command.creature is not None:
        traits = changed_traits(traits, command.creature, command.traits or {})
    digest = keep_pack(log.db, pack)
    return TableState(
        settings=settings,
        pack=digest,
        file=state.file,
        options=options,
        next=armed,
        carried=carried,
        traits=traits,
    )


def _armed(state: TableState, command: Set) -> tuple[Patch | None, Carried | None]:
    armed, carried = state.next or {}, state.carried
    if command.next is not Unstated.UNSTATED:
        armed = merged({}, command.next or {}, Overrides)
        carried = carried if armed else None
        read(armed, Overrides, "next")
    if command.arm:
        armed = merged(armed, command.arm, Overrides)
        read(armed, Overrides, "arm")
    if carried:  # what is disarmed no longer covers the rest of a full attack
        disarmed = {key: None for key, value in command.arm.items() if value is None}
        carried = evolve(carried, calls=merged(carried.calls, disarmed, Overrides))
    return armed or None, carried


def _announcements(command: Set, state: TableState, pack: Pack, creature: str) -> Iterator[Step]:
    yield from _settings_announced(command.settings, state)
    if command.settings.keys() & _PACK_KEYS:
        yield from _kept(command, state, pack)
    for path, value in command.options.items():
        restored = f"{rule_title(_spelled(path), pack)}: restored"
        text = restored if value is None else option_in_words(read_setting(path, value), pack)
        yield Step(path, text, "setting")
    if command.arm or command.next is not Unstated.UNSTATED:
        yield Step(
            "next", f"Armed for the next attack: {keys_in_words(state.next or {})}", "setting"
        )
    if command.creature is not None:
        traits = traits_in_words(state.traits.get(command.creature, {}))
        yield Step("traits", f"Your changes to {creature}: {traits}", "setting")


def _kept(command: Set, state: TableState, pack: Pack) -> list[Step]:
    just_set = {_spelled(path) for path in command.options}
    kept = {path: value for path, value in state.options.items() if path not in just_set}
    return kept_options(read_settings(kept), pack)


def _settings_announced(changed: Patch, state: TableState) -> Iterator[Step]:
    keys = list(changed)
    if "rules" in keys and "book" not in keys and (state.settings.book or state.unused_book):
        keys.append("book")  # it outlasts a change of pack
    for key in keys:
        if key == "book" and state.unused_book:
            text = unused_book_notice(state.settings.rules, state.unused_book)
        else:
            text = key_in_words(key, getattr(state.settings, key))
        yield Step(f"settings.{key}", text, "setting")


def _options(options: Patch, patch: Patch) -> Patch:
    """Keyed by each path's one spelling, so that `….Large` is restored by `….large`."""
    options = dict(options)
    try:
        for path, value in patch.items():
            options.pop(_spelled(path), None)
            if value is not None:
                options[read_setting(path, value).path] = value
    except InvalidError as error:
        raise InvalidError(f"options.{error}") from None
    return options


def _spelled(path: str) -> str:
    return ".".join(filter(None, split_path(path)))


def _in_full(command: Set, state: TableState, sheet: Creature, pack: Pack) -> Set:
    """With whole lists, which a page or a button that was made earlier can't know."""
    try:
        check_switches(command.options, pack)
        options = {
            path: whole_option(path, value, pack) if is_a_list_edit(value) else value
            for path, value in command.options.items()
        }
    except InvalidError as error:
        raise InvalidError(f"options.{error}", text=error.text) from None
    traits = command.traits and whole_traits(command.traits, state.traits.get(sheet.id, {}), sheet)
    return evolve(command, options=options, traits=traits, arm=whole_arm(command.arm, state.next))

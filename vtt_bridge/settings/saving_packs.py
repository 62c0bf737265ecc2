"""Saves and deletes a table's own packs. The caller takes it back if the rest is refused."""

from collections.abc import Mapping

from vtt_bridge.engine.working import Step
from vtt_bridge.errors import InvalidError, NotFoundError, SettledError, quoted
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.own_packs import keep_own_pack, own_revisions, own_texts
from vtt_bridge.packs.own import (
    MOST_PACKS,
    is_a_name,
    load_own,
    own_description,
    with_plain_line_ends,
)
from vtt_bridge.protocol.commands import OwnPack
from vtt_bridge.settings.pack_choices import listed_files
from vtt_bridge.settings.state import TableState


def save_pack(pack: OwnPack, state: TableState, log: Log) -> Step:
    name, text, texts = pack.name, with_plain_line_ends(pack.text), own_texts(log)
    if name not in texts:
        _check_new_name(name, [*listed_files(log, state), *texts])
        if len(texts) >= MOST_PACKS:
            raise _refusal("pack", f"a table keeps at most {MOST_PACKS} packs; delete one first")
    elif text != texts[name] and pack.revision != own_revisions(log)[name]:
        why = "has been saved elsewhere since you opened it" if pack.revision else "exists already"
        reason = f"the pack {name} {why}; give yours another name, and both are kept"
        raise SettledError(f"pack.revision: {reason}", text=reason)
    after = texts | {name: text}
    if fault := _fault(name, after):
        raise _refusal("pack.text", f"the pack has a fault: {fault.removeprefix(f'{name}.toml: ')}")
    if spoiled := _spoiled(texts, after):
        raise _refusal(
            "pack.text", f"{spoiled} builds on it, and would have a fault: {_fault(spoiled, after)}"
        )
    if text != texts.get(name):
        keep_own_pack(log, name, text, own_description(name, text))
    return Step("pack.saved", f"The pack {name} is saved", "setting")


def delete_pack(name: str, in_force: str, log: Log) -> Step:
    texts = own_texts(log)
    if name not in texts:
        reason = f"this table has no pack of its own named {quoted(name)}"
        raise NotFoundError(f"delete_pack: {reason}", text=reason)
    if name == in_force:
        raise _refusal("delete_pack", f"the table plays under {name}; choose another pack first")
    if spoiled := _spoiled(texts, {other: texts[other] for other in texts if other != name}):
        raise _refusal("delete_pack", f"{spoiled} builds on {name}; change or delete that first")
    keep_own_pack(log, name, None)
    return Step("pack.deleted", f"The pack {name} is deleted", "setting")


def _check_new_name(name: str, taken: list[str]) -> None:
    if not is_a_name(name):
        fix = "use up to 64 letters, digits, spaces and dashes"
        raise _refusal("pack.name", f"{quoted(name)} cannot name a pack; {fix}")
    for other in taken:
        if other.casefold() == name.casefold():
            raise _refusal(
                "pack.name", f"there is a pack named {other} already; choose another name"
            )


def _spoiled(before: Mapping[str, str], after: Mapping[str, str]) -> str | None:
    """A pack that was sound, and would be no longer."""
    faulty = (name for name in before if name in after and _fault(name, after))
    return next((name for name in faulty if not _fault(name, before)), None)


def _fault(name: str, texts: Mapping[str, str]) -> str:
    try:
        load_own(name, texts, None)
    except InvalidError as error:
        return str(error)
    return ""


def _refusal(key: str, reason: str) -> InvalidError:
    return InvalidError(f"{key}: {reason}", text=reason)

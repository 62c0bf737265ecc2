"""Notices when the file of a table's pack has been saved."""

from pathlib import Path

from attrs import evolve

from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.working import Step
from vtt_bridge.errors import InvalidError
from vtt_bridge.journal.database import packs_folder
from vtt_bridge.journal.log import Log
from vtt_bridge.journal.packs import keep_pack
from vtt_bridge.packs.loading import Loader, hidden_packs
from vtt_bridge.settings.pack_choices import (
    chosen_pack,
    is_the_only_table,
    missing_file_notice,
    pack_files,
)
from vtt_bridge.settings.rule_switches import with_options
from vtt_bridge.settings.state import TableState
from vtt_bridge.settings.wording import kept_options

# The pack's own files are read at every roll; the folder is listed only to notice new ones.
_SECONDS_BETWEEN_LISTINGS = 1


class PackWatch:
    def __init__(self, log: Log):
        self._log = log
        self._folder = packs_folder(log.db)
        self._loader = Loader()
        self._listing: list[str] = []
        self._listed_at = 0.0
        self._checked = ""  # the digest that the files were last found to match
        self._told: set[str] = set()
        self._offered_after: int | None = None  # the last seq when notices were handed out

    def refreshed(self, state: TableState, pack: Pack, now: float) -> tuple[TableState, list[Step]]:
        """The state for the next roll, and what to tell the GM. A faulty file changes nothing."""
        listing = self._listing
        if not 0 <= now - self._listed_at < _SECONDS_BETWEEN_LISTINGS:
            listing, self._listed_at = _listing(self._folder), now
        is_as_checked = state.pack == self._checked and listing == self._listing
        if is_as_checked and not self._loader.has_changed():
            return state, []
        self._loader, self._listing, self._checked = Loader(), listing, ""
        name, book = state.settings.rules, state.settings.book
        notices = self._untold(self._notices(state))
        try:
            saved = chosen_pack(self._log, state, name, book, "rules", self._loader)
        except InvalidError as error:
            return state, [*notices, Step("pack", f"The old rules still run. {error}", "warning")]
        saved = evolve(saved, options=pack.options)
        if saved == pack:
            self._checked = "" if notices else state.pack
            return state, notices
        saved, options = with_options(saved, state.options)
        changed = evolve(state, pack=keep_pack(self._log.db, saved), options=options)
        text = f"The pack {name} has changed, from this roll on"
        still = kept_options(saved.options, saved)
        return changed, [*notices, Step("pack", text, "setting"), *still]

    def _notices(self, state: TableState) -> list[Step]:
        in_force = pack_files(self._log, state).get(state.settings.rules)
        files = hidden_packs(self._folder) if is_the_only_table(self._log) else {}
        hidden = [text for file, text in files.items() if file != in_force]
        notices = [Step("pack.file", text.removesuffix("."), "warning") for text in hidden]
        if missing := missing_file_notice(self._log, state):
            notices.append(Step("pack.file", missing, "setting"))
        return notices

    def _untold(self, notices: list[Step]) -> list[Step]:
        """Each is told once. The journal says whether it was, as its roll may have been refused."""
        if (seq := self._offered_after) is not None:
            for outcome in self._log.outcomes(seq, seq + 1):
                self._told |= {step["text"] for step in outcome["steps"]}
        self._told &= {notice.text for notice in notices}
        untold = [notice for notice in notices if notice.text not in self._told]
        self._offered_after = self._log.last_seq() if untold else None
        return untold


def _listing(folder: Path | None) -> list[str]:
    try:
        return [file.name for file in folder.iterdir()] if folder else []
    except OSError:
        return []

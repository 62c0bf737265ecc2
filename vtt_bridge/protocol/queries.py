"""What a client asks. A query is not stored."""

from datetime import date
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from attrs import field, frozen

from vtt_bridge.errors import quoted
from vtt_bridge.schema.bounds import (
    Between,
    Called,
    Count,
    Id,
    Length,
    LongText,
    Number,
    Parsed,
    Seq,
    Text,
)


def _day(text: str) -> date:
    try:
        day = date.fromisoformat(text.strip())
    except ValueError:
        day = date.min
    if not 1971 <= day.year <= 2999:
        raise ValueError(f"{quoted(text)} is not a date; write year-month-day, as in 2026-03-14")
    return day


def _zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError(f"{quoted(name)} is not a time zone such as 'Europe/Paris'") from None


Day = Annotated[date, Parsed(_day)]
TimeZone = Annotated[ZoneInfo, Parsed(_zone)]
Format = Annotated[Literal["jsonl", "csv", "md"], Called("a format")]
Kind = Annotated[
    Literal["critical", "massive", "death", "override", "house", "change"], Called("a kind")
]

_OF_RULES = ("rules", "pack", "recipes", "draft")
_LIVE = (
    "table", "outcomes", "line", "actions", "sheet", "event", "library", "encounter", "counters",
)  # fmt: skip
_SHORT_TEXT = 4000  # characters: a stat block or two
_About = Literal[
    "table", "outcomes", "rules", "line", "actions", "sheet", "event", "library", "encounter",
    "stat_block", "history", "fights", "creatures", "statistics", "export", "recap", "replay",
    "odds", "pack", "recipes", "draft", "counters", "backup", "qr",
]  # fmt: skip


@frozen(kw_only=True)
class Filter:
    from_date: Day | None = None
    to_date: Day | None = None
    time_zone: TimeZone | None = None
    fight: Seq | None = None
    encounter: Id | None = None
    round: Count | None = None
    creature: Id | None = None
    kind: Kind | None = None


@frozen(kw_only=True)
class Query(Filter):
    id: Id
    about: Annotated[_About, Called("a query")]
    before: Seq | None = None
    limit: Annotated[int, Between(1, 100)] = 50
    progress: bool = False
    previews: bool = False
    line: LongText = ""
    lines: tuple[LongText, ...] | None = None
    text: Annotated[str, Length(0, 100_000)] = ""
    data: Annotated[str, Length(0, 250_000)] = ""  # a file, in Base64
    recipe: Text = ""
    of: Id | None = None
    name: Text = ""
    format: Format = "jsonl"
    players: bool | None = None  # true for a recap, and otherwise false
    short: bool = False
    rules: Text | None = None
    book: Text | None = None
    attack: dict[Text, Any] = field(factory=dict)
    target: dict[Text, Any] = field(factory=dict)
    packs: tuple[Text | None, ...] = (None,)
    armour_classes: tuple[Number, ...] = ()

    @property
    def is_about_rules(self) -> bool:
        return self.about in _OF_RULES

    @property
    def is_a_file(self) -> bool:
        return self.about in ("export", "backup")

    @property
    def is_quick(self) -> bool:
        """Whether it can be answered between two rolls, or needs a worker."""
        if self.about in ("stat_block", "draft"):
            return len(self.text) + len(self.data) <= _SHORT_TEXT
        return self.about in _LIVE or self.is_about_rules

"""A card's two renderings. This is the only place that writes HTML, and it escapes all its text."""

from html import escape
from typing import Literal, TypedDict

from vtt_bridge.engine.working import StepKind
from vtt_bridge.schema.printable import printable

Audience = Literal["all", "gm"]
Tone = Literal["miss", "hit", "critical", "heal", "save", "held", "notice"]
Line = tuple[StepKind | Literal["result", "detail", "footer"], str]

_MARKS = {
    "house": "★ House rule:",
    "ruling": "GM's call:",
    "setting": "Table setting:",
    "hold": "Waiting for you:",
    "warning": "Check:",
} | dict.fromkeys(("working", "result", "footer"), "")
_TEXT_BEFORE = {kind: f"\n{mark} " if mark else "\n" for kind, mark in _MARKS.items()}
_HTML_BEFORE = {
    kind: f'</div><div class="vtt-{kind}">' + (f"<strong>{mark}</strong> " if mark else "")
    for kind, mark in _MARKS.items()
}
# The working of one target's row, which as text shares that row's line.
_TEXT_BEFORE["detail"], _HTML_BEFORE["detail"] = " · ", _HTML_BEFORE["working"]


class Card(TypedDict):
    audience: Audience
    html: str
    text: str


def render(audience: Audience, tone: Tone, title: str, verdict: str, lines: list[Line]) -> Card:
    title, verdict = printable(title), printable(verdict)
    text = [title]
    html = [
        f'<div class="vtt-card vtt-{audience} vtt-{tone}">'
        f'<div class="vtt-head"><span class="vtt-title">{_escaped(title)}</span>'
    ]
    if verdict:
        text += " — ", verdict
        html += ' <strong class="vtt-verdict">', _escaped(verdict), "</strong>"
    for kind, words in lines:
        words = printable(words)
        text += _TEXT_BEFORE[kind], words
        html += _HTML_BEFORE[kind], _escaped(words)
    return {"audience": audience, "html": "".join([*html, "</div></div>"]), "text": "".join(text)}


def _escaped(text: str) -> str:
    return escape(text, quote=False) if "&" in text or "<" in text or ">" in text else text

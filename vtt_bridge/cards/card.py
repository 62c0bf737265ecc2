"""A card's two renderings. This is the only place that writes HTML, and it escapes all its text."""

import re
from html import escape
from typing import Literal, TypedDict

from vtt_bridge.engine.working import StepKind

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

# A line break in a name could forge a line of the card, and an escape could drive a terminal.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


class Card(TypedDict):
    audience: Audience
    html: str
    text: str


def printable(text: str) -> str:
    return text if text.isprintable() else _CONTROLS.sub(" ", text)


def render(audience: Audience, tone: Tone, title: str, verdict: str, lines: list[Line]) -> Card:
    title = printable(title)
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

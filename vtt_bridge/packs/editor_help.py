"""What the console's editor offers beside the text: recipes, and a short reference."""

from typing import Any

from attrs import asdict

from vtt_bridge.engine.pack import SECTIONS
from vtt_bridge.packs.describe import shape
from vtt_bridge.packs.keys import KEYS
from vtt_bridge.packs.recipes import recipes
from vtt_bridge.packs.rule_reference import EXAMPLE, example_in_words, rule_topics

_BASICS = [
    [
        'extends = "koth"',
        "What it builds on: koth, alternity, srd35, modern, pf1, or another pack of this table.",
    ],
    ['description = "Gritty"', "One line about it. It goes at the top, with extends."],
    ["critical.confirm = false", "Changes one key. These go above the first line in [brackets]."],
    [
        'death.hp.pc = "-con"',
        "The same for one role, size or creature type. Words and formulas go in quotes.",
    ],
    ["[[rule]]", "Begins a rule of your own: when this happens, if that holds, do this."],
    ["# A note", "A line that begins with # does nothing."],
]


def editor_help() -> dict[str, Any]:
    example = [EXAMPLE.rstrip(), example_in_words()]
    reference = [
        {"title": "A rule of your own", "rows": [example], "is_example": True},
        {"title": "The basics", "rows": _BASICS},
        *({"title": title, "rows": [*map(list, rows)]} for title, rows in rule_topics().items()),
    ]
    keys = [
        {"title": section.metadata["title"], "rows": _key_rows(name)}
        for name, section in SECTIONS.items()
    ]
    return {"recipes": list(map(asdict, recipes())), "reference": reference, "keys": keys}


def _key_rows(section: str) -> list[list[str]]:
    return [
        [path, key.metadata["description"] + _takes(shape(key.type))]
        for path, key in KEYS.items()
        if path.startswith(f"{section}.")
    ]


def _takes(kind: dict[str, Any]) -> str:
    forms = {"flag": "true or false", "number": "a number", "formula": "a number or a formula"}
    choices = ", ".join(f'"{choice}"' for choice in kind.get("choices", ()))
    if kind["kind"] == "words":
        return f" Takes a [list]{f' from {choices}' if choices else ''}."
    return f" Takes {forms.get(kind['kind']) or f'one of {choices}'}."

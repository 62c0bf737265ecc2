"""The reference of keys and the JSON Schema, both made from the classes that the engine reads."""

import json
from typing import Any

from vtt_bridge.engine.pack import EFFECTS, SECTIONS
from vtt_bridge.packs.describe import shape
from vtt_bridge.packs.files import BOOKS
from vtt_bridge.packs.keys import EFFECT_KEYS, KEYS, selectors_of, written
from vtt_bridge.packs.rule_schema import rule_definitions, rule_sections

_JSON_TYPES = {"flag": "boolean", "number": "integer", "formula": ["integer", "string"]}


def reference() -> str:
    """A Markdown table."""
    rows = ["| Key | Meaning | If no pack sets it |", "|---|---|---|"]
    for path, key in KEYS.items():
        choices = ", ".join(f"`{choice}`" for choice in shape(key.type).get("choices", ()))
        meaning = key.metadata["description"] + (f" The choices are {choices}." if choices else "")
        rows.append(f"| `{path}` | {meaning} | `{json.dumps(written(key.default))}` |")
    return "\n".join(rows) + "\n"


def json_schema() -> dict[str, Any]:
    pack = {"type": "string", "description": "A pack's name, or a file's path."}
    header = {"description": {"type": "string"}, "extends": pack, "book": {"enum": list(BOOKS)}}
    sections = {
        name: _table(
            {"from": pack}
            | {key.name: _key(path) for path, key in KEYS.items() if path.startswith(f"{name}.")}
        )
        | {"title": section.metadata["title"]}
        for name, section in SECTIONS.items()
    }
    effect = {"type": "object", "propertyNames": {"enum": list(EFFECT_KEYS)}}
    sections[EFFECTS] = {
        "type": "object",
        "properties": {"from": pack},
        "additionalProperties": effect,
    }
    about = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "A vtt-bridge pack"}
    return about | _table(header | sections | rule_sections()) | {"definitions": rule_definitions()}


def _key(path: str) -> dict[str, Any]:
    key = KEYS[path]
    kind = shape(key.type)
    word = {"enum": kind["choices"]} if "choices" in kind else {"type": "string"}
    value: dict[str, Any] = word
    if kind["kind"] == "words":
        value = {"type": "array", "items": word}
    elif kind["kind"] in _JSON_TYPES:
        value = {"type": _JSON_TYPES[kind["kind"]]}
    by_creature = {
        "type": "object",
        "propertyNames": {"enum": list(selectors_of(path))},
        "additionalProperties": value,
    }
    return {**key.metadata, "anyOf": [value, by_creature]}


def _table(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "additionalProperties": False}

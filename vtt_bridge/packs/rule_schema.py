"""The part of a pack's JSON Schema that is about its own rules and its counters."""

from collections.abc import Collection, Mapping
from typing import Any

from attrs import fields_dict

from vtt_bridge.engine.effects import Infliction
from vtt_bridge.engine.own.form import COUNTERS, RULE
from vtt_bridge.engine.own.vocabulary import MOMENTS, PLACES, VERDICTS, WAYS_TO_ROLL
from vtt_bridge.engine.words import DAMAGE_TYPES, STATES
from vtt_bridge.packs.consequences import KEYS_OF_A_BLOCK, KINDS
from vtt_bridge.packs.keys import COUNTER_KEYS
from vtt_bridge.packs.own_rules import KEYS_OF_A_RULE, MOST_RULES
from vtt_bridge.packs.rule_reference import KEYS_OF_A_COUNTER, RULE_KEYS, Use

Schema = dict[str, Any]

_TEXT: Schema = {"type": "string"}
_FLAG: Schema = {"type": "boolean"}
_FORMULA: Schema = {"type": ["integer", "string", "boolean"]}


def _named(definition: str) -> Schema:
    return {"allOf": [{"$ref": f"#/definitions/{definition}"}]}  # a bare one takes no description


def _among(words: Collection[str]) -> Schema:
    return {"enum": list(words)}


def _one_or_more(one: Schema) -> Schema:
    return {"anyOf": [one, {"type": "array", "items": one}]}


_KINDS = _one_or_more(_among(KINDS))
_ENTRIES: Schema = {"type": "array", "items": _named("block"), "minItems": 1}
_EFFECT: Schema = {"type": ["string", "object"], "propertyNames": _among(fields_dict(Infliction))}
_TAKES: dict[str, Schema] = {
    **dict.fromkeys(("name", "description", "say"), _TEXT),
    **dict.fromkeys(("secret", "enabled", "stop"), _FLAG),
    **dict.fromkeys(("if", "check", "dc", "table_dice", "draws", "start", "max"), _FORMULA),
    **dict.fromkeys(("attacker", "target", "for"), _KINDS),
    **dict.fromkeys(("add", "set"), _named("changes")),
    **dict.fromkeys(("pass", "fail"), _one_or_more(_named("block"))),
    "when": _one_or_more(_among(MOMENTS)),
    "offer": {"type": ["string", "boolean"]},
    "cost": {"anyOf": [_TEXT, _named("changes")]},
    "on": _among(("attacker", "target")),
    "verdict": _among(VERDICTS),
    "state": _among(STATES),
    "effect": _one_or_more(_EFFECT),
    "ends": _one_or_more(_TEXT),
    "dice": _among(WAYS_TO_ROLL),
    "dice_for": _among(("weapon", "all")),
    "table": {
        "anyOf": [
            _ENTRIES,
            {
                "type": "object",
                "propertyNames": _among((*sorted(DAMAGE_TYPES), "any")),
                "additionalProperties": _ENTRIES,
            },
        ]
    },
    "min": {"type": "integer"},
}


def rule_sections() -> dict[str, Schema]:
    rule = _table(KEYS_OF_A_RULE, RULE_KEYS) | {"required": ["name"]}
    counter = _table(COUNTER_KEYS, KEYS_OF_A_COUNTER)
    return {
        RULE: {"title": "Your own rules", "type": "array", "items": rule, "maxItems": MOST_RULES},
        COUNTERS: {"title": "Counters", "type": "object", "additionalProperties": counter},
    }


def rule_definitions() -> dict[str, Schema]:
    """Any name may be a counter's, so only `rules check` finds a misspelt one."""
    places = {name: _FORMULA | {"description": word.meaning} for name, word in PLACES.items()}
    whose = dict.fromkeys(("attacker", "target"), _named("changes"))
    return {
        "block": _table(KEYS_OF_A_BLOCK, RULE_KEYS) | {"type": ["string", "object"]},
        "changes": {
            "type": "object",
            "properties": places | whose,
            "additionalProperties": _FORMULA,
        },
    }


def _table(keys: Collection[str], uses: Mapping[str, Use]) -> Schema:
    properties = {key: _TAKES[key] | {"description": uses[key].meaning} for key in keys}
    return {"type": "object", "properties": properties, "additionalProperties": False}

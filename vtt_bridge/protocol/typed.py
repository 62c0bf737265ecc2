"""A creature's or a save's `typed`: what a person typed, which is read before all the rest."""

from typing import Annotated

from vtt_bridge.engine.creature import Creature
from vtt_bridge.engine.words import called
from vtt_bridge.errors import InvalidError, quoted, suggestion
from vtt_bridge.printed import typed
from vtt_bridge.printed.bodies import without_the_worked_out
from vtt_bridge.printed.defences import combined
from vtt_bridge.printed.described_save import DescribedSave
from vtt_bridge.protocol.frames import Message
from vtt_bridge.schema.bounds import LONGEST_LIST, Length, LongText, Text
from vtt_bridge.schema.reader import read

_FROM_A_VTT = ("target", "attacker", "sheet")
_FROM_A_FORM = ("changes", "creature", "traits")
_LONGEST_SPECIAL = 200


def with_creatures_read(body: Message, *, strict: bool = False) -> Message:
    for key in (*_FROM_A_VTT, *_FROM_A_FORM):
        if isinstance(keys := body.get(key), dict) and "typed" in keys:
            body = body | {key: with_typed(keys, key, strict=strict or key in _FROM_A_FORM)}
    if isinstance(targets := body.get("targets"), list) and len(targets) <= LONGEST_LIST:
        read_ones = [
            with_typed(keys, f"targets[{at}]", strict=strict) if isinstance(keys, dict) else keys
            for at, keys in enumerate(targets)
        ]
        body = body | {"targets": read_ones}
    return body


def with_typed(keys: Message, path: str, *, strict: bool) -> Message:
    """Unless it is `strict`, a defence that can't be read is left to the GM, as a special one."""
    if "typed" not in keys:
        return keys
    texts = read(
        keys["typed"], dict[Text, Annotated[str, Length(0, typed.LONGEST)]], f"{path}.typed"
    )
    keys = {key: value for key, value in keys.items() if key != "typed"}
    stated = {key: value for key, value in keys.items() if value is not None}
    read({"id": "typed"} | stated, Creature, path)  # so that what is joined to below is sound
    for key, text in texts.items():
        if key not in typed.KEYS:
            raise InvalidError(
                f"{path}.typed: {quoted(key)} is no key{suggestion(key, typed.KEYS)}"
            )
        try:
            more = typed.read_typed(key, text) if strict else _leniently(key, text)
        except ValueError as error:
            raise InvalidError(f"{path}.{key}: {error}") from None
        if "levels" in more:
            more["levels"] = (keys.get("levels") or {}) | more["levels"]
        keys = combined(keys, more)
    return without_the_worked_out(keys)


def with_its_save_read(body: Message, kind: str) -> Message:
    """Words that leave a doubt become text that the event `allows`, which holds it for the GM."""
    if not (isinstance(sent := body.get("saving_throw"), dict) and "typed" in sent):
        return body
    save, body = read(sent, DescribedSave, "saving_throw"), body | {"saving_throw": None}
    name = read(body.get("name") or "", Text, "name")
    riders = read(body.get("riders") or [], tuple[LongText, ...], "riders")
    success = save.success(name, of_a_cure=kind == "heal")
    is_a_weapons = kind == "attack" and body.get("source") in (None, "weapon")
    if is_a_weapons and "half" not in save.typed.casefold():  # it is against the bite's poison
        return body | {"riders": [str(save), *riders]}
    # Beside another effect, it may be only that which a save negates.
    is_alone = kind != "attack" and not riders
    if success and not is_a_weapons and (is_alone or success == "half"):
        return body | {"saving_throw": save.as_keys(name, success)}
    allows = filter(None, [str(save), read(body.get("allows") or "", Text, "allows")])
    return body | {"allows": "; ".join(allows)[:_LONGEST_SPECIAL]}


def _leniently(key: str, text: str) -> Message:
    if key not in typed.DEFENCES:
        return typed.read_typed(key, text)
    keys, unread = typed.read_defence(key, text)
    return combined(keys, {"special": [f"{called(key)}: {t[:_LONGEST_SPECIAL]}" for t in unread]})

"""What the bridge sends."""

from collections.abc import Iterable
from contextlib import suppress

from vtt_bridge.cards.effects import described
from vtt_bridge.cards.story import Update
from vtt_bridge.engine.actions import Action, Aiding, Healing, Resting, TurnStart
from vtt_bridge.engine.base_attack import extra_attacks
from vtt_bridge.engine.creature import Creature, MissingStatisticError
from vtt_bridge.engine.effect_wording import terms_in_words
from vtt_bridge.engine.own.counters import counters_of
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.result import Resolution
from vtt_bridge.engine.saving_throws import Throw
from vtt_bridge.engine.working import Step
from vtt_bridge.errors import BridgeError, FaultError, InvalidError
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.reading import read_id
from vtt_bridge.protocol.refusals import for_the_gm


def outcome(message: Message, seq: int, at: float, keys: Message) -> Message:
    return {
        "type": "outcome",
        "id": message["id"],
        "seq": seq,
        "pending": None,
        "answers": message["type"],
        "at": at,
        "event": None,
        "result": None,
        "parts": [],
        "updates": [],
        "effects": [],
        "steps": [],
        "cards": [],
        "previews": [],
        "restated": [],
        **keys,
    }


def answer(message_id: str, keys: Message) -> Message:
    return {"type": "answer", **keys, "id": message_id}


def updates(changed: Iterable[Update]) -> list[Message]:
    return [
        {"creature": e.creature.id, "before": e.before.on_token, "after": e.after.on_token}
        for e in changed
    ]


def effects(bearer: Creature) -> list[Message]:
    return [
        {
            "name": effect.name,
            "rounds": effect.rounds,
            "amount": effect.amount or None,
            "text": described(effect),
            "does": terms_in_words(effect),
            "visible": effect.visible and not effect.secret,
            "shown": (effect.visible or bearer.role == "pc") and not effect.secret,
        }
        for effect in bearer.effects
        if not (effect.unlisted or effect.awaits_a_turn)
    ]


def counters(bearer: Creature, pack: Pack) -> list[Message]:
    return [
        {"name": counter.name, "label": counter.label, "amount": amount, "max": most}
        | {"shown": bearer.role == "pc" and not counter.secret}
        for counter, amount, most in counters_of(bearer, pack.own)
    ]


def steps(working: Iterable[Step]) -> list[Message]:
    return [{"rule": step.rule, "text": step.text, "kind": step.kind} for step in working]


def card_text(outcome: Message, audience: str) -> str:
    """The text of an outcome's card for that audience; empty if it has none."""
    return "".join(card["text"] for card in outcome["cards"] if card["audience"] == audience)


def result(action: Action, resolution: Resolution, pack: Pack) -> Message:
    strike = resolution.strike
    summary: Message = {
        "attack_total": strike.total,
        "hit": strike.hit,
        "threat": strike.threat,
        "critical": strike.critical,
        "damage": resolution.damage,
        "massive": None,
        "saving_throw": _throw(resolution.throw or resolution.coup),
        "resisted": resolution.resisted,
    }
    if strike.fumble is not None:
        summary["fumble"] = strike.fumble
    if resolution.coup:
        summary["coup_de_grace"] = _throw(resolution.coup)
    if save := resolution.save:
        key = "knockout" if save.fate == "knockout" else "massive"
        summary[key] = {"threshold": save.threshold, "dc": save.dc, "saved": save.saved}
    if isinstance(action, TurnStart | Aiding):
        summary["stabilised"] = resolution.check and resolution.check.passed
    if isinstance(action, TurnStart | Resting):
        summary["healed"] = resolution.regained
    elif resolution.heals or isinstance(action, Healing):
        summary["healed"] = (resolution.after.hp - resolution.before.hp) * resolution.heals
    attacker = action.attacker if strike.total is not None else None
    if attacker and (extra := extra_attacks(attacker, pack)):
        summary["extra_attacks"] = extra
    return summary


def _throw(throw: Throw | None) -> Message | None:
    return {"kind": throw.kind, "dc": throw.dc, "saved": throw.saved} if throw else None


def error(refusal: BridgeError, message: Message | None = None) -> Message:
    """The refusal of `message`, with its id if it has one that can be sent back."""
    message_id = None
    with suppress(InvalidError):
        message_id = read_id(message or {})
    reply = {"type": "error", "id": message_id, "code": refusal.code, "message": str(refusal)}
    reply |= for_the_gm(refusal, message or {})
    if isinstance(refusal, MissingStatisticError):
        return reply | {"missing": refusal.missing}
    return reply | {"fault": True} if isinstance(refusal, FaultError) else reply

"""The buttons of an event that is held."""

from collections.abc import Iterator

from vtt_bridge.engine.actions import Blow, Healing, Roll, Rolled, TurnStart
from vtt_bridge.engine.creature import FILLED_IN
from vtt_bridge.engine.energy import blow_of
from vtt_bridge.engine.incorporeal import is_in_doubt
from vtt_bridge.engine.pack import Pack
from vtt_bridge.engine.regeneration import lacks_its_exceptions
from vtt_bridge.engine.spell_resistance import lacks_a_caster_level
from vtt_bridge.journal.record import Part, Version
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.labels import HOLDS
from vtt_bridge.table import buttons as b
from vtt_bridge.table import round_choices
from vtt_bridge.table.buttons import button, group
from vtt_bridge.table.offers import to_take

_GETS_PAST = {
    "Acid and fire": ["acid", "fire"],
    "Fire": ["fire"],
    "Acid": ["acid"],
    "Good or silver": ["good", "silver"],
    "Evil": ["evil"],
    "It regenerates all": [],
}


def to_approve(part: Part, shown_hp: int | None, pack: Pack) -> Iterator[Message]:
    approval = {"type": "approve", "shown_hp": shown_hp}
    approve = {"label": "Approve", "send": approval, "style": "primary"}
    drop = ("Withdraw", "withdraw") if part.holds_a_correction else ("Drop", "undo")
    if not part.held:
        yield group("main", "", approve, button(*drop, style="danger"))
        return
    action = part.held.action
    amounts = [
        {"label": "Half", "send": approval | b.setting(b.HALF.key, b.HALF.value)},
        button("None", "approve", b.setting("amount", 0)),
        b.amount("approve"),
    ] * _has_an_amount(part.held)
    rulings = [*_answers(part.held, pack), *amounts, *_second_chances(part.held)]
    main = _to_fill_in(part.held) if part.held.lacks else [approve, *rulings]
    yield group("main", "", *main, button(*drop, style="danger"))
    yield from to_take(part.held, "approve")
    yield from _to_say_what_gets_past(part.held, pack)
    if not isinstance(action, TurnStart):
        yield group("more", "", button("Move it", "approve", asks=b.TARGET))
    for kind in dict.fromkeys(hold.kind for hold in part.holds if hold.kind in HOLDS):
        creature = (kind == "cannot_act" and action.attacker) or action.target
        stops = {f"For {creature.label}": {"creature": creature.id}, "For anyone": {}}
        buttons = (
            {"label": label, "send": approval}
            | {"then": {"type": "set", "stop_asking": {"kind": kind, **whom}}}
            for label, whom in stops.items()
        )
        yield group("more", f"Approve, and don’t ask again about {HOLDS[kind]}:", *buttons)


def _has_an_amount(held: Version) -> bool:
    assert isinstance(held.event, Roll)
    is_plain = isinstance(held.event, Blow | Healing)
    return is_plain or round_choices.upkeep_of(held.event, held.resolution).has_amount


def _to_fill_in(held: Version) -> list[Message]:
    """Hit points and their dice are for the creature's sheet, and no button's to give."""
    assert held.lacks
    assert isinstance(held.event, Roll)
    key, label, terms = held.lacks["key"], held.lacks["label"], held.event.saving_throw
    if key not in FILLED_IN:
        return [button("Approve", "approve")]
    if held.lacks["creature"] != held.event.target.id and held.event.attacker:
        label, terms = f"{held.event.attacker.label}'s {label}", None
    fill = b.asking("Fill in", "approve", label, "numbers", key) | {"style": "primary"}
    ruled = b.RULED_SAVES if terms and key == terms.modifier else []
    return [fill, *(b.calling(call, "approve") for call in ruled)]


def _answers(held: Version, pack: Pack) -> Iterator[Message]:
    """To what the bridge lacks to work the hit out."""
    rules = pack.rules_for(held.action.target)
    if not (blow := blow_of(held.action, rules)):
        return
    if lacks_a_caster_level(blow, rules):
        yield b.asking("Check", "approve", "Caster level", "overrides", "caster_level", least=0)
    if is_in_doubt(blow, rules):
        yield from (b.calling(call, "approve") for call in b.MAGICAL)


def _to_say_what_gets_past(held: Version, pack: Pack) -> Iterator[Message]:
    """The answer becomes a trait, so the bridge asks once."""
    target, rules = held.action.target, pack.rules_for(held.action.target)
    blow = blow_of(held.action, rules)
    if blow and target.regeneration and lacks_its_exceptions(blow, rules):
        buttons = (
            button(label, "approve", b.setting("regeneration_except", ways))
            | {"then": {"type": "set", "creature": target.id, "traits": {"regeneration": keys}}}
            for label, ways in _GETS_PAST.items()
            for keys in [{"amount": target.regeneration["amount"], "except": ways}]
        )
        yield group("main", f"What can’t {target.label} regenerate?", *buttons)


def _second_chances(held: Version) -> Iterator[Message]:
    result = held.resolution
    if result.check and result.check.passed is False:
        yield b.calling(b.RULED_CHECKS[0], "approve") | {"label": "It stabilises"}
        yield from [b.reroll(result.check.die, "approve")] * bool(result.check.natural)
    if (throw := result.coup or result.throw) and throw.saved is False:
        yield from (b.calling(b.RULED_SAVES[0], "approve"), b.reroll(throw.die, "approve"))
    if "rule_check" in held.dice or getattr(held.event, "rolled", Rolled()).rule_check:
        yield b.reroll("rule_check", "approve")
    if result.save and result.save.saved is False:
        yield from (b.calling(b.WAIVE, "approve"), b.reroll_the_save("approve"))

"""Finds an effect among those that a pack describes."""

from vtt_bridge.engine.effects import LOSSES, Infliction
from vtt_bridge.engine.round_rules import KnownEffect
from vtt_bridge.engine.rules import Rules

UNKNOWN = KnownEffect()


def known_as(sent: Infliction, rules: Rules) -> tuple[str, KnownEffect]:
    """The name that it goes by, and what the pack says of it."""
    name = sent.name.strip() or "bleed" * sent.bleed
    if found := rules.effect_named(name):
        return found[0].capitalize(), found[1]
    kin = (k for k in rules.effects.values() if (k.bleed, k.counts) == (sent.bleed, sent.counts))
    return name, next(kin, UNKNOWN) if sent.bleed or sent.counts in LOSSES else UNKNOWN

"""An outcome, target by target."""

from vtt_bridge.protocol.frames import Message


def has_several(outcome: Message) -> bool:
    return "targets" in outcome["event"]


def parts_of(outcome: Message) -> list[Message]:
    """An event on one target has the keys of a part itself."""
    return list(outcome["parts"]) if has_several(outcome) else [outcome["event"]]


def secret_targets(outcome: Message) -> set[str]:
    return {part["target"] for part in parts_of(outcome) if part["secret"]}


def open_saves(outcome: Message) -> list[Message]:
    """The parts whose save players know of."""
    return [part for part in parts_of(outcome) if part["save"] and not part["secret"]]


def changed(outcome: Message) -> list[str]:
    """Not only its targets: a turn can end an effect on another. Older outcomes have no effects."""
    return [each["creature"] for each in (*outcome["updates"], *outcome.get("effects", ()))]


def lots(outcome: Message) -> list[list[Message]]:
    """The updates that land together: each target's by itself, unless it changes another too."""
    updates, targets = outcome["updates"], outcome["event"].get("targets", ())
    if all(update["creature"] in targets for update in updates):
        return [[update] for update in updates]
    return [updates]

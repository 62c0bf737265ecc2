"""An event with `targets`, which is read as one event on each of them."""

from collections import Counter

from attrs import field, frozen

from vtt_bridge.engine.creature import Creature
from vtt_bridge.errors import InvalidError, quoted, suggestion
from vtt_bridge.protocol.commands import Patch
from vtt_bridge.protocol.events import Attack, Playable
from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.patches import patched
from vtt_bridge.schema.bounds import Id
from vtt_bridge.schema.reader import read
from vtt_bridge.schema.values import copy_with


@frozen
class Several:
    id: str
    events: tuple[Playable, ...]


@frozen(kw_only=True)
class _Own:
    rolled: Patch = field(factory=dict)
    overrides: Patch = field(factory=dict)
    secret: bool = False


def on_each_target(typed: Playable | Several) -> tuple[Playable, ...]:
    return typed.events if isinstance(typed, Several) else (typed,)


def read_targets(body: Message, kind: type[Playable]) -> Playable | Several:
    """Of an event that has `targets`, `each` or both."""
    each = read(body.pop("each", {}), dict[Id, _Own], "each")
    if "targets" not in body:
        return _with_their_own((read(body, kind),), each)[0]
    if "target" in body:
        raise InvalidError("targets: send this or 'target', not both")
    targets = read(body.pop("targets"), tuple[Creature, ...], "targets")
    event = read(body | {"target": {"id": "targets"}}, kind)
    _check(event, targets)
    events = (copy_with(event, target=target, is_part=True) for target in targets)  # type: ignore[call-arg]
    return Several(event.id, _with_their_own(tuple(events), each))


def _check(event: Playable, targets: tuple[Creature, ...]) -> None:
    if not targets:
        raise InvalidError("targets: name at least one", text="choose at least one target")
    [(commonest, times)] = Counter(target.id for target in targets).most_common(1)
    if times > 1:
        name = next(target.name for target in targets if target.id == commonest) or "one target"
        problem = "is listed twice, and would be hit twice"
        raise InvalidError(f"targets: {quoted(commonest)} {problem}", text=f"{name} {problem}")
    if getattr(event, "coup_de_grace", False) or (isinstance(event, Attack) and not event.mode):
        raise InvalidError(
            "targets: an attack has one 'target', unless it is autofire or explosive",
            text="this attack has one target. For several, use an area, such as Fireball (9d6 fire,"
            " Reflex DC 17 half)",
        )


def _with_their_own(events: tuple[Playable, ...], each: dict[str, _Own]) -> tuple[Playable, ...]:
    ids = [event.target.id for event in events]
    if strangers := [key for key in each if key not in ids]:
        hint = suggestion(strangers[0], ids)
        raise InvalidError(f"each: {quoted(strangers[0])} is none of the targets{hint}")
    return tuple(_with_its_own(e, each[e.target.id]) if e.target.id in each else e for e in events)


def _with_its_own(event: Playable, own: _Own) -> Playable:
    path = "each." + quoted(event.target.id).strip("'")
    return copy_with(
        event,
        rolled=patched(event.rolled, own.rolled, f"{path}.rolled"),
        overrides=patched(event.overrides, own.overrides, f"{path}.overrides"),
        secret=event.secret or own.secret,
    )

"""Which of one key's settings win over which, as a creature has a role, a size and a type at once.

Each function takes the key's settings in their layers' order, in which the last that fits wins.
"""

from collections.abc import Iterable, Sequence
from itertools import product

from vtt_bridge.engine.pack import Setting
from vtt_bridge.engine.words import ROLES, SIZES

_Kind = tuple[str | None, ...]


def winners(settings: Sequence[Setting], only_for: str | None) -> list[Setting]:
    """Those that some creature of this role, size or type gets."""
    return _winning(settings, _kinds(settings, only_for))


def beating(setting: Setting, settings: Sequence[Setting]) -> list[Setting]:
    """Those that some of its creatures get in its place. One for everyone has no such creatures."""
    others = winners(settings, setting.only_for) if setting.only_for else []
    return [other for other in others if other is not setting]


def beaten(setting: Setting, settings: Sequence[Setting]) -> list[Setting]:
    """Those that the creatures which get this one would get without it."""
    kinds = [k for k in _kinds(settings, setting.only_for) if _winner(settings, k) is setting]
    return _winning([other for other in settings if other is not setting], kinds)


def _kinds(settings: Sequence[Setting], only_for: str | None) -> list[_Kind]:
    """A creature of each role, size and named type, or of none of those types."""
    named = {only_for, *(setting.only_for for setting in settings)}
    types = {None} | named.difference(ROLES, SIZES)
    return [kind for kind in product(ROLES, SIZES, types) if not only_for or only_for in kind]


def _winning(settings: Sequence[Setting], kinds: Iterable[_Kind]) -> list[Setting]:
    # By identity, as an option can equal the pack's own setting.
    winning = {id(_winner(settings, kind)) for kind in kinds}
    return [setting for setting in settings if id(setting) in winning]


def _winner(settings: Sequence[Setting], kind: _Kind) -> Setting:
    return next(s for s in reversed(settings) if not s.only_for or s.only_for in kind)

"""The ways in which the bridge refuses. A message begins with the path at fault, if any."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import ClassVar

_LONGEST_LIST = 12
_LONGEST_QUOTE = 60


class BridgeError(Exception):
    """A refusal that changed nothing. `code` is its name in the protocol.

    `text` is the reason for the GM, where the message's own would not do even without its path.
    """

    code: ClassVar[str]

    def __init__(self, message: str, *, text: str = ""):
        super().__init__(message)
        self.text = text


class InvalidError(BridgeError):
    code = "invalid"


class NotFoundError(BridgeError):
    code = "not_found"


class SettledError(BridgeError):
    code = "settled"


class StorageError(BridgeError):
    code = "storage"


class WorkerError(BridgeError):
    code = "worker"


class DoubtError(InvalidError):
    """A value that is allowed, but is likely a slip."""

    def __init__(self, path: str, question: str):
        super().__init__(f"{path}: {question} Without 'careful' it is accepted", text=question)


class FaultError(InvalidError):
    """A fault of the bridge's own, which costs only the message that met it."""

    def __init__(self, fault: Exception):
        text = "the bridge has a fault and could not deal with this"
        super().__init__(f"{text}: {fault!r}", text=text)


def quoted(value: object) -> str:
    """Bad input, made short and printable enough to show back to its sender."""
    match value:
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case dict():
            return "a map"
        case list():
            return "a list"
        case int() if abs(value) >= 10**_LONGEST_QUOTE:  # `repr` refuses the very longest
            return "a huge number"
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"


def suggestion(wrong: object, choices: Iterable[str], most: int = 1) -> str:
    """The end of a refusal: the likely fix, or else the choices if they are few."""
    known = list(choices)
    word = wrong[:_LONGEST_QUOTE].casefold() if isinstance(wrong, str) else ""
    folded = {choice.casefold(): choice for choice in known}
    if near := get_close_matches(word, folded, n=most):
        return f"; did you mean {' or '.join(repr(folded[each]) for each in near)}?"
    if not 0 < len(known) <= _LONGEST_LIST:
        return ""
    return f"; expected one of: {', '.join(c if c.isprintable() else repr(c) for c in known)}"

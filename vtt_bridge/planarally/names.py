"""Which token a name in chat means. A reply names no token but the ones that were asked for."""

import logging
import re
from unicodedata import normalize

from vtt_bridge.errors import InvalidError, quoted
from vtt_bridge.planarally.tokens import Token

_BETWEEN_NAMES = re.compile(r"(?i)([,;](?: and | & )?| and | & )")
_MOST_PIECES = 8  # of one name

_log = logging.getLogger(__name__)


def tokens_called(names: str, tokens: list[Token]) -> list[Token]:
    """A name may have a comma itself, so the longest that fits is taken."""
    pieces, found = _BETWEEN_NAMES.split(names.rstrip(",;")), list[Token]()
    if is_a_name(names, tokens):
        pieces = [names]
    while pieces:
        starts = ["".join(pieces[:count]) for count in range(1, 2 * _MOST_PIECES, 2)]
        longest = max((at for at, each in enumerate(starts) if is_a_name(each, tokens)), default=0)
        token = token_called(starts[longest].strip(), tokens)
        if token in found:
            raise InvalidError(f"{token.label} is named twice. Send it again with each name once.")
        found.append(token)
        del pieces[: 2 * longest + 2]
    return found


def is_a_name(name: str, tokens: list[Token]) -> bool:
    wanted = folded(name)
    return any(_is_called(token, wanted) for token in tokens if not token.is_hidden)


def token_called(name: str, tokens: list[Token], *, hidden_too: bool = False) -> Token:
    """To players, a hidden token is one that doesn't exist."""
    wanted = folded(name)
    seen = [token for token in tokens if hidden_too or not token.is_hidden]
    exact = [token for token in seen if _is_called(token, wanted)]
    if len(exact) == 1:
        return exact[0]
    numbered = re.compile(rf"{re.escape(wanted)} ?#?(?:\d+|(?<= )\w)")
    likely = exact or [
        token
        for token in seen
        if numbered.fullmatch(folded(token.label)) or _squeezed(token.label) == _squeezed(name)
    ]
    labels = [token.label for token in likely]
    if len(set(map(folded, labels))) < len(labels):
        raise InvalidError(
            f"Which {name}? Several tokens have that name. Rename them or show their badges, and"
            " send it again."
        )
    if len(labels) == 1:
        raise InvalidError(f"Do you mean {labels[0]}? Send it again with that name.")
    if labels:
        raise InvalidError(f"Which do you mean: {' or '.join(sorted(labels))}? Send it again.")
    if any(_is_called(token, wanted) for token in tokens):
        _log.warning(
            "%s is hidden from the players. Show it, or roll in the console.", quoted(name)
        )
    raise InvalidError(f"No token in sight on this map is called {quoted(name)}.")


def _is_called(token: Token, wanted: str) -> bool:
    return wanted in (folded(token.name), folded(token.label))


def folded(name: str) -> str:
    return " ".join(normalize("NFKC", name).replace("’", "'").strip('"“”').casefold().split())


def _squeezed(name: str) -> str:
    return re.sub(r"[\s#'_.()-]", "", folded(name))

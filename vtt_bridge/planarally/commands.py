"""What can be typed in chat."""

import re
from difflib import get_close_matches

from attrs import frozen

from vtt_bridge.errors import InvalidError, quoted

LONGEST_COMMAND = 20_000

FORMS = {
    "attack": "!attack Koth > Ogre",
    "line": "!attack Koth > Ogre: Great hammer +12 (1d12+7/x3)",
    "throw": "!throw Koth > Ogre",
    "continue": "!continue Orc 2",
    "use": "!use Zoe > area: fireball",
    "damage": "!damage Zoe > Orc 1, Orc 2: Fireball (8d6 fire, Reflex DC 17 half)",
    "heal": "!heal Koth: 2d8+5",
    "effect": "!effect Zoe > Koth, Mira: Haste 5 rounds",
    "count": "!count Koth: hero points -1",
    "aid": "!aid Koth > Mira: +4",
    "save": "!save Koth",
    "stats": "!stats Ogre: Large giant; hp 29; AC 16; Fort +6; Con 15",
    "check": "!check",
    "retry": "!retry",
}
NEED_AN_ACTOR = ("attack", "throw", "use")

_VERBS = (*(form for form in FORMS if form != "line"), "help")
_QUESTIONS = ("check", "help")
_FOR_THE_CONSOLE = ("undo", "amend", "approve", "withdraw", "set", "watch", "pause")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")  # Markdown shows it without its backslash
_ARROW = re.compile(r"[-=]*>|→")
_COMMAND = re.compile(rf"(?is)\s*(?:!(?=[^\W\d])|[!/] ?(?=(?:{'|'.join(_VERBS)})\b))(\S+)(.*)")


class MistypedError(InvalidError):
    def __init__(self, problem: str, *forms: str):
        super().__init__(problem)
        self.forms = tuple(FORMS[form] for form in forms)


@frozen
class Command:
    verb: str
    actor: str = ""
    target: str = ""
    line: str = ""


def is_a_command(text: str) -> bool:
    return bool(_COMMAND.match(text))


def only_asks(text: str) -> bool:
    parts = _COMMAND.match(text)
    return bool(parts and parts[1].casefold() in _QUESTIONS)


def read_command(text: str) -> Command:
    if len(text) > LONGEST_COMMAND:
        raise InvalidError(f"A command has at most {LONGEST_COMMAND:,} characters.")
    parts = _COMMAND.match(text)
    assert parts
    word, rest = parts[1], _ESCAPED.sub(r"\1", parts[2])
    verb = _verb(word)
    if verb in (*_QUESTIONS, "retry"):
        return Command(verb)
    who, _, line = re.sub(r"^([^:\n]+)\n", r"\1:", rest.strip()).partition(":")
    *actors, target = (name.strip() for name in _ARROW.split(who))
    command = Command(verb, "".join(actors), target, line.strip())
    if not _is_whole(command) or len(actors) > 1 or not all(actors):
        raise MistypedError("Type it like this:", verb)
    return command


def _verb(word: str) -> str:
    verb = word.casefold()
    if verb in _FOR_THE_CONSOLE:
        raise InvalidError("Only the GM can do that, in the console.")
    if verb not in _VERBS:
        likely = get_close_matches(verb, [each for each in _VERBS if each in FORMS], n=1) or FORMS
        raise MistypedError(f"{quoted(word)} is not a command. Try:", *likely)
    return verb


def _is_whole(command: Command) -> bool:
    actor, target, line = map(bool, (command.actor, command.target, command.line))
    match command.verb:
        case "attack" | "throw":
            return target
        case "save" | "continue":
            return target and not actor and not line
        case "count":
            return target and not actor
        case "stats":
            return target and line and not actor
    return target and line

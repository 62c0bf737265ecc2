"""A line's riders, with what the rest of its block says of them: how many, and the save."""

import re
from functools import lru_cache

from vtt_bridge.printed.inflictions import AMOUNT, NUMBER_WORDS
from vtt_bridge.printed.prose import paragraph_on

_BEGINS = r"(?i)(?:(?<=plus )|(?<=and )|(?<=\()|(?<=, ))"
_ENDS = r"(?=\)|,? and | plus |, (?!\d|dc|fort|ref|will))"
_BLEED = re.compile(rf"{_BEGINS}bleed{_ENDS}")
_DRAIN = re.compile(rf"{_BEGINS}energy drain{_ENDS}")
_CON = re.compile(rf"{_BEGINS}(?P<amount>{AMOUNT}) con(?:stitution)? (?P<loss>drain|damage){_ENDS}")

_SO_MANY = rf"({AMOUNT}|{'|'.join(NUMBER_WORDS)})"
_LISTED_BLEED = re.compile(rf"(?i)bleed \(?({AMOUNT})\)?")
_LISTED_DRAIN = re.compile(
    rf"(?i)energy drain \({_SO_MANY} (?:negative )?levels?(?:[,;] dc \d+)?\)"
)
_HIT = r"\bhit by [^.]{1,120}"
_DESCRIBED_DRAIN = re.compile(rf"{_HIT} gains? {_SO_MANY} negative levels?\.")


def completed(line: str, specials: list[str], prose: str) -> str:
    """It only adds words, so the line still reads as it was printed."""
    if not re.search(r"(?i)bleed|drain|con\w* damage", line):
        return line
    prose = " ".join(prose.split())
    if bleed := _only(_listed(_LISTED_BLEED, specials)):
        line = _BLEED.sub(rf"{bleed} \g<0>", line)
    if levels := _only(_listed(_LISTED_DRAIN, specials) or _DESCRIBED_DRAIN.findall(prose)):
        line = _DRAIN.sub(rf"\g<0> ({levels} level{'s' * (levels != '1')})", line)
    return _CON.sub(lambda rider: rider[0] + _save_against(rider, prose), line)


def blood_drain(item: str, prose: str) -> str:
    """As a line of its own, for each round that it holds on. Nothing if its amount is in doubt."""
    if listed := re.fullmatch(rf"(?i)blood drain (\((?:{AMOUNT}) con(?:stitution)?\))", item):
        return f"Blood drain {listed[1]}"
    text = paragraph_on(item, prose) if item.casefold() == "blood drain" else ""
    losses = set(re.findall(rf"\b({AMOUNT}) points? of (Constitution (?:drain|damage))", text))
    is_clear = len(losses) == 1 and not re.search(r"(?i)\bsav(?:e|ing)\b", text)
    return f"Blood drain ({' '.join(losses.pop())})" if is_clear else ""


def _save_against(rider: re.Match[str], prose: str) -> str:
    """A rider whose save can't be read is left to the GM."""
    saves, has_one = _described_saves(f"Constitution {rider['loss'].casefold()}", prose)
    if dc := _only([dc for dc, amount in saves if amount == rider["amount"]]):
        return f", Fortitude DC {dc} negates"
    return ", see text" * has_one


@lru_cache(maxsize=2)  # each rider of a block asks the same of a long text
def _described_saves(loss: str, prose: str) -> tuple[list[tuple[str, str]], bool]:
    """Each DC with the amount that it is against, and whether any save is spoken of."""
    save = (
        rf"{_HIT} must (?:succeed (?:on|at)|make) a DC (\d\d?) Fortitude (?:save|saving throw)"
        rf" or (?:take|suffer) ({AMOUNT}) points? of (?:permanent )?{loss}\."
    )
    a_save, near = r"\bsav(?:e|ing throw)\b", r"[^.]{,300}"
    spoken_of = rf"(?i){loss}{near}(?:\.{near})?{a_save}|{a_save}{near}{loss}"
    return re.findall(save, prose), bool(re.search(spoken_of, prose))


def _listed(pattern: re.Pattern[str], specials: list[str]) -> list[str]:
    return [found[1] for item in specials if (found := pattern.fullmatch(item))]


def _only(amounts: list[str]) -> str:
    """Nothing if they disagree, as those of two creatures on one page may."""
    found = {NUMBER_WORDS.get(each.casefold(), each) for each in amounts}
    return found.pop() if len(found) == 1 else ""

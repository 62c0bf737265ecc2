"""The paragraph in which a 3.5 block describes a special attack, and the save that it gives."""

import re

_KIND = re.compile(r"\b(?:Reflex|Fortitude|Will)\b")
_DC = re.compile(r"\bDC \d++(?! ?\+)")
_FOR_HALF = re.compile(
    r"\b(?:half|halves)(?: (?:the|this|that))?(?: damage| amount)?(?= ?(?:[.,;)]|$|\(?DC \d))"
)
_NEGATES = re.compile(r"damage[ ,(]+(?:Reflex|Fortitude|Will|DC \d+|save| ){3,7} negates[.)]")


def paragraph_on(name: str, prose: str) -> str:
    heading = (
        rf"(?im)^{re.escape(name)} ?\([ES].\):?((?:.|\n(?!.{{1,40}}\([ES].\)|Skills:)){{,1500}})"
    )
    found = re.search(heading, prose) if prose else None
    return " ".join(found[1].split()) if found else ""


def save_in(paragraph: str) -> str:
    """As a line has it. "see text" leaves to the GM one that may be about something else."""
    kinds, dcs = (list(dict.fromkeys(each.findall(paragraph))) for each in (_KIND, _DC))
    if not kinds:
        return ""
    words = [kinds[0], *dcs[:1]]
    if len(kinds) == 1 and len(dcs) <= 1:
        sentences = (each for each in paragraph.split(". ") if kinds[0] in each)
        if any(map(_FOR_HALF.search, sentences)):
            return " ".join([*words, "half"])
        if _NEGATES.search(paragraph):
            return " ".join([*words, "negates"])
    return f"{' '.join(words)}, see text"

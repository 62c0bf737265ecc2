"""The manual's recipes, which the console's editor offers."""

import re
from functools import cache

from attrs import frozen

from vtt_bridge import shipped
from vtt_bridge.errors import InvalidError, quoted, suggestion

_PIECE = re.compile(
    r"^## (?P<group>[^\n]+)"
    r"|^### (?P<title>[^\n]+)(?P<about>(?:(?!^##).)*?)^```toml\n(?P<text>.*?)^```",
    re.MULTILINE | re.DOTALL,
)


@frozen
class Recipe:
    group: str
    title: str
    about: str
    text: str


@cache
def recipes() -> list[Recipe]:
    found, group = [], ""
    for piece in _PIECE.finditer(shipped.RECIPES.read_text(encoding="utf-8")):
        group = piece["group"] or group
        if piece["title"]:
            about = re.sub(r"\[([^]]*)\]\([^)]*\)|`|\*\*", r"\1", " ".join(piece["about"].split()))
            found.append(Recipe(group, piece["title"], about, piece["text"]))
    return found


def recipe_titled(title: str) -> Recipe:
    by_title = {recipe.title: recipe for recipe in recipes()}
    if title not in by_title:
        raise InvalidError(f"recipe: {quoted(title)} is no recipe{suggestion(title, by_title)}")
    return by_title[title]

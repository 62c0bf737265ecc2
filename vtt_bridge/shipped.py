"""The files that come with the code. A wheel holds them all; a checkout has three beside it."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "_shipped" if (_PACKAGE / "_shipped").is_dir() else _PACKAGE.parent

CONSOLE = _PACKAGE / "console"
RULES = _ROOT / "rules"
MANIFESTS = _ROOT / "manifests"
RECIPES = _ROOT / "docs" / "recipes.md"

DEFAULT_PACK = "koth"

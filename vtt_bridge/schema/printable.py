"""Users' text, as it may stand in a line of a card, a file or a terminal."""

# A line break in a name could forge a line, and an escape could drive a terminal.
_CONTROLS = (*range(0x20), *range(0x7F, 0xA0), 0x2028, 0x2029)
# These reorder the numbers beside them. Arabic and Hebrew letters have a direction of their own.
_DIRECTIONS = (0x061C, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x2070))

_REPLACED = dict.fromkeys(_CONTROLS, " ") | dict.fromkeys(_DIRECTIONS, "")


def printable(text: str) -> str:
    """Joiners stay, as Persian words and emoji are spelled with them."""
    return text if text.isprintable() else text.translate(_REPLACED)

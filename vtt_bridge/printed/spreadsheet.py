"""A CSV in the columns of the d20pfsrd monster spreadsheet. Each row becomes a stat block."""

import csv
import io
import re
from collections.abc import Iterable
from itertools import islice

from vtt_bridge.engine.words import SIZES
from vtt_bridge.errors import InvalidError
from vtt_bridge.printed.blocks import Block
from vtt_bridge.printed.fields import fields_in
from vtt_bridge.printed.layout import tidied

# A column's name, without case, spaces or marks, and how a block would print its cell.
_PRINTED = {
    "init": "Init {}",
    "ac": "AC {}",
    "actouch": "touch {}",
    "acflatfooted": "flat-footed {}",
    "acmods": "({})",
    "hp": "hp {}",
    "hd": "HD {}",
    "hpmods": "SQ {}",
    "regeneration": "SQ regeneration {}",
    "fasthealing": "SQ fast healing {}",
    "saves": "Saves {}",
    "fort": "Fort {}",
    "ref": "Ref {}",
    "will": "Will {}",
    "defensiveabilities": "Defensive Abilities {}",
    "dr": "DR {}",
    "immune": "Immune {}",
    "resist": "Resist {}",
    "sr": "SR {}",
    "weaknesses": "Weaknesses {}",
    "melee": "Melee {}",
    "ranged": "Ranged {}",
    "specialattacks": "Special Attacks {}",
    "abilityscores": "Statistics {}",
    "str": "Str {}",
    "dex": "Dex {}",
    "con": "Con {}",
    "baseatk": "Base Atk {}",
    "feats": "Feats {}",
    "sq": "SQ {}",
    "gear": "Gear {}",
    "othergear": "Gear {}",
    "alignment": "Alignment: {}",
}
_OTHER_NAMES = {
    "init": "initiative",
    "ac": "armorclass armourclass defense",
    "actouch": "touch touchac",
    "acflatfooted": "flatfooted flatfootedac",
    "hp": "hitpoints",
    "hd": "hitdice",
    "fort": "fortitude",
    "ref": "reflex",
    "dr": "damagereduction",
    "immune": "immunities immunity",
    "resist": "resistances resistance",
    "sr": "spellresistance",
    "weaknesses": "weakness vulnerabilities vulnerable",
    "melee": "attack attacks",
    "abilityscores": "abilitiyscores abilities",  # the first as the spreadsheet spells it
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "baseatk": "bab baseattack",
    "sq": "specialqualities",
}
_SAME = {other: name for name, others in _OTHER_NAMES.items() for other in others.split()}
SPILLED = "past the last column"  # so a cell's comma has shifted the rest of its row
_LATEST_HEADER = 10  # rows, as a title may stand above it
_LONGEST_CELL = 3000

Row = dict[str, str]


def rows_of(text: str) -> list[Row] | None:
    """None if it is no spreadsheet."""
    lines = io.StringIO(text, newline=None)
    for line in islice(lines, _LATEST_HEADER):
        for separator in ",;\t":
            names = [_column(cell) for cell in line[:10_000].split(separator)]
            if (known := len(set(names) & _PRINTED.keys())) > 1 and "name" in names:
                return _rows(lines, separator, names)
            if known > 3:
                raise InvalidError("This spreadsheet has no column called Name, which it needs.")
    return None


def _rows(lines: Iterable[str], separator: str, names: list[str]) -> list[Row]:
    csv.field_size_limit(2**30)  # a cell may hold the whole block as HTML
    rows: list[Row] = []
    try:
        for cells in csv.reader(lines, delimiter=separator, strict=True):
            row = {name: cell for name, cell in zip(names, cells, strict=False) if cell}
            if "".join(cells[len(names) :]).strip():
                row[SPILLED] = "yes"
            if "".join(cells).strip() and row.get("name", "").strip().casefold() != "total":
                rows.append(row)
    except csv.Error:
        where = f"creature {len(rows) + 1} of this spreadsheet"
        raise InvalidError(f"A quotation mark is out of place in {where}.") from None
    return rows


def block_of(row: Row) -> Block:
    cells = {
        name: " ".join(cell[:_LONGEST_CELL].replace("\0", "").split()) for name, cell in row.items()
    }
    cells = {
        name: cell if name == "name" else re.sub(r"(?<=\d)[.,]0{1,2}$", "", cell)
        for name, cell in cells.items()
    }
    cells = {name: cell for name, cell in cells.items() if cell not in ("", "NULL")}
    if "hd" in cells:  # "(4 HD; 2d8+2d10)"
        cells["hd"] = cells["hd"].strip("()").rpartition("; ")[2]
    if "acmods" in cells:
        cells["acmods"] = re.sub(r"^\((.*)\)$", r"\1", cells["acmods"])
    if cells.get("sr") in ("0", "-"):
        del cells["sr"]
    subtypes = [cell.strip("()") for name, cell in cells.items() if name.startswith("subtype")]
    short = re.split(r"\W", cells.get("size", "").casefold())[0] or "?"  # "M", "Large (tall)"
    size = next((each for each in SIZES if each.startswith(short)), "")
    kind = f"{size}, {cells.get('type', '')} ({', '.join(subtypes)})"
    lines = [printed.format(cells[name]) for name, printed in _PRINTED.items() if name in cells]
    fields = fields_in(tidied("\n".join([f"SQ {kind.strip()}".removesuffix(" ()"), *lines])))
    classes = [f"{cells.get(f'class{n}', '')} {cells.get(f'class{n}lvl', '')}" for n in "12"]
    below = cells.get("class") or "/".join(filter(str.strip, classes))
    return Block(f"CR 0\n{below}\n", list(fields), name=cells.get("name", ""), is_pathfinder=True)


def _column(name: str) -> str:
    bare = re.sub(r"[\W_]", "", name).casefold()
    return _SAME.get(bare, bare)

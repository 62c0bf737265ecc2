"""Text that stays text in a CSV, whichever separator a spreadsheet splits it on."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from vtt_bridge.schema.printable import printable

# Where decimals have commas, a spreadsheet begins a cell at each semicolon, despite our quotes.
# It may drop spaces and quotes before a sign, and in East Asia it takes the wide signs too.
_BEFORE_A_FORMULA = re.compile(r"""(?:^|;\s*)(?=[\s"]*[-+=@\uff0d\uff0b\uff1d\uff20])""")


def csv_lines(header: Iterable[str], rows: Iterable[list[object]]) -> Iterator[str]:
    yield "\ufeff" + ",".join(header) + "\r\n"  # without the mark, Excel garbles accents
    for row in rows:
        line = io.StringIO()
        csv.writer(line).writerow(_inert(cell) if isinstance(cell, str) else cell for cell in row)
        yield line.getvalue()


def _inert(text: str) -> str:
    """A spreadsheet runs text that begins as a formula does; an apostrophe keeps it text."""
    return _BEFORE_A_FORMULA.sub(r"\g<0>'", printable(text.replace("\n", " · ")))

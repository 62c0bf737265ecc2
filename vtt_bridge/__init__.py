"""House rules for 3.5, d20 Modern and Pathfinder 1, applied to the rolls of a VTT."""

import sys

# Here, in words that any Python can read: an old one would find syntax errors in the other files.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "vtt-bridge needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".\n"
        "Get a newer one from https://www.python.org/downloads/ and then start again."
    )

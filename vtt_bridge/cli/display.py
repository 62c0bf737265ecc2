"""Cards and progress in a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress
from rich.text import Text

from vtt_bridge.protocol.frames import Message
from vtt_bridge.protocol.replies import card_text
from vtt_bridge.schema.printable import printable

console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)

_STYLES = {
    "★": "bold magenta",
    "Check:": "yellow",
    "Waiting": "yellow",
    "GM's": "cyan",
    "Table": "cyan",
}


def show_card(outcome: Message, audience: str, label: str = "") -> None:
    if text := card_text(outcome, audience):
        head, *lines = map(printable, text.split("\n"))  # an earlier release let more through
        console.print(Text(label, "dim") + Text(head, "bold"))
        for line in lines:
            style = _STYLES.get(line.partition(" ")[0], "")
            row, dot, working = line.partition(" · ")  # one of several targets has both on a line
            console.print(Text(f"{' ' * len(label)}  {row}", style) + Text(dot + working, "dim"))


@contextmanager
def progress_bar(
    label: str = "Working", *, quiet: bool = False
) -> Iterator[Callable[[int, int], None]]:
    """On the terminal only, so that it never gets into a file."""
    hidden = quiet or not sys.stderr.isatty()
    with Progress(
        console=Console(stderr=True),
        transient=True,
        disable=hidden,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)

"""Simple commands beside an earlier release: `python -m tests.benchmarks.starting`.

It counts the processor's time, from start to exit, which Windows does not report. It exits with 1
if a command takes more than half the release's time.
"""

import os
import resource
import subprocess
import sys
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.measuring import print_table
from tests.benchmarks.release import HERE, RELEASE, unpacked_release

TURNS = 15
COMMANDS = ["--help", "bab fast 1", "rules list", "rules check koth", "table list", "link"]


def seconds(checkout, data, command):
    if command == "link" and checkout != HERE:
        command = "table key one"  # the release's only way to a link
    options = [] if command == "--help" else ["--data", data]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    arguments = [sys.executable, "-m", "vtt_bridge", *command.split(), *options]
    subprocess.run(arguments, cwd=checkout, capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compared(sides, command):
    """The median of each side. The first turn only compiles."""
    turns = [[seconds(*side, command) for side in sides] for _ in range(1 + TURNS)]
    return [median(column) for column in zip(*turns[1:], strict=True)]


def main():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with unpacked_release() as release, TemporaryDirectory() as data:
        sides = [(HERE, f"{data}/ours"), (release, f"{data}/theirs")]
        for side in sides:
            seconds(*side, "table add one")
        found = {command: compared(sides, command) for command in COMMANDS}
    rows = [
        [f"`{name}`", f"{ours:.2f} s", f"{theirs:.2f} s", f"{ours / theirs:.0%}"]
        for name, (ours, theirs) in found.items()
    ]
    print_table(["Command", "Bridge", f"Release {RELEASE}", "Share"], rows)
    return any(2 * ours > theirs for ours, theirs in found.values())


if __name__ == "__main__":
    sys.exit(main())

"""Names the packages of the environment that runs it, which every start asks."""

import csv
import os
import sys
import sysconfig
from pathlib import Path

DAMAGED = "(damaged)"  # in place of a package's name


def main() -> None:
    made_for = Path(sys.prefix, "pyvenv.cfg").read_bytes()
    if b"= %d.%d." % sys.version_info[:2] in made_for:  # or its Python has been upgraded under it
        for package in Path(sysconfig.get_path("purelib")).glob("*.dist-info"):
            print(package.name.partition("-")[0] if _is_whole(package) else DAMAGED)


def _is_whole(package: Path) -> bool:
    """Whether each file is there, and has not been emptied, as a power cut can leave one."""
    try:
        rows = list(csv.reader((package / "RECORD").read_text("utf-8").splitlines()))
        files = ((f"{package.parent}/{name}", size) for name, _, size in rows)
        sizes = (os.path.getsize(file) for file, size in files if size and int(size))  # noqa: PTH202
        return bool(rows) and all(sizes)
    except (OSError, ValueError, csv.Error):
        return False


if __name__ == "__main__":
    main()

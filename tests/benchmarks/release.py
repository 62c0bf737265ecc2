"""An earlier release to measure against. It needs a clone with its history."""

import io
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

RELEASE = "5a3981f"
HERE = Path(__file__).parents[2]


@contextmanager
def unpacked_release():
    command = ["git", "archive", "--format=zip", RELEASE]
    archive = subprocess.run(command, cwd=HERE, capture_output=True, check=True)
    with TemporaryDirectory() as folder:
        ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
        yield Path(folder)

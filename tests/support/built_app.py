"""The self-contained app, as a GM gets it."""

import os
from contextlib import suppress
from zipfile import ZipFile

import psutil

from vtt_bridge.app.build import build

NO_PYTHON = {name: value for name, value in os.environ.items() if "PYTHON" not in name} | {
    "PATH": "",
    "PYTHONTZPATH": "",  # nor any time zones, as on Windows
}


def built_app(folder):
    return unzipped(build(folder), folder / "Zoë's games")


def unzipped(archive, folder):
    with ZipFile(archive) as zipped:
        [entry] = zipped.infolist()
        zipped.extract(entry, folder)
    app = folder / entry.filename
    app.chmod(entry.external_attr >> 16)  # as a desktop does, and zipfile doesn't
    return app


def kill_with_children(process):
    """The process that was started only unpacks the app."""
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(process.pid)
        for each in [*parent.children(recursive=True), parent]:
            with suppress(psutil.NoSuchProcess):
                each.kill()

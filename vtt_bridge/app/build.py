"""Builds the app for this system: `python -m vtt_bridge.launch build-app [FOLDER]`."""

import argparse
import os
import platform
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from vtt_bridge.launch.environment import CHECKOUT

NAME = "vtt-bridge"

_PACKAGE = CHECKOUT / "vtt_bridge"
_PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))
_CONDA_LIBRARIES = Path(sys.base_prefix, "Library", "bin")  # on Windows, it has SQLite and OpenSSL
_LEFT_OUT = ("vtt_bridge.launch", "vtt_bridge.app.build")

# The libraries can use these if they are there, and the bridge never asks them to.
_UNUSED = (
    *("_pytest", "cffi", "cryptography", "hypothesis", "mypy", "pkg_resources", "pydantic"),
    *("pydoc", "pytest", "readline", "setuptools", "tkinter", "unittest", "websockets.legacy"),
    *("xmlrpc", "zstandard._cffi", "zstandard.backend_cffi"),
)


def build(folder: Path) -> Path:
    """The app is one file, which runs even from inside a zip. The zip keeps it executable."""
    system = platform.system().replace("Darwin", "macOS")
    archive = folder / f"{NAME}-{_PROJECT['project']['version']}-{system}-{platform.machine()}.zip"
    with TemporaryDirectory() as work:
        Path(work, "app.spec").write_text(_specification(), encoding="utf-8")
        command = [sys.executable, "-m", "PyInstaller", "--log-level=ERROR", "app.spec"]
        search = os.pathsep.join([os.environ["PATH"], str(_CONDA_LIBRARIES)])
        subprocess.run(command, cwd=work, env=os.environ | {"PATH": search}, check=True)
        [app] = Path(work, "dist").iterdir()
        # PyInstaller only warns of a library that it can't find.
        subprocess.run([app, "demo"], stdout=subprocess.DEVNULL, check=True)
        folder.mkdir(parents=True, exist_ok=True)
        with ZipFile(archive, "w", ZIP_DEFLATED, compresslevel=1) as zipped:
            zipped.write(app, app.name)
    return archive


def _specification() -> str:
    return f"""
import gc
from pygments.lexers import LEXERS
from PyInstaller.utils.hooks import copy_metadata

gc.disable()  # a quarter of the time would go on it
lexers = [module for module, *_ in LEXERS.values()]  # a third of the code, and never used
found = Analysis(
    [{str(_PACKAGE / "app" / "entry.py")!r}],
    pathex=[{str(CHECKOUT)!r}],
    hiddenimports={[*_modules(), "tzdata"]!r},
    excludes={list(_UNUSED)!r} + lexers,
    datas={list(_data_files())!r} + copy_metadata({NAME!r}),
)
parts = PYZ(found.pure), found.scripts, found.binaries, found.datas
EXE(*parts, name={NAME!r}, upx=False, cdict={{"PYSOURCE": True}})  # the zip compresses the rest
"""


def _modules() -> Iterator[str]:
    """All of them, as commands and workers are imported by name, which PyInstaller can't see."""
    for file in sorted(_PACKAGE.rglob("*.py")):
        name = ".".join(file.relative_to(CHECKOUT).with_suffix("").parts)
        if not name.startswith(_LEFT_OUT):
            yield name.removesuffix(".__init__")


def _data_files() -> Iterator[tuple[str, str]]:
    """Each with its folder in the app, which is the one that it has in a wheel."""
    for file in sorted(_PACKAGE.rglob("*")):
        if file.is_file() and file.suffix not in (".py", ".pyc"):
            yield str(file), str(file.parent.relative_to(CHECKOUT))
    beside = _PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    for name, place in beside.items():
        source = CHECKOUT / name
        yield str(source), place if source.is_dir() else str(Path(place).parent)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="build-app", description="Build the app for this system.")
    parser.add_argument("folder", type=Path, nargs="?", default=CHECKOUT / "dist")
    destination = parser.parse_args().folder
    print("Building the app. This takes a minute or two.", flush=True)
    try:
        print(f"The app is in {build(destination)}")
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"The app could not be built: {error}")

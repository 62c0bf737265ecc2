"""Keeps `.venv` in working order, and runs a module in it."""

import os
import sqlite3
import subprocess
import sys
import sysconfig
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

from vtt_bridge.launch import inventory
from vtt_bridge.launch.advice import NO_ENSUREPIP, advice_on

CHECKOUT = Path(__file__).parents[2]
ENVIRONMENT = CHECKOUT / ".venv"
PYTHON = Path(sysconfig.get_path("scripts", "venv", {"base": str(ENVIRONMENT)}), "python")


def run(extra: str, module: str, *arguments: str) -> int:
    """Runs it to its end. Ctrl-C reaches it too, and it is left to stop by itself."""
    try:
        _prepare(extra)
    except KeyboardInterrupt:
        sys.exit("The install was stopped. Start again to finish it.")
    except subprocess.CalledProcessError as error:
        sys.exit(advice_on(error.output))
    except (OSError, sqlite3.Error) as error:
        sys.exit(advice_on(str(error)))
    process = subprocess.Popen([PYTHON, "-m", module, *arguments])
    while process.returncode is None:
        with suppress(KeyboardInterrupt):
            process.wait()
    return process.returncode


def _prepare(extra: str) -> None:
    """A stamp lists what an install left. While all of that is whole, no network is needed."""
    stamp = ENVIRONMENT / f"installed-{extra}.txt"
    project = f"pyproject-{zlib.crc32((CHECKOUT / 'pyproject.toml').read_bytes())}"

    def is_ready() -> bool:
        wanted = set(stamp.read_text("utf-8", "replace").split()) if stamp.exists() else set()
        return project in wanted and wanted - {project} <= _packages()

    if is_ready():
        return
    with _only_installer():
        if is_ready():
            return
        if needs_remaking():
            _remake()
        _say(f"Installing into {ENVIRONMENT}. This needs the internet, and takes a minute or two.")
        _call(PYTHON, "-m", "pip", "install", "--quiet", "--prefer-binary", "-e", f".[{extra}]")
        _link_by_a_relative_path()
        stamp.write_text("\n".join([project, *sorted(_packages() - {"pip"})]), "utf-8")


def _link_by_a_relative_path() -> None:
    """It lasts if the folder is moved. And Python 3.11 on Windows dies of an Á in a `.pth` file."""
    for link in ENVIRONMENT.rglob("*vtt_bridge.pth"):
        link.write_text(os.path.relpath(CHECKOUT, link.parent), "ascii")


def needs_remaking() -> bool:
    """Pip adds a package that is missing, but takes a damaged one for installed."""
    found = _packages()
    return "pip" not in found or inventory.DAMAGED in found


def _packages() -> set[str]:
    """There are none if the environment's Python does not start."""
    try:
        return set(_call(PYTHON, "-I", inventory.__file__).split())
    except (OSError, subprocess.CalledProcessError):
        return set()


def _remake() -> None:
    if not find_spec("ensurepip"):
        sys.exit(NO_ENSUREPIP)
    if os.path.lexists(ENVIRONMENT):
        _say(f"{ENVIRONMENT} no longer works, so it is being made again. It holds no campaign.")
    else:
        _say("This is the first start in this folder.")
    if ENVIRONMENT.is_symlink() or ENVIRONMENT.is_file():
        ENVIRONMENT.unlink()
    _call(sys.executable, "-m", "venv", "--clear", ENVIRONMENT)


@contextmanager
def _only_installer() -> Iterator[None]:
    """A second double-click would take an install that is under way for a damaged one."""
    with closing(sqlite3.connect(CHECKOUT / ".venv.lock", timeout=0.5)) as lock:
        if not _takes(lock):
            _say("Waiting for the install in another window to finish.")
            while not _takes(lock):
                pass
        yield


def _takes(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("PRAGMA journal_mode = MEMORY")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
    return lock.in_transaction


def _call(*command: str | Path) -> str:
    return subprocess.check_output(
        command,
        cwd=CHECKOUT,
        stdin=subprocess.DEVNULL,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )


def _say(news: str) -> None:
    """Not on stdout, which may be an export."""
    print(news, file=sys.stderr, flush=True)

"""`python -m tests.wine`: the tests that need no browser, on Windows' Python under Wine.

They include the app's build. It then starts the double-click file, which installs the bridge and
plays the demo. With arguments, it only runs pytest with them. It needs `wine`, `git` and
`micromamba`, and keeps all that it sets up in `~/.cache/vtt-bridge-wine`.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from vtt_bridge.launch.environment import CHECKOUT

HOME = Path.home() / ".cache" / "vtt-bridge-wine"
DRIVE = HOME / "prefix" / "drive_c"
COPY = DRIVE / "Zoë's games & more (2)" / "vtt-bridge"

# Later ones are built with a Rust that needs a library which Wine 8 lacks. Only tests use them.
_OLDER = "cryptography<42\nrpds-py<0.18.1\n"

ENVIRONMENT = {name: value for name, value in os.environ.items() if "PYTHON" not in name} | {
    "WINEPREFIX": str(DRIVE.parent),
    "WINEDEBUG": "-all",
    # Python asks WMI for Windows' version, which crashes Wine 8. The others put up dialogs.
    "WINEDLLOVERRIDES": "wbemprox,winedbg.exe,mscoree,mshtml=",
    "WINEPATH": r"C:\Python",
    "PIP_CONSTRAINT": r"C:\constraints.txt",
    "TEST_NETWORK_SHARE": r"\\nas\games",
}


def set_up():
    for program in ("wine", "git", "micromamba"):
        if not shutil.which(program):
            sys.exit(f"This needs {program}. Install it, and run this again.")
    if (DRIVE / "constraints.txt").exists():
        return
    HOME.mkdir(parents=True, exist_ok=True)
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=ENVIRONMENT, check=True)
    (DRIVE.parent / "dosdevices" / "unc" / "nas" / "games").mkdir(parents=True, exist_ok=True)

    python = DRIVE / "Python"
    source = ["--override-channels", "--channel", "conda-forge", "--platform", "win-64"]
    create = ["micromamba", "create", "--yes", "--quiet", "--always-copy", "--prefix", python]
    subprocess.run([*create, *source, "python=3.12"], check=True)
    shutil.rmtree(python / "lib")  # pip, laid out for Linux: Wine would confuse it with Lib
    copying = python / "Lib" / "shutil.py"  # Wine 8 crashes on this call, which shutil can spare
    copying.write_bytes(copying.read_bytes().replace(b'hasattr(_winapi, "CopyFile2")', b"False"))
    (DRIVE / "constraints.txt").write_text(_OLDER)


def copy_checkout():
    """The copy keeps its own `.venv`, and what pytest remembers for `--last-failed`."""
    for folder in COPY.glob("[!.]*/"):
        shutil.rmtree(folder)
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(command, cwd=CHECKOUT, text=True).split("\0"):
        if (CHECKOUT / name).is_file():
            (COPY / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(CHECKOUT / name, COPY / name)


def wine(*command):
    """Through a pipe, as Python under Wine can't always use a file for its streams."""
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(["wine", *command], cwd=COPY, env=ENVIRONMENT, **streams) as process:
        process.stdin.close()
        while output := process.stdout.read1():
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    return process.returncode


def main(arguments):
    set_up()
    copy_checkout()
    failed = wine("python", "-m", "tests", "--numprocesses=2", "-m", "not browser", *arguments)
    if arguments:
        return failed
    return wine("cmd", "/c", "call", "Start on Windows.bat", "demo") or failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

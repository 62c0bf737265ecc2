"""This system's double-click file. That of macOS is plain `sh`, so Linux runs it too."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.small_checkout import COMMAND, small_checkout
from vtt_bridge.launch.environment import CHECKOUT

IS_WINDOWS = sys.platform == "win32"
NAME = "Start on Windows.bat" if IS_WINDOWS else "Start on macOS.command"
PYTHON = Path(sys._base_executable)


def starter_in(folder):
    """The launcher has tests of its own, so a stand-in takes its place."""
    checkout = small_checkout(folder / "Zoë's games & more (2)!")
    (checkout / "vtt_bridge" / "launch" / "__main__.py").write_text(COMMAND)
    return checkout / NAME


@pytest.fixture
def programs(tmp_path):
    """A folder to be the PATH. It has no Python, but a stub like that of Windows or macOS."""
    folder = tmp_path / "programs"
    folder.mkdir()
    if IS_WINDOWS:
        (folder / "py.bat").write_text("@echo No installed Python found!\n@exit /b 103\n")
        (folder / "python3.bat").write_text("@echo Python was not found\n@exit /b 9009\n")
    else:
        for tool in ("cat", "dirname"):
            (folder / tool).symlink_to(shutil.which(tool))
        (folder / "python3").write_text("#!/bin/sh\necho No developer tools\nexit 1\n")
        (folder / "python3").chmod(0o700)
    return folder


@pytest.fixture
def with_python(programs):
    if IS_WINDOWS:
        return f"{programs};{PYTHON.parent}"
    (programs / "python3").unlink()
    (programs / "python3").symlink_to(PYTHON)
    return programs


def run(starter, path, *arguments, cwd=None):
    command = [str(starter), *arguments]
    if IS_WINDOWS:  # as Explorer does it
        quoted = " ".join(f'"{each}"' for each in command)
        command = f'{os.environ["COMSPEC"]} /c "{quoted}"'
    variables = os.environ | {"PATH": str(path), "LOCALAPPDATA": str(starter.parent)}
    return subprocess.run(
        command, cwd=cwd, env=variables, input="\n", capture_output=True, encoding="latin-1"
    )


def test_a_double_click_serves_from_any_folder(tmp_path, with_python):
    starter = starter_in(tmp_path)
    done = run(starter, with_python, cwd=CHECKOUT)  # which has a vtt_bridge of its own
    report = json.loads(done.stdout)
    assert (done.returncode, report["arguments"]) == (0, ["serve"])
    assert Path(report["from"]).is_relative_to(starter.parent)


def test_it_runs_any_command_in_the_current_folder_and_gives_its_exit_code(tmp_path, with_python):
    arguments = ["fail", "Zoë & co (2).vttb"]
    done = run(starter_in(tmp_path), with_python, *arguments, cwd=tmp_path)
    report = json.loads(done.stdout)
    assert (done.returncode, report["arguments"], Path(report["in"])) == (3, arguments, tmp_path)


def test_it_works_from_a_network_share(network_share, with_python):
    assert json.loads(run(starter_in(network_share), with_python).stdout)["arguments"] == ["serve"]


@pytest.mark.skipif(not IS_WINDOWS, reason="only Windows' installer leaves Python off the PATH")
def test_it_finds_a_python_that_is_not_on_the_path(tmp_path, programs):
    starter = starter_in(tmp_path)
    folder = starter.parent / "Programs" / "Python" / "Python312"
    folder.mkdir(parents=True)
    shutil.copy(sys.executable, folder)
    shutil.copy(Path(sys.prefix, "pyvenv.cfg"), folder)  # by which it finds the real one
    assert json.loads(run(starter, programs).stdout)["arguments"] == ["serve"]


def test_without_python_it_says_where_to_get_it(tmp_path, programs):
    done = run(starter_in(tmp_path), programs)
    if done.returncode == 0 and not IS_WINDOWS:
        pytest.skip("this computer has a Python in one of the folders where the file looks")
    assert (done.returncode, "https://www.python.org/downloads/" in done.stdout) == (1, True)


def test_taken_out_of_its_folder_it_says_to_unpack_the_zip(tmp_path, with_python):
    done = run(Path(shutil.copy(CHECKOUT / NAME, tmp_path)), with_python)
    assert (done.returncode, "zip" in done.stdout) == (1, True)


def test_each_has_the_line_endings_that_its_system_needs():
    batch = (CHECKOUT / "Start on Windows.bat").read_text("ascii").count("\n")
    assert (CHECKOUT / "Start on Windows.bat").read_bytes().count(b"\r\n") == batch
    assert b"\r" not in (CHECKOUT / "Start on macOS.command").read_bytes()

"""The launcher, with a real venv and a real pip."""

import ast
import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.small_checkout import small_checkout
from vtt_bridge.launch import environment
from vtt_bridge.launch.advice import advice_on

PYTHON = sys._base_executable  # as a GM's, it has none of the bridge's packages
OFFLINE = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")} | {
    "PIP_CONFIG_FILE": os.devnull,
    "PIP_NO_INDEX": "1",
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
    "PYTHONPATH": "",
    "PYTHONIOENCODING": "utf-8",
}


def started(checkout, **variables):
    return subprocess.Popen(
        [PYTHON, "-m", "vtt_bridge.launch", "serve"],
        cwd=checkout,
        env=OFFLINE | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )


def news_of(process):
    """What the launcher said, before the command that it ran."""
    output, news = process.communicate()
    assert process.returncode == 0, news
    assert json.loads(output)["arguments"] == ["serve"]
    return news


def installed(checkout, pattern):
    return next(checkout.glob(f".venv/[Ll]ib/**/site-packages/{pattern}"))


def test_one_environment_lives_through_all_that_befalls_it(tmp_path, monkeypatch):
    """One test, as each new environment takes seconds."""
    checkout = small_checkout(tmp_path / "first")
    bare = [PYTHON, "-m", "venv", "--without-pip", checkout / ".venv"]
    subprocess.run(bare, check=True)
    (checkout / ".venv" / "left over").touch()

    # It has no pip, and the GM double-clicks twice.
    news = "".join(map(news_of, [started(checkout), started(checkout)]))
    assert (news.count("made again"), news.count("Installing")) == (1, 1)
    assert not (checkout / ".venv" / "left over").exists()

    # The folder is moved, which needs no install, and so no network.
    checkout = checkout.rename(tmp_path / "Zoë's games & more")
    assert news_of(started(checkout)) == ""
    python = checkout / ".venv" / environment.PYTHON.relative_to(environment.ENVIRONMENT)
    subprocess.run([python, "-I", "-c", "import vtt_bridge"], check=True)

    # A package is missing, and pip adds it to what there is.
    shutil.rmtree(installed(checkout, "small-1.dist-info"))
    installed(checkout, "small.py").unlink()
    assert news_of(started(checkout)).startswith("Installing")

    monkeypatch.setattr(environment, "PYTHON", python)
    damage_is_noticed(checkout, python)
    an_update_without_a_network_says_so(checkout)


def damage_is_noticed(checkout, python):
    settings, version = checkout / ".venv" / "pyvenv.cfg", b"%d.%d." % sys.version_info[:2]
    faults = [
        (installed(checkout, "small.py"), None),
        (installed(checkout, "small.py"), b""),
        (installed(checkout, "small-1.dist-info/RECORD"), None),
        (installed(checkout, "pip/__main__.py"), None),
        (settings, settings.read_bytes().replace(b"= " + version, b"= 3.9.")),
        (settings, None),
        (python.with_suffix(Path(PYTHON).suffix * (sys.platform == "win32")), None),
    ]
    for file, content in faults:
        aside = file.rename(checkout / "aside")
        if content is not None:
            file.write_bytes(content)
        assert environment.needs_remaking(), file
        aside.replace(file)
    assert not environment.needs_remaking()


def an_update_without_a_network_says_so(checkout):
    project = checkout / "pyproject.toml"
    project.write_text(project.read_text().replace("requires = []", 'requires = ["absent"]'))
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{deaf.getsockname()[1]}/"
        process = started(checkout, PIP_NO_INDEX="0", PIP_INDEX_URL=index, PIP_RETRIES="1")
        news = process.communicate()[1]
    assert process.returncode == 1
    assert news.strip().endswith("Check the internet connection, and start again.")


@pytest.mark.parametrize(
    ("output", "advice"),
    [
        ("OSError: [Errno 28] No space left on device", "The disk is full"),
        ("OSError: [WinError 5] Access is denied: 'orjson.pyd'", "Close any other"),
        ("Error: [Errno 30] Read-only file system: '.venv'", "copy the folder"),
        ("unable to open database file", "cannot be written to"),
        ("this system does not have Windows Long Path support enabled", "too long"),
        ("after connection broken by 'SSLError([SSL: CERTIFICATE_VERIFY_FAILED])'", "date"),
        ("hatchling>=1.27 (from versions: none)\nERROR: No matching distribution", "a filter"),
        ("ERROR: No matching distribution found for orjson>=3.10", "very new"),
        ("No module named pip", "Delete the folder .venv"),
    ],
)
def test_only_a_failure_of_the_network_is_blamed_on_it(output, advice):
    said = advice_on(output)
    assert said.startswith(output)
    assert advice in said
    assert "internet" not in said


def with_python_altered(checkout, alteration):
    code = f"import runpy, sys; {alteration}; runpy.run_module('vtt_bridge.launch')"
    return subprocess.run([PYTHON, "-c", code], cwd=checkout, capture_output=True, text=True)


def test_a_python_without_ensurepip_is_told_how_to_get_it(tmp_path):
    done = with_python_altered(small_checkout(tmp_path), "sys.modules['ensurepip'] = None")
    assert (done.returncode, "apt install python3-venv" in done.stderr) == (1, True)


def test_an_old_python_is_told_where_to_get_a_new_one(tmp_path):
    done = with_python_altered(small_checkout(tmp_path), "sys.version_info = (3, 9, 6)")
    assert done.returncode == 1
    assert done.stderr.startswith("vtt-bridge needs Python 3.11 or later")
    ast.parse((tmp_path / "vtt_bridge" / "__init__.py").read_text("ascii"), feature_version=(3, 4))

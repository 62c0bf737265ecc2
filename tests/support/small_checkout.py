"""A checkout with the real launcher and double-click files, and a stand-in for all the rest.

It has no dependencies and builds itself, so that pip installs it quickly and without a network.
"""

import shutil

from vtt_bridge.launch.environment import CHECKOUT

_PROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
"""
_BACKEND = r"""
import os
from zipfile import ZipFile

def build_editable(folder, *_, **__):
    files = {
        "small.py": "WHOLE = True",
        "_vtt_bridge.pth": os.getcwd(),
        "small-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: small\nVersion: 1\n",
        "small-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n",
    }
    rows = [f"{name},,{len(text)}" for name, text in files.items()]
    files["small-1.dist-info/RECORD"] = "\n".join([*rows, "small-1.dist-info/RECORD,,"])
    with ZipFile(f"{folder}/small-1-py3-none-any.whl", "w") as wheel:
        for name, text in files.items():
            wheel.writestr(name, text)
    return "small-1-py3-none-any.whl"
"""
# It reports how it was run, and fails if it is told to.
COMMAND = """
import json, os, sys
print(json.dumps({"arguments": sys.argv[1:], "in": os.getcwd(), "from": __file__}))
sys.exit(3 * ("fail" in sys.argv))
"""


def small_checkout(folder):
    shutil.copytree(CHECKOUT / "vtt_bridge" / "launch", folder / "vtt_bridge" / "launch")
    shutil.copy(CHECKOUT / "vtt_bridge" / "__init__.py", folder / "vtt_bridge")
    for file in CHECKOUT.glob("Start on *"):
        shutil.copy(file, folder)
    (folder / "pyproject.toml").write_text(_PROJECT)
    (folder / "backend.py").write_text(_BACKEND)
    (folder / "vtt_bridge" / "__main__.py").write_text(f"from small import WHOLE\n{COMMAND}")
    return folder

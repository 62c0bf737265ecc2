"""Foundry offers an update only for a higher version, so a changed module needs one."""

import json
from hashlib import sha256

from vtt_bridge.server.foundry import module_files

# Each version, oldest first, and the digest of its files. A released line never changes.
DIGESTS = {
    "0.1.0": "7dabbf2f9cc2",
    "0.2.0": "743e47430f38",
    "0.3.0": "4c7d786f26b1",
    "0.4.0": "3b904bdb2936",
    "0.5.0": "27814df43b63",
    "0.6.0": "382481c04d49",
    "0.7.0": "574f696d38bb",
    "0.8.0": "290ea2e42012",
    "0.9.0": "8ef38d3a161b",
    "0.10.0": "117f74017d53",
}


def test_the_module_changes_only_with_a_higher_version():
    files = module_files()
    digest = sha256(b"".join(files[path] for path in sorted(files))).hexdigest()[:12]
    version = json.loads(files["module.json"])["version"]
    assert (version, digest) == list(DIGESTS.items())[-1], (
        "If this version has been released, raise it in module.json and pyproject.toml, and add a"
        " line to DIGESTS. If not, correct its line."
    )
    numbers = [tuple(map(int, each.split("."))) for each in DIGESTS]
    assert numbers == sorted(numbers)

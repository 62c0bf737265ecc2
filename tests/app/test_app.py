"""The app, built for real, and started away from the checkout where there is no Python.

There is one test, so that only one process builds it, and this folder's name puts it first.
"""

import shutil
import subprocess
import sys
from io import BytesIO
from tempfile import TemporaryDirectory
from urllib.request import urlopen
from zipfile import ZipFile

from tests.planarally.evening import evening_at
from tests.planarally.people import PASSWORD
from tests.planarally.standin import StandIn
from tests.support.built_app import NO_PYTHON, built_app, kill_with_children
from tests.support.messages import after, attack, message
from tests.support.process import PATIENCE, Bridge
from vtt_bridge.server.foundry import ZIP_PATH


class AppBridge(Bridge):
    def __init__(self, app):
        super().__init__(app.parent / "data", "--rules", "srd35", cwd=app.parent)
        self.app = app

    def _spawn(self, arguments):
        return started(self.app, *arguments)

    def kill(self):
        kill_with_children(self.process)
        self.wait()


def started(app, *arguments, **variables):
    return subprocess.Popen(
        [app, *arguments],
        cwd=app.parent,
        env=NO_PYTHON | {"TMPDIR": str(app.parent), "TMP": str(app.parent)} | variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


async def test_the_built_app_does_all_that_the_bridge_does(tmp_path):
    app = built_app(tmp_path)
    help_page = started(app, "--help").communicate()[0]
    assert "Run the bridge for every table" in help_page
    with AppBridge(app) as bridge:
        await answers_a_roll_and_queries(bridge)
        serves_its_files(bridge)
        await joins_planarally(bridge)
    if sys.platform == "linux":
        shows_a_failure_without_a_terminal(app)
    shutil.rmtree(app.parent, ignore_errors=True)  # pytest would keep three runs' worth


async def answers_a_roll_and_queries(bridge):
    async with bridge.client() as client:
        roll = attack(10)
        assert after(await client.ask(roll)) == 190
        history = await client.ask(message("query", about="history", time_zone="Europe/Paris"))
        assert [entry["id"] for entry in history["entries"]] == [roll["id"]]
        assert (await client.ask(message("query", about="recipes")))["recipes"]


def serves_its_files(bridge):
    def page(path):
        with urlopen(bridge.url(path)) as response:
            return response.read()

    assert b"<title>" in page("/")
    assert b'"version"' in page("/health")
    assert "scripts/main.js" in ZipFile(BytesIO(page(ZIP_PATH))).namelist()


async def joins_planarally(bridge):
    standin = StandIn()
    await standin.start()
    async with evening_at(standin.url, bridge) as evening:
        secrets = {"PLANARALLY_PASSWORD": PASSWORD, "VTT_BRIDGE_LINK": bridge.link(evening.table)}
        arguments = ("planarally", evening.url, "--user", evening.co_dm.name)
        with started(bridge.app, *arguments, **secrets) as adapter:
            try:
                await evening.gm.next_post()
                assert "60 → 55" in await evening.gm.ask("!damage Koth: 5")
            finally:
                kill_with_children(adapter)
    await standin.stop()


def shows_a_failure_without_a_terminal(app):
    """A double-click, with a file where the data folder should be. A script is the browser."""
    home, browser = app.parent, app.parents[1] / "browser"
    (home / "not a folder").touch()
    browser.write_text('#!/bin/sh\n/bin/cat "${1#file://}"; echo "libraries: $LD_LIBRARY_PATH"\n')
    browser.chmod(0o700)
    with TemporaryDirectory() as temporary:
        variables = {"XDG_DATA_HOME": str(home / "not a folder"), "TMPDIR": temporary}
        process = started(app, BROWSER=str(browser), LD_LIBRARY_PATH="/own", **variables)
        output = process.communicate(timeout=PATIENCE)[0]
    assert process.returncode == 1
    assert "vtt-bridge is not running." in output
    assert output.endswith("libraries: /own\n")

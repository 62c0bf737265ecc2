import json
from contextlib import closing
from http.client import HTTPConnection
from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.support.in_process import call


@pytest.fixture
def bridge(shared_bridge):
    return shared_bridge


def get(bridge, path):
    with closing(HTTPConnection("127.0.0.1", bridge.port)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.headers, response.read()


def test_health_needs_no_key(bridge):
    assert get(bridge, "/health")[0] == 200


def test_the_console_comes_under_a_strict_policy(bridge):
    status, headers, _ = get(bridge, "/")
    assert (status, headers.get_content_type()) == (200, "text/html")
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "path", ["/console/../routes.py", "/console/%2e%2e/routes.py", "/console/", "/journal.sqlite3"]
)
def test_no_other_file_is_served(bridge, path):
    assert get(bridge, path)[0] == 404


def test_a_new_key_comes_with_a_link_to_the_running_server(bridge):
    added = call("table", "add", "monday", "--data", bridge.data)
    _, key = added.stdout.split()
    assert f"{bridge.url('/')}#table=monday&key={key}" in added.stderr


def test_foundrys_installer_gets_a_manifest_and_a_zip_with_all_that_it_names(bridge, tmp_path):
    manifest = json.loads(get(bridge, "/foundry/module.json")[2])
    served = ZipFile(BytesIO(get(bridge, manifest["download"].removeprefix(bridge.url()))[2]))
    named = [
        *manifest["esmodules"],
        *manifest["styles"],
        *(f["path"] for f in manifest["languages"]),
    ]
    assert {"module.json", *named} <= set(served.namelist())
    assert json.loads(served.read("module.json")) == manifest
    assert manifest["manifest"] == bridge.url("/foundry/module.json")
    assert "maximum" not in manifest["compatibility"]
    assert manifest["version"] == json.loads(get(bridge, "/health")[2])["version"]

    call("foundry", tmp_path / "module.zip", "--data", bridge.data)
    with ZipFile(tmp_path / "module.zip") as written:
        assert [f.CRC for f in written.filelist] == [f.CRC for f in served.filelist]

import json
import os

import pytest

from selviz.commands import run_command
from selviz.scene.presets import PRESETS
from selviz.scene.stored import scene_file
from tests.browser.driver import Server, Tab, chromium
from tests.browser.published import ASSEMBLE, LESSON, NO_RUNTIME, FileServer, Reader, local_runtime
from tests.engine.test_homework import HOMEWORK


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def new_tab(browser, server):
    """Opens browsers. Any console error, outside request or traceback fails the test."""
    tabs, logged = [], len(server.log())

    def open_one(url=server.url, **options):
        tabs.append(Tab(browser, url, **options))
        return tabs[-1]

    yield open_one
    for tab in tabs:
        tab.context.close()
    assert [problem for tab in tabs for problem in tab.problems] == []
    assert "Traceback" not in server.log()[logged:], server.log()[logged:]


@pytest.fixture
def tab(new_tab):
    return new_tab()


@pytest.fixture(scope="session")
def runtime():
    folder = local_runtime()
    assert folder or not (os.environ.get("CI") and ASSEMBLE.exists()), "No runtime was assembled."
    return folder or pytest.skip(NO_RUNTIME)


@pytest.fixture(scope="session")
def full_runtime(runtime):
    if not os.environ.get("CI"):
        pytest.skip("it is slow, so it runs only when CI is set")
    folder = local_runtime(full=True)
    assert folder, "No full runtime was assembled."
    return folder


@pytest.fixture(scope="session")
def full_site(full_runtime, tmp_path_factory):
    folder = tmp_path_factory.mktemp("full")
    options = "-o", folder / "my/course", "--runtime", full_runtime
    assert run_command("publish", [*map(str, options)]) == 0
    with FileServer(folder) as server:
        yield server


@pytest.fixture(scope="session")
def published_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("published")
    (folder / "week 1.json").write_text(json.dumps(LESSON))
    (folder / "xor.json").write_bytes(scene_file("boosting", PRESETS["XOR"]()))
    (folder / "task.json").write_bytes(scene_file("agreement", HOMEWORK))
    return folder


@pytest.fixture(scope="session")
def site(runtime, published_files):
    """Under a path of its own, with a copy of the runtime."""
    files = published_files
    options = "-o", files / "www/my/course", "--runtime", runtime
    assert run_command("publish", [*map(str, (*files.glob("*.json"), *options))]) == 0
    with FileServer(files / "www") as server:
        yield server


@pytest.fixture(scope="session")
def distribution(runtime):
    with FileServer(runtime, cors=True) as server:
        yield server


@pytest.fixture
def new_reader(browser):
    """Any console error or outside request fails the test."""
    readers, servers = [], []

    def open_one(server, **options):
        server.reset()
        servers.append(server)
        readers.append(Reader(browser, f"{server.url}/my/course", **options))
        return readers[-1]

    yield open_one
    for reader in readers:
        reader.context.close()
    for server in servers:
        server.reset()
    assert [problem for reader in readers for problem in reader.problems] == []


@pytest.fixture
def single(distribution, tmp_path):
    def publish(document, *options):
        (tmp_path / "in.json").write_bytes(document)
        file = tmp_path / "page.html"
        options = tmp_path / "in.json", "-o", file, "--runtime", distribution.url, *options
        assert run_command("publish", [*map(str, options)]) == 0
        return file.as_uri()

    return publish

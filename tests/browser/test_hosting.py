"""The ways to start the app: the command, a wheel, and several processes behind nginx."""

import subprocess
import sys
import zipfile
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.stalls import large_csv
from selviz.scene.links import link
from selviz.scene.presets import PRESETS
from selviz.scene.stored import scene_file
from tests.browser.driver import LOCAL, ROOT, Server
from tests.browser.others import program

COMMAND = [sys.executable, "-c", "from selviz.cli import main; main()"]
POINTS = "height,weight,kind\n150,50,cat\n160,52,cat\n180,90,dog\n"


def test_a_wheel_starts_from_any_folder_on_a_file_and_on_loopback_only(new_tab, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    (tmp_path / "pets.csv").write_text(POINTS)
    command = [*COMMAND, "pets.csv", "--port={port}"]
    with Server(command, cwd=tmp_path, env={"PYTHONPATH": str(tmp_path / "site")}) as server:
        tab = new_tab(server.url).open().expect_points(3)
        expect(tab.stage).to_contain_text("surely dog")
        tab.click(0.9, 0.9)
        tab.expect_points(4).page.reload()
        tab.arrive("agreement").expect_points(4).go("Lessons", "lessons")
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {end.ip for s in sockets for end in (s.laddr, s.raddr) if end} == {"127.0.0.1"}
        assert "Traceback" not in server.log()
        tab.context.close()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["missing.csv"], "No such file"), (["empty.csv"], "empty"), (["--port=0"], "invalid port")],
)
def test_the_command_refuses_bad_input_with_a_message(arguments, cause, tmp_path):
    (tmp_path / "empty.csv").touch()
    ended = subprocess.run([*COMMAND, *arguments], cwd=tmp_path, capture_output=True, text=True)
    assert ended.returncode
    assert cause in ended.stderr
    assert "Traceback" not in ended.stderr


def nginx(folder, site, prefix):
    """On a free port in place of 8080."""
    proxy = Server([program("nginx"), "-e", "stderr", "-p", folder, "-c", "nginx.conf"], prefix)
    site = site.replace("listen 8080", f"listen 127.0.0.1:{proxy.port}")
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    folders = " ".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ log_format to $upstream_addr; access_log access.log to; {folders} {site} }}"
    )
    return proxy


def test_the_documented_nginx_configuration(new_tab, tmp_path):
    (tmp_path / "scene.json").write_bytes(scene_file("boosting", PRESETS["XOR"]()))
    command = [*COMMAND, "--prefix=/selviz", "--port={port}"]
    with Server(command, "/selviz") as first, Server(command, "/selviz") as second:
        site = (ROOT / "docs" / "nginx.conf").read_text()
        site = site.replace(":8501;", f":{first.port};").replace(":8502;", f":{second.port};")
        proxy = nginx(tmp_path, site, "/selviz")
        with proxy:
            tab = new_tab(proxy.url).open("risk-coverage").go("Agreement", "agreement")
            tab.click(0.9, 0.1)
            tab.expect_points(13).panel("Share and save").press("Copy link")
            expect(tab.sidebar).to_contain_text(f"{proxy.url}/?scene=")
            assert tab.download("Points (CSV)").read_text().count("\n") == 14
            tab.sidebar.locator("input[type=file]").set_input_files(tmp_path / "scene.json")
            tab.arrive("boosting").expect_points(4).context.close()
            for _ in range(24):
                LOCAL.open(f"{proxy.url}/", timeout=10).close()
    # Newcomers are spread over both processes.
    served = set((tmp_path / "access.log").read_text().split())
    assert served == {f"127.0.0.1:{first.port}", f"127.0.0.1:{second.port}"}


@pytest.fixture
def other_proxy(server, tmp_path):
    """It drops the port from Host and strips its own prefix. Under /blocked the board fails."""
    site = f"""server {{
        listen 8080;
        proxy_http_version 1.1;
        proxy_set_header Host $host;
        proxy_set_header Upgrade $http_upgrade;
        proxy_set_header Connection upgrade;
        location /ml/boosting/ {{ proxy_pass {server.url}/; }}
        location /blocked/ {{ proxy_pass {server.url}/; }}
        location /blocked/selviz-stage {{ return 404; }}
    }}"""
    with nginx(tmp_path, site, "/ml/boosting") as proxy:
        yield proxy.url


def test_a_changed_host_a_prefix_that_ends_in_a_pages_name_and_embedding(new_tab, other_proxy):
    tab = new_tab(other_proxy)
    tab.page.goto(f"{link(other_proxy, 'agreement', PRESETS['Three points']())}&embed=true")
    tab.arrive("agreement").click(0.9, 0.1)
    tab.expect_points(4).view("Probe").page.reload()
    tab.arrive("agreement").expect_points(4)
    assert urlsplit(tab.page.url).query == "embed=true"
    tab.context.close()


def test_a_board_that_cannot_connect_says_why_and_backs_off(new_tab, other_proxy):
    tab, attempts = new_tab(), []
    tab.page.clock.install()
    tab.page.on("websocket", lambda line: attempts.append("selviz-stage" in line.url))
    tab.page.goto(other_proxy.replace("/ml/boosting", "/blocked/"))
    expect(tab.page.get_by_text("The board cannot connect to ws://127.0.0.1")).to_be_visible()
    sent = len(tab.sent)
    for _ in range(20):
        tab.page.clock.fast_forward(1000)
        tab.page.wait_for_timeout(30)
    assert 4 <= sum(attempts) <= 8
    assert len(tab.sent) == sent
    tab.context.close()
    tab.problems.clear()


def test_the_board_outlives_a_restart_without_streamlits_test_attributes(new_tab):
    def renamed(route):
        script = route.fetch()
        route.fulfill(response=script, body=script.text().replace("data-test-connection", "data-x"))

    with Server() as server:
        tab = new_tab(server.url)
        tab.page.route("**/static/js/index.*.js", renamed)
        tab.open().click(0.9, 0.1)
        tab.expect_points(13)
        assert tab.page.locator("[data-x-state]").count() == 1
    with server:
        tab.click(0.95, 0.2)
        tab.expect_points(14).context.close()
    tab.problems.clear()


def test_a_download_is_fetched_once_and_by_its_own_tab_only(new_tab):
    tab, other, started = new_tab().open(), new_tab().open(), []
    for each in (tab, other):
        each.page.on("download", started.append)
    assert tab.panel("Share and save").download("Points (CSV)").read_text().count("\n") == 13
    other.settle()
    assert [(one.page, one.suggested_filename) for one in started] == [(tab.page, "points.csv")]
    assert started[0].url.startswith(f"{tab.url}/selviz-download/")
    assert other.context.request.get(started[0].url).status == 404


def test_a_copy_that_fails_says_so(tab):
    tab.page.add_init_script("delete Navigator.prototype.clipboard")
    tab.open().panel("Share and save").press("Copy link")
    expect(tab.stage).to_contain_text("would not copy")
    expect(tab.sidebar).to_contain_text("?scene=")
    expect(tab.page.locator("body")).not_to_contain_text("is copied")


def test_a_long_read_shows_progress_and_survives_a_click_meanwhile(tab):
    tab.open("scores")
    file = {"name": "big.csv", "mimeType": "text/csv", "buffer": large_csv(200_000)}
    tab.sidebar.locator("input[type=file]").set_input_files(file)
    wait = tab.stage.locator(".sv-notice", has_text="Reading the file")
    expect(wait.get_by_role("progressbar")).to_be_visible()
    tab.page.get_by_role("radio", name="Certify").click()
    expect(tab.sidebar).to_contain_text("big.csv: Confidence is")
    expect(tab.settle().page.get_by_role("radio", name="Certify")).to_be_checked()
    expect(wait).to_be_hidden()

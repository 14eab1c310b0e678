"""What `selviz publish` writes and refuses. tests/browser/test_published.py opens the pages."""

import base64
import gzip
import json
import mimetypes
import re
import threading

import pytest

from selviz.commands import run_command
from selviz.figures.printing import TRACES as PRINTED_TRACES
from selviz.hosts.bundle import bundle
from selviz.hosts.page import runtime
from selviz.hosts.page.assets import compact, library
from selviz.hosts.page.markup import STATIC
from selviz.hosts.page.preview import preview_server
from selviz.hosts.plotly_js import TRACES
from selviz.scene.lesson import built_in
from selviz.scene.pages import PAGES, path
from selviz.scene.presets import PRESETS, opening_scene
from selviz.scene.stored import scene_file
from tests.browser.driver import LOCAL

SCENE = scene_file("agreement", PRESETS["Iris"]())
BAD_STEP = {"text": "A", "preset": "None such"}
BAD_LESSON = {"format": "selviz-lesson", "version": 1, "title": "T", "steps": [BAD_STEP]}


@pytest.fixture
def publish(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "iris.json").write_bytes(SCENE)
    return lambda *arguments: (run_command("publish", arguments), "".join(capsys.readouterr()))


def setup_of(file):
    return json.loads(re.search(r'id="setup">(.*?)</script>', file.read_text("utf-8"))[1])


def fake_distribution(folder, absent=()):
    needs = {"shapely": ["numpy"], "scikit-learn": ["scipy", "joblib"]}
    names = *runtime.AT_START, *runtime.ON_DEMAND.values(), "joblib", "sympy"
    packages = {
        name: {"file_name": f"{name}.whl", "depends": needs.get(name, [])} for name in names
    }
    folder.mkdir()
    for name in {*runtime.CORE, *(f"{name}.whl" for name in names if name not in absent)}:
        (folder / name).write_text(json.dumps({"packages": packages}))
    return folder


def test_a_site_has_every_page_and_step_and_loses_what_is_withdrawn(publish, tmp_path):
    site = tmp_path / "site"
    status, said = publish("iris.json", "-o", "site")
    assert status == 0 and "?file=iris" in said and "100 labelled points from a data file" in said
    assert all((site / path(page) / "index.html").exists() for page in PAGES)
    setup = setup_of(site / "index.html")
    assert setup["worker"]["runtime"] == "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/"
    for name, lesson in built_in().items():
        picture, sentences = setup["pictures"][setup["firstPictures"][name]], []
        while picture:
            answer = gzip.decompress((site / "selviz-files" / picture["answer"]).read_bytes())
            sentences.append(json.loads(answer)["parts"]["words"]["sentence"])
            onward = picture["next"].get("step:reveal") or picture["next"].get("step:next")
            picture = setup["pictures"].get(onward)
        assert sentences == [
            one for step in lesson.steps for one in (step.text, step.answer) if one
        ]

    iris = site / "selviz-files" / setup["worker"]["files"]["file/iris"]
    (site / "CNAME").write_text("example.org")
    mine = (tmp_path / "iris.json").rename(site / "selviz-files/mine.json")
    assert iris.exists()
    assert publish("-o", "site", "--runtime", str(fake_distribution(tmp_path / "dist")))[0] == 0
    assert not iris.exists() and (site / "CNAME").exists() and mine.exists()
    assert not list(site.rglob(".*"))
    copied = {file.stem for file in site.glob("selviz-files/pyodide/*.whl")}
    assert copied == {*runtime.AT_START, *runtime.ON_DEMAND.values(), "joblib"}
    assert "https://" not in json.dumps(setup_of(site / "index.html"))


def test_a_package_that_lacks_a_dependency_is_not_copied(tmp_path):
    files, lacking = runtime.needed_files(fake_distribution(tmp_path / "dist", ["scipy"]))
    assert lacking == ["scipy", "scikit-learn"] and "joblib" not in [file.stem for file in files]


@pytest.mark.parametrize("page", PAGES)
def test_a_single_file_is_small_enough_to_send(publish, tmp_path, page):
    (tmp_path / "it.json").write_bytes(scene_file(page, opening_scene(PAGES[page].scene)))
    assert publish("it.json", "-o", "it.html")[0] == 0
    assert (tmp_path / "it.html").stat().st_size <= 3_000_000


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("none.json -o site", "none.json cannot be read"),
        ("table.csv -o site", "table.csv: "),
        ("cut.json -o site", "cut.json: This cannot be opened"),
        ("work.json -o site", "a student's homework"),
        ("lesson.json -o site", "Step 1"),
        ("iris.json iris.json -o site", "already the name of another file"),
        ("tour.json -o site", "already the name of a built-in lesson"),
        ("iris.json tour.json -o page.html", "one scene or one lesson"),
        ("-o page.html --runtime dist", "cannot hold a copy"),
        ("-o page.html --site example.org", "not the address of a folder"),
        ("-o site --runtime ftp://example.org", "not the address of a folder"),
        ("-o site --runtime nowhere", "not a Pyodide distribution"),
        ("-o site --runtime dist", "has no shapely"),
        ("-o .", "is not selviz's, or was changed since"),
        ("iris.json -o index.html", "--force"),
        ("iris.html -o iris.html --force", "one of the files to read"),
        ("-o page.html --serve", "is for a site"),
        ("-o table.csv", "is a file"),
        ("-o table.csv/page.html", "cannot be written"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(publish, tmp_path, arguments, cause):
    fake_distribution(tmp_path / "dist", ["shapely"])
    files = {"table.csv": b"x,y", "cut.json": SCENE[:90], "tour.json": SCENE, "index.html": b"Mine"}
    files["iris.html"] = SCENE
    files["work.json"] = b'{"format": "selviz-hand-in"}'
    for name, content in (files | {"lesson.json": json.dumps(BAD_LESSON).encode()}).items():
        (tmp_path / name).write_bytes(content)
    before = sorted(tmp_path.rglob("*"))
    status, said = publish(*arguments.split())
    assert status == 2 and cause in said
    assert sorted(tmp_path.rglob("*")) == before and (tmp_path / "index.html").read_text() == "Mine"


def test_tables_of_scores_make_one_page_with_their_other_columns_only_if_asked(publish, tmp_path):
    rows = "".join(f"{i / 50},{int(i > 9)},Ada Lovelace\n" for i in range(50))
    for name in ("net.csv", "tree.csv"):
        (tmp_path / name).write_text(f"confidence,correct,patient\n{rows}")
    for asked in ([], ["--other-columns"]):
        status, said = publish("net.csv", "tree.csv", "-o", "it.html", *asked)
        assert status == 0 and "“net”" in said and "“tree”" in said and "50 rows" in said
        inside = setup_of(tmp_path / "it.html")["inside"].values()
        held = b"".join(gzip.decompress(base64.b64decode(text)) for text in inside)
        assert ("patient" in said) == (b"Ada Lovelace" in held) == bool(asked)


def test_the_preview_has_the_right_types_whatever_the_system_says(tmp_path, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_: ("text/plain", None))
    types = {"a.js": "text/javascript", "a.mjs": "text/javascript", "a.wasm": "application/wasm"}
    with (
        preview_server(tmp_path, 0) as first,
        preview_server(tmp_path, first.server_port) as server,
    ):
        assert server.server_address[0] == "127.0.0.1"
        for name, kind in types.items():
            (tmp_path / name).touch()
            threading.Thread(target=server.handle_request).start()
            with LOCAL.open(f"http://127.0.0.1:{server.server_port}/{name}") as response:
                assert response.headers["Content-Type"] == kind


@pytest.mark.parametrize(
    "source",
    [
        'import { a as b } from "./a.js";',
        'import * as all from "./a.js";',
        'import a from "./a.js";',
        'import "./a.js";',
        'import { a } from "elsewhere";',
        'import { b } from "./main.js";',
        'const later = () => import("./a.js");',
        "const here = import.meta.url;",
        "const now = await later();",
        "export default 1;",
        "export let b = 1;",
        "export { b };",
    ],
)
def test_the_bundler_refuses_what_it_does_not_handle(tmp_path, source):
    (tmp_path / "a.js").write_text("export const a = 1;")
    (tmp_path / "b.js").write_text(source)
    (tmp_path / "main.js").write_text('import { b } from "./b.js";')
    with pytest.raises(ValueError, match=r"b\.js"):
        bundle(tmp_path / "main.js")


def test_the_scripts_that_a_page_carries_can_be_bundled_again(tmp_path):
    for name, text in json.loads(gzip.decompress(library("selviz"))).items():
        if name.endswith(".js"):
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text.encode("latin-1"))
    assert bundle(tmp_path / "selviz/hosts/page/static/main.js") == compact(
        bundle(STATIC / "main.js")
    )


def test_plotly_sets_up_the_traces_that_we_draw_and_then_stops():
    assert {"scatter", *TRACES} >= set(PRINTED_TRACES)
    assert b"[...found,make()]" in gzip.decompress(library("plotly"))

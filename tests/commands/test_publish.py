"""What `selviz publish` writes and refuses. tests/browser/test_published.py opens the pages."""

import base64
import gzip
import json
import re
from dataclasses import replace

import numpy as np
import pytest

from selviz.commands import run_command
from selviz.engine.one_page import scene_contents
from selviz.figures.printing import TRACES as PRINTED_TRACES
from selviz.hosts.bundle import TRACES
from selviz.hosts.page import runtime
from selviz.hosts.page.assets import library
from selviz.scene import Data, Scene
from selviz.scene.data import Model
from selviz.scene.lesson import built_in
from selviz.scene.pages import PAGES, path
from selviz.scene.presets import PRESETS, opening_scene
from selviz.scene.stored import scene_file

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
    names = *runtime.AT_START, *runtime.ON_DEMAND.values(), "joblib", "pandas"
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
    assert iris.exists()
    assert publish("-o", "site", "--runtime", str(fake_distribution(tmp_path / "dist")))[0] == 0
    assert not iris.exists() and (site / "CNAME").exists()
    copied = {file.stem for file in site.glob("selviz-files/pyodide/*.whl")}
    assert copied == {"numpy", "shapely", "msgspec", "contourpy", "scipy", "scikit-learn", "joblib"}
    assert "https://" not in json.dumps(setup_of(site / "index.html"))


def test_a_package_that_lacks_a_dependency_is_not_copied(tmp_path):
    files, lacking = runtime.needed_files(fake_distribution(tmp_path / "dist", ["scipy"]))
    assert lacking == ["scipy", "scikit-learn"] and "joblib" not in [file.stem for file in files]


@pytest.mark.parametrize("page", PAGES)
def test_a_single_file_is_small_enough_to_send(publish, tmp_path, page):
    (tmp_path / "it.json").write_bytes(scene_file(page, opening_scene(PAGES[page].scene)))
    assert publish("it.json", "-o", "it.html")[0] == 0
    assert (tmp_path / "it.html").stat().st_size <= 3_000_000


def test_a_single_file_says_what_it_holds_and_holds_no_more(publish, tmp_path):
    notes = {"patient": ["Ada Lovelace"] * 50}
    model = Model("net", np.linspace(0, 1, 50), np.arange(50) > 9, other_columns=notes)
    for shared in (False, True):
        scene = Scene(Data(models=(replace(model, share_columns=shared),)))
        (tmp_path / "it.json").write_bytes(scene_file("scores", scene))
        said = publish("it.json", "-o", "it.html")[1]
        inside = setup_of(tmp_path / "it.html")["inside"]
        packed = (base64.b64decode(text) for name, text in inside.items() if ".bin" in name)
        assert "“net”" in said and "50 rows" in said and scene_contents(scene.data) in said
        assert (
            ("patient" in said) == (b"Lovelace" in b"".join(map(gzip.decompress, packed))) == shared
        )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("none.json -o site", "none.json cannot be read"),
        ("table.csv -o site", "not a selviz scene or lesson"),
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
        ("-o .", "is not selviz's, and would be lost"),
        ("-o table.csv", "is a file"),
        ("-o table.csv/page.html", "cannot be used"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(publish, tmp_path, arguments, cause):
    fake_distribution(tmp_path / "dist", ["shapely"])
    files = {"table.csv": b"x,y", "cut.json": SCENE[:90], "tour.json": SCENE, "index.html": b"Mine"}
    files["work.json"] = b'{"format": "selviz-hand-in"}'
    for name, content in (files | {"lesson.json": json.dumps(BAD_LESSON).encode()}).items():
        (tmp_path / name).write_bytes(content)
    before = sorted(tmp_path.rglob("*"))
    status, said = publish(*arguments.split())
    assert status == 2 and cause in said
    assert sorted(tmp_path.rglob("*")) == before and (tmp_path / "index.html").read_text() == "Mine"


def test_plotly_sets_up_the_traces_that_we_draw_and_then_stops():
    assert {"scatter", *TRACES} >= set(PRINTED_TRACES)
    assert b"[...found,make()]" in gzip.decompress(library("plotly"))

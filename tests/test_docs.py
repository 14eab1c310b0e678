import re
from pathlib import Path

import plotly.graph_objects as go
import pytest

import selviz
from selviz.scene.lesson import lesson_named, read_lesson
from selviz.scene.links import read_link
from selviz.scene.stored import document_kind, read_scene_file

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.S | re.M)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in blocks(page, "python"):
        exec(block, names)
    assert len(names) > 1


def test_the_json_examples_open():
    scene, lesson = (block.encode() for block in blocks(ROOT / "docs/reference/formats.md", "json"))
    assert (document_kind(scene), len(read_scene_file(scene)[1].data.y)) == ("scene", 3)
    assert len(read_lesson(lesson).steps) == 2


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_every_link_leads_somewhere(page):
    for target in re.findall(r"\]\(([^) ]+)\)", page.read_text()):
        if "?lesson=" in target:
            assert lesson_named(target.partition("?lesson=")[2])
        elif "?scene=" in target:
            assert read_link(target.partition("?scene=")[2])
        elif not target.startswith("http"):
            name, _, anchor = target.partition("#")
            other = page.parent / name if name else page
            assert other.exists(), target
            assert not anchor or anchor in anchors(other), target


def test_figure_takes_each_kind_of_result_and_refuses_the_rest():
    X, y = [(0, 0), (1, 1), (0, 1), (1, 0)], [1, 1, -1, -1]
    results = [
        selviz.version_space(X[:3], y[:3]),
        selviz.version_space(X, y),
        selviz.version_space(X, y, mistakes=1),
        selviz.version_space([], []),
        selviz.adaboost(X, y, 5),
        selviz.adaboost(X, y, 5, "stump"),
        selviz.risk_coverage([0.9, 0.8], [True, False]),
    ]
    assert all(isinstance(selviz.figure(result), go.Figure) for result in results)
    with pytest.raises(selviz.InputError, match="not list"):
        selviz.figure(X)

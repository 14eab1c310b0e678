"""Python in the browser gives the app's numbers. Tests of the full runtime run only in CI."""

import json
from pathlib import Path

from playwright.sync_api import expect

from selviz.hosts.page.assets import library
from selviz.hosts.page.runtime import AT_START
from tests.browser import exact_results, shown_results
from tests.browser.published import START_MS, FileServer

UNPACK = """import gzip, json, pathlib, numpy
assert numpy.array([1]).itemsize == 4
for name, text in json.loads(gzip.decompress(pathlib.Path("selviz.bin").read_bytes())).items():
    pathlib.Path(name).parent.mkdir(parents=True, exist_ok=True)
    pathlib.Path(name).write_bytes(text.encode("latin-1"))
"""
RUN = """async ([runtime, packages, code]) => {
    const { loadPyodide } = await import(`${runtime}/pyodide.mjs`);
    const python = await loadPyodide({ packages });
    python.FS.writeFile("selviz.bin", await (await fetch("selviz.bin")).bytes());
    return python.runPython(code);
}"""


def both_results(module, runtime, packages, browser, folder):
    """Those of the browser, and those of this Python."""
    (folder / "selviz.bin").write_bytes(library("selviz"))
    code = f"{UNPACK}\n{Path(module.__file__).read_text()}\nresults()"
    with FileServer(folder) as ours, FileServer(runtime, cors=True) as theirs:
        page = browser.new_page()
        page.goto(ours.url)
        there = page.evaluate(RUN, [theirs.url, [*AT_START, *packages], code])
        page.close()
    return json.loads(there), json.loads(module.results())


def test_exact_geometry_is_the_same_with_32_bit_integers(runtime, browser, tmp_path):
    there, here = both_results(exact_results, runtime, [], browser, tmp_path)
    assert there == here


def test_every_view_result_and_lesson_step_is_the_apps(full_runtime, browser, tmp_path):
    packages = ["contourpy", "scikit-learn"]
    there, here = both_results(shown_results, full_runtime, packages, browser, tmp_path)
    assert "a fault in selviz" not in json.dumps(here)
    assert there.keys() == here.keys()
    differing = [name for name in here if there[name] != here[name]]
    assert not differing, "\n".join(f"{name}:\n{there[name]}\n{here[name]}" for name in differing)


def test_a_view_is_never_blank_and_a_failed_download_can_be_tried_again(full_site, new_reader):
    reader = new_reader(full_site)
    full_site.hold("scikit")
    first = reader.visit("models/").readouts()
    reader.choose("Model", "RBF SVM")
    expect(reader.stage).to_contain_text("Loading scikit-learn", timeout=START_MS)
    assert reader.readouts() == first and reader.opacity_of_numbers() < 0.5
    expect(reader.page.locator(".js-plotly-plot .trace").first).to_be_visible()

    full_site.refused = ["scikit"]
    full_site.released.set()
    expect(reader.stage).to_contain_text("needs scikit-learn, which could not", timeout=START_MS)
    full_site.refused = []
    reader.page.get_by_role("button", name="Try again").click()
    expect(reader.page.locator("[data-readout]").first).to_be_visible(timeout=START_MS)
    assert reader.settle().readouts() != first and reader.opacity_of_numbers() == 1

    assert not [path for path in full_site.asked if "matplotlib" in path]
    reader.context.set_default_timeout(START_MS)
    assert reader.share().download("PDF").read_bytes().startswith(b"%PDF")

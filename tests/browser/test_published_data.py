"""One's own data in a published site, which must never leave the browser."""

import csv
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from playwright.sync_api import expect
from scipy.io import savemat

from selviz import read_scores, risk_coverage
from selviz.commands import run_command
from selviz.hosts.page.options import MOST_FILE_BYTES
from selviz.picture.numbers import format_fraction
from tests.browser.published import START_MS, library_name

POINTS = [(1.25, 6, "Grün"), (2, 8, "Grün"), (4, 9, "Grün"), (6, 1, "Süß"), (8, 4, "Süß")]
X, Y = np.array([row[:2] for row in POINTS]), np.array([1, 1, 1, -1, -1])
SCORES = "confidence,correct\n" + "".join(f"{i / 200},{int(i % 7 * i > 40)}\n" for i in range(200))
PICKER = "A table of points"


def table(rows):
    return "größe,länge,label\n" + "".join(f"{x},{y},{label}\n" for x, y, label in rows)


def written(write):
    write(file := io.BytesIO())
    return file.getvalue()


@pytest.fixture
def private(new_reader):
    """Opens a reader, who may then ask only for the site's own files, by their plain names."""
    requests, servers = [], []

    def open_one(server):
        reader = new_reader(server)
        reader.context.on("request", lambda request: requests.append(request))
        servers.append(server)
        return reader.visit("").expect_python("live")

    yield open_one
    (server,) = servers
    sent = [one for one in requests if not one.url.startswith(("blob:", "data:"))]
    assert any(".wasm" in one.url for one in sent)
    for request in sent:
        path, _, query = request.url.removeprefix(server.url).partition("?")
        assert (request.method, request.post_data) == ("GET", None)
        assert query in ("", library_name("selviz")) and (server.folder / path[1:]).exists()
        assert "?scene" not in request.headers.get("referer", "")


def test_files_paste_samples_the_table_scores_homework_and_marking(site, private, tmp_path):
    reader = private(site).panel("Your points")
    page, sidebar = reader.page, reader.sidebar
    reader.give(PICKER, "mine.csv", table(POINTS).encode()).expect_points(5)
    assert not [path for path in site.asked if library_name("chardet") in path]
    reader.give(PICKER, "excel.csv", table(POINTS * 8).encode("cp1252")).expect_points(40)
    expect(reader.stage).to_contain_text("größe")
    arrays = written(lambda file: np.savez(file, X=X[1:], y=Y[1:]))
    reader.give(PICKER, "mine.npz", arrays).expect_points(4)
    reader.give(PICKER, "mine.json", b'{"x": [1, 2, 3], "y": [5, 4, 7], "label": [1, 0, 1]}')
    parquet = written(pd.DataFrame(POINTS, columns=["x", "y", "label"]).to_parquet)
    reader.expect_points(3).give(PICKER, "mine.parquet", parquet)
    expect(sidebar.get_by_role("alert")).to_contain_text("Parquet cannot be read in a browser")
    (large := tmp_path / "large.csv").touch()
    with large.open("r+b") as file:
        file.truncate(MOST_FILE_BYTES + 1)
    page.get_by_label(PICKER).set_input_files(large)
    expect(reader.stage.locator(".sv-notice", has_text="50 MB")).to_be_visible()

    reader.switch("Paste instead").page.get_by_label("Table to read").fill(table(POINTS * 2))
    reader.press("Read").expect_points(10)
    reader.press("Sample").press("New sample").type("Points", 30).expect_points(30)
    reader.press("Table").page.get_by_label("The points, one a line").fill("4, 5, -\n7, 5, +")
    reader.expect_points(2)

    reader.panel("Set homework").press("Mark a spot").click(0.95, 0.5)
    reader.settle().page.get_by_role("textbox", name="Task").fill("Call the spot.")
    marking = reader.press("Copy homework link").download("Marking file")
    reader.press("Try it as a student").press("Spot A: don't know")
    page.get_by_label("Your name").fill("Ada")
    handed_in = reader.download("Hand in")
    reader.press("Leave").go("Lessons", "lessons").panel("Mark")
    reader.give("Marking file", "marking.json", marking.read_bytes())
    reader.give("Handed-in files", "ada.json", handed_in.read_bytes())
    expect(reader.stage.get_by_role("row", name="Ada")).to_contain_text("of 1")
    marks = reader.download("Save the marks (CSV)"), tmp_path / "marks.csv"
    assert run_command("mark", [str(marking), str(handed_in), "-o", str(marks[1])]) == 0
    (ours,), (its,) = (csv.DictReader(one.read_text("utf-8-sig").splitlines()) for one in marks)
    assert ours == its | {"file": "ada.json"}
    expect(reader.choose("Open one student", "ada.json").stage).to_contain_text("Handed in by Ada")

    reader.press("Back to the marks").go("Scores", "scores")
    (file := tmp_path / "net.csv").write_text(SCORES)
    sidebar.locator("[data-control='scores:file'] input").set_input_files(file)
    aurc = risk_coverage(read_scores(file)).aurc
    expect(reader.readout("AURC")).to_have_text(format_fraction(aurc))


def test_workbooks_and_matlab_files_fetch_their_readers(full_site, private):
    reader, book = private(full_site).panel("Your points"), openpyxl.Workbook()
    for row in (("x", "y", "label"), *POINTS):
        book.active.append(row)
    assert not [path for path in full_site.asked if "calamine" in path]
    reader.give(PICKER, "mine.xlsx", written(book.save)).expect_points(5)
    reader.give(PICKER, "mine.mat", written(lambda file: savemat(file, {"X": X[1:], "y": Y[1:]})))
    expect(reader.board).to_have_attribute("data-points", "4", timeout=START_MS)

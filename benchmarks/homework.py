"""Marking a class's files, by the command and in the Mark panel."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from msgspec import json

from benchmarks.measure import Row, duration, medians
from selviz.engine.draft import Draft, DraftQuestion
from selviz.scene.homework import HandIn, Work
from selviz.scene.presets import PRESETS, drawn
from selviz.scene.stored import VERSION, store_points
from tests.engine.browser import Tab

STUDENTS, TARGET_SECONDS = 60, 5
COMMAND = [sys.executable, "-c", "from selviz.cli import main; main()", "mark"]
TASKS = {
    "coverage, 3 spots and 2 questions": ("coverage", 0.9, 12),
    "200 rounds of boosting on 100 points each": ("rounds_to_fit", 50, 100),
}


def write_class(folder, measure, least, count, seed):
    questions = [DraftQuestion("number", "How much?", 0.619), DraftQuestion("sentence", "Why?")]
    scene = PRESETS["Twelve random points"]().with_settings(spots=[(1, 1), (5, 1), (9, 9)])
    draft = Draft("Draw.", goals={measure: (least, None)}, questions=questions)
    marking, random = draft.homework_marking("agreement", scene), np.random.default_rng(seed)
    (folder / "task.json").write_bytes(json.encode(marking))
    for student in range(STUDENTS):
        X = random.uniform(0, 10, (count, 2))
        positive = X[:, 0] > 5 if measure == "coverage" else random.random(count) < 0.5
        points = store_points(drawn(X[positive], X[~positive]))
        work = Work(points, calls={"A": "-", "B": "?"}, answers={"1": "0.6", "2": "Because."})
        hand_in = HandIn("selviz-hand-in", VERSION, f"Student {student}", [work], marking.task)
        (folder / f"student-{student}.json").write_bytes(json.encode(hand_in))
    return (folder,)


def mark(folder):
    files = folder / "task.json", *folder.glob("student-*"), "-o", folder / "marks.csv"
    subprocess.run([*COMMAND, *files], check=True, capture_output=True)


def mark_in_the_panel(folder):
    tab = Tab("lessons").set("marking", True)
    for file in sorted(folder.glob("*.json"), reverse=True):
        tab.give("marking:files", file.read_bytes(), file.name)
    assert tab.readouts["Marked"] == str(STUDENTS)


def rows():
    for name, task in TASKS.items():
        with tempfile.TemporaryDirectory() as folder:
            times = medians([mark, mark_in_the_panel], partial(write_class, Path(folder), *task))
        for way, taken in zip(("`selviz mark`", "Mark panel"), times, strict=True):
            work, target = f"{way}, {STUDENTS} files: {name}", f"{TARGET_SECONDS} s"
            yield Row(work, duration(taken), target=target, met=taken <= TARGET_SECONDS)

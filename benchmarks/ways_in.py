"""From a file of scores to its certificate, through each way in, beside pandas and MAPIE."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd

import selviz
from benchmarks.measure import Row, duration, medians, ratio
from selviz.commands import run_command
from selviz.engine.engine import read_message
from tests.browser.driver import Server, Tab, chromium
from tests.browser.published import FileServer, Reader, local_runtime

SIZES = 5_000, 500_000
RISK, RUNS = 0.02, 3
PEER = "pandas and MAPIE"
SCRIPT = f"""
import numpy as np, pandas as pd
from mapie.risk_control import BinaryClassificationController

def certify(file):
    rows = pd.read_csv(file)
    both = lambda values: np.column_stack([1 - values, values])
    controller = BinaryClassificationController(both, "precision", 1 - {RISK}, 0.95)
    return controller.calibrate(rows.confidence.values, (rows.label == rows.prediction).values * 1)
"""


def written(folder, count, seed):
    random = np.random.default_rng(seed)
    confidence, labels = random.beta(5, 0.5, count), random.integers(0, 10, count)
    predicted = np.where(random.random(count) < confidence, labels, (labels + 1) % 10)
    file = Path(folder, f"{count}-{seed}.csv")
    columns = {"label": labels, "prediction": predicted, "confidence": confidence.round(6)}
    pd.DataFrame(columns).to_csv(file, index=False)
    return (file,)


def in_python(file):
    return selviz.risk_coverage(selviz.read_scores(file)).certify(RISK)


def in_a_notebook(file):
    """The kernel's share: from the file to the answer that holds the picture."""
    board = selviz.board(scores={"a": selviz.read_scores(file)}, scores_view="certify")
    return board._engine.answer(read_message('{"client": "", "opening": {}}'))


def process(code, *arguments):
    """With bytecode kept, as it is once installed."""
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    subprocess.run(
        [sys.executable, "-c", code, *arguments], check=True, capture_output=True, env=env
    )


def as_command(file):
    process("from selviz.cli import main; main()", "certify", file, "--risk", str(RISK))


def as_script(file):
    process(f"{SCRIPT}\nimport sys; certify(sys.argv[1])", file)


def uploaded(tab, count, file):
    """From choosing the file to the painted readout."""
    start = time.perf_counter()
    tab.page.locator("input[type=file]").first.set_input_files(file)
    shown = f'document.querySelector("[data-readout=Coverage]").innerText.includes("of {count:,} ")'
    tab.page.wait_for_function(shown)
    taken = time.perf_counter() - start
    tab.settle().press("Remove this model")
    return taken


def rows():
    exec(SCRIPT, peer := {})
    with tempfile.TemporaryDirectory() as folder:
        theirs = {}
        for count in SIZES:
            inputs = partial(written, folder, count)
            *ours, theirs[count] = medians([in_python, in_a_notebook, peer["certify"]], inputs)
            for way, taken in zip(("Python", "a notebook's board"), ours, strict=True):
                yield ratio(f"{way}, {count:,} rows", taken, PEER, theirs[count], 2)
            command, script = medians([as_command, as_script], inputs)
            yield ratio(
                f"`selviz certify`, {count:,} rows", command, f"{PEER}, as a script", script, 2
            )
        with Server() as server, FileServer(folder) as site, chromium() as browser:
            tabs = {"the app": Tab(browser, server.url).open("scores")}
            if runtime := local_runtime():
                with redirect_stdout(sys.stderr):
                    run_command("publish", ["-o", f"{folder}/site", "--runtime", str(runtime)])
                reader = Reader(browser, f"{site.url}/site")
                tabs["a published page"] = reader.visit("scores/").expect_python("live")
            for way, tab in tabs.items():
                tab.page.get_by_text("Certify", exact=True).click()
                for count in SIZES:
                    files = [written(folder, count, seed)[0] for seed in range(RUNS)]
                    taken = median(uploaded(tab, count, file) for file in files)
                    beside = f"{PEER} with no picture, {duration(theirs[count])}"
                    yield Row(f"{way}, {count:,} rows", duration(taken), beside, "3 s", taken <= 3)

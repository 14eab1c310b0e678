"""Prints a table for each topic. Name topics to run only those."""

import importlib
import sys

TOPICS = [
    "agreement",
    "dimensions",
    "risk",
    "models",
    "boosting",
    "files",
    "scores",
    "guarantees",
    "pages",
    "published",
    "notebook",
    "ways_in",
    "homework",
    "room",
    "stalls",
]
VERDICTS = {True: "met", False: "**short**", None: ""}

for topic in sys.argv[1:] or TOPICS:
    module = importlib.import_module(f"benchmarks.{topic}")
    print(f"\n### {topic.replace('_', ' ').capitalize()}\n")
    print("| Work | Measured | Beside | Target | |\n|---|---|---|---|---|")
    for row in module.rows():
        cells = row.work, row.measured, row.beside, row.target, VERDICTS[row.met]
        print(f"| {' | '.join(cells)} |", flush=True)

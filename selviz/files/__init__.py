"""Reading users' points and scores, and writing CSV.

A file takes three steps: `read_table`; `find_points` or `find_scores`, which give readings or a
question; and a reading's `read`. A format's library is imported only when such a file is read.
"""

from selviz.files.errors import ChoiceError
from selviz.files.formats import read_table, with_labels
from selviz.files.points import find_points, points_csv, read_points
from selviz.files.roles import find_scores, holds_scores, read_scores
from selviz.files.table import FileTable
from selviz.files.write import csv_chunks, csv_text

__all__ = [
    "ChoiceError",
    "FileTable",
    "csv_chunks",
    "csv_text",
    "find_points",
    "find_scores",
    "holds_scores",
    "points_csv",
    "read_points",
    "read_scores",
    "read_table",
    "with_labels",
]

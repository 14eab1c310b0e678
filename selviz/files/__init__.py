"""Reading users' points and scores, and writing CSV. Only reading a file loads pyarrow."""

from selviz.files.errors import ChoiceError
from selviz.files.formats import read_table
from selviz.files.points import FileSample, points_csv, read_points
from selviz.files.roles import holds_scores
from selviz.files.scores import Scores, read_scores
from selviz.files.write import csv_chunks, csv_text

__all__ = [
    "ChoiceError",
    "FileSample",
    "Scores",
    "csv_chunks",
    "csv_text",
    "holds_scores",
    "points_csv",
    "read_points",
    "read_scores",
    "read_table",
]

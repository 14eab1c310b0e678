"""Reading users' points and scores, and writing CSV.

A file takes three steps: `read_table`; `find_points` or `find_scores`, which give readings or a
question; and a reading's `read`. The engine imports the readers only when it is given a file, as a
published page must compile all that it imports before anyone can draw.
"""

from selviz.files.write import csv_chunks, csv_text

__all__ = ["csv_chunks", "csv_text"]

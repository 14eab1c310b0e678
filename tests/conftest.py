import os
from pathlib import Path

import pytest
from hypothesis import settings

# The tests already fill the cores, and waiting threads of linear algebra would spin on them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_files():
    """Public data files that carry no licence, so they live outside the repository."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data files are not beside this checkout")
    return folder

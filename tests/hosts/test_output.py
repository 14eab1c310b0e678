"""Commands replace only their own unchanged output."""

import pytest

from selviz.hosts.output import write_outputs
from selviz.sample import InputError


@pytest.mark.parametrize("name", ["page.html", "marks.csv"])
def test_only_unchanged_output_is_replaced_and_never_an_input(tmp_path, name):
    file, other = tmp_path / name, tmp_path / "other.html"
    write_outputs({file: b"one\n"}, [], force=False)
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    write_outputs({file: b"two\n"}, [], force=False)
    written = file.read_bytes()
    assert written.startswith(b"two\n")

    for mine in (b"mine", written + b"more", written.replace(b"two", b"six")):
        file.write_bytes(mine)
        with pytest.raises(InputError, match="--force"):
            write_outputs({other: b"", file: b"three"}, [], force=False)
        with pytest.raises(InputError, match="files to read"):
            write_outputs({file: b"three"}, [tmp_path / ".." / tmp_path.name / name], force=True)
        assert file.read_bytes() == mine and not other.exists()
    write_outputs({file: b"three"}, [], force=True)
    assert file.read_bytes().startswith(b"three")

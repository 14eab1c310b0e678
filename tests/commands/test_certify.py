import json
import os
import subprocess
import sys
from inspect import signature

import pytest

from selviz import cli, read_scores

ENTROPY = "truth,pred,entropy\n" + "a,a,0.25\n" * 200 + "a,b,1.5\n" * 50
TWO_MODELS = "model,confidence,correct\n" + "big,0.9,1\n" * 100 + "small,0.9,0\n" * 100


@pytest.fixture
def certify(tmp_path, monkeypatch, capsys):
    def run(text, *options):
        path = tmp_path / "scores.csv"
        if text is not None:
            path.write_text(text)
        monkeypatch.setattr("sys.argv", ["selviz", "certify", str(path), *options])
        with pytest.raises(SystemExit) as end:
            cli.main()
        return end.value.code, *capsys.readouterr()

    return run


def test_it_prints_the_threshold_its_promise_and_the_columns(certify):
    status, out, _ = certify(ENTROPY, "--risk", "0.05")
    assert status == 0 and out.splitlines()[0].endswith("≤ 0.3")
    for part in ("at least 0.95", "at most 0.05", "from 20% to 0%", "“entropy”", "“pred”"):
        assert part in out


def test_json_gives_the_threshold_in_the_files_own_numbers(certify):
    report = json.loads(certify(ENTROPY, "--risk", "0.05", "--delta", "0.01", "--json")[1])
    expected = {"certified": True, "threshold": 0.3, "lower_is_surer": True, "coverage": 0.8}
    assert report.items() >= (expected | {"bound": 0.05, "delta": 0.01, "rows": 250}).items()
    assert "“truth”" in " ".join(report["columns"])


def test_nothing_to_certify_is_status_1_with_the_rows_it_would_take(certify):
    status, out, _ = certify("confidence,correct\n" + "1,1\n" * 10, "--risk", "0.05", "--json")
    assert (status, json.loads(out)["threshold"], json.loads(out)["rows_needed"]) == (1, None, 59)


def test_an_ambiguous_file_is_status_2_and_names_the_option_that_settles_it(certify):
    status, out, error = certify(TWO_MODELS, "--risk", "0.05", "--json")
    assert (status, json.loads(out)["choices"]) == (2, {"model": ["big", "small"]})
    assert "--model" in error
    assert certify(TWO_MODELS, "--risk", "0.05", "--model", "big")[0] == 0


@pytest.mark.parametrize(
    ("text", "risk", "cause"), [(None, "0.05", "scores.csv"), (ENTROPY, "2", "--risk must be")]
)
def test_bad_input_is_status_2_with_its_cause(certify, text, risk, cause):
    status, out, error = certify(text, "--risk", risk)
    assert (status, out) == (2, "") and cause in error


def test_every_choice_that_a_reader_can_offer_is_an_option(certify):
    keywords = list(signature(read_scores).parameters)[1:]
    usage = certify(None, "--help")[1]
    assert [name for name in keywords if f"--{name.replace('_', '-')}" not in usage] == []


def test_output_is_utf_8_whatever_the_code_page(tmp_path):
    (path := tmp_path / "scores.csv").write_text(ENTROPY)
    command = [sys.executable, "-c", "from selviz.cli import main; main()", "certify", path]
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "≤ 0.3" in subprocess.check_output([*command, "--risk", "0.05"], env=env).decode()


def test_a_measure_that_needs_the_truth_names_the_option_that_passes_it(certify):
    status, _, error = certify(ENTROPY.replace("entropy", "loss"), "--risk", "0.05")
    assert status == 2 and "\n  --anyway " in error


def test_a_crash_is_not_status_1(certify, monkeypatch):
    monkeypatch.setattr("selviz.commands.certify.risk_coverage", lambda scores: 1 / 0)
    assert certify(ENTROPY, "--risk", "0.05")[0] == 3


def test_a_ranking_that_is_worse_than_chance_is_asked_about(certify):
    status, _, error = certify(text := ENTROPY.replace("entropy", "score"), "--risk", "0.05")
    assert status == 2 and "--lower-is-surer" in error and "lower_is_surer" not in error
    assert "0.25, right" in error and "--confidence score" in error
    assert certify(text, "--risk", "0.05", "--lower-is-surer")[0] == 0

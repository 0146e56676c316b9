"""``gpumod doctor``, and what ``gpumod run`` does about devices."""

import json
import sys

import pytest
from click.testing import CliRunner

from gpumod.cli import main
from gpumod.engine import self_test
from tests.engine.emulator import cupy

PLAIN_LIST = "A C\nA D\nA E\nB D\nB E\nC E\nE F\nF E\nA A\n"


@pytest.fixture
def no_gpu(monkeypatch):
    monkeypatch.setitem(sys.modules, "cupy", None)


@pytest.fixture
def emulated_gpu(monkeypatch):
    monkeypatch.setitem(sys.modules, "cupy", cupy)
    monkeypatch.setattr(self_test, "REMOVALS", 2)


def run(folder, *options):
    return CliRunner().invoke(
        main, ["run", "-", "-o", str(folder), "--no-report", *options], input=PLAIN_LIST
    )


def test_doctor_says_why_there_is_no_gpu(no_gpu):
    result = CliRunner().invoke(main, ["doctor"])
    assert (result.exit_code, result.stdout.count("self-test passed")) == (0, 1)
    assert "without CuPy" in result.stdout
    assert "will use the CPU" in result.stdout


def test_doctor_tests_a_gpu(emulated_gpu):
    result = CliRunner().invoke(main, ["doctor"])
    assert (result.exit_code, result.stdout.count("self-test passed")) == (0, 2)
    assert "GPU, emulated lanes" in result.stdout
    assert "move a long run to the GPU" in result.stdout


def test_doctor_fails_on_a_cpu_build_that_is_wrong(no_gpu, monkeypatch):
    monkeypatch.setattr(self_test, "_agree", lambda found, expected: False)
    result = CliRunner().invoke(main, ["doctor"])
    assert result.exit_code == 1
    assert "self-test failed" in result.stderr


@pytest.mark.parametrize(("asked", "used"), [("auto", "cpu"), ("cpu", "cpu"), ("gpu", "gpu")])
def test_run_on_a_plain_list(emulated_gpu, tmp_path, asked, used):
    result = run(tmp_path, "--device", asked)
    assert (result.exit_code, result.stdout) == (0, "")
    facts = json.loads((tmp_path / "run.json").read_text())
    assert (facts["proteins"], facts["interactions"], facts["device"]) == (6, 7, used)
    assert facts["dropped"] == {"duplicate": 1, "self-loop": 1}

    rows = [line.split("\t") for line in (tmp_path / "removals.tsv").read_text().splitlines()[1:]]
    steps = " ".join(f"{a}{b}({float(flow):g})" for _, a, b, flow, *_ in rows)
    assert steps == "BE(4.5) AD(8) EF(3) BD(1) AE(1) CE(2) AC(1)"
    assert len((tmp_path / "modules.tsv").read_text().splitlines()) == 7
    assert set("ABCDEF") <= set((tmp_path / "tree.nwk").read_text())


def test_asking_for_a_missing_gpu_is_one_message(no_gpu, tmp_path):
    result = run(tmp_path, "--device", "gpu")
    assert result.exit_code == 1
    assert result.stderr.splitlines()[-1].startswith("Error: The GPU cannot be used")
    assert not list(tmp_path.iterdir())

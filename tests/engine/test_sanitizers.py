"""Races, stray accesses and undefined behaviour, on emulated lanes and in the CPU build."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from gpumod.engine.source import ENTRY
from tests.engine.sanitized import DONE

RACE = "ThreadSanitizer: data race"
SANITIZERS = {"tsan": "-fsanitize=thread", "asan": "-fsanitize=address,undefined -fno-sanitize-recover=all"}


def library(name):
    path = subprocess.check_output(["c++", f"-print-file-name={name}"], text=True).strip()
    return path if Path(path).is_absolute() else pytest.skip(f"the C++ compiler has no {name}")


def run(folder, sanitizer, on, widths, entry=ENTRY):
    """The exit status and the output of tests.engine.sanitized, in a Python that has the sanitizer loaded."""
    settings = {
        "LD_PRELOAD": f"{library(f'lib{sanitizer}.so')} {library('libstdc++.so')}",
        "TSAN_OPTIONS": "halt_on_error=1",
        "ASAN_OPTIONS": "detect_leaks=0",
        "TMPDIR": str(folder),
        "OPENBLAS_NUM_THREADS": "1",
    }
    command = [sys.executable, "-m", "tests.engine.sanitized", "--on", *on.split(), "--entry", entry]
    command += [f"--flags=-g1 {SANITIZERS[sanitizer]}", "--widths", *map(str, widths)]
    root = Path(__file__).parents[2]
    done = subprocess.run(command, env=os.environ | settings, cwd=root, capture_output=True, timeout=600)
    return done.returncode, (done.stdout + done.stderr).decode(errors="replace")


def changed_copy(folder, name, old, new):
    shutil.copytree(ENTRY.parent, folder, dirs_exist_ok=True)
    text = (folder / name).read_text(encoding="utf-8")
    assert text.count(old) == 1, f"{name} no longer has the line that this test changes"
    (folder / name).write_text(text.replace(old, new), encoding="utf-8")
    return folder / ENTRY.name


@pytest.mark.parametrize(
    ("sanitizer", "on", "widths"),
    [("tsan", "lanes", [1, 2]), ("tsan", "lanes --wide", [1]), ("tsan", "cpu", [1]), ("asan", "cpu", [1, 2])],
)
def test_nothing_is_found(tmp_path, sanitizer, on, widths):
    status, output = run(tmp_path, sanitizer, on, widths)
    assert (status, output.strip()) == (0, DONE), output


def test_a_missing_barrier_is_found(tmp_path):
    """Without it, a lane may read a component's label after another has changed it."""
    old = "piece.component[header.ends[0]];\n"
    entry = changed_copy(tmp_path, "reroute.cuh", f"{old}    team.sync();\n", old)
    status, output = run(tmp_path, "tsan", "lanes", [1], entry)
    assert status != 0
    assert RACE in output
    assert "settle_side" in output


def test_a_wide_team_with_only_its_blocks_barriers_is_found(tmp_path):
    entry = changed_copy(
        tmp_path,
        "team_gpu.cuh",
        "    share(count, work);\n    sync();",
        "    share(count, work);\n    __syncthreads();",
    )
    status, output = run(tmp_path, "tsan", "lanes --wide", [1], entry)
    assert status != 0
    assert RACE in output


def test_scratch_that_cpu_threads_share_is_found(tmp_path):
    """All owners of a removal get the same row. So this also shows that the threads do share a removal."""
    entry = changed_copy(
        tmp_path, "removal_state.cuh", "2 * state.crews + team.index", "2 * state.crews + crew"
    )
    status, output = run(tmp_path, "tsan", "cpu", [1], entry)
    assert status != 0
    assert RACE in output

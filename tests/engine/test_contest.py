"""The choice of device and of team width. Time here is counted in removals, so that no test is timed."""

import json
import subprocess
import sys
import threading
from types import SimpleNamespace

import numpy as np
import pytest

import gpumod
from gpumod.engine import contest, run, state
from gpumod.engine.choice import Auto
from gpumod.engine.cpu import Cpu
from gpumod.errors import DeviceError
from tests.engine import graphs
from tests.engine.stand_in_gpu import StandInGpu

NETWORK = graphs.protein_like(700)
EDGES = len(NETWORK.edges)
CPU_SECONDS = 0.05  # for a removal


class Clock:
    def __init__(self):
        self.now = 0.0
        self.removals = {"cpu": 0, "gpu": 0}

    def charge(self, name, pace, kernel, arguments, launch):
        before = arguments.download("removed").sum() if kernel.startswith("remove") else None
        launch()
        if before is not None:
            removed = arguments.download("removed").sum() - before
            self.now += pace * removed
            self.removals[name] += removed


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    for module in (contest, run, state):
        monkeypatch.setattr(module, "perf_counter", lambda: clock.now)
    monkeypatch.setattr(run, "paced", lambda _: state.paced(1))
    monkeypatch.setattr(
        contest, "Thread", lambda target, **_: SimpleNamespace(start=target, join=lambda _: None)
    )

    def launch(self, kernel, arguments, *more, **named):
        clock.charge(
            "cpu", CPU_SECONDS, kernel, arguments, lambda: Cpu.launch(self, kernel, arguments, *more, **named)
        )

    monkeypatch.setattr(Auto, "launch", launch)
    return clock


@pytest.fixture
def with_gpu(clock, monkeypatch):
    """Decompose under `auto`, beside a GPU whose pace is pace(its removals so far) times the CPU's."""

    def decompose(pace, fault=lambda kernel, state: None, **options):
        def around(kernel, arguments, launch):
            clock.charge("gpu", CPU_SECONDS * pace(clock.removals["gpu"]), kernel, arguments, launch)
            fault(kernel, arguments)

        monkeypatch.setattr(contest, "Gpu", lambda: StandInGpu(around))
        monkeypatch.setattr("gpumod.api.methods.may_use_gpu", lambda _: True)  # with or without CuPy
        result = gpumod.decompose(NETWORK, threads=1, **options)
        expected = gpumod.decompose(NETWORK, device="cpu").decomposition
        for column, expected_column in zip(result.decomposition, expected, strict=True):
            np.testing.assert_allclose(column, expected_column, rtol=1e-9)
        return result

    return decompose


def chosen(result):
    return [timing["chosen"] for timing in result.device_timings]


def test_a_fast_gpu_is_taken_and_the_timings_are_saved(with_gpu, clock, tmp_path):
    result = with_gpu(lambda _: 0.25)
    assert result.device == "gpu"
    assert "4.0 times as fast" in result.device_reason
    assert clock.removals["gpu"] > 0.9 * EDGES
    result.save(tmp_path)
    saved = json.loads((tmp_path / "run.json").read_text())["device_timings"]
    assert saved == list(gpumod.load(tmp_path).device_timings) == list(result.device_timings)
    assert saved[0]["microseconds"] == pytest.approx({"cpu": 50_000, "gpu": 12_500})
    assert set(chosen(result)) == {"gpu"}


@pytest.mark.parametrize("pace", [0.9, 2, 1000])
def test_a_gpu_that_is_not_clearly_faster_is_only_tried(with_gpu, clock, pace):
    result = with_gpu(lambda _: pace)
    assert (result.device, set(chosen(result))) == ("cpu", {"cpu"})
    assert "would not have ended the run sooner" in result.device_reason
    assert clock.removals["cpu"] == EDGES
    assert len(result.device_timings) < 8
    assert (result.device_timings[0]["microseconds"]["gpu"] is None) == (pace == 1000)


def test_the_cpu_takes_the_run_back_when_it_has_become_the_faster(with_gpu):
    result = with_gpu(lambda removed: 0.25 if removed < 300 else 3)
    assert (chosen(result)[0], chosen(result)[-1]) == ("gpu", "cpu")
    assert "The GPU took over" in result.device_reason
    assert "The CPU took over" in result.device_reason


@pytest.mark.parametrize("after", [1, 30, 500])
def test_a_gpu_that_fails_hands_the_run_back(with_gpu, clock, tmp_path, after):
    """In its trial, before its first record, and midway."""

    def fail(kernel, arguments):
        if clock.removals["gpu"] >= after:
            raise DeviceError("The GPU cannot be used: out of memory")

    result = with_gpu(lambda _: 0.25, fail, checkpoint=tmp_path / "checkpoint.npz")
    assert "out of memory" in result.device_reason
    assert ("CPU went on" in result.device_reason) == (after > 1)
    assert (clock.removals["cpu"] < EDGES) == (after == 500)


@pytest.mark.parametrize("then_fails", [False, True])
@pytest.mark.parametrize("factor", [0.5, 1000])
def test_nothing_unchecked_is_kept_from_a_gpu_that_went_wrong(with_gpu, clock, factor, then_fails):
    """One held betweenness is spoiled, which puts its edge out of order. Either device may find that."""
    spoiled = []

    def spoil(kernel, arguments):
        if kernel.startswith("remove") and clock.removals["gpu"] > 60 and not spoiled:
            held, weights = arguments.download("betweenness"), arguments.download("weight")
            held[np.argmax(held * weights) if factor < 1 else np.flatnonzero(weights)[0]] *= factor
            spoiled.append(clock.now)
        if then_fails and spoiled and clock.now > spoiled[0] + 1.5 * contest.RECORD_EVERY:
            raise DeviceError("The GPU cannot be used: launch failure")

    assert "failed one of the engine's checks" in with_gpu(lambda _: 0.25, spoil).device_reason


def test_a_gpu_that_dies_between_two_calls_hands_the_run_back(with_gpu, clock, monkeypatch):
    heard = []

    def download(self, buffer):
        if sys._getframe(2).f_code.co_name == "largest_component" and clock.removals["gpu"] > 100:
            raise DeviceError("The GPU cannot be used: it fell off the bus")
        return buffer

    monkeypatch.setattr(StandInGpu, "download", download)
    assert "fell off the bus" in with_gpu(lambda _: 0.25, progress=heard.append).device_reason
    assert heard[-1].done == EDGES


def test_a_gpu_that_is_too_small_is_left_alone(with_gpu, monkeypatch):
    monkeypatch.setattr(state, "ALWAYS_FREE", 0)
    monkeypatch.setattr(StandInGpu, "free_bytes", lambda self: 10**9 if self.magnify > 1 else 1000)
    assert with_gpu(lambda _: 0.25).device_reason == "The GPU has too little free memory for this network."


def test_what_happens_to_the_subsamples_is_told_too(with_gpu, clock):
    def fail(kernel, arguments):
        if clock.removals["gpu"] > 1.5 * EDGES:
            raise DeviceError("The GPU cannot be used: out of memory")

    result = with_gpu(lambda _: 0.25, fail, subsamples=2)
    assert "out of memory" in result.device_reason.partition("For the subsamples")[2]
    assert {timing.get("subsamples") for timing in result.device_timings} == {None, 2}


def test_a_missing_gpu_is_named(clock, monkeypatch):
    monkeypatch.setitem(sys.modules, "cupy", None)
    assert "without CuPy" in gpumod.decompose(NETWORK).device_reason


def test_a_slow_self_test_is_given_up(clock, monkeypatch):
    class Slow(StandInGpu):
        def launch(self, *arguments, **named):
            clock.now += 1
            super().launch(*arguments, **named)

    monkeypatch.setattr(contest, "Gpu", lambda: Slow(None))
    assert "too long over its self-test" in gpumod.decompose(NETWORK).device_reason


def test_a_run_does_not_wait_for_a_gpu_that_is_stuck(clock, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(contest, "Thread", threading.Thread)
    monkeypatch.setattr(StandInGpu, "compile", lambda *_: released.wait())
    monkeypatch.setattr(contest, "Gpu", lambda: StandInGpu(None))
    try:
        assert "before the GPU was ready" in gpumod.decompose(NETWORK).device_reason
    finally:
        released.set()
    for thread in threading.enumerate():
        if thread.name == "gpumod aside":
            thread.join()


@pytest.mark.parametrize("as_command", [True, False])
def test_python_waits_for_the_compiler_at_its_exit_and_a_command_ends_at_once(tmp_path, as_command):
    """This compiler ends only once Python's exit has begun."""
    (tmp_path / "net.txt").write_text("A B\nB C\nA C\nC D\n")
    script = f"""
import threading, time, gpumod.cli
from gpumod.engine import contest

def start():
    while threading.main_thread().is_alive():
        time.sleep(0.01)
    time.sleep(0.2)
    print("compiled")

contest.Gpu, contest.START_AFTER = start, 0
gpumod.cli.main() if {as_command} else gpumod.decompose("net.txt")
"""
    command = [sys.executable, "-c", script, "run", "net.txt", "-o", "out", "--no-report"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout == ("" if as_command else "compiled\n")
    assert ("ended before the GPU was ready" in done.stderr) == as_command


@pytest.mark.parametrize("faster", run.WIDTHS)
def test_the_faster_width_of_team_is_kept(clock, faster):
    class TwoWidths(Cpu):
        def launch(self, kernel, arguments, teams, rounds=1):
            launched.append(kernel)
            own = kernel.replace("wide", "together")
            pace = 0.01 if kernel == faster else 0.02
            clock.charge(
                "gpu", pace, kernel, arguments, lambda: Cpu.launch(self, own, arguments, teams, rounds)
            )

    device, launched = TwoWidths(1), []
    device.teams = device.copies = 8
    device.sharing = ["remove_wide", "remove_together"]
    graphs.remove(NETWORK, np.ones(EDGES), device, "together")
    (slower,) = run.WIDTHS.keys() - {faster}
    assert launched.count(faster) > 4 * launched.count(slower) > 0
    assert {timing.chosen for timing in device.timings} == {run.WIDTHS[faster]}

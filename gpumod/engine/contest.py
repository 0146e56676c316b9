"""``--device auto``: start on the CPU, and move to whichever device is timed to be faster.

The device that has the run never waits for the other. It is timed on a stretch of removals and goes on, while
the other repeats that stretch in a thread of its own. So a GPU that is compiling, slow or stuck costs little.
"""

import atexit
import os
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future
from math import inf
from threading import Lock, Thread
from time import perf_counter
from typing import TypeVar

from gpumod.engine.choice import Auto
from gpumod.engine.device import Device, Timing
from gpumod.engine.gpu import Gpu
from gpumod.engine.ledger import Ledger
from gpumod.engine.run import Run
from gpumod.engine.self_test import tested
from gpumod.engine.state import TooLittleMemoryError
from gpumod.errors import DeviceError, EngineError, GpumodError

# In seconds.
START_AFTER = 1.0  # a shorter run never starts CUDA
WORTH_A_TRIAL = 5.0  # of work that is left
SELF_TEST_LIMIT = 3.0  # once the kernels are compiled
STRETCH = 0.5  # of removals, on which the devices are compared
RECORD_EVERY = 1.0  # the most work that a failing GPU takes with it
EXIT_LIMIT = 60.0
# The other device takes over if it is this many times as fast. Its trial has a fresh layout, which is a help.
MARGIN = 1.25

Value = TypeVar("Value")
_start_locks: dict[int, Lock] = {}  # by process, since a child would inherit one that is held


class _Abandoned(Exception):
    """Work aside has taken too long, or its run has ended."""


def _cause(error: Exception) -> str:
    """What was wrong with the GPU, without the advice that is meant for a run that has no result."""
    if isinstance(error, TooLittleMemoryError):
        return "The GPU has too little free memory for this network."
    return (
        "The GPU's work failed one of the engine's checks." if isinstance(error, EngineError) else str(error)
    )


class Contest:
    """A `Run` that can change its device. It tells `cpu` where the work was done, and why."""

    def __init__(self, run: Run, cpu: Auto) -> None:
        self.run, self._cpu = run, cpu
        self._first, self._started = run.done, perf_counter()
        self._moved, self._gpu_seconds = self._started, 0.0
        self._sound: Ledger | None = None  # the latest that is known to be right, once a GPU has had the run
        self._told = ""  # of the moves so far
        self._ended = False
        cpu.reason = "The run was too short to gain from a GPU."

    def finish(self, report: Callable[[Run], None]) -> Run:
        """Remove every edge, with a report after each step. Returns the run that came to the end."""
        trials = self._trials()
        try:
            while self.run.done < self.run.goal:
                try:
                    self._go_on(trials, report)
                except GpumodError as error:
                    self._hand_back(error)
                    trials = iter(())
        finally:
            self._ended, self._cpu.making_room = True, False
        self._count_seconds()
        self._cpu.name = "gpu" if 2 * self._gpu_seconds > self._age() else "cpu"
        return self.run

    def _go_on(self, trials: Iterator[None], report: Callable[[Run], None]) -> None:
        """Until the run ends or moves."""
        run, recorded = self.run, perf_counter()
        for _ in run.steps():
            report(run)
            if run.device is not self._cpu and perf_counter() > recorded + RECORD_EVERY:
                run.record()
                recorded = perf_counter()
            if run.done < run.goal:
                next(trials, None)
            if self.run is not run:
                return

    def _trials(self) -> Iterator[None]:
        """Takes a turn after each of the run's steps."""
        yield from self._wait(START_AFTER)
        self._cpu.reason = "The run ended before the GPU was ready and timed."
        try:
            gpu = yield from self._aside(self._start_gpu)
            gpu.timings = self._cpu.timings
            while True:
                started = self._age()
                yield from self._trial(gpu if self.run.device is self._cpu else self._cpu)
                # Trials take a tenth of the time at most, and grow rarer.
                until = max(started + 10 * (self._age() - started - STRETCH), 1.25 * self._age())
                yield from self._wait(until)
        except _Abandoned:
            self._cpu.reason = "The GPU took too long over its self-test."
        except Exception as error:  # The run itself is sound, so it stays where it is.
            if self.run.device is self._cpu:
                self._tell(_cause(error))

    def _wait(self, age: float) -> Iterator[None]:
        """Until the run is that old and, at its pace so far, has enough left to be worth a trial."""
        while True:
            done, left = self.run.done - self._first, self.run.goal - self.run.done
            if self._age() >= age and self._age() * left >= WORTH_A_TRIAL * done:
                return
            yield

    def _start_gpu(self) -> Gpu:
        with _start_locks.setdefault(os.getpid(), Lock()):
            gpu = Gpu()
            for distance_bytes in (1, 2):
                self._give_up_after(inf)
                gpu.compile(distance_bytes)
            deadline = perf_counter() + SELF_TEST_LIMIT
            tested(gpu, lambda: self._give_up_after(deadline))
            return gpu

    def _trial(self, other: Device) -> Iterator[None]:
        run = self.run
        ledger, first, seconds = run.record(), run.done, -run.removing_seconds
        while run.removing_seconds + seconds < STRETCH or run.done == first:
            yield
        seconds += run.removing_seconds
        trial = Run(run.edges, run.weights, ledger, other, goal=run.done)
        deadline = perf_counter() + 2 * (run.refresh_seconds + seconds) + STRETCH

        def repeat() -> float | None:
            try:
                for _ in trial.steps():
                    self._give_up_after(deadline)
            except _Abandoned:
                return None
            return 1e6 * trial.removing_seconds / (trial.done - first)

        pace = 1e6 * seconds / (run.done - first)
        other_pace = yield from self._aside(repeat)
        # Removals grow cheaper, so about half of what this pace promises will be saved.
        saving = (pace - (other_pace or inf)) / 2e6 * (run.goal - run.done)
        if moves := MARGIN * (other_pace or inf) < pace and saving > trial.refresh_seconds:
            self._move(other, run.record())
        paces = {run.device.name: pace, other.name: other_pace}
        self._cpu.timings.append(Timing(first, paces, self.run.device.name))
        if moves:
            times = f"{pace / (other_pace or inf):.1f} times as fast"
            self._tell(f"The {other.name.upper()} took over after {run.done:,} removals: it was {times}.")
            self._told = self._cpu.reason
        elif not self._told:
            self._tell("The GPU was timed, and would not have ended the run sooner.")

    def _tell(self, sentence: str) -> None:
        self._cpu.reason = f"{self._told} {sentence}".strip()

    def _aside(self, job: Callable[[], Value]) -> Generator[None, None, Value]:
        """Do a job in a thread that the run does not wait for.

        Python's exit does, up to a limit, since NVRTC crashes if it is unloaded while it compiles.
        """
        outcome: Future[Value] = Future()

        def work() -> None:
            try:
                outcome.set_result(job())
            except Exception as error:
                outcome.set_exception(error)
            atexit.unregister(thread.join)

        self._cpu.making_room = True
        thread = Thread(target=work, name="gpumod aside", daemon=True)
        atexit.register(thread.join, EXIT_LIMIT)
        thread.start()
        while not outcome.done():
            yield
        self._cpu.making_room = False
        return outcome.result()

    def _give_up_after(self, deadline: float) -> None:
        if self._ended or perf_counter() > deadline:
            raise _Abandoned

    def _move(self, device: Device, ledger: Ledger) -> None:
        self._count_seconds()
        if self.run.device is self._cpu:
            self._sound = ledger
        else:
            self._sound = self.run.checked or self._sound
        self.run = Run(self.run.edges, self.run.weights, ledger, device)

    def _hand_back(self, error: GpumodError) -> None:
        """Go on from the GPU's last record. If a check failed, go back to the last one that passed."""
        run, on_gpu = self.run, self.run.device is not self._cpu
        if self._sound is None or (not on_gpu and run.checked is not None):
            raise error
        if on_gpu and isinstance(error, DeviceError):
            self._move(self._cpu, run.ledger)
        else:
            self._move(self._cpu, run.checked or self._sound)
            self._sound = None
        self._cpu.making_room = False
        self._tell(f"The GPU failed, and the CPU went on after {self.run.done:,} removals. {_cause(error)}")

    def _count_seconds(self) -> None:
        if self.run.device is not self._cpu:
            self._gpu_seconds += perf_counter() - self._moved
        self._moved = perf_counter()

    def _age(self) -> float:
        return perf_counter() - self._started

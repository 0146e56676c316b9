import sys
from functools import cache

import pytest

from gpumod.engine.cpu import Cpu
from gpumod.engine.gpu import Gpu
from gpumod.errors import DeviceError
from tests.engine import graphs
from tests.engine.emulator import cupy


@cache
def _start_gpu():
    """Not the self-test: a GPU that starts and then gives wrong answers must fail tests, not skip them."""
    try:
        gpu = Gpu()
        gpu.zeros(1, "i4")
    except DeviceError as error:
        return None, str(error)
    return gpu, ""


@pytest.fixture(scope="session", params=["on_cpu", "on_gpu", "on_gpu_wide"])
def device(request):
    if request.param == "on_cpu":
        return Cpu()
    gpu, reason = _start_gpu()
    if gpu is None:
        pytest.skip(reason)
    wide = request.param == "on_gpu_wide"
    if wide and "remove_wide" not in gpu.sharing:
        pytest.skip("this GPU has no clusters")
    return graphs.gpu_of_one_width(wide)


@pytest.fixture(scope="session")
def fast_device(device):
    """For large networks, which would take hours on emulated lanes."""
    return pytest.skip("too large for emulated lanes") if "emulated" in device.description else device


@pytest.fixture
def lanes(monkeypatch):
    """The stand-in, in CuPy's place."""
    monkeypatch.setitem(sys.modules, "cupy", cupy)
    # Hypothesis looks into every module, which would make the real CuPy's lazy one load against the stand-in.
    monkeypatch.delitem(sys.modules, "cupyx", raising=False)
    cupy.calls.clear()
    return cupy


@pytest.fixture(params=[*graphs.MODES, "wide"])
def way(request, lanes, monkeypatch):
    """An emulated GPU and a mode, for each way of launching. Three clusters make every phase wide."""
    wide = request.param == "wide"
    monkeypatch.setattr(lanes, "multiprocessors", 25 if wide else 3)
    return graphs.gpu_of_one_width(wide), "together" if wide else request.param


@pytest.fixture
def launches(monkeypatch):
    """watch(device, after) lists the device's launches, and calls after(kernel, arguments) behind each."""

    def watch(device, after=lambda kernel, arguments: None):
        seen, launch = [], device.launch

        def watched(kernel, arguments, *more, **named):
            launch(kernel, arguments, *more, **named)
            seen.append((kernel, arguments.distance_bytes))
            after(kernel, arguments)

        monkeypatch.setattr(device, "launch", watched)
        return seen

    return watch


@pytest.fixture
def spoil(launches):
    """spoil(device, edge, factor) puts one edge's held betweenness wrong, after the first removal."""

    def arrange(device, edge, factor):
        def after(kernel, state):
            if kernel.startswith("remove") and [name for name, _ in seen].count(kernel) == 1:
                held = state.download("betweenness").copy()
                held.reshape(device.copies, -1)[:, state.download("rank") == edge] *= factor
                state.upload(betweenness=held)

        seen = launches(device, after)

    return arrange

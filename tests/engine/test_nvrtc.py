"""What the real CUDA compiler and the real CuPy can show with no GPU."""

import inspect
import re
from operator import attrgetter

import pytest

from gpumod.engine.gpu import LANES, compile_options
from gpumod.engine.source import ENTRY
from tests.engine.emulator import cupy as stand_in

# What cupy/cuda/compiler.py adds to a RawKernel's options.
CUPY_OPTIONS = ["-ftz=true", "--device-as-default-execution-space"]


@pytest.fixture(scope="module")
def nvrtc():
    module = pytest.importorskip("cupy_backends.cuda.libs.nvrtc")
    try:
        module.getVersion()
    except Exception as error:
        pytest.skip(f"NVRTC is not installed: {error}")
    return module


@pytest.mark.parametrize("distance_bytes", [1, 2])
@pytest.mark.parametrize("architecture", ["sm_75", "sm_90", "sm_120"])
def test_every_kernel_compiles_and_stays_in_registers(nvrtc, architecture, distance_bytes):
    options = [*compile_options(distance_bytes), *CUPY_OPTIONS, f"-arch={architecture}"]
    program = nvrtc.createProgram(ENTRY.read_text(encoding="utf-8"), ENTRY.name, [], [])
    try:
        nvrtc.compileProgram(program, [*options, "--ptxas-options=-v"])
    finally:
        print(log := nvrtc.getProgramLog(program))
    assert nvrtc.getCUBIN(program)
    assert "warning" not in log
    frames = re.findall(r"properties for (\w+)\n\D*(\d+) bytes stack frame, (\d+) bytes spill stores", log)
    kernels = LANES.keys() - ({"remove_wide"} if architecture == "sm_75" else set())
    assert {name: (stack, spills) for name, stack, spills in frames} == dict.fromkeys(kernels, ("0", "0"))


def test_cupy_has_all_that_the_stand_in_has():
    pytest.importorskip("cupy_backends")
    cupy = pytest.importorskip("cupy")
    for name in ["zeros", "asarray", "asnumpy"]:  # the rest are compiled, and show no signature
        ours, real = (inspect.signature(getattr(module, name)).parameters for module in (stand_in, cupy))
        assert {key for key in ours if ours[key].kind is inspect.Parameter.KEYWORD_ONLY} <= real.keys()
    for name in ["cuda", "cuda.runtime", "cuda.Stream", "cuda.Graph", "RawKernel"]:
        ours, real = (attrgetter(name)(module) for module in (stand_in, cupy))
        assert {key for key in vars(ours) if not key.startswith("_")} <= set(dir(real))

"""A stand-in for the part of CuPy that gpumod/engine/gpu.py calls, which runs the kernels on emulated lanes.

It refuses what CUDA would refuse, and keeps the name of each call in `calls`. With this folder on PYTHONPATH,
any command takes it for a GPU.
"""

import atexit
import ctypes
import shutil
import subprocess
import threading
from functools import cache
from pathlib import Path
from tempfile import mkdtemp
from types import SimpleNamespace

import numpy as np

from gpumod.engine.source import INTS, LANES

HERE = Path(__file__).parent

# A block is cut down to this shape, so that a small network's lists are longer than a team.
warp_size = 2
most_warps = 2
multiprocessors = 3  # from 8, there are wide teams
generation = (9, 0)
compiler_flags = ()  # for the kernels, such as a sanitizer's
calls = []

_streams = [None]
_one_launch_at_a_time = threading.Lock()


@cache
def _compile(code, options, flags):
    entries = [
        f'extern "C" unsigned long call_{name}(const void* args) {{ return call({name}, args); }}'
        for name in LANES
    ]
    folder = build_folder()
    (folder / "kernels.cpp").write_text("\n".join([code, *entries]), encoding="utf-8")
    races = ["-DFIND_RACES"] * any("thread" in flag for flag in flags)
    as_cuda = ["-D__CUDA_ARCH__=900", "-include", HERE / "cuda_words.h"]
    for arguments in [
        ["-O2", "-c", *races, HERE / "lanes.cpp"],
        ["-O1", "-shared", *flags, *options, *as_cuda, "kernels.cpp", "lanes.o"],
    ]:
        subprocess.run(["c++", "-std=c++17", "-fPIC", *arguments], cwd=folder, check=True)
    return ctypes.CDLL(str(folder / "a.out"))


def build_folder():
    """It lasts as long as the process, since a sanitizer's report takes its names from the library."""
    atexit.register(shutil.rmtree, folder := Path(mkdtemp()))
    return folder


def _host_call(name):
    if _streams[-1] is not None and _streams[-1].captured is not None:
        raise RuntimeError(f"{name} is not permitted while a stream is capturing")
    calls.append(name)


class ndarray:
    """Device memory, which the host cannot index."""

    def __init__(self, content):
        self._content = content
        self.data = SimpleNamespace(ptr=content.ctypes.data if content.size else 0)


def zeros(shape, dtype):
    _host_call("allocate")
    return ndarray(np.zeros(shape, dtype))


def asarray(array, *, blocking=False):
    _host_call("upload")
    return ndarray(array.copy())


def asnumpy(array):
    _host_call("download")
    return array._content.copy()


def get_default_memory_pool():
    return SimpleNamespace(free_bytes=lambda: 0)


class RawKernel:
    def __init__(self, code, name, options=()):
        self.code, self.name, self.options = code, name, options

    def compile(self):
        return _compile(self.code, self.options, compiler_flags)

    def __call__(self, grid, block, args):
        (blocks,), (lanes,), (record,) = grid, block, args
        cluster = INTS["WIDE_BLOCKS"] if self.name == "remove_wide" else 1
        if cluster > 1 and generation < (9, 0):
            raise RuntimeError(f"the module has no kernel {self.name}")
        if not (blocks > 0 and blocks % cluster == 0 and 0 < lanes <= LANES[self.name] and lanes % 32 == 0):
            raise RuntimeError(f"{self.name} cannot be launched as {grid} blocks of {block}")

        library = self.compile()
        entry = getattr(library, f"call_{self.name}")
        if not (isinstance(record, np.ndarray) and record.size == 1 and record.nbytes == entry(None)):
            raise TypeError("a struct is passed as a structured array of one element, and of its size")
        frozen = record.copy()

        def run():
            calls.append(f"launch {self.name}")
            shape = int(blocks), min(lanes // 32, most_warps) * warp_size, warp_size, cluster
            with _one_launch_at_a_time:
                if stuck := library.launch(entry, ctypes.c_void_p(frozen.ctypes.data), *shape):
                    raise RuntimeError(f"{stuck} lanes of {self.name} wait at a barrier that others skipped")

        if _streams[-1] is not None and _streams[-1].captured is not None:
            _streams[-1].captured.append(run)
        else:
            run()


class Graph:
    def __init__(self, launches):
        self._launches = launches

    def launch(self):
        _host_call("graph")
        for run in self._launches:
            run()


class Stream:
    def __init__(self, *, non_blocking=False):
        self.captured = None

    def __enter__(self):
        _streams.append(self)
        return self

    def __exit__(self, *error):
        _streams.pop()

    def begin_capture(self):
        self.captured = []

    def end_capture(self):
        launches, self.captured = self.captured, None
        return Graph(launches)


cuda = SimpleNamespace(
    Graph=Graph,
    Stream=Stream,
    get_current_stream=lambda: SimpleNamespace(synchronize=lambda: _host_call("synchronize")),
    runtime=SimpleNamespace(
        getDevice=lambda: 0,
        getDeviceProperties=lambda _: {
            "name": b"emulated lanes",
            "multiProcessorCount": multiprocessors,
            "major": generation[0],
            "minor": generation[1],
        },
        runtimeGetVersion=lambda: 13000,
        memGetInfo=lambda: (2**33, 2**33),
    ),
)

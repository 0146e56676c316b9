"""The GPU as a device: the kernels, compiled by NVRTC on first use, run through CuPy's RawKernel."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from numpy.typing import DTypeLike, NDArray

from gpumod.engine.device import Arguments, Buffer, Device
from gpumod.engine.source import CODE, ENTRY, INTS, LANES, source_hash
from gpumod.errors import DeviceError

# A multiprocessor has 65,536 registers, and a lane may take 255. So this many lanes always fit, or one block.
RESIDENT_LANES = 256
REMOVAL_PHASES = [INTS[name] for name in ("RANK", "SELECT", "SURVEY", "REROUTE", "SETTLE")]
INSTALL_ADVICE = 'pip install ".[cuda13]", or ".[cuda12]" for a V100 or with a driver older than 580'


def compile_options(distance_bytes: int) -> tuple[str, ...]:
    # CuPy's cache does not look at included files, so their hash goes in with the options.
    return (
        "--std=c++17",
        f"-I{ENTRY.parent}",
        f"-DDISTANCE_BYTES={distance_bytes}",
        f"-DSOURCE_HASH={source_hash()}",
    )


@contextmanager
def _reported() -> Iterator[None]:
    """CuPy's errors have no base of their own."""
    try:
        yield
    except Exception as error:
        raise DeviceError(f"The GPU cannot be used: {str(error).strip() or type(error).__name__}") from error


class Gpu(Device):
    name = "gpu"
    copies = 1
    fewest_shared_edges = 64

    def __init__(self) -> None:
        super().__init__()
        try:
            import cupy
        except ImportError as error:
            cause = str(error).strip().splitlines()[0]
            raise DeviceError(f"The GPU cannot be used without CuPy: {INSTALL_ADVICE}. ({cause})") from error
        self._cupy = cupy
        with _reported():
            properties = cupy.cuda.runtime.getDeviceProperties(cupy.cuda.runtime.getDevice())
            generation = properties["major"], properties["minor"]
            too_old = generation < (7, 5) and cupy.cuda.runtime.runtimeGetVersion() >= 13000
        self.teams = properties["multiProcessorCount"]
        self.description = f"GPU, {properties['name'].decode()}"
        if too_old:
            raise DeviceError(
                f"CUDA 13 does not support this {self.description}. Uninstall cupy-cuda13x, and install the "
                'extra cuda12 in its place: pip install ".[cuda12]".'
            )
        if generation >= (9, 0) and self.teams >= INTS["WIDE_BLOCKS"]:
            self.sharing.insert(0, "remove_wide")

    def teams_for(self, kernel: str) -> int:
        return self.teams * max(1, RESIDENT_LANES // LANES[kernel])

    @_reported()
    def compile(self, distance_bytes: int) -> None:
        """Do now what the first launch would. CuPy keeps the result on the disk."""
        self._function("betweenness", distance_bytes).compile()

    def _function(self, kernel: str, distance_bytes: int) -> Any:
        return self._cupy.RawKernel(CODE, kernel, options=compile_options(distance_bytes))

    @_reported()
    def zeros(self, size: int, dtype: DTypeLike) -> Buffer:
        return self._cupy.zeros(size, dtype=dtype)

    @_reported()
    def upload(self, array: NDArray[Any]) -> Buffer:
        return self._cupy.asarray(array, blocking=True)

    @_reported()
    def download(self, buffer: Buffer) -> NDArray[Any]:
        array: NDArray[Any] = self._cupy.asnumpy(buffer)
        return array

    def address(self, buffer: Buffer) -> int:
        return int(buffer.data.ptr)

    @_reported()
    def free_bytes(self) -> int:
        pooled = self._cupy.get_default_memory_pool().free_bytes()
        return int(self._cupy.cuda.runtime.memGetInfo()[0] + pooled)

    @_reported()
    def launch(self, kernel: str, arguments: Arguments, teams: int, rounds: int = 1) -> None:
        """Later rounds replay the first as a CUDA graph. Nothing is copied or awaited between them."""
        function = self._function(kernel, arguments.distance_bytes)
        if kernel == "remove_wide":
            teams -= teams % INTS["WIDE_BLOCKS"]

        def one_round() -> None:
            for phase in REMOVAL_PHASES if kernel in self.sharing else [0]:
                arguments.set(phase=phase)
                function((teams,), (LANES[kernel],), (arguments.record.copy(),))

        one_round()
        if rounds > 1:
            with self._cupy.cuda.Stream(non_blocking=True) as stream:
                stream.begin_capture()
                try:
                    one_round()
                finally:
                    graph = stream.end_capture()
            for _ in range(rounds - 1):
                graph.launch()
        self._cupy.cuda.get_current_stream().synchronize()

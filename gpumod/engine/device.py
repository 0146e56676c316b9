"""What the engine asks of a device, and the one way in which arguments reach a kernel."""

from abc import ABC, abstractmethod
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from gpumod.engine.source import STRUCTS

# A NumPy array on the CPU, and a CuPy array on the GPU.
Buffer = Any


class Timing(NamedTuple):
    """The microseconds that a removal took in each of two ways, once that many edges had gone."""

    removed: int
    microseconds: dict[str, float | None]  # None for a way that was too slow to wait for
    chosen: str


class Device(ABC):
    name: str
    description: str
    teams: int  # how many can work at once
    copies: int  # of a sum that all teams add to
    fewest_shared_edges: int  # a smaller piece is left to one team
    magnify = 1  # as in kernels/arguments.cuh

    def __init__(self) -> None:
        self.reason = ""  # why `auto` chose as it did
        self.timings: list[Timing] = []
        # The kernels by which teams can share a removal, the one that was last timed to be fastest first.
        self.sharing = ["remove_together"]

    def teams_for(self, kernel: str) -> int:
        return self.teams

    @abstractmethod
    def zeros(self, size: int, dtype: DTypeLike) -> Buffer: ...

    @abstractmethod
    def upload(self, array: NDArray[Any]) -> Buffer:
        """A copy on the device, which kernels may change."""

    @abstractmethod
    def download(self, buffer: Buffer) -> NDArray[Any]:
        """The content on the host, once all launches so far have finished."""

    @abstractmethod
    def address(self, buffer: Buffer) -> int: ...

    @abstractmethod
    def free_bytes(self) -> int: ...

    @abstractmethod
    def launch(self, kernel: str, arguments: "Arguments", teams: int, rounds: int = 1) -> None:
        """Run all of a kernel's phases, at least once and at most `rounds` times over."""


@cache
def _layout(struct: str, distance_bytes: int) -> tuple[dict[str, np.dtype[Any]], np.dtype[Any]]:
    """The type of each array's elements, and that of the struct itself."""
    types = {"int*": "i4", "Count*": "i8", "double*": "f8", "Node*": "u2", "Distance*": f"u{distance_bytes}"}
    arrays = {name: np.dtype(types[kind]) for name, kind in STRUCTS[struct].items() if kind != "Count"}
    return arrays, np.dtype([(name, np.int64) for name in STRUCTS[struct]])


class Arguments:
    """One struct of kernels/arguments.cuh. Neither device checks what it is given, so this does."""

    def __init__(self, device: Device, struct: str, distance_bytes: int = 1) -> None:
        self.device = device
        self.distance_bytes = distance_bytes
        self._kinds = STRUCTS[struct]
        self._dtypes, record = _layout(struct, distance_bytes)
        self._buffers: dict[str, Buffer] = {}
        self.record = np.zeros(1, dtype=record)

    def set(self, **counts: int) -> None:
        for name, count in counts.items():
            if self._kinds[name] != "Count":
                raise TypeError(f"{name} is an array")
            self.record[name] = count

    def upload(self, **arrays: NDArray[Any]) -> None:
        for name, array in arrays.items():
            typed = array.astype(self._dtypes[name], order="C")
            if not np.array_equal(typed, array):
                raise TypeError(f"{name} does not fit {self._kinds[name]}")
            self._bind(name, self.device.upload(typed.ravel()))

    def allocate(self, **sizes: int) -> None:
        """Give each named field that many zeros. What they had is freed first, to make room."""
        for name in sizes:
            self._buffers.pop(name, None)
        for name, size in sizes.items():
            self._bind(name, self.device.zeros(max(size, 1), self._dtypes[name]))

    def bytes_for(self, **sizes: int) -> int:
        return sum(size * self._dtypes[name].itemsize for name, size in sizes.items())

    def download(self, name: str) -> NDArray[Any]:
        return self.device.download(self._buffers[name])

    def _bind(self, name: str, buffer: Buffer) -> None:
        self._buffers[name] = buffer
        self.record[name] = self.device.address(buffer)

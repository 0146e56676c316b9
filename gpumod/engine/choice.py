"""The device that a name stands for."""

from importlib.util import find_spec

import numpy as np

from gpumod.engine.cpu import Cpu
from gpumod.engine.device import Device
from gpumod.engine.gpu import Gpu
from gpumod.engine.self_test import tested
from gpumod.errors import InputError


class Auto(Cpu):
    """The CPU, with leave to hand a decomposition to the GPU. `name` then says which had most of it."""


def choose_device(name: str, threads: int | None) -> Device:
    if name not in ("auto", "cpu", "gpu"):
        raise InputError(f"The device must be auto, cpu or gpu, not {name!r}.")
    if threads is not None and not (isinstance(threads, int | np.integer) and threads > 0):
        raise InputError(f"The number of threads must be a whole number from 1, not {threads!r}.")
    return tested(Gpu()) if name == "gpu" else Auto(threads) if name == "auto" else Cpu(threads)


def may_use_gpu(name: str) -> bool:
    """Whether a run on the device of that name could come to be on a GPU. This does not start one."""
    return name == "gpu" or (name == "auto" and find_spec("cupy") is not None)

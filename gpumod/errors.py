"""The errors and the warning that gpumod raises. Each message is written for the user."""


class GpumodError(Exception):
    """The base of every error that gpumod raises on purpose."""


class InputError(GpumodError, ValueError):
    """A file, a network or an option cannot be used."""


class DeviceError(GpumodError):
    """The device that was asked for is missing, broken or too small."""


class EngineError(GpumodError):
    """The engine failed one of its own checks, so there is no result."""


class GpumodWarning(UserWarning):
    """Something that the user should know, and that no result can carry. The command line prints a note."""

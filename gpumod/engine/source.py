"""The kernels' source: where it is, and the constants and argument structs that it declares."""

import hashlib
import re
from functools import cache
from importlib.resources import files
from pathlib import Path

ENTRY = Path(str(files("gpumod") / "kernels" / "gpumod.cu"))
_ARGUMENTS = ENTRY.with_name("arguments.cuh").read_text(encoding="utf-8")

INTS = {name: int(value) for name, value in re.findall(r"constexpr int (\w+) = (\d+);", _ARGUMENTS)}
REALS = {name: float(value) for name, value in re.findall(r"constexpr double (\w+) = (\S+);", _ARGUMENTS)}

CODE = ENTRY.read_text(encoding="utf-8")
LANES = {
    name: int(INTS.get(lanes, lanes)) for name, lanes in re.findall(r"KERNEL\((\w+), \w+, (\w+)\)", CODE)
}

# For each struct, its fields' names and C types, in order.
STRUCTS = {
    struct: {name: kind for kind, name in re.findall(r"^  (\w+\*?) (\w+);", body, re.MULTILINE)}
    for struct, body in re.findall(r"^struct (\w+) \{(.*?)^\};", _ARGUMENTS, re.MULTILINE | re.DOTALL)
}


@cache
def source_hash() -> str:
    """A hash of every source file. CMakeLists.txt compiles the same into the CPU's libraries."""
    sources = sorted(path for path in ENTRY.parent.iterdir() if path.suffix in {".cu", ".cuh", ".h"})
    hashes = "".join(hashlib.sha256(path.read_bytes()).hexdigest() for path in sources)
    return hashlib.sha256(hashes.encode()).hexdigest()

"""The methods, each a function from a `Network` to a `Result`.

A method's keyword-only parameters are its options. It is also handed ``progress``, ``threads`` and
``checkpoint``, if it names them. One that can use a GPU names ``device``, or ``device_name`` to make the
choice itself. One whose first parameter is ``networks`` does several side by side, and gives a list.
"""

METHODS = {
    "bcd": "gpumod.methods.divisive:bcd",
    "gn": "gpumod.methods.divisive:gn",
    "ecc1": "gpumod.methods.divisive:ecc1",
    "ecc2": "gpumod.methods.divisive:ecc2",
    "bts": "gpumod.methods.bts.runs:bts",
    "pinkert": "gpumod.methods.bts.runs:pinkert",
    "mcl": "gpumod.methods.mcl:mcl",
    "newman-fast": "gpumod.methods.newman_fast:newman_fast",
    "louvain": "gpumod.methods.louvain:louvain",
    "linkage": "gpumod.methods.linkage:linkage",
}
# These also take the options ``cut`` and ``parts``.
TREE_METHODS = ("bcd", "gn", "ecc1", "ecc2", "newman-fast", "linkage")
CUTS = ("paper", "modularity")


def flag(option: str) -> str:
    """An option as the command line spells it."""
    return "--no-polish" if option == "polish" else f"--{option.replace('_', '-')}"

"""Write test networks, each with its true modules."""

from os import PathLike
from pathlib import Path
from typing import Unpack

from gpumod.api.groups import groups_of
from gpumod.errors import InputError
from gpumod.evaluation import simulation
from gpumod.model.network import Network
from gpumod.options.evaluation import SimulationOptions
from gpumod.options.groups import flag_of
from gpumod.options.keywords import SimulationKeywords, spelled_out
from gpumod.output.protection import check_folder
from gpumod.output.records import SIMULATION, TRUTH
from gpumod.output.simulated import save_simulation
from gpumod.output.wording import log, size_of


@spelled_out
def simulate(
    kind: str, output: str | PathLike[str], *, overwrite: bool = False, **options: Unpack[SimulationKeywords]
) -> dict[str, Network]:
    """Write the networks of a kind (``planted``, ``robustness`` or ``bts``) and their truth into a folder."""
    folder, given = Path(output), SimulationOptions.of(options)
    is_random = given.reference is None
    planting = {"complexes"} if is_random else {"reference", "reference_organism"}
    allowed = {"planted": planting | {"remove", "add"}, "robustness": planting, "bts": {"noise"}}
    if kind not in allowed:
        raise InputError(f"There is no simulation {kind!r}: choose one of {', '.join(allowed)}.")
    if stray := given.among(options).keys() - allowed[kind] - {"seed"}:
        context = kind if kind == "bts" else f"{kind} {'without' if is_random else 'with'} --reference"
        raise InputError(f"{flag_of(min(stray))} does not apply to {context}.")

    shares = {"network": (given.remove, given.add)}
    if kind == "robustness":
        shares = {"unaltered": (0.0, 0.0)} | simulation.PAPER_ALTERATIONS
    check_folder(
        folder, SIMULATION, overwrite, [TRUTH, *(f"{name}.tsv" for name in shares)], [given.reference]
    )
    if kind == "bts":
        network, groups = simulation.bts_benchmark(given.noise, given.seed)
        truth = dict(zip(("cohesive_1", "cohesive_2", "bipartite_1", "bipartite_2"), groups, strict=True))
        networks = {"network": network}
    else:
        known = simulation.random_complexes(given.complexes, given.seed) if is_random else given.reference
        truth = simulation.plantable(groups_of(known, "the complexes"), given.reference_organism)
        planted = simulation.planted_network(list(truth.values()))
        networks = {
            name: simulation.altered_network(planted, removed=less, added=more, seed=given.seed)
            for name, (less, more) in shares.items()
        }

    save_simulation(folder, networks, truth)
    for name, network in networks.items():
        log.info(f"Wrote {folder / name}.tsv: {size_of(network)}.")
    log.info(f"Wrote {folder / TRUTH}.")
    return networks

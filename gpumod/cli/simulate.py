"""``gpumod simulate``: test networks, each with its true modules."""

from __future__ import annotations

from pathlib import Path

import click


@click.command()
@click.argument("kind", type=click.Choice(["planted", "robustness", "bts"]), default="planted")
@click.option("-o", "--output", type=Path, required=True, metavar="DIR", help="The folder to write.")
@click.option("--reference", metavar="FILE", help="The complexes to plant.  [default: random ones]")
@click.option("--reference-organism", metavar="NAME", help="Whose, in CORUM.  [default: the main one]")
@click.option(
    "--complexes", type=int, metavar="N", help="How many random complexes to plant.  [default: 200]"
)
@click.option("--remove", type=float, metavar="X", help="planted: the share of edges to remove, such as 0.4.")
@click.option("--add", type=float, metavar="X", help="planted: the share of edges to add; 1 doubles them.")
@click.option(
    "--noise", type=float, metavar="X", help="bts: the share of edges in forbidden blocks.  [default: 0]"
)
@click.option(
    "--seed", type=click.IntRange(min=0), default=0, metavar="N", help="Fixes the draws.  [default: 0]"
)
@click.option("--overwrite", is_flag=True, help="Replace an earlier simulation in that folder.")
def simulate(
    kind: str,
    output: Path,
    reference: str | None,
    reference_organism: str | None,
    complexes: int | None,
    remove: float | None,
    add: float | None,
    noise: float | None,
    seed: int,
    overwrite: bool,
) -> None:
    """Write test networks, and a truth.tsv to give to evaluate as --reference.

    \b
    planted     a clique for each complex, altered by --remove and --add
    robustness  that network unaltered, and the BCD paper's 16 altered ones
    bts         the BTS paper's 128 nodes: two cohesive groups, a bipartite pair
    """
    given = {name for name, value in click.get_current_context().params.items() if value is not None}
    planting = {"reference", "reference_organism"} if reference else {"complexes"}
    allowed = {"planted": planting | {"remove", "add"}, "robustness": planting, "bts": {"noise"}}[kind]
    if stray := given - allowed - {"kind", "output", "seed", "overwrite"}:
        context = f"{kind} {'with' if reference else 'without'} --reference" if kind != "bts" else kind
        raise click.UsageError(f"--{min(stray).replace('_', '-')} does not apply to {context}.")

    from gpumod.api.groups import groups_of
    from gpumod.evaluation import simulation
    from gpumod.output.simulated import check_simulation, save_simulation

    shares = {"network": (remove or 0.0, add or 0.0)}
    if kind == "robustness":
        shares = {"unaltered": (0.0, 0.0)} | simulation.PAPER_ALTERATIONS
    check_simulation(output, shares, overwrite, [reference])

    if kind == "bts":
        network, groups = simulation.bts_benchmark(noise or 0.0, seed)
        truth = dict(zip(("cohesive_1", "cohesive_2", "bipartite_1", "bipartite_2"), groups, strict=True))
        networks = {"network": network}
    else:
        known = reference or simulation.random_complexes(200 if complexes is None else complexes, seed)
        truth = simulation.plantable(groups_of(known, "the complexes"), reference_organism)
        planted = simulation.planted_network(list(truth.values()))
        networks = {
            name: simulation.altered_network(planted, removed=less, added=more, seed=seed)
            for name, (less, more) in shares.items()
        }

    save_simulation(output, networks, truth)
    for name, network in networks.items():
        size = f"{len(network.proteins):,} proteins and {len(network.edges):,} interactions"
        click.echo(f"Wrote {output / name}.tsv: {size}.", err=True)
    click.echo(f"Wrote {output / 'truth.tsv'}.", err=True)

"""``gpumod filter``."""

from pathlib import Path
from typing import Any

import click

import gpumod
from gpumod.cli import methods
from gpumod.cli.reading import read, reading_options
from gpumod.cli.sections import Sectioned, section
from gpumod.cli.tables import check_outputs, write_tables


@click.command("filter", cls=Sectioned)
@click.argument("network")
@click.option("-o", "--output", type=Path, metavar="FILE", help="The table to write.  [default: stdout]")
@click.option("--overwrite", is_flag=True, help="Replace that file if it exists.")
@click.option("--cutoff", type=float, default=0.01, metavar="P", help=methods.CUTOFF_HELP)
@methods.proteome_option
@click.option("--weighted", is_flag=True, help="Add the confidences, for a weighted run later.")
@click.option("--log", is_flag=True, help="Add log_p_value, the natural logarithm, which does not underflow.")
@methods.device_options
@section("Reading NETWORK", reading_options)
def filter_command(
    network: str,
    output: Path | None,
    overwrite: bool,
    cutoff: float,
    proteome_size: int | None,
    log: bool,
    device: str,
    threads: int | None,
    **reading: Any,
) -> None:
    """Remove the likely false positives from NETWORK.

    An interaction stays if its two proteins share more partners than chance would give. The table has the
    commonality and P-value of each, in the network that remains.
    """
    from gpumod.output.files import tab_separated

    output = None if output == Path("-") else output
    check_outputs([output], overwrite)
    whole = read(network, **reading)
    kept = gpumod.filter_network(
        whole, cutoff=cutoff, proteome_size=proteome_size, device=device, threads=threads
    )
    p_values = gpumod.p_values(kept, threads=threads)
    table = gpumod.commonality(kept, threads=threads)
    table = table.join(p_values[["p_value", "log_p_value"] if log else ["p_value"]])
    if reading["weighted"]:
        table["confidence"] = kept.confidence

    methods.print_filtering(whole, kept)
    if kept.confidence is not None and "confidence" not in table:
        click.echo("Note: The confidence column was not used, and is written only with --weighted.", err=True)
    if output is None:
        click.echo(tab_separated(table), nl=False)
    else:
        write_tables({output: table}, overwrite)

"""``gpumod filter``."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import gpumod
from gpumod.cli.answers import answer, table_options
from gpumod.cli.options import Command
from gpumod.options.keywords import files_among
from gpumod.options.reading import ReadingOptions
from gpumod.options.running import DeviceOptions, FilterOptions

if TYPE_CHECKING:
    import pandas as pd


@click.command(cls=Command, shared=DeviceOptions.listed() + FilterOptions.listed() + ReadingOptions.listed())
@click.argument("network")
@table_options
@click.option("--log", is_flag=True, help="Add log_p_value, the natural logarithm, which does not underflow.")
def filter(network: str, **options: Any) -> None:
    """Remove the likely false positives from NETWORK.

    An interaction stays if its two proteins share more partners than chance would give. The table has the
    commonality and P-value of each, in the network that remains, and its confidence unless --unweighted.
    """
    answer(_filtered, network, **options)


def _filtered(
    network: str, output: Path | None, overwrite: bool, log: bool, **options: Any
) -> "pd.DataFrame":
    from gpumod.api.networks import read, weighed
    from gpumod.output.suffixes import check_tables, write_tables

    threads = options["threads"]
    check_tables([output], overwrite, [network, *files_among(options)])
    whole, weighted = weighed(read(network, options), options["weighted"])
    kept = gpumod.filter_network(whole, **FilterOptions.among(options), **DeviceOptions.among(options))
    p_values = gpumod.p_values(kept, threads=threads)
    table = gpumod.commonality(kept, threads=threads)
    table = table.join(p_values[["p_value", "log_p_value"] if log else ["p_value"]])
    if weighted:
        table["confidence"] = kept.confidence
    table = kept.named(table)
    write_tables({output: table}, overwrite)
    return table

"""The files that a command reads, and the tables that it writes where the user says."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gpumod.output.files import whole_file
from gpumod.output.protection import check_file

if TYPE_CHECKING:
    import pandas as pd


def inputs(*, but: str = "") -> list[object]:
    """What the running command was given to read: its arguments, and every FILE that is not an output."""
    context = click.get_current_context()
    given: list[object] = []
    for parameter in context.command.params:
        is_argument = isinstance(parameter, click.Argument) and not isinstance(parameter.type, click.Choice)
        if (is_argument or parameter.metavar == "FILE") and parameter.name not in (
            "output",
            "per_module",
            but,
        ):
            value = context.params[str(parameter.name)]
            given += value if isinstance(value, tuple) else [value]
    return given


def check_outputs(paths: Iterable[Path | None], overwrite: bool) -> None:
    """Raise now the error that `write_tables` would raise after the work."""
    from gpumod.output.suffixes import check_table_name

    given = [path for path in paths if path is not None]
    if len({path.resolve() for path in given}) < len(given):
        raise click.UsageError("Give each table a file of its own.")
    for path in given:
        check_table_name(path)
        check_file(path, overwrite, inputs())


def write_tables(tables: Mapping[Path | None, pd.DataFrame], overwrite: bool) -> None:
    """Write the tables that have a path. If one of them fails, no file is replaced."""
    from gpumod.output.suffixes import table_file

    wanted = {path: table for path, table in tables.items() if path is not None}
    with ExitStack() as drafts:
        for path, table in wanted.items():
            draft = drafts.enter_context(whole_file(path, overwrite=overwrite))
            draft.write_bytes(table_file(table, path))
    for path in wanted:
        click.echo(f"Wrote {path}", err=True)

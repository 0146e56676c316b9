"""What a report says besides the result: the versions that made it, and how its modules were judged."""

import json
import warnings
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from gpumod.errors import GpumodWarning
from gpumod.output.assessment import PREFIXES, ROWS, SCORES, TERMS
from gpumod.output.files import read_table
from gpumod.output.folder import read_record
from gpumod.output.records import RUN, is_edited, listed


class Judged(NamedTuple):
    """The scores of the modules or of the complexes, a row for each with its best matches, and GO terms."""

    summary: Mapping[str, Any]
    rows: pd.DataFrame | None
    terms: pd.DataFrame | None


@dataclass(frozen=True, eq=False)
class Evidence:
    """`judged` has the keys ``module`` and ``complex``, if there were known complexes or GO files.

    `notes` says what of that had to be left out.
    """

    versions: Mapping[str, str] = field(default_factory=lambda: {"gpumod": version("gpumod")})
    judged: Mapping[str, Judged] = field(default_factory=dict)
    notes: tuple[str, ...] = ()

    def summary(self, kind: str = "module") -> Mapping[str, Any]:
        return self.judged[kind].summary if kind in self.judged else {}


def read_evidence(folder: Path) -> Evidence:
    """Only the files that the run itself added count, and only while they hold what it wrote.

    One of the same name may be about other modules. One that is missing or was edited is left out.
    """
    own, lost = listed(folder, RUN), []

    def read(name: str, reader: Callable[..., Any], *arguments: Any) -> Any:
        with suppress(OSError, ValueError, KeyError, TypeError):
            if name in own and not is_edited(folder / name, own[name]):
                return reader(folder / name, *arguments)
        lost.append(name)
        return None

    judged = {}
    for kind, prefix in zip(("module", "complex"), PREFIXES.values(), strict=True):
        if prefix + SCORES not in own or not (summary := read(prefix + SCORES, _summary)):
            break
        terms = read(prefix + TERMS, _terms) if "enriched" in summary else None
        judged[kind] = Judged(summary, read(prefix + ROWS, _rows, summary), terms)
    notes = []
    if lost:
        notes.append(
            f"The report leaves out what is missing or was edited: {', '.join(lost)}. To restore it, run "
            "gpumod evaluate or gpumod enrich on the folder, with --save --overwrite."
        )
        warnings.warn(notes[0], GpumodWarning, stacklevel=2)
    return Evidence(read_record(folder)["versions"], judged, tuple(notes))


def _summary(path: Path) -> dict[str, Any]:
    summary = dict(json.loads(path.read_bytes()))
    return summary | {"modules": int(summary["modules"])}


def _rows(path: Path, summary: Mapping[str, Any]) -> pd.DataFrame:
    needed = ["module", "size"]
    needed += ["complex", "complex_size", "shared"] if "accuracy" in summary else []
    needed += ["term_name", "enriched", "adjusted_p_value"] if "enriched" in summary else []
    rows = read_table(path, *needed)
    if len(rows) != summary["modules"]:  # 0.1.0 kept no digest that would show it
        raise ValueError("Rows were added or removed.")
    return rows


def _terms(path: Path) -> pd.DataFrame:
    return read_table(path, "module", "term", "name", "p_value", "adjusted_p_value", "background_count")

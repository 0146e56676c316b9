"""`read_groups` and `as_groups`: clusters and complexes, as tools, databases and programs hold them."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from gpumod.errors import InputError
from gpumod.evaluation.groups import Groups
from gpumod.reading.group_lines import from_lines
from gpumod.reading.group_tables import from_table, numbered, without_unassigned
from gpumod.reading.lists import printed_list
from gpumod.reading.ragged import read_ragged
from gpumod.reading.text import File, StrPath, open_file

_GROUP_ZERO = (
    "Group 0 of {} was read as a group. If it holds the proteins that were left unassigned, "
    "as in WGCNA and R's dbscan, remove it."
)


def read_groups(path: StrPath) -> Groups:
    """Read known complexes or any tool's clusters. For a run's folder, read its ``modules.tsv``."""
    with open_file(Path(path, "modules.tsv") if Path(path).is_dir() else path) as file:
        if re.match(r"""\s*[\[{][\s\[{]*(['"\d\]}]|np\.)""", file.start):
            groups = _from_lists(file)
        else:
            is_gmt = file.suffix == ".gmt"
            rows = read_ragged(file, quotes=not is_gmt and "Complex ac\t" not in file.start)
            groups = without_unassigned(from_table(file.name, rows) or from_lines(file.name, rows, is_gmt))
            if 0 in groups.names and 1 in groups.names:
                groups = replace(groups, notes=(*groups.notes, _GROUP_ZERO.format(file.name)))
    if not any(map(any, groups.members.values())) and not groups.everyone:
        raise file.error("there are no clusters or complexes in it.")
    if any("\ufffd" in str(name) for members in next(iter(groups.members.values())) for name in members):
        raise file.error("a name is not in UTF-8. Save the file as UTF-8.")
    if file.name == "complexes.tsv" and (modules := Path(path).with_name("modules.tsv")).is_file():
        return replace(groups, everyone=read_groups(modules).everyone)  # the same run's
    return groups


def as_groups(groups: Any, source: str) -> Groups:
    """Take a path, a data frame, lists of members, or a dict: group to members, or member to group."""
    if isinstance(groups, Groups):
        return groups
    if isinstance(groups, str | os.PathLike):
        return read_groups(groups)
    if isinstance(groups, pd.DataFrame):
        rows = [list(map(str, groups.columns)), *groups.astype("string").fillna("").to_numpy().tolist()]
        if table := from_table(source, rows):
            return without_unassigned(table)
        raise InputError(f"The table of {source} needs the columns protein and module, cluster or complex.")
    if not isinstance(groups, Iterable):
        raise InputError(f"Give {source} as a path or as lists of proteins, not as {type(groups).__name__}.")
    named = dict(groups.items() if isinstance(groups, Mapping | pd.Series) else enumerate(groups, 1))
    is_list = [isinstance(value, Iterable) and not isinstance(value, str) for value in named.values()]
    if all(is_list) and not any(isinstance(value, Mapping) for value in named.values()):
        return without_unassigned(Groups(source, list(named), {"": list(map(list, named.values()))}))
    if isinstance(groups, Mapping | pd.Series) and not any(is_list):
        return as_groups(pd.DataFrame({"protein": list(named), "module": list(named.values())}), source)
    raise InputError(
        f"Give {source} as lists of proteins, one list for each, such as [['A', 'B'], ['C', 'D']]."
    )


def _from_lists(file: File) -> Groups:
    """JSON, or a list a line as Python prints it."""
    text = file.text()
    try:
        content = json.loads(text, parse_int=str, parse_float=str)
    except (ValueError, RecursionError) as error:
        content = [printed_list(line.strip()) for line in text.splitlines() if line.strip()]
        if None in content or re.search(r"[\])}'\"] ?[:,] ?[\[({]|['\"]: ", text):
            raise file.error(f"this is neither valid JSON nor one list a line ({error}).") from error
    if isinstance(content, list) and all(isinstance(item, dict) for item in content):
        content = pd.DataFrame(content)
    groups = as_groups(content, file.name)
    if not all(isinstance(name, str) for lists in groups.members.values() for own in lists for name in own):
        raise file.error('give each group as a list of names, such as {"first": ["A", "B"]}.')
    return replace(groups, names=numbered(list(map(str, groups.names))))

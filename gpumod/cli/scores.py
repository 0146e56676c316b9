"""An evaluation's summary, for people."""

from collections.abc import Mapping
from itertools import takewhile
from typing import Any

from gpumod.model.evaluation import COVERAGES
from gpumod.output.wording import MEASURES, coverage


def describe(summary: Mapping[str, Any]) -> str:
    """Every figure. They may be of modules, of ranked complexes or of another tool's output: all clusters."""
    clusters, lines = summary["modules"], [(sentence, "") for sentence in coverage(summary)]

    def count(label: str, number: int, of: int = clusters) -> tuple[str, str]:
        return f"  {label}", f"{number:,} ({number / max(of, 1):.1%})"

    def scored(what: str, scores: Mapping[str, Any]) -> list[tuple[str, str]]:
        keys = [
            key
            for key in takewhile(lambda key: key not in COVERAGES, MEASURES)
            if scores.get(key) is not None
        ]
        title = f"The {scores['clusters']:,} {what} large enough to score, against {scores['complexes']:,}"
        return [
            (f"{title} known complexes", ""),
            *((f"  {MEASURES[key][0]}", f"{scores[key]:.4f}") for key in keys),
        ]

    if "of_complexes" in summary:
        lines += scored("complexes", summary["of_complexes"])
    if "accuracy" in summary:
        lines += scored("modules" if "of_complexes" in summary else "clusters", summary)
        lines += [(f"All {clusters:,} of them, by their best match among the known complexes", "")]
        lines += [count(name, number) for name, number in summary["labels"].items()]
        lines += [("The same by the BCD paper's classes, the share of that complex which they cover", "")]
        lines += [count(name, number) for name, number in summary["matches"].items()]
    if "enriched" in summary:
        bins = summary["p_value_bins"]
        lines += [(f"GO enrichment of all {clusters:,} clusters", "")]
        lines += [count("With an enriched term", summary["enriched"])]
        lines += [count("With none", summary["unannotated"])]
        if summary["unannotated_in_process"] is not None:
            lines += [count("With no biological process", summary["unannotated_in_process"])]
        lines += [(f"The {sum(bins.values()):,} of 3 or more proteins, by their lowest P-value", "")]
        lines += [count(name, number, sum(bins.values())) for name, number in bins.items()]
    if "functional" in summary:
        lines += [("The BCD paper's classes by known complexes and GO together", "")]
        lines += [count("Functional modules", summary["functional"])]
        lines += [count("Candidate novel complexes", summary["novel"])]
    return "\n".join(f"{label:<33}{value}".rstrip() for label, value in lines)

"""Words that the terminal, the figures and the report share."""

from collections.abc import Mapping
from logging import LogRecord, getLogger
from typing import Any

from gpumod.errors import for_the_caller
from gpumod.model.network import Network


def _reworded(record: LogRecord) -> bool:
    record.msg = for_the_caller(str(record.msg))
    return True


# What a command says as it works goes here, at the level INFO. In Python it is silent unless asked for.
log = getLogger("gpumod")
log.addFilter(_reworded)

# Each figure's name for people, and what it says. Those of known complexes come first.
MEASURES = {
    "fraction": ("Known matched (fraction)", "The share of the known complexes that a cluster matches."),
    "precision": ("Found matched (precision)", "The share of the clusters that match a known complex."),
    "sensitivity": ("Sensitivity", "How well the clusters cover the known complexes."),
    "ppv": ("Positive predictive value", "How well the known complexes cover the clusters."),
    "accuracy": ("Accuracy", "How well clusters and known complexes cover each other, from 0 to 1."),
    "separation": ("Separation", "How nearly clusters and known complexes pair off, from 0 to 1."),
    "mmr": ("Maximum matching ratio", "The mean overlap in the best one-to-one matching, from 0 to 1."),
    "composite": ("Composite score", "Fraction matched + accuracy + maximum matching ratio, from 0 to 3."),
    "f1": ("F1", "The harmonic mean of the fraction and the precision."),
    "f1_one_to_one": ("One-to-one F1", "Matches, with each cluster and complex used once, from 0 to 1."),
    "nmi": ("NMI", "Normalised mutual information with the reference, from 0 to 1."),
    "reference_coverage": (
        "Reference coverage",
        "The share of the network's proteins that the reference has.",
    ),
    "go_coverage": ("GO coverage", "The share of the network's proteins that have a GO annotation."),
    "unannotated_share": ("Share without a GO term", "Modules with no enriched term. Lower is better."),
    "max_modularity": ("Modularity Q", "For a tree, the greatest along its cuts."),
    "error": ("Error E", "Pinkert's error. Lower is better, at like numbers of modules."),
    "modules": ("Modules", "The number of modules of two or more proteins."),
    "seconds": ("Seconds", "The time that the method took."),
}
SINGULAR = {"modules": "module", "complexes": "complex"}


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def size_of(network: Network) -> str:
    return f"{counted(len(network.proteins), 'protein')} and {counted(len(network.edges), 'interaction')}"


def coverage(summary: Mapping[str, Any]) -> list[str]:
    """A sentence each for the known complexes and GO. The scores that 0.1.0 saved have no coverage."""
    sentences = []
    if "reference_coverage" in summary:
        sentences.append(
            f"The reference covers {summary['shared_proteins']:,} of the network's {summary['proteins']:,} "
            f"proteins ({summary['reference_coverage']:.1%}), "
            f"and has {summary['reference_proteins']:,} in all."
        )
    if "go_coverage" in summary:
        sentences.append(
            f"The GO annotations cover {summary['annotated_proteins']:,} of the network's "
            f"{summary['proteins']:,} proteins ({summary['go_coverage']:.1%})."
        )
    return sentences

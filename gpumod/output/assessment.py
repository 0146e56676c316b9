"""The files that scores and enriched terms add to a run's folder."""

import json

from gpumod.evaluation.assessment import Assessment
from gpumod.output.files import lines, tab_separated

SCORES, ROWS, TERMS = "evaluation.json", "evaluation.tsv", "enrichment.tsv"
PREFIXES = {"modules": "", "complexes": "complexes_"}


def assessment_names(*, complexes: bool, terms: bool) -> list[str]:
    """The files of a run that does or does not rank complexes, judged with or without GO."""
    prefixes = list(PREFIXES.values())[: 1 + complexes]
    return [prefix + name for prefix in prefixes for name in (SCORES, ROWS, *[TERMS] * terms)]


def assessment_files(assessment: Assessment) -> dict[str, bytes]:
    """Each file's content, by its name."""
    files = {
        SCORES: lines([json.dumps(assessment.summary, indent=2)]),
        ROWS: tab_separated(assessment.modules),
    }
    return files if assessment.terms is None else files | {TERMS: tab_separated(assessment.terms)}

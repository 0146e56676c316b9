"""The Gene Ontology's files: its terms in OBO, and the annotations to them."""

import re

from gpumod.evaluation.groups import incidence
from gpumod.evaluation.ontology import Annotations, Ontology
from gpumod.reading.annotations import annotations_of
from gpumod.reading.text import StrPath, open_file

# The few lines of an OBO file that matter here. Skipping the rest is many times faster than a full parser.
_OBO_LINE = re.compile(
    r"\n[ \t]*(\[|id:|name:|namespace:|alt_id:|is_a:|is_obsolete:"
    r"|relationship:[ \t]*(?:part_of|BFO:0000050)\b)[ \t]*(\S*)(.*)"
)


def read_ontology(path: StrPath) -> Ontology:
    """Read the terms of an OBO file, with their ``is_a`` and ``part_of`` links."""
    names: dict[str, str] = {}
    namespaces: dict[str, str] = {}
    alternatives: dict[str, str] = {}
    links, obsolete = [], set()
    in_term, term = False, ""
    with open_file(path) as file:
        for block in file.blocks():
            for tag, word, rest in _OBO_LINE.findall("\n" + block):
                if tag == "[":
                    in_term, term = word == "Term]", ""
                elif not in_term:
                    continue
                elif tag == "id:":
                    term = word
                    names.setdefault(term, "")
                elif not term:
                    raise file.error(f"a [Term] must start with its id, not with {tag} {word[:50]}.")
                elif tag == "name:":
                    names[term] = (word + rest).partition(" ! ")[0].replace("\\", "").strip()
                elif tag == "namespace:":
                    namespaces[term] = word
                elif tag == "alt_id:":
                    alternatives[word] = term
                elif tag != "is_obsolete:":
                    links.append((term, word))
                elif word == "true":
                    obsolete.add(term)

    if not (ids := sorted(names.keys() - obsolete)):
        raise file.error("there is no [Term] in it. Give an ontology in OBO format, such as go-basic.obo.")
    numbers = {term: number for number, term in enumerate(ids)}
    numbers = {alt: numbers[term] for alt, term in alternatives.items() if term in numbers} | numbers
    parents: list[list[int]] = [[] for _ in ids]
    for term, parent in links:
        if term not in obsolete and parent in numbers:
            parents[numbers[term]].append(numbers[parent])
    default = re.search(r"^default-namespace:[ \t]*(\S+)", file.start, re.MULTILINE)
    return Ontology(
        file.name,
        ids,
        [names[term] for term in ids],
        [namespaces.get(term, default[1] if default else "") for term in ids],
        incidence(parents, len(ids)),
        numbers,
        obsolete | {alt for alt, term in alternatives.items() if term in obsolete},
    )


def read_annotations(path: StrPath) -> Annotations:
    """Read a GAF, GPAD or gene2go file. A row whose qualifier holds NOT gives no term."""
    with open_file(path) as file:
        return annotations_of(file)

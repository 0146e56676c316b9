"""Download an organism's network, gene names, known complexes and GO. Nothing else uses the internet."""

import json
import re
import shlex
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from gpumod import __version__
from gpumod.errors import InputError
from gpumod.options.groups import flag_of
from gpumod.output.files import replace_files
from gpumod.output.protection import check_files
from gpumod.output.records import DOWNLOAD, digest_of, is_edited, listed
from gpumod.output.wording import log
from gpumod.reading.text import StrPath, open_file

ADDRESSES = {
    "STRING": "https://stringdb-downloads.org/download",
    "Complex Portal": "https://ftp.ebi.ac.uk/pub/databases/intact/complex/current/complextab",
    "GO": "https://current.geneontology.org",
}
STRING_VERSION = "12.0"
MINIMUM_SCORE = 900  # STRING's "highest confidence"


class Organism(NamedTuple):
    """Its names, the usual one first, and what each provider calls it."""

    names: tuple[str, ...]
    string_taxon: int
    portal_taxon: int
    annotations: str


ORGANISMS = [
    Organism(("yeast", "saccharomyces cerevisiae", "s. cerevisiae"), 4932, 559292, "YEAST-mod"),
    Organism(("human", "homo sapiens", "h. sapiens"), 9606, 9606, "HUMAN-uniprot"),
]


class _Source(NamedTuple):
    """A file to download. `mark` is a pattern in its first lines, which a server's error page lacks."""

    provider: str
    path: str
    name: str
    mark: str
    version: str | None = None


@dataclass(frozen=True)
class Fetched:
    """The downloaded files. All but `network` and `record` are named after the option that takes them.

    Attributes:
        record: The file that gives the address, version, date and SHA-256 of each.
        command: The ``gpumod run`` command that uses them all.
    """

    network: Path
    gene_names: Path
    reference: Path
    obo: Path
    gaf: Path
    record: Path
    command: str


def fetch(organism: str | int, output: StrPath, *, overwrite: bool = False) -> Fetched:
    """Download STRING's physical network and names, Complex Portal's complexes, and GO, into a folder.

    A file that an earlier call put there is not downloaded again.

    Args:
        organism: ``yeast`` or ``human``, or the Latin name or NCBI taxon id of either.
        overwrite: Download every file again, to get the current releases. One that was edited is kept aside.

    Raises:
        InputError: A download failed, or a file of the user's is in the way. Finished files are kept.
    """
    sources, folder = _sources(_organism(organism)), Path(output).expanduser()
    check_files(folder, DOWNLOAD, [source.name for source in sources.values()])
    paths = {option: folder / source.name for option, source in sources.items()}
    own = listed(folder, DOWNLOAD)
    for path in () if overwrite else paths.values():
        if is_edited(path, own.get(path.name)):
            raise InputError(
                f"{path} has changed since it was downloaded. Use --overwrite to download the files again; "
                "the changed one is then kept under another name."
            )

    about = json.loads((folder / DOWNLOAD).read_bytes())["downloads"] if own else {}
    for option, source in sources.items():
        if overwrite or not paths[option].exists():
            log.info(f"Downloading {source.name} from {source.provider}.")
            content, about[source.name] = _download(source)
            record = json.dumps({"downloads": about}, indent=2) + "\n"
            replace_files(folder, DOWNLOAD, {DOWNLOAD: record.encode(), source.name: content})

    words = {option: f"./{path}" if str(path)[0] == "-" else str(path) for option, path in paths.items()}
    command = ["gpumod", "run", words.pop("network"), "--min-score", str(MINIMUM_SCORE)]
    for option, word in words.items():
        command += [flag_of(option), word]
    command += ["-o", f"{_organism(organism).names[0]}-run"]
    return Fetched(**paths, record=folder / DOWNLOAD, command=shlex.join(command))


def _organism(given: str | int) -> Organism:
    name = " ".join(str(given).lower().replace("_", " ").split())
    for organism in ORGANISMS:
        if name in (*organism.names, str(organism.string_taxon), str(organism.portal_taxon)):
            return organism
    known = " and ".join(f"{organism.names[0]} ({organism.portal_taxon})" for organism in ORGANISMS)
    raise InputError(f"gpumod fetches the files of {known}, not of {given!r}. Download the others by hand.")


def _sources(organism: Organism) -> dict[str, _Source]:
    def of_string(kind: str, mark: str) -> _Source:
        name = f"{organism.string_taxon}.protein.{kind}.v{STRING_VERSION}.txt.gz"
        return _Source("STRING", f"protein.{kind}.v{STRING_VERSION}/{name}", name, mark, STRING_VERSION)

    taxon, gaf = organism.portal_taxon, f"{organism.annotations}.gaf.gz"
    return {
        "network": of_string("physical.links", "protein1 protein2"),
        # Unlike protein.info, the aliases have the UniProt accessions that Complex Portal and GO use.
        "gene_names": of_string("aliases", r"#string_protein_id\t"),
        "reference": _Source(
            "Complex Portal", f"{taxon}.tsv", f"complexportal.{taxon}.tsv", r"#?Complex ac\t"
        ),
        "obo": _Source("GO", "ontology/go-basic.obo", "go-basic.obo", "format-version:"),
        "gaf": _Source("GO", f"annotations/gaf/{gaf}", gaf, "!gaf-version:"),
    }


def _download(source: _Source) -> tuple[bytes, dict[str, str | None]]:
    """The content of a file that arrived whole, and what to record of it."""
    import pooch

    address = f"{ADDRESSES[source.provider]}/{source.path}"
    download = pooch.HTTPDownloader(chunk_size=1 << 20, headers={"User-Agent": f"gpumod/{__version__}"})
    with TemporaryDirectory() as scratch:
        path = Path(scratch, source.name)
        try:
            download(address, path, None)
            with open_file(path) as file:
                if not re.search(f"^{source.mark}", file.start, re.MULTILINE):
                    raise InputError(f"the server sent something else, which starts {file.start[:40]!r}")
                for _ in file.blocks():  # which checks that a packed file is whole
                    pass
        except (OSError, InputError) as error:  # all of the errors of requests are OSErrors
            raise InputError(
                f"{source.name} could not be downloaded from {source.provider}, at {address}. Fetch again "
                f"to go on from this file, or download it by hand. The cause: {error}"
            ) from error
        content = path.read_bytes()
    stated = re.search(r"^(?:data-version|!date-generated): *(\S+)", file.start, re.MULTILINE)
    return content, {
        "address": address,
        "version": stated[1] if stated else source.version,
        "date": datetime.now(UTC).date().isoformat(),
        "sha256": digest_of(content),
    }

"""A module a format: bytes to records, and records to text. No disk, no network."""

from collections.abc import Callable, Iterable, Iterator

from sitegen.formats import bibtex, csl, csv, jsonl, ris
from sitegen.formats.reading import Reading
from sitegen.formats.redif import reader as redif
from sitegen.model.reference import Reference

READERS: dict[str, Callable[[bytes, str, str], Reading]] = {
    ".rdf": redif.read,
    ".redif": redif.read,
}
"""By file ending. A reader takes the bytes, the file's name and its character set, if known."""

DOCUMENT_WRITERS: dict[str, Callable[[Iterable[Reference]], Iterator[str]]] = {
    "jsonl": jsonl.write,
    "bibtex": bibtex.write,
    "ris": ris.write,
    "csl": csl.write,
    "csv": csv.write,
}
"""ReDIF is not among them: it holds every kind of record, not documents alone."""

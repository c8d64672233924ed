"""`thesaurus.txt`: a preferred term to a line, and after `=` its synonyms, parted by semicolons."""

from pathlib import Path
from typing import NamedTuple

from sitegen.formats.reading import as_text

FILE_NAME = "thesaurus.txt"


def parse_thesaurus(data: bytes) -> list[list[str]]:
    """Each preferred term, followed by its synonyms."""
    entries = []
    for line in as_text(data).splitlines():
        preferred, _, synonyms = line.partition("=")
        if preferred.strip() and not line.lstrip().startswith("#"):
            terms = (" ".join(term.split()) for term in (preferred, *synonyms.split(";")))
            entries.append([term for term in terms if term])
    return entries


class Thesaurus(NamedTuple):
    """Workers get a copy, and every record is read again when its `repr` changes."""

    entries: tuple[tuple[str, ...], ...] = ()


def load_thesaurus(content: Path) -> Thesaurus:
    file = content / FILE_NAME
    return Thesaurus(tuple(map(tuple, parse_thesaurus(file.read_bytes()))) if file.is_file() else ())

"""The full texts of documents, from text, HTML and PDF files in the content folder."""

import hashlib
import os
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from sitegen.catalogue.content import content_file
from sitegen.catalogue.corrections.correcting import suppressed_names
from sitegen.catalogue.corrections.entries import load_corrections
from sitegen.catalogue.corrections.former_names import FormerNames
from sitegen.formats.reading import MAX_FILE_BYTES, as_text
from sitegen.model.contacts import without_contacts
from sitegen.model.repair import repaired

MAX_TEXT_BYTES = 4 * 2**20
"""Of a longer text only the start is searched."""
CACHE_FOLDER = "texts"


@dataclass(frozen=True)
class Texts:
    content: Path
    cache: Path

    def of(self, name: str) -> str:
        file = self.content / name
        text = self._of_pdf(name) if file.suffix.lower() == ".pdf" else _of_text_or_page(file)
        # A form feed in a text file ends a page, and is no lost ligature.
        return self._former_names.replaced(without_contacts(repaired(re.sub(r"\s+", " ", text))))

    @cached_property
    def _former_names(self) -> FormerNames:
        return FormerNames(suppressed_names(load_corrections(self.content)))

    def _of_pdf(self, name: str) -> str:
        """It is slow to get, and needed again whenever a neighbour in the index changes."""
        file = self.content / name
        kept = self.cache / CACHE_FOLDER / hashlib.sha256(name.encode()).hexdigest()[:32]
        stamp = f"{content_file(name, str(file)).stamp}\n".encode()
        if kept.is_file() and (data := kept.read_bytes()).startswith(stamp):
            return data[len(stamp) :].decode(errors="ignore")
        from sitegen.formats import pdf

        text = pdf.text_of(_start(file, MAX_FILE_BYTES)).encode(errors="ignore")[:MAX_TEXT_BYTES]
        kept.parent.mkdir(exist_ok=True)
        draft = kept.with_suffix(f".{os.getpid()}")
        draft.write_bytes(stamp + text)
        draft.replace(kept)
        return text.decode(errors="ignore")


def _of_text_or_page(file: Path) -> str:
    data = _start(file, MAX_TEXT_BYTES)
    if len(data) == MAX_TEXT_BYTES:
        data = data.rpartition(b" ")[0]
    if file.suffix.lower() == ".txt":
        return as_text(data)
    from sitegen.formats.html import page

    return page.text_of(data)


def _start(file: Path, size: int) -> bytes:
    try:
        with file.open("rb") as stream:
            return stream.read(size)
    except OSError:
        return b""

"""The full texts of documents, from text and HTML files in the content folder."""

import re
from pathlib import Path

from sitegen.formats.reading import as_text
from sitegen.model.contacts import without_contacts
from sitegen.model.repair import repaired

MAX_TEXT_BYTES = 4 * 2**20
"""Of a longer file only the start is searched."""

_INLINE = "a, abbr, b, em, font, i, small, span, strong, sub, sup, u"
"""Any other element parts the words on its two sides."""


def full_text(file: Path) -> str:
    try:
        data = file.read_bytes() if file.stat().st_size <= MAX_TEXT_BYTES else _start(file)
    except OSError:
        return ""
    text = as_text(data) if file.suffix.lower() == ".txt" else _visible_text(data)
    # A form feed in a text file ends a page, and is no lost ligature.
    return without_contacts(repaired(re.sub(r"\s+", " ", text)))


def _start(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(MAX_TEXT_BYTES).rpartition(b" ")[0]


def _visible_text(data: bytes) -> str:
    from bs4 import BeautifulSoup

    soup = BeautifulSoup(data, "lxml")
    for unseen in soup.select("head, script, style, template, nav"):
        unseen.decompose()
    for block in soup.select(f"*:not({_INLINE})"):
        block.insert(0, " ")
        block.append(" ")
    return soup.get_text()

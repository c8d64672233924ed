"""The text of a PDF file."""

import re
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

MAX_PAGES = 3000
MAX_CHARACTERS = 4 * 2**20
"""Of a longer file only the start is read."""

_PDFIUM = threading.Lock()
"""The library has global state, and no lock of its own."""
# PDFium has a mark of its own for most hyphens that end a line, but not for those that end a page.
_LINE_END_HYPHEN = re.compile(
    r"\b([^\W\d_]{1,40})(?:[\x02\ufffe]|[-\xad\u2010] ?[\r\n])\s{0,9}([^\W\d_]{1,40})"
)
_COMPOUND = re.compile(r"\b(?=(\w{1,40}-\w{1,40}))")


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]


def text_of(data: bytes) -> str:
    """Nothing for a file that is damaged, encrypted or scanned."""
    pages: list[str] = []
    room = MAX_CHARACTERS
    with _opened(data) as pdf:
        for number in range(min(len(pdf), MAX_PAGES)):
            with _text_page(pdf, number) as page:
                pages.append(page.get_text_range()[:room])
                room -= len(pages[-1])
            if not room:
                break
    return _joined("\n".join(pages))


def _joined(text: str) -> str:
    """A hyphen at the end of a line stays if the text has it elsewhere too, or in `Anglo-Saxon`."""
    compounds = set(_COMPOUND.findall(text.lower()))

    def whole(word: re.Match[str]) -> str:
        compound = f"{word[1]}-{word[2]}"
        return compound if compound.lower() in compounds or word[2].istitle() else word[1] + word[2]

    return " ".join(re.sub("[\x02\ufffe]", "-", _LINE_END_HYPHEN.sub(whole, text)).split())


@contextmanager
def _opened(data: bytes) -> Iterator[Any]:
    """The document, or one without pages. All is closed under the lock, not by the collector."""
    import pypdfium2

    with _PDFIUM:
        try:
            pdf = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError:
            pdf = pypdfium2.PdfDocument.new()
        with closing(pdf):
            yield pdf


@contextmanager
def _text_page(pdf: Any, number: int) -> Iterator[Any]:
    """A damaged page is read as an empty one."""
    import pypdfium2

    page = None
    with suppress(pypdfium2.PdfiumError):
        page = pdf[number]
    with closing(page or pdf.new_page(1, 1)) as whole, closing(whole.get_textpage()) as text:
        yield text

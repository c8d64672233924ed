"""CSV for spreadsheets, a row a document."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator

from sitegen.model.records import Parallel
from sitegen.model.reference import Reference

_COLUMNS: dict[str, Callable[[Reference], str]] = {
    "handle": lambda r: r.document.handle,
    "type": lambda r: r.document.type,
    "title": lambda r: r.document.title.as_plain(),
    "authors": lambda r: "; ".join(author.name.inverted() for author in r.document.authors),
    "editors": lambda r: "; ".join(editor.name.inverted() for editor in r.document.editors),
    "date": lambda r: r.document.date.as_iso() if r.document.date else "",
    "series": lambda r: r.series_name,
    "number": lambda r: r.document.number,
    "published_in": lambda r: r.container,
    "volume": lambda r: r.document.volume,
    "issue": lambda r: r.document.issue,
    "pages": lambda r: r.document.pages,
    "publisher": lambda r: r.publisher,
    "abstract": lambda r: r.document.abstract.as_plain(),
    "keywords": lambda r: "; ".join(r.document.keywords),
    "jel": lambda r: "; ".join(r.document.jel),
    "language": lambda r: r.document.language,
    "doi": lambda r: r.document.doi,
    "isbn": lambda r: r.document.isbn,
    "files": lambda r: " ".join(file.url for file in r.document.files),
    "author_emails": lambda r: "; ".join(a.email for a in r.document.authors if a.email),
    "path": lambda r: r.path,
    "parallel_language": lambda r: _parallel(r).language,
    "parallel_title": lambda r: _parallel(r).title.as_plain(),
    "parallel_abstract": lambda r: _parallel(r).abstract.as_plain(),
    "parallel_keywords": lambda r: "; ".join(_parallel(r).keywords),
}


def _parallel(reference: Reference) -> Parallel:
    return next(iter(reference.document.parallels), Parallel(""))


def write(references: Iterable[Reference]) -> Iterator[str]:
    yield _row(_COLUMNS)
    for reference in references:
        yield _row(_as_text(column(reference)) for column in _COLUMNS.values())


def _row(cells: Iterable[str]) -> str:
    row = io.StringIO()
    # Quoted, a cell stays whole even where the spreadsheet expects semicolons between cells.
    csv.writer(row, quoting=csv.QUOTE_ALL).writerow(cells)
    return row.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return "'" + cell if cell.startswith(("=", "+", "-", "@", "＝", "＋", "－", "＠")) else cell

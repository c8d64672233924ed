"""Documents as RIS, for reference managers."""

from collections.abc import Iterable, Iterator

from sitegen.model.reference import Reference

_TYPES = {"paper": "RPRT", "article": "JOUR", "book": "BOOK", "chapter": "CHAP", "software": "COMP"}


def write(references: Iterable[Reference]) -> Iterator[str]:
    for reference in references:
        document = reference.document
        more = [("AB", document.abstract.as_plain()), *(("KW", word) for word in document.keywords)]
        for parallel in document.parallels:
            more += [("TT", parallel.title.as_plain()), *(("KW", w) for w in parallel.keywords)]
        yield entry(reference, more) + "\n"


def entry(reference: Reference, more: Iterable[tuple[str, str]] = ()) -> str:
    document, date = reference.document, reference.document.date
    first_page, last_page = reference.page_range
    fields = [
        ("TY", _TYPES[document.type]),
        ("TI", document.heading.as_plain()),
        *[("AU", author.name.inverted()) for author in document.authors],
        *[("ED", editor.name.inverted()) for editor in document.editors],
        ("PY", str(date.year) if date else ""),
        ("DA", date.as_iso().replace("-", "/") if date and date.month else ""),
        ("T2", reference.container or reference.series_name),
        ("PB", reference.publisher),
        ("VL", document.volume),
        ("IS", document.issue),
        ("SP", first_page),
        ("EP", last_page),
        ("ET", document.edition or document.version),
        # RIS keeps a report's number where other types keep their ISBN or ISSN.
        ("SN", document.number if document.type == "paper" else document.isbn or reference.issn),
        ("DO", document.doi),
        ("LA", document.language),
        ("UR", reference.url),
        ("ID", document.handle),
        *more,
    ]
    return "".join([f"{tag}  - {value}\n" for tag, value in fields if value]) + "ER  - \n"

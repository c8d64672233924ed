"""Documents as lines of JSON, which hold all of them, private fields too."""

from collections.abc import Iterable, Iterator

from msgspec import json, to_builtins

from sitegen.model.handle import series_of
from sitegen.model.records import Authorship, Document, Parallel
from sitegen.model.reference import Reference
from sitegen.model.text import RichText


def write(references: Iterable[Reference]) -> Iterator[str]:
    for reference in references:
        document = reference.document
        yield _line(document, {"series": series_of(document.handle), "path": reference.path})


def line_of(document: Document, key: str = "") -> str:
    """A line, with its line break, that the reader reads as this document and key."""
    return _line(document, {"key": key} if key else {})


def _line(document: Document, more: dict[str, str]) -> str:
    always = {
        "handle": document.handle,
        "type": document.type,
        "title": document.title.as_plain(),
        "authors": [_person(author) for author in document.authors],
        "abstract": document.abstract.as_plain(),
        "date": document.date.as_iso() if document.date else None,
        "keywords": document.keywords,
        "jel": document.jel,
        "files": document.files,
        **more,
    }
    optional = to_builtins(document) | {
        "record": None,
        "editors": [_person(editor) for editor in document.editors],
        "revised": [date.as_iso() for date in document.revised],
        "parallels": [_parallel(each) for each in document.parallels],
        "title_html": _html_if_needed(document.title),
        "abstract_html": _html_if_needed(document.abstract),
    }
    filled = {name: value for name, value in optional.items() if value and name not in always}
    return json.encode(always | filled).decode() + "\n"


def _parallel(parallel: Parallel) -> dict[str, object]:
    values = {
        "language": parallel.language,
        "title": parallel.title.as_plain(),
        "title_html": _html_if_needed(parallel.title),
        "abstract": parallel.abstract.as_plain(),
        "abstract_html": _html_if_needed(parallel.abstract),
        "keywords": parallel.keywords,
    }
    return {name: value for name, value in values.items() if value}


def _html_if_needed(text: RichText) -> str:
    return "" if RichText.from_source(text.as_plain()) == text else text.html


def _person(person: Authorship) -> dict[str, object]:
    name = person.name
    details = {field: value for field, value in to_builtins(person).items() if field != "name"}
    suffix = {"suffix": name.suffix} if name.suffix else {}
    return {"name": str(name), "given": name.given, "family": name.family, **suffix, **details}

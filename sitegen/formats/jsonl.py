"""Our own format for programs: a JSON object a line, a line a document."""

from collections.abc import Iterable, Iterator

from msgspec import json, to_builtins

from sitegen.model.handle import series_of
from sitegen.model.records import Authorship
from sitegen.model.reference import Reference


def write(references: Iterable[Reference]) -> Iterator[str]:
    for reference in references:
        yield json.encode(_line(reference)).decode() + "\n"


def _line(reference: Reference) -> dict[str, object]:
    document = reference.document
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
        "series": series_of(document.handle),
        "path": reference.path,
    }
    optional = to_builtins(document) | {
        "record": None,
        "editors": [_person(editor) for editor in document.editors],
        "revised": [date.as_iso() for date in document.revised],
        "title_html": "<" in document.title.html and document.title.html,
        "abstract_html": "<" in document.abstract.html and document.abstract.html,
    }
    return always | {
        name: value for name, value in optional.items() if value and name not in always
    }


def _person(person: Authorship) -> dict[str, object]:
    name = person.name
    details = {field: value for field, value in to_builtins(person).items() if field != "name"}
    suffix = {"suffix": name.suffix} if name.suffix else {}
    return {"name": str(name), "given": name.given, "family": name.family, **suffix, **details}

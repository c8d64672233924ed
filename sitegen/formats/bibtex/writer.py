"""Documents as BibTeX, in UTF-8."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from sitegen.model.date import MONTHS
from sitegen.model.name import Name
from sitegen.model.records import Authorship
from sitegen.model.reference import Reference
from sitegen.model.tex import as_tex, formula_as_tex
from sitegen.model.text import RichText

_TYPES = {
    "paper": "techreport",
    "article": "article",
    "book": "book",
    "chapter": "incollection",
    "software": "misc",
}
# Where each type of entry keeps the series, journal or book, and the publisher.
_SOURCE_FIELDS = {
    "paper": ("type", "institution"),
    "article": ("journal", "publisher"),
    "book": ("series", "publisher"),
    "chapter": ("booktitle", "publisher"),
    "software": ("howpublished", "publisher"),
}
_COMMANDS = {
    "<i>": r"\emph{",
    "<b>": r"\textbf{",
    "<sub>": r"\textsubscript{",
    "<sup>": r"\textsuperscript{",
}
_PARTS_NAMES = re.compile(r"(?i),|\band\b")


def write(references: Iterable[Reference]) -> Iterator[str]:
    for reference in references:
        document = reference.document
        more = {
            "abstract": _rich(document.abstract),
            "keywords": as_tex("; ".join(document.keywords)),
            "jel": " ".join(document.jel),
            "language": document.language,
            "handle": _verbatim(document.handle),
            "day": str(document.date.day or "") if document.date else "",
        }
        yield entry(reference, more) + "\n\n"


def entry(reference: Reference, more: dict[str, str] | None = None) -> str:
    fields = _fields(reference) | (more or {})
    lines = [f"  {name} = {{{value}}}" for name, value in fields.items() if value]
    if (date := reference.document.date) and date.month:
        lines.append(f"  month = {MONTHS[date.month - 1][:3].lower()}")
    body = ",\n".join(lines)
    return f"@{_TYPES[reference.document.type]}{{{reference.key},\n{body}\n}}"


def _fields(reference: Reference) -> dict[str, str]:
    document = reference.document
    source, publisher = _SOURCE_FIELDS[document.type]
    plain = {
        source: reference.container or reference.series_name,
        publisher: reference.publisher,
        "volume": document.volume,
        "number": document.issue or document.number,
        "chapter": document.chapter,
        "edition": document.edition,
        "isbn": document.isbn,
        "pages": "--".join(filter(None, reference.page_range)),
    }
    return {
        "author": _names(document.authors),
        "editor": _names(document.editors),
        # The inner braces keep the capitals of proper nouns, which no rule can tell from the rest.
        "title": f"{{{_rich(document.heading)}}}",
        **{name: as_tex(value) for name, value in plain.items() if value},
        "doi": _verbatim(document.doi),
        "url": reference.url,
        "year": str(document.date.year) if document.date else "",
    }


def _verbatim(text: str) -> str:
    return text.replace("{", "%7B").replace("}", "%7D").replace("\\", "%5C")


def _rich(text: RichText) -> str:
    if "<" not in text.html:
        return as_tex(text.as_plain())
    return "".join(
        _markup(part) if index % 2 else as_tex(part) for index, part in enumerate(text.parts())
    )


def _markup(part: str) -> str:
    return formula_as_tex(part) if part.startswith("$") else _COMMANDS.get(part, "}")


def _names(people: tuple[Authorship, ...]) -> str:
    return " and ".join([_name(person.name) for person in people])


@lru_cache(maxsize=2**15)
def _name(name: Name) -> str:
    if not name.given:
        is_rest = name.family.lower().rstrip(".") == "et al"
        return "others" if is_rest else f"{{{as_tex(str(name))}}}"
    parts = (name.family, name.suffix, name.given) if name.suffix else (name.family, name.given)
    if _PARTS_NAMES.search(" ".join(parts)):
        return ", ".join(f"{{{as_tex(part)}}}" for part in parts)
    return as_tex(", ".join(parts))

"""Documents as BibTeX, in UTF-8."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import compress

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
_PLACE_FIELDS = ("volume", "number", "chapter", "edition", "isbn", "pages")
_ENDINGS = ("\n}", *(f",\n  month = {month[:3].lower()}\n}}" for month in MONTHS))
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
    """Every page and every series has these, so a field that is empty costs no call."""
    document, date = reference.document, reference.document.date
    text = f"@{_TYPES[document.type]}{{{reference.key}"
    if document.authors:
        text += f",\n  author = {{{_names(document.authors)}}}"
    if document.editors:
        text += f",\n  editor = {{{_names(document.editors)}}}"
    # The inner braces keep the capitals of proper nouns, which no rule can tell from the rest.
    text += f",\n  title = {{{{{_rich(document.heading)}}}}}{_place(reference)}"
    if document.doi:
        text += f",\n  doi = {{{_verbatim(document.doi)}}}"
    if reference.url:
        text += f",\n  url = {{{reference.url}}}"
    if date:
        text += f",\n  year = {{{date.year}}}"
    if more:
        text += "".join([f",\n  {name} = {{{value}}}" for name, value in more.items() if value])
    return text + _ENDINGS[date.month if date else 0]


def _place(reference: Reference) -> str:
    """Where the document appeared."""
    document = reference.document
    text = _source(document.type, reference.container or reference.series_name, reference.publisher)
    first, last = reference.page_range
    values = (
        document.volume,
        document.issue or document.number,
        document.chapter,
        document.edition,
        document.isbn,
        f"{first}--{last}" if last else first,
    )
    for place in compress(range(len(values)), values):
        text += f",\n  {_PLACE_FIELDS[place]} = {{{as_tex(values[place])}}}"
    return text


@lru_cache(maxsize=1024)
def _source(kind: str, container: str, publisher: str) -> str:
    fields = zip(_SOURCE_FIELDS[kind], (container, publisher), strict=True)
    return "".join([f",\n  {name} = {{{as_tex(value)}}}" for name, value in fields if value])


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


def _name(name: Name) -> str:
    family, given = name.family, name.given
    are_words = family.isalpha() and given.isalpha()
    if are_words and not name.suffix and family.lower() != "and" != given.lower():
        return f"{family}, {given}"
    return _unusual_name(name)


@lru_cache(maxsize=2**15)
def _unusual_name(name: Name) -> str:
    if not name.given:
        is_rest = name.family.lower().rstrip(".") == "et al"
        return "others" if is_rest else f"{{{as_tex(str(name))}}}"
    parts = (name.family, name.suffix, name.given) if name.suffix else (name.family, name.given)
    if _PARTS_NAMES.search(" ".join(parts)):
        return ", ".join(f"{{{as_tex(part)}}}" for part in parts)
    return as_tex(", ".join(parts))

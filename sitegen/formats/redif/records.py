"""Gathered values as a record."""

import re
from collections.abc import Iterator

from sitegen.formats.redif import faults
from sitegen.formats.redif.clusters import Values
from sitegen.formats.redif.faults import Log
from sitegen.formats.redif.spec import UNITS
from sitegen.model.date import Date
from sitegen.model.name import Name, is_nobody, is_organisation, parse_name, split_people
from sitegen.model.problem import quoted
from sitegen.model.records import (
    Archive,
    Authorship,
    Document,
    File,
    Institution,
    Organisation,
    Person,
    Record,
    Series,
)
from sitegen.model.words import fold

_REMARK = re.compile(r"(.+?) ?\(([^()]*)\)")
_EDITOR = re.compile(r"(?i)\b(?:eds?|edt|editors?|editorial|hrsg)\b")
_TUPLES = ("keywords", "jel", "revised", "related", "classifications", "local_fields")


def build_record(values: Values, template_type: str, log: Log) -> Record:
    values.setdefault("handle", "")
    for attribute in _TUPLES:
        if attribute in values:
            values[attribute] = tuple(dict.fromkeys(values[attribute]))
    for attribute in ("providers", "workplaces"):
        if attribute in values:
            values[attribute] = _organisations(values[attribute])
    if "editors" in values:
        values["editors"] = tuple(editor for editor, _ in _people(values["editors"], log))
    match template_type:
        case "series":
            return Series(**values)
        case "archive":
            return Archive(**values)
        case "person":
            return Person(name=_person_name(values), **values)
        case "institution":
            units = [unit for level in UNITS for unit in _organisations(values.pop(level, []))[:1]]
            return Institution(units=tuple(units), **values)
    return _document(values, template_type, log)


def _document(values: Values, template_type: str, log: Log) -> Document:
    people = list(_people(values.pop("authors", []), log))
    values["authors"] = tuple([person for person, edits in people if not edits])
    if len(values["authors"]) < len(people):
        values["editors"] = (*values.get("editors", ()), *(p for p, edits in people if edits))
    if len({person.name for person in values["authors"]}) < len(values["authors"]):
        _report_repeats(values["authors"], log)
    values["files"] = tuple([File(**_fields(f)) for f in values.get("files", ()) if f.get("url")])
    values["date"] = _date(values, template_type)
    values["type"] = template_type
    return Document(**values)


def _date(values: Values, template_type: str) -> Date | None:
    """A published work goes by its Year. Another date that agrees with it may add precision."""
    year: Date | None = values.pop("year", None)
    month = values.pop("month", 0)
    if year and month and not year.month:
        year = Date(year.year, month)
    created, published = values.pop("creation_date", None), values.pop("publication_date", None)
    order = (
        (created, published, year)
        if template_type in ("paper", "software")
        else (year, published, created)
    )
    dates: list[Date] = [date for date in order if date]
    agreeing = (d for d in dates if d.year == dates[0].year and dates[0].month in (0, d.month))
    return max(agreeing, key=lambda date: (bool(date.day), bool(date.month)), default=None)


def _people(clusters: list[Values], log: Log) -> Iterator[tuple[Authorship, bool]]:
    """Each person, and whether a remark such as `(Ed.)` makes them an editor."""
    listed = {cluster.get("name") for cluster in clusters}
    for cluster in clusters:
        line = cluster["line"]
        full, given, family = (
            cluster.pop("name", ""),
            cluster.pop("given", ""),
            cluster.pop("family", ""),
        )
        details = _fields(cluster)
        if "workplaces" in details:
            details["workplaces"] = _organisations(details["workplaces"])
        if family:
            yield Authorship(parse_name(full, given, family), **details), False
        elif full or given:
            names = split_people(full or given)
            if len(names) > 1:
                log.add(faults.SEVERAL_NAMES, line, f"{quoted(full)} names {len(names)} people.")
            yield _person(names[0], details)
            yield from (_person(name, {}) for name in names[1:] if name not in listed)


def _person(text: str, details: Values) -> tuple[Authorship, bool]:
    edits = False
    if (remark := _REMARK.fullmatch(text)) and not is_nobody(fold(text)):
        if _EDITOR.search(remark[2]):
            text, edits = remark[1], True
        elif is_organisation(remark[2]) and not is_organisation(remark[1]):
            text = remark[1]
            details.setdefault("workplaces", (Organisation(remark[2]),))
    return Authorship(parse_name(text), **details), edits


def _report_repeats(authors: tuple[Authorship, ...], log: Log) -> None:
    seen = set()
    for author in authors:
        if author in seen and not is_nobody(fold(str(author.name))):
            log.add(
                faults.REPEATED_NAME,
                log.template_line,
                f"{quoted(str(author.name))} is an author twice.",
            )
        seen.add(author)


def _person_name(values: Values) -> Name:
    given = " ".join(filter(None, [values.pop("given", ""), values.pop("middle", "")]))
    full, family, suffix = (
        values.pop("name", ""),
        values.pop("family", ""),
        values.pop("suffix", ""),
    )
    # Name-Full is the form that the person publishes under; Name-Middle may add to it.
    name = parse_name(
        full or f"{given} {family}".strip(), given.partition(" ")[0] if full else given, family
    )
    return Name(name.family, name.given, suffix or name.suffix)


def _organisations(clusters: list[Values]) -> tuple[Organisation, ...]:
    every = (_fields(cluster) for cluster in clusters)
    return tuple([Organisation(**fields) for fields in every if any(fields.values())])


def _fields(cluster: Values) -> Values:
    del cluster["line"]
    cluster.pop("keyless", None)
    return cluster

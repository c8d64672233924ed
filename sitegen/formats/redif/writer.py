"""Records to ReDIF that reads back as the same records."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from sitegen.formats.redif.parallels import spelling
from sitegen.formats.redif.spec import SLOTS, UNITS, Slot
from sitegen.model.date import MONTHS
from sitegen.model.records import Authorship, Document, Institution, Person, Record, Series
from sitegen.model.text import RichText, plain_source

Line = tuple[str, str | RichText]

_FIRST = ("title", "name", "authors", "editors", "abstract")
_LAST = ("jel", "classifications", "local_fields", "handle")
_LIKE_A_FIELD = re.compile(r"(?i)(-[a-z]+|handle):")


def _by_attribute(slots: dict[str, Slot]) -> dict[tuple[str, bool, str], str]:
    """The first spelling of each attribute that RePEc accepts."""
    spellings: dict[tuple[str, bool, str], str] = {}
    for slot in slots.values():
        if slot.official:
            spellings.setdefault((slot.cluster, slot.in_workplace, slot.attribute), slot.spelling)
    return spellings


_SPELLINGS = {template_type: _by_attribute(slots) for template_type, slots in SLOTS.items()}


def write(records: Iterable[Record]) -> Iterator[str]:
    for record in records:
        template_type = (
            record.type if isinstance(record, Document) else type(record).__name__.lower()
        )
        lines = (_line(name, value) for name, value in _Fields(template_type).of(record) if value)
        yield f"Template-Type: ReDIF-{template_type.title()} 1.0\n{''.join(lines)}\n"


def _line(name: str, value: str | RichText) -> str:
    text = value.as_source() if isinstance(value, RichText) else plain_source(value)
    if " " in text or "template-type" in text.lower():  # It must not read as two fields on a line.
        text = _LIKE_A_FIELD.sub(_defused, text)
    return f"{name}: {text}\n"


def _defused(match: re.Match[str]) -> str:
    names = (name for slots in SLOTS.values() for name in slots)
    ending = match[1].lower()
    return (
        f"{match[1]}&#58;"
        if ending == "-type" or any(n.endswith(ending) for n in names)
        else match[0]
    )


def _keywords(keywords: tuple[str, ...]) -> str:
    """Without a second one, a keyword's comma would part it."""
    return "; ".join(keywords * 2 if len(keywords) == 1 and "," in keywords[0] else keywords)


class _Fields:
    def __init__(self, template_type: str) -> None:
        self._type = template_type
        self._spellings = _SPELLINGS[template_type]

    def of(self, record: Record) -> Iterator[Line]:
        attributes = [a for a in _FIRST if hasattr(record, a)]
        attributes += [a for a in record.__struct_fields__ if a not in _FIRST + _LAST]
        for attribute in [*attributes, *_LAST]:
            if value := getattr(record, attribute):
                yield from self._attribute(record, attribute, value)

    def _attribute(self, record: Record, attribute: str, value: Any) -> Iterator[Line]:
        match attribute, record:
            case "type", Series():
                yield "Type", f"ReDIF-{value.title()}"
            case "name", Person(name=name):
                yield from [("Name-Full", str(name)), ("Name-First", name.given)]
                yield from [("Name-Last", name.family), ("Name-Suffix", name.suffix)]
            case "units", Institution():
                for level, unit in zip(UNITS, value, strict=False):
                    yield from self._cluster(level, unit)
            case "authors" | "editors" | "providers" | "workplaces" | "files", _:
                for cluster in value:
                    yield from self._cluster(attribute, cluster)
            case "related" | "classifications", _:
                yield from ((self._accepted(name), text) for name, text in value)
            case "local_fields", _:
                yield from value
            case "date", Document():
                yield from self._date(record)
            case "revised", _:
                yield from ((self._name("revised"), date.as_iso()) for date in value)
            case "keywords", _:
                yield "Keywords", _keywords(value)
            case "parallels", _:
                for each in value:
                    yield spelling("title", each.language), each.title
                    yield spelling("abstract", each.language), each.abstract
                    yield spelling("keywords", each.language), _keywords(each.keywords)
            case "jel", _:
                yield "Classification-JEL", ", ".join(value)
            case _ if attribute not in ("type", "unrelated"):
                yield self._name(attribute), value

    def _date(self, document: Document) -> Iterator[Line]:
        if date := document.date:
            by_year = self._type in ("article", "book", "chapter")
            if by_year:
                yield from [
                    ("Year", str(date.year)),
                    ("Month", MONTHS[date.month - 1] if date.month else ""),
                ]
            if date.day or not by_year:
                yield self._name("creation_date"), date.as_iso()

    def _cluster(self, cluster: str, item: Any, *, in_workplace: bool = False) -> Iterator[Line]:
        values = {attribute: getattr(item, attribute) for attribute in item.__struct_fields__}
        workplaces = values.pop("workplaces", ())
        if isinstance(item, Authorship):
            values = {"name": "", "given": item.name.given, "family": item.name.family} | values
            values["name"] = str(item.name)
        elif not values.get("name", True):
            values["name"] = " "  # An empty key still starts the cluster.
        for attribute, value in values.items():
            if value:
                yield self._spellings[cluster, in_workplace, attribute], value
        for workplace in workplaces:
            yield from self._cluster(cluster, workplace, in_workplace=True)

    def _name(self, attribute: str) -> str:
        return self._spellings["", False, attribute]

    def _accepted(self, name: str) -> str:
        return name if SLOTS[self._type][name.lower()].official else f"X-{name}"

"""A template's lines as fields: which lines start one, and which continue the one before."""

import difflib
import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from sitegen.formats.reading import MAX_FIELD_CHARACTERS
from sitegen.formats.redif import faults
from sitegen.formats.redif.faults import Log
from sitegen.formats.redif.spec import CLUSTER_PREFIXES, SLOTS, SPELLINGS, is_local
from sitegen.formats.redif.templates import Template
from sitegen.model.problem import quoted

_REPEC_FIELD = re.compile(r"[A-Za-z-]+")
_LOOSE_FIELD = re.compile(
    r"[ \t]*([A-Za-z][A-Za-z0-9]*(?:(?: ?- ?|[_ ])[A-Za-z0-9]+){0,4})[ \t]*[:：](.*)"
)
_LOST_COLON = re.compile(r"([A-Za-z]+(?:-[A-Za-z]+){1,3})[;.]?[ \t]+(.*)")
INLINE_FIELD = re.compile(
    r"[ \t]((?:[A-Z][A-Za-z]{1,14}-){1,3}[A-Z][A-Za-z]{1,14}|Handle(?=: ?RePEc:)):"
)
_PROSE = frozenset(["title", "abstract", "description", "note", "keywords", "book-title", "name"])
# Words that start a field, however mistyped, when the template lacks that field.
_UNMISTAKABLE = frozenset(
    [
        "title",
        "abstract",
        "keywords",
        "handle",
        "name",
        "url",
        "description",
        "journal",
        "number",
        "volume",
    ]
)
_ALIASES = {
    "author": "author-name",
    "authors": "author-name",
    "editor": "editor-name",
    "jel": "classification-jel",
    "jel-codes": "classification-jel",
    "date": "creation-date",
}
_WRAPPED_AT = 45


class Field(Struct, frozen=True, gc=False):
    name: str
    """In lower case."""
    value: str
    line: int
    seen_by_repec: bool = True


class FieldParser:
    """Parses the templates of one file."""

    def __init__(self, text: str, log: Log) -> None:
        self._text = text
        self._log = log

    def parse(self, template: Template, template_type: str) -> list[Field]:
        known = SLOTS[template_type]
        fields: list[Field] = []
        more: dict[int, list[str]] = {}
        strays: list[tuple[int, str]] = []
        present: set[str] | None = None
        lines = _dedented(template)
        for number, line in enumerate(lines, template.line + 1):
            name, colon, value = line.partition(":")
            name = name.lower()
            if colon and name in known:
                if ":" in value and INLINE_FIELD.search(value):
                    fields += self._inline_fields(Field(name, value, number))
                else:
                    fields.append(Field(name, value, number))
            elif line.strip(" \t\r\x1a\0") and not line.startswith("#"):
                present = present or {each.partition(":")[0].lower() for each in lines}
                before = _Before(fields[-1], more.get(len(fields) - 1)) if fields else None
                if field := self._odd_field(line, number, template_type, present, before):
                    fields.append(field)
                elif before and before.takes(line):
                    more.setdefault(len(fields) - 1, []).append(line)
                else:
                    strays.append((number, line))
        for index, rest in more.items():
            fields[index] = self._joined(fields[index], rest)
        for number, line in strays[:1]:
            self._log.add(
                faults.STRAY_TEXT,
                number,
                f"{quoted(line.strip())} belongs to no field.",
                dropped=True,
            )
        return fields

    def _inline_fields(self, field: Field) -> Iterator[Field]:
        start, text = 0, field.value
        for match in INLINE_FIELD.finditer(text):
            if match[1].lower() in SPELLINGS:
                yield replace(field, value=text[start : match.start()].rstrip(" ,;"))
                self._log.add(
                    faults.MISPLACED_FIELD,
                    field.line,
                    f"{match[1]} shares a line with another field.",
                )
                field, start = (
                    Field(match[1].lower(), "", field.line, seen_by_repec=False),
                    match.end(),
                )
        yield replace(field, value=text[start:])

    def _odd_field(
        self,
        line: str,
        number: int,
        template_type: str,
        present: set[str],
        before: "_Before | None",
    ) -> Field | None:
        """The field that a line starts although it is not as the spec has it."""
        match = _LOOSE_FIELD.fullmatch(line)
        if not match:
            return self._without_colon(line, number, template_type)
        written, value = match[1], match[2]
        name = re.sub(r"[-_ ]+", "-", written.lower())
        seen = _REPEC_FIELD.fullmatch(line.partition(":")[0]) is not None
        indented = line[0] in " \t"
        if name == "charset" and not indented:
            self._log.add(
                faults.FOREIGN_FIELD,
                number,
                "Charset is RuPEc's field, unknown to RePEc.",
                remedy=(
                    "Save the file as UTF-8 under a name that ends in .redif, without this field."
                ),
                dropped=seen,
            )
            return Field(name, "", number, seen)
        if (
            is_local(name)
            and not indented
            and " " not in written
            and name not in SLOTS[template_type]
        ):
            return Field(name, value, number, seen)
        meant = _meant(name, template_type)
        sure = (
            "-" in written or "_" in written or (not indented and ("-" in meant or name == meant))
        )
        if meant and (sure or (meant in _UNMISTAKABLE and meant not in present)):
            self._report_mended(written, meant, number, seen)
            return Field(meant, value, number, seen)
        if not seen and " " in written:
            return self._without_colon(line, number, template_type)
        looks_like_field = "-" in name and (
            name.partition("-")[0] in CLUSTER_PREFIXES or name in SPELLINGS
        )
        if looks_like_field or (seen and not (before and before.runs_on(value))):
            self._report_unknown(written, number, template_type, seen)
            return Field(name, value, number, seen)
        if seen:
            self._log.add(
                faults.CONTINUATION,
                number,
                f"The line starts with {quoted(written + ':')}, like a field.",
                dropped=True,
            )
        return None

    def _without_colon(self, line: str, number: int, template_type: str) -> Field | None:
        match = _LOST_COLON.fullmatch(line)
        name = match[1].lower() if match else ""
        if (
            match
            and name.partition("-")[0] in CLUSTER_PREFIXES
            and (meant := _meant(name, template_type))
        ):
            self._log.add(
                faults.MISSPELT_FIELD,
                number,
                f"{quoted(match[1])} has no colon.",
                remedy=f"Did you mean {SPELLINGS[meant]}:?",
            )
            return Field(meant, match[2], number, seen_by_repec=False)
        return None

    def _report_mended(self, written: str, meant: str, number: int, seen: bool) -> None:
        if written.lower() == meant:
            self._log.add(
                faults.MISPLACED_FIELD,
                number,
                f"{written} is indented, or has a space before its colon.",
            )
        else:
            remedy = f"Did you mean {SPELLINGS[meant]}?"
            self._log.add(
                faults.MISSPELT_FIELD,
                number,
                f"Unknown field {quoted(written)}, which looks like {SPELLINGS[meant]}.",
                remedy=remedy,
                dropped=seen,
            )

    def _report_unknown(self, written: str, number: int, template_type: str, seen: bool) -> None:
        close = _closest(written.lower(), template_type, 0.75)
        remedy = f"Did you mean {SPELLINGS[close]}? {faults.UNKNOWN_FIELD.remedy}" if close else ""
        message = f"Unknown field {quoted(written)} in ReDIF-{template_type.title()}."
        self._log.add(faults.UNKNOWN_FIELD, number, message, remedy=remedy, dropped=seen)

    def _joined(self, field: Field, rest: list[str]) -> Field:
        lines = [line.strip(" \t") for line in (field.value, *rest) if line.strip(" \t")]
        if field.name.endswith(("url", "homepage", "handle", "doi")):
            return replace(field, value="".join(lines))
        if sum(map(len, lines)) <= MAX_FIELD_CHARACTERS:
            return replace(
                field,
                value=re.sub(
                    r"\b([^\W\d_]{2,30})-\n(\w+)", self._rejoined, "\n".join(lines)
                ).replace("\n", " "),
            )
        return replace(field, value=" ".join(lines))

    def _rejoined(self, match: re.Match[str]) -> str:
        """`Univer-sity` loses its hyphen and `long-run` keeps it, by the rest of the file."""
        head, tail = match[1], match[2]
        if tail in ("and", "or", "to", "und", "oder"):
            return f"{head}- {tail}"
        whole = tail.islower() and (
            (head + tail).lower() in self._words or not {head.lower(), tail} & self._words
        )
        return head + tail if whole else f"{head}-{tail}"

    @cached_property
    def _words(self) -> frozenset[str]:
        unbroken = re.sub(r"\b\w{1,30}-[ \t]*[\r\n]+[ \t]*\w+", " ", self._text.lower())
        return frozenset(re.findall(r"\w+", unbroken))


class _Before(NamedTuple):
    """The field before a line, and the lines that already continue it."""

    field: Field
    more: list[str] | None

    @property
    def last_line(self) -> str:
        return (self.more[-1] if self.more else self.field.value).strip()

    def takes(self, line: str) -> bool:
        """A handle has no spaces, so a footer or a rule below it is not more of it."""
        if self.field.name != "handle":
            return True
        return self.last_line[-1:] in ("", ":", "-") and " " not in line.strip()

    def runs_on(self, value: str) -> bool:
        """Whether a line that starts `Word:` is more of this field, and not an unknown one."""
        if value.startswith("//"):
            return True
        is_prose = self.field.name in _PROSE or self.field.name.endswith("workplace-name")
        return is_prose and (
            len(self.last_line) >= _WRAPPED_AT or self.last_line[-1:] in ("", ",", "-")
        )


def _dedented(template: Template) -> list[str]:
    """Text that was pasted from a web page or a mail is often indented as a whole."""
    if not template.opening.startswith((" ", "\t")):
        return template.lines
    margin = template.opening[: -len(template.opening.lstrip())]
    return [line.removeprefix(margin) for line in template.lines]


def _meant(name: str, template_type: str) -> str:
    known = SLOTS[template_type]
    name = _ALIASES.get(name, name)
    if name in known:
        return name
    close = _closest(name, template_type, 0.8)
    slip = sorted(name) == sorted(close) or _closest(name, template_type, 0.88) == close
    # `Editor-Name` in a template that has no editors is not a slip for something else.
    if not slip or name in SPELLINGS or ("-" not in close and close not in _UNMISTAKABLE):
        return ""
    return close


@lru_cache(maxsize=1024)
def _closest(name: str, template_type: str, cutoff: float) -> str:
    names = [known for known in SLOTS[template_type] if not is_local(known)]
    cut_short = [known for known in names if "-" in name and known.startswith(name)]
    return (
        cut_short[0]
        if len(cut_short) == 1
        else next(iter(difflib.get_close_matches(name[:60], names, 1, cutoff)), "")
    )

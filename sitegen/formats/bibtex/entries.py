"""The entries of a BibTeX file. Each is parsed alone, so that a broken one costs no other."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pybtex.database.input.bibtex import LowLevelParser, month_names
from pybtex.scanner import PybtexSyntaxError

from sitegen.formats.draft import Collector
from sitegen.formats.reading import DAMAGED, MAX_FIELD_CHARACTERS
from sitegen.model.problem import quoted

_COMMENT_LINE = re.compile(r"(?m)^[ \t]*+%[^\n]*+")
_TRAILING_COMMENT = re.compile(r'(?m)(?<=[,}"\d])[ \t]*+%(?:[^\n{}"]{0,500}+$)')
_START = re.compile(r"(?m)(?:^[ \t]*+|(?<=\})[ ,]{0,9}+)(?=@[ \t]*+[A-Za-z]++\s{0,9}+[{(])")
_HEAD = re.compile(r"@\s*+(\w++)\s*+[{(](?:([^,=\n{}]*+)\s*+(?:,|(?=\})))?")
_BRACE = re.compile("[{}]")
_SWALLOWED_FIELD = re.compile(r',\s*+[\w-]++\s*+=\s*+[{"]')
_REMEDY = "Look for an unclosed brace or quotation mark, or a missing comma."


class Entry(NamedTuple):
    line: int
    type: str
    key: str
    fields: dict[str, str]


class _Macros(dict[str, str]):
    """An abbreviation that another file defines stands for itself, as `month = June` does."""

    def __getitem__(self, name: str) -> str:
        return self.get(name.lower(), name)


def entries(text: str, collector: Collector) -> Iterator[Entry]:
    macros = _Macros(month_names)
    line, hidden_depth = 1, 0
    for chunk in _START.split(_COMMENT_LINE.sub(_uncommented, text)):
        head = _HEAD.match(chunk)
        kind = head[1].lower() if head else ""
        if hidden_depth or kind == "comment":
            hidden_depth = _depth_after(chunk, hidden_depth)
        elif head and kind != "preamble":
            entry = Entry(line, kind, (head[2] or "").strip(), {})
            _fill(entry, head, macros, collector)
            if kind == "string":
                macros.update(entry.fields)
            else:
                yield entry
        line += chunk.count("\n")
    if hidden_depth or re.search(r"\n@\w*\s*\Z", text[-50:]):
        message = "The file ends inside a @comment." if hidden_depth else "The file is cut off."
        collector.report(DAMAGED, line, message)


def _uncommented(line: re.Match[str]) -> str:
    """A wrapped "50 % of firms}," is no comment: it closes a value that it did not open."""
    text = line[0]
    return (
        text if text.count("}") > text.count("{") and re.search(r"\w.*\},?\s*$", text[-99:]) else ""
    )


def _depth_after(chunk: str, depth: int) -> int:
    for brace in _BRACE.finditer(chunk):
        depth += 1 if brace[0] == "{" else -1
        if depth <= 0:
            return 0
    return depth


def _fill(entry: Entry, head: re.Match[str], macros: _Macros, collector: Collector) -> None:
    # pybtex wants a key without spaces, which many exports lack.
    opening = "(" if "(" in head[0].partition("{")[0] else "{"
    body = f"@entry{opening}key,{head.string[head.end() :]}"
    fields, error = _parsed(body, macros)
    if error and "%" in body:
        fields, error = _parsed(_TRAILING_COMMENT.sub("", body), macros)
    if error:
        message = f"The entry {quoted(entry.key)} cannot be read to its end: {error}."
        collector.report(DAMAGED, entry.line, message, remedy=_REMEDY)
    for name, parts in fields:
        value = _joined(parts)
        # An unclosed value runs on into the next fields, which may be private.
        value = _SWALLOWED_FIELD.split(value, 1)[0] if error else value
        if name.lower() in ("author", "keywords") and name.lower() in entry.fields:
            value = entry.fields[name.lower()] + (" and " if name[0] in "aA" else "; ") + value
            value = _joined([value])
        entry.fields[name.lower()] = value or entry.fields.get(name.lower(), "")


def _parsed(body: str, macros: _Macros) -> tuple[list[tuple[str, list[str]]], str]:
    """The fields up to the first error, and that error."""
    errors: list[PybtexSyntaxError] = []
    # At the end of its text, it would drop the last field.
    parser = LowLevelParser(body + "\n=", macros=macros, handle_error=errors.append)
    _, (_, fields) = next(iter(parser))
    return fields, str(errors[0].args[0]) if errors else ""


def _joined(parts: list[str]) -> str:
    """Abbreviations can double a text at each step, so it ends just past what a field may hold."""
    value = ""
    for part in parts:
        value += part[: MAX_FIELD_CHARACTERS + 1 - len(value)]
    return value

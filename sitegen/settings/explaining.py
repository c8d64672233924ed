"""A mistake in `site.toml`, as a message with its line and its remedy.

A table's own checks raise `ValueError("name: What is wrong")` in its `__post_init__`.
"""

import re
from pathlib import Path
from typing import Any, NamedTuple, get_args

from msgspec import Struct, structs

from sitegen.settings.sources import suggestion

_LIST = 'Expected a list, like ["one", "two"]'


class _Table(NamedTuple):
    """The part of the file that a mistake is in."""

    kind: type[Struct]
    name: str = ""
    heading: str = ""
    line: int = 1

    def types(self) -> dict[str, Any]:
        return {field.encode_name: field.type for field in structs.fields(self.kind)}


def explained(error: str, settings: type[Struct], file: Path, text: str) -> str:
    reason, _, where = error.removesuffix("`").partition(" - at `$.")
    if not where:
        reason = error
    site = _Table(settings)
    table, within = _table_of(where, site, text)
    name, _, inner = within.partition(".")
    name = name.partition("[")[0]
    if unknown := re.search(r"unknown field `(.+?)`", reason):
        at = place(file, text, unknown[1], table.line)
        return f'{at}: Unknown setting "{unknown[1]}". {_instead(unknown[1], table, site)}'
    if missing := re.search(r"missing required field `(.+?)`", reason):
        return f"{file}:{table.line}: This {table.name} has no {missing[1]}. {_needs(table)}"
    if not name and (own := re.fullmatch(r"([\w-]+): (.*)", reason, re.DOTALL)):
        name, reason = own.groups()
    reason = _in_our_words(reason, table, name)
    at = place(file, text, inner or name, _line_of(text, name, table.line) if inner else table.line)
    at = at if name else f"{file}:{table.line}"
    return f"{at}: {name or table.name}: {reason}{'' if reason.endswith(('?', '.')) else '.'}"


def place(file: Path, text: str, name: str, start: int = 1) -> str:
    return f"{file}:{_line_of(text, name, start)}"


def _table_of(where: str, site: _Table, text: str) -> tuple[_Table, str]:
    """With what remains of the mistake's path."""
    path = re.fullmatch(r"(\w+)(?:\[(\d+)\])?\.?(.*)", where, re.DOTALL)
    declared = site.types().get(path[1]) if path else None
    kind = (get_args(declared) or [declared])[0]
    if not (path and isinstance(kind, type) and issubclass(kind, Struct)):
        return site, where
    name = path[1]
    heading = f"[[{name}]]" if Ellipsis in get_args(declared) else f"[{name}]"
    return _Table(kind, name, heading, _start_of(text, name, int(path[2] or 0))), path[3]


def _in_our_words(reason: str, table: _Table, name: str) -> str:
    if wrong := re.fullmatch("Invalid enum value '(.*)'", reason):
        choices = get_args(table.types().get(name))
        if not all(isinstance(choice, str) for choice in choices):
            return _LIST
        return f'Unknown {name} "{wrong[1]}". {suggestion(wrong[1], choices, f"{name}s")}'
    if not name and reason.startswith("Expected `array`"):
        return f"Start each {table.name} with {table.heading}, in double brackets"
    if not name and reason.startswith("Expected `object"):
        return f"Write {table.heading} on a line of its own, with its settings below"
    return _LIST if reason == "Expected `array`, got `str`" else reason


def _instead(unknown: str, table: _Table, site: _Table) -> str:
    if table.heading and unknown in site.types():
        first = "the first " if table.heading.startswith("[[") else ""
        return f"It is a setting of the site, so move it above {first}{table.heading}."
    return suggestion(unknown, table.types(), "settings")


def _needs(table: _Table) -> str:
    *others, last = [field.encode_name for field in structs.fields(table.kind) if field.required]
    return f"It needs a {', '.join(others)} and {last}." if others else "Add it."


def _start_of(text: str, table: str, index: int) -> int:
    heading = re.compile(rf"""\s*\[\[?[\s"']*{table}[\s"']*\]""")
    starts = [number for number, line in enumerate(text.split("\n"), 1) if heading.match(line)]
    return starts[index] if index < len(starts) else _line_of(text, table, 1)


def _line_of(text: str, name: str, start: int) -> int:
    setting = re.compile(rf"""[\s\["']*(?:\w+\.)?{re.escape(name)}["']?\s*[=.\]]""")
    lines = enumerate(text.split("\n")[start - 1 :], start)
    return next((number for number, line in lines if setting.match(line)), start)

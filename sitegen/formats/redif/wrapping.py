"""Values that run over several lines."""

import re
from functools import cached_property
from typing import NamedTuple

from sitegen.formats.reading import MAX_FIELD_CHARACTERS

_PROSE = ("title", "abstract", "description", "note", "keywords", "workplace-name")
_UNSPACED = ("url", "homepage", "handle", "doi")
_WRAPPED_AT = 45
_BROKEN_WORD = re.compile(r"\b([^\W\d_]{2,30})-\n(\w+)")
_BREAK_IN_FILE = re.compile(r"\b\w{1,30}-[ \t]*[\r\n]+[ \t]*\w+")


class OpenField(NamedTuple):
    """The field before a line, which that line may continue."""

    name: str
    last_line: str

    def takes(self, line: str) -> bool:
        """A handle or an address has no spaces, so a remark or rule below it is no part of it."""
        if not self.last_line or not self.name.endswith(_UNSPACED):
            return True
        may_go_on = self.name != "handle" or self.last_line.endswith((":", "-"))
        return may_go_on and " " not in line.strip() and "://" not in line and line[:3] != "---"

    def runs_on(self, after_colon: str) -> bool:
        """Whether a line that starts `Word:` is more of this field, and not an unknown one."""
        if after_colon.startswith("//"):
            return True
        is_wrapped = len(self.last_line) >= _WRAPPED_AT or self.last_line[-1:] in ("", ",", "-")
        return is_wrapped and (self.name == "name" or self.name.endswith(_PROSE))


class Unwrapper:
    """Joins the lines of one file's values."""

    def __init__(self, text: str) -> None:
        self._text = text

    def joined(self, name: str, lines: list[str]) -> str:
        lines = [line.strip(" \t") for line in lines if line.strip(" \t")]
        if name.endswith(_UNSPACED):
            return "".join(lines)
        text = "\n".join(lines)
        if "-\n" in text and len(text) <= MAX_FIELD_CHARACTERS:
            text = _BROKEN_WORD.sub(self._rejoined, text)
        return text.replace("\n", " ")

    def _rejoined(self, match: re.Match[str]) -> str:
        """`Univer-sity` loses its hyphen and `long-run` keeps it, by the rest of the file."""
        head, tail = match[1], match[2]
        if tail in ("and", "or", "to", "und", "oder"):
            return f"{head}- {tail}"
        is_a_word = (head + tail).lower() in self._words
        has_a_word = head.lower() in self._words or tail in self._words
        return head + tail if tail.islower() and (is_a_word or not has_a_word) else f"{head}-{tail}"

    @cached_property
    def _words(self) -> frozenset[str]:
        unbroken = _BREAK_IN_FILE.sub(" ", self._text.lower())
        return frozenset(match[0] for match in re.finditer(r"\w+", unbroken))

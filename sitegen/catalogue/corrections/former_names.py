"""A former name that must be nowhere in the site, not even within a text."""

import html
import re
from collections.abc import Iterable
from functools import partial
from typing import Any

from anyascii import anyascii
from msgspec import Struct, structs

from sitegen.model.name import Name, parse_name
from sitegen.model.text import RichText

Replacements = tuple[tuple[str, str], ...]
"""Each former name, and the present one."""

_TAG = re.compile(r"</?[a-z]{1,6}>")
_GAP = rf"(?:{_TAG.pattern}){{0,3}}[\s,.'’-]{{1,3}}(?:{_TAG.pattern}){{0,3}}"
_NOT_TEXT = frozenset(
    "handle prepcode url homepage order_url kept_at doi related unrelated person".split()
)


class FormerNames:
    def __init__(self, replacements: Iterable[tuple[str, str]]) -> None:
        self._patterns = [
            (_pattern(parse_name(former)), str(parse_name(present)))
            for former, present in replacements
        ]
        # A present name may hold a former one, and a record may have been corrected before.
        self._spared = {present for _, present in self._patterns if self.occur_in(present)}

    def occur_in(self, text: str) -> bool:
        return any(pattern.search(text) for pattern, _ in self._patterns)

    def replaced(self, text: str, *, is_html: bool = False) -> str:
        if spared := max((name for name in self._spared if name in text), default=""):
            return spared.join(self.replaced(part, is_html=is_html) for part in text.split(spared))
        for pattern, present in self._patterns:
            name = html.escape(present, quote=False) if is_html else present
            text = pattern.sub(partial(_with_tags, name), text)
        return text

    def replaced_within(self, value: Any) -> Any:
        """In every text of a record. Addresses and handles would stop working, and stay."""
        if isinstance(value, str):
            return self.replaced(value)
        if isinstance(value, RichText):
            return RichText(self.replaced(value.html, is_html=True))
        if isinstance(value, tuple):
            return tuple(map(self.replaced_within, value))
        if isinstance(value, Struct) and not (type(value) is Name and str(value) in self._spared):
            names = (name for name in value.__struct_fields__ if name not in _NOT_TEXT)
            fields = {name: self.replaced_within(getattr(value, name)) for name in names}
            return structs.replace(value, **fields)
        return value


def _with_tags(name: str, found: re.Match[str]) -> str:
    """Markup that starts or ends within the former name must stay in balance."""
    return name + "".join(_TAG.findall(found[0]))


def _pattern(name: Name) -> re.Pattern[str]:
    """In either order and any case, with or without accents."""
    spellings = [str(name), f"{name.family} {name.given}"]
    spellings += [anyascii(text) for text in spellings if len(anyascii(text)) < len(text) + 3]
    forms = {_GAP.join(map(re.escape, re.findall(r"\w+", s))) for s in spellings}
    # Chinese and Japanese have no spaces to mark where a name ends.
    return re.compile(
        rf"(?<![A-Za-zÀ-ӿ])(?:{'|'.join(sorted(filter(None, forms))) or '(?!)'})(?![A-Za-zÀ-ӿ])",
        re.I,
    )

"""Harvested text. Of its markup only emphasis, subscripts and superscripts survive."""

import html
import re
from collections.abc import Iterator
from html.entities import html5

from msgspec import Struct

from sitegen.model.repair import repaired
from sitegen.model.tex import from_tex

MAX_DEPTH = 8
"""Emphasis that is nested more deeply than this keeps its words and loses its tags."""

_KEPT = {
    "i": "i",
    "em": "i",
    "italic": "i",
    "b": "b",
    "strong": "b",
    "bold": "b",
    "sub": "sub",
    "sup": "sup",
}
_BREAKS = frozenset(
    ["p", "br", "hr", "li", "ul", "ol", "div", "tr", "td", "table", "h1", "h2", "h3", "h4"]
)
_UNSEEN = frozenset(["script", "style"])
# An attribute needs its `=`, so that `a<b and c>d` is no tag.
_TAG = re.compile(
    r"""<(/?)(?:\w{1,10}:)?([A-Za-z][\w-]{0,30})"""
    r"""((?:\s++[\w:-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s<>]++))*+)\s*+(/?)>"""
)
# An entity needs its `;`, so that `R&D` and `?a=1&copy=2` stay as they are.
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|([A-Za-z][A-Za-z0-9]{1,30}));")
_TEX_DOCUMENT = re.compile(
    r"\\documentclass.{0,1000}?\\begin\{document\}(.{0,1000}?)\\end\{document\}"
)
_NEEDS_CARE = re.compile(r"[^ -%'-;=-\[\]-_a-~]")  # All but printable ASCII without & < \ `
_OUR_TAG = re.compile(r"(</?(?:i|b|sub|sup)>)")


class RichText(Struct, frozen=True, array_like=True, gc=False):
    html: str = ""
    """Escaped text within balanced `i`, `b`, `sub` and `sup` elements, and nothing else."""

    @classmethod
    def from_source(cls, text: str) -> "RichText":
        text = repaired(text)
        if "\\" in text or "``" in text:
            text = from_tex(_TEX_DOCUMENT.sub(r"\1", text))
        if "<" not in text and "&" not in text:
            return cls(text.replace(">", "&gt;"))
        return cls(" ".join("".join(_safe_parts(text)).split()))

    @classmethod
    def from_html(cls, markup: str) -> "RichText":
        """Gives back the value whose `html` this is, and makes any other markup safe."""
        return cls.from_source(re.sub(r"[\\`]|[^\x00-\x7f]", lambda m: f"&#{ord(m[0])};", markup))

    def as_plain(self) -> str:
        text = self.html
        if "<" in text:
            text = " ".join(_OUR_TAG.sub("", text).split())
        return _unescaped(text) if "&" in text else text

    def as_source(self) -> str:
        """The simplest text that `from_source` reads as this value."""
        simplest = _unescaped(self.html)
        if RichText.from_source(simplest) == self:
            return simplest
        return re.sub(r"[\\`]|[^\x00-\x7f]", lambda m: f"&#{ord(m[0])};", self.html)

    def parts(self) -> list[str]:
        """Plain text and tags by turns: the tags have the odd indices."""
        return [_unescaped(part) for part in _OUR_TAG.split(self.html)]

    def __html__(self) -> str:
        return self.html

    def __bool__(self) -> bool:
        return bool(self.html)


def plain_text(source: str) -> str:
    """A harvested value that can hold no markup at all."""
    if not _NEEDS_CARE.search(source) and "  " not in source:
        return source.strip()
    text = repaired(source)
    if "<" in text or "&" in text or "\\" in text or "``" in text:
        return RichText.from_source(text).as_plain()
    return text


def plain_source(text: str) -> str:
    """The simplest text that `plain_text` reads as this one."""
    return RichText(html.escape(text, quote=False)).as_source()


def _unescaped(text: str) -> str:
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _escaped(text: str) -> str:
    return html.escape(_ENTITY.sub(_character, text), quote=False)


def _character(entity: re.Match[str]) -> str:
    known = not entity[1] or entity[1] + ";" in html5
    character = html.unescape(entity[0]) if known else entity[0]
    return "".join(c for c in character if c.isspace() or not _is_control(c))


def _is_control(character: str) -> bool:
    return character < " " or "\x7f" <= character <= "\x9f"


def _safe_parts(text: str) -> Iterator[str]:
    open_tags: list[str] = []
    for before, name, closing in _markup(text):
        yield _escaped(before)
        kept = _KEPT.get(name)
        if name in _BREAKS:
            yield " "
        elif kept and not closing and len(open_tags) < MAX_DEPTH:
            open_tags.append(kept)
            yield f"<{kept}>"
        while closing and kept in open_tags:
            yield f"</{(inner := open_tags.pop())}>"
            if inner == kept:
                break
    yield from (f"</{tag}>" for tag in reversed(open_tags))


def _markup(text: str) -> Iterator[tuple[str, str, bool]]:
    """Each tag, with the text before it. A lone `<unk>` or `a<b>c` is text, not a tag."""
    tags = list(_TAG.finditer(text))
    opened = {tag[2].lower() for tag in tags if not tag[1]}
    paired = opened & {tag[2].lower() for tag in tags if tag[1]}
    position, unseen = 0, ""
    for tag in tags:
        name, closing = tag[2].lower(), bool(tag[1])
        is_emphasis = name in _KEPT and (
            closing or not text[max(tag.start() - 1, 0) : tag.start()].isalnum()
        )
        if not (name in paired or is_emphasis or name in _BREAKS or tag[3] or tag[4]):
            continue
        if not unseen:
            yield text[position : tag.start()], name, closing
        if name in _UNSEEN and name in paired and unseen in ("", name):
            unseen = "" if closing else name
        position = tag.end()
    yield text[position:], "", False

"""The TeX that authors leave in titles and abstracts, and TeX for BibTeX."""

import re
import unicodedata

_ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvdck",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328",
        strict=True,
    )
)
_ACCENTED = re.compile(
    r"""(\{)?\\(?:([`'^~=."])|([urHvdck])(?=\{))"""
    r"(?:\{(?:\\(?=[ij]))?([A-Za-z])\}|([A-Za-z]))(?(1)\})"
)
_LETTERS = {"ss": "ß", "o": "ø", "O": "Ø", "l": "ł", "L": "Ł", "ae": "æ", "aa": "å", "AA": "Å"}
_LETTER = re.compile(r"\{\\(ss|[oOlL]|ae|aa|AA)\}|\\(ss|[oOlL]|ae|aa|AA)\{\}")
_TAGS = {
    "textit": "i",
    "emph": "i",
    "textbf": "b",
    "textsubscript": "sub",
    "textsuperscript": "sup",
}
_STYLED = re.compile(
    r"\\(textit|emph|textbf|textsubscript|textsuperscript|textsc|texttt)\{([^{}]*)\}"
)
_ESCAPED = re.compile(r"\\([&%#_$])")
_QUOTATION = re.compile(r"``([^`]{1,300}?)(?:''|\")")

_SPELLINGS = {c: "\\" + c for c in "&%#_$"} | {
    # BibTeX counts braces even after a backslash, so a lone one has to be spelt out.
    "{": r"\textbraceleft{}",
    "}": r"\textbraceright{}",
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
}
_SPECIALS = str.maketrans(_SPELLINGS)
_SPECIAL = re.compile(r"[&%#_${}\\~^<>]")


def from_tex(text: str) -> str:
    """Accents become letters and emphasis becomes tags. Other commands, and `$`, stay as typed."""
    text = _ACCENTED.sub(_accented, text)
    text = _LETTER.sub(lambda m: _LETTERS[m[1] or m[2]], text)
    text = _STYLED.sub(_styled, text)
    return _QUOTATION.sub(r"“\1”", _ESCAPED.sub(r"\1", text))


def _accented(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", (match[4] or match[5]) + _ACCENTS[match[2] or match[3]])


def _styled(match: re.Match[str]) -> str:
    tag = _TAGS.get(match[1])
    return f"<{tag}>{match[2]}</{tag}>" if tag else match[2]


def as_tex(text: str) -> str:
    return text.translate(_SPECIALS) if _SPECIAL.search(text) else text

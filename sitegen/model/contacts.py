"""E-mail addresses and telephone numbers in free text."""

import re
from string import ascii_lowercase, ascii_uppercase, digits

_AT = r"(?:@|%40|＠| ?(?:\[at\]|\(at\)|\[AT\]|\(AT\)) ?)"
_DOT = r"(?:\.| ?[\[(](?:dot|DOT)[\])] ?)"
# It must look like a domain, or `Hits@k.We`, `Team@SemEval-2015` and `fig@2x.png` would go too.
_TOP_LEVEL = (
    r"(?!(?:pdf|png|jpe?g|gif|svg|html?|txt|docx?|zip)\b)"
    r"(?:[a-z]{2,24}|[A-Z]{2,6}|Com|Org|Edu|Net|Gov|Info|(?<=\w\w\.)[A-Z][a-z])(?![a-z])"
)
EMAIL = re.compile(
    r"(?:\b(?i:e-?mail(?: address)?|mailto) ?: ?)?"
    rf"(?:\{{[^{{}}]{{1,200}}\}} ?|(?<![\w.+%-])[\w.+%'-]{{1,64}}){_AT}"
    rf"(?:[\w-]{{1,63}}{_DOT}){{1,6}}{_TOP_LEVEL}"
)
BARE_EMAIL = re.compile(r"[\w.+%'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,6}")
# A space that crept in beside the `@` leaves an address readable.
_SPACED_EMAIL = re.compile(
    r"(?<![\w.+%-])[\w.+%-]{1,64}(?: @ ?|@ )(?:[a-z0-9-]{1,63}\.){1,6}[a-z]{2,4}\b"
)
_PHONE = re.compile(
    r"\b(?ai:(?:tel|telephone|phone|fax|mobile)(?:/fax)?)"
    r"(?:\.? ?: ?|\. ?| (?=[+(0]))([+(]{0,2}\d[\d ()./-]{5,24}\d)"
)
_YEARS = re.compile(r"\(?(?:1[5-9]|20)\d\d(?:\D{1,3}(?:(?:1[5-9]|20)\d\d|\d\d?)){1,3}")
# Small letters, a space for each mark that may follow the word, and 0 for a number's start.
_PLAIN = bytes.maketrans(
    f"{ascii_uppercase}.:+({digits}".encode(), f"{ascii_lowercase}  00{'0' * 10}".encode()
)
_PHONE_HINT = re.compile(rb"(?:tel|phone|fax|mobile) {1,4}[0\x80-\xff]")


def without_contacts(text: str) -> str:
    return _scrubbed(text) if may_hold_contacts(text.encode()) else text


def address_in(field: str) -> str:
    """A field for an e-mail address may hold a telephone number too."""
    return match[0] if (match := BARE_EMAIL.search(field[:500])) else ""


def may_hold_contacts(data: bytes) -> bool:
    """A quick look, which a test holds to the patterns. One byte is quicker to find than three."""
    return (
        b"@" in data
        or (b"%" in data and b"%40" in data)
        or (b"]" in data and (b"[at]" in data or b"[AT]" in data))
        or (b")" in data and (b"(at)" in data or b"(AT)" in data))
        or (b"\xef" in data and "＠".encode() in data)
        or _may_hold_phones(data.translate(_PLAIN))
    )


def _may_hold_phones(plain: bytes) -> bool:
    has_word = b"tel " in plain or b"phone " in plain or b"fax " in plain or b"mobile " in plain
    return has_word and _PHONE_HINT.search(plain) is not None


def _scrubbed(text: str) -> str:
    cleaned = _SPACED_EMAIL.sub("", EMAIL.sub("", text))
    # "The Telephone: 1876-1940" is a title.
    cleaned = _PHONE.sub(lambda match: match[0] if _YEARS.fullmatch(match[1]) else "", cleaned)
    if cleaned == text:
        return text
    cleaned = re.sub(r"\(\s?\)|\[\s?\]|&lt;\s?&gt;|<\s?>", "", " ".join(cleaned.split()))
    return re.sub(r"(?: [,;.])+(?= |$)", "", " ".join(cleaned.split())).strip(" ,")

"""What of a record may be published. The site is built from the result alone."""

import hashlib
import re
from typing import Any, TypeVar

from msgspec import Struct, msgpack, structs

from sitegen.model.records import Authorship, Document, File, Person, Record

_PRIVATE = frozenset(
    "email phone fax postal contact_email maintainer_email maintainer_phone maintainer_fax"
    " last_login registered local_fields".split()
)
_ORDERING = frozenset(["order_email", "order_postal"])
_ADDRESSES = frozenset(["url", "homepage", "order_url", "order_homepage", "doi"])

# The last label must look like a domain, or `Recall@1` and `Team@SemEval-2015` would go too.
_EMAIL = re.compile(
    r"(?:\b(?i:e-?mail(?: address)?|mailto) ?: ?)?"
    r"(?:\{[^{}]{1,200}\} ?|(?<![\w.+%-])[\w.+%'-]{1,64})(?:@|%40|＠| ?[\[(]at[\])] ?)"
    r"(?:[\w-]{1,63}\.){1,6}(?:[a-z]{2,24}|[A-Z]{2,3}|Com|Org|Edu|Net)(?![a-z])"
)
# A space that crept in beside the `@` leaves an address readable.
_SPACED_EMAIL = re.compile(
    r"(?<![\w.+%-])[\w.+%-]{1,64}(?: @ ?|@ )(?:[a-z0-9-]{1,63}\.){1,6}[a-z]{2,4}\b"
)
_PHONE = re.compile(
    r"(?i)\b(?:tel|telephone|phone|fax|mobile)(?:/fax)?"
    r"(?:\.? ?: ?|\. ?| (?=[+(]))[+(]{0,2}\d[\d ()./-]{5,24}\d"
)
# A quick look that rules out `_PHONE`.
_PHONE_HINT = re.compile(
    rb"[.:+(](?:(?<=%s.)[ :]{0,3}[+(]{0,2}|(?<=%s [+(])[+(]?)\d"
    % ((rb"(?:el|ne|ax|le|EL|NE|AX|LE)",) * 2)
)

R = TypeVar("R", bound=Record)


def public(record: R) -> R:
    # Most documents have nothing to remove, and that is quick to see.
    is_bare = isinstance(record, Document) and not _has_private_fields(record)
    if is_bare and not _may_hold_contacts(msgpack.encode(record)):
        return record
    cleaned: R = _public(record)
    return cleaned


def _has_private_fields(document: Document) -> bool:
    people = document.authors + document.editors
    units = [*document.providers, *(unit for person in people for unit in person.workplaces)]
    return bool(
        document.contact_email
        or document.local_fields
        or [p for p in people if p.email or p.phone or p.fax or p.postal or ":" in p.person]
        or [u for u in units if u.email or u.phone or u.fax or u.postal]
    )


def without_contacts(text: str) -> str:
    """Free text without the e-mail addresses and telephone numbers in it."""
    if not _may_hold_contacts(text.encode()):
        return text
    cleaned = _PHONE.sub("", _SPACED_EMAIL.sub("", _EMAIL.sub("", text)))
    if cleaned == text:
        return text
    cleaned = re.sub(r"\(\s?\)|\[\s?\]|&lt;\s?&gt;|<\s?>", "", " ".join(cleaned.split()))
    return re.sub(r"(?: [,;.])+(?= |$)", "", " ".join(cleaned.split())).strip(" ,")


def _may_hold_contacts(data: bytes) -> bool:
    """Looking for one byte is many times quicker than looking for three."""
    return (
        b"@" in data
        or (b"%" in data and b"%40" in data)
        or (b"]" in data and b"at]" in data)
        or (b")" in data and b"at)" in data)
        or (b"\xef" in data and "＠".encode() in data)
        or _PHONE_HINT.search(data) is not None
    )


def _public(value: Any) -> Any:
    if isinstance(value, str):
        return without_contacts(value)
    if isinstance(value, tuple):
        return tuple(item for item in map(_public, value) if not _is_emptied(item))
    if isinstance(value, Struct):
        fields = {name: _public_field(value, name) for name in value.__struct_fields__}
        return structs.replace(value, **fields)
    return value


def _public_field(owner: Struct, name: str) -> object:
    value = getattr(owner, name)
    if name in _PRIVATE:
        return type(value)()
    if name == "person" or (name == "handle" and isinstance(owner, Person)):
        return _without_birthday(value)
    if name in _ADDRESSES:
        return "" if _EMAIL.search(value) else value
    return value if not value or name in _ORDERING or name == "handle" else _public(value)


def _is_emptied(item: object) -> bool:
    if isinstance(item, Authorship):
        return not item.name.family
    if isinstance(item, tuple):
        return len(item) < 2
    return not item.url if isinstance(item, File) else item == ""


def _without_birthday(handle: str) -> str:
    """A Person handle holds a date, often of birth. Its digest still joins records."""
    if ":" not in handle:
        return handle
    undated = re.sub(r"\d{4}-\d\d-\d\d", "", handle.lower())
    return "person:" + hashlib.sha256(undated.encode()).hexdigest()[:12]

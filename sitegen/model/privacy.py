"""What of a record may be published. The site is built from the result alone."""

import hashlib
import re
from typing import Any, TypeVar

from msgspec import Struct, json, structs

from sitegen.model.affiliation import town_of
from sitegen.model.contacts import EMAIL, may_hold_contacts, without_contacts
from sitegen.model.records import Authorship, Document, File, Person, Record

_PRIVATE = frozenset(
    "email phone fax postal contact_email maintainer_email maintainer_phone maintainer_fax"
    " last_login registered local_fields".split()
)
_AS_THEY_ARE = frozenset(["handle", "prepcode", "order_email", "order_postal"])
LINKS = frozenset(["url", "homepage", "order_url", "order_homepage", "doi", "kept_at"])

R = TypeVar("R", bound=Record)


def public(record: R) -> tuple[R, set[str]]:
    """Also the public fields from which an address or a number had to be taken."""
    touched: set[str] = set()
    # Most documents have nothing to remove, and that is quick to see.
    is_bare = isinstance(record, Document) and not _has_private_fields(record)
    if is_bare and not may_hold_contacts(json.encode(record)):
        return record, touched
    return _public(record, "", touched), touched


def _has_private_fields(document: Document) -> bool:
    """A test holds this to `_PRIVATE`, one field at a time."""
    people = document.authors + document.editors
    units = [*document.providers, *(unit for person in people for unit in person.workplaces)]
    return bool(
        document.contact_email
        or document.local_fields
        or [p for p in people if p.email or p.phone or p.fax or p.postal or ":" in p.person]
        or [u for u in units if u.email or u.phone or u.fax or u.postal]
    )


def _public(value: Any, field: str, touched: set[str]) -> Any:
    if isinstance(value, str):
        cleaned = (
            ("" if EMAIL.search(value) else value) if field in LINKS else without_contacts(value)
        )
        if cleaned != value:
            touched.add(field)
        return cleaned
    if isinstance(value, tuple):
        items = (_public(item, field, touched) for item in value)
        return tuple(item for item in items if not _is_emptied(item))
    if isinstance(value, Struct):
        fields = {name: _public_field(value, name, touched) for name in value.__struct_fields__}
        return structs.replace(value, **fields)
    return value


def _public_field(owner: Struct, name: str, touched: set[str]) -> object:
    value = getattr(owner, name)
    if name in _PRIVATE:
        return type(value)()
    if name == "units":  # An Institution's Location often holds its postal address.
        value = tuple(structs.replace(unit, location=town_of(unit.location)) for unit in value)
    if name == "person" or (name == "handle" and isinstance(owner, Person)):
        return _without_birthday(value)
    return value if not value or name in _AS_THEY_ARE else _public(value, name, touched)


def _is_emptied(item: object) -> bool:
    if isinstance(item, Authorship):
        return not item.name.family
    if isinstance(item, tuple):
        return len(item) < 2
    return not item.url if isinstance(item, File) else item == ""


def _without_birthday(handle: str) -> str:
    """A Person handle holds a date, often of birth. Its digest still joins records."""
    if ":" not in handle or re.fullmatch("person:[0-9a-f]{12}", handle):
        return handle
    undated = re.sub(r"\d{4}-\d\d-\d\d", "", handle.lower())
    return "person:" + hashlib.sha256(undated.encode()).hexdigest()[:12]

"""`records/index.json`: the list of the jsonl files in which a site offers its records."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

FOLDER = "records/"
PATH = f"{FOLDER}index.json"
VERSION = 1

Holding = Literal["documents", "collections", "people", "institutions"]


class Part(Struct, frozen=True):
    path: Annotated[str, Meta(pattern=r"^records/(?:[a-z0-9-]{1,40}/)?[a-z0-9-]{1,60}\.jsonl\Z")]
    """From the root of the site, as are the paths in its lines."""
    sha256: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
    size: Annotated[int, Meta(ge=0)]
    holds: Holding
    """The collections are the records of an archive and of its series."""
    archive: str = ""
    """In lower case, as `series` is. Empty for people and institutions."""
    series: str = ""
    """Only for documents."""


class Index(Struct, frozen=True):
    version: int
    title: str
    base_url: str
    parts: list[Part]


class _Versioned(Struct):
    version: int


def write(index: Index) -> bytes:
    """A part a line, so that a change shows as one."""
    head = msgspec.json.encode(msgspec.structs.replace(index, parts=[])).removesuffix(b"]}")
    return b"%s\n%s\n]}" % (head, b",\n".join(map(msgspec.json.encode, index.parts)))


def read(data: bytes) -> Index:
    """Another site's. Its paths stay in `records/`, or this raises a `ValueError` that says why."""
    try:
        if (version := msgspec.json.decode(data, type=_Versioned).version) != VERSION:
            raise ValueError(f"It has version {version}, and this sitegen reads {VERSION}.")
        return msgspec.json.decode(data, type=Index)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"It is no index of records: {error}.") from None

"""The files of a content folder."""

import os
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from sitegen.catalogue import faults
from sitegen.errors import SitegenError
from sitegen.formats import READERS
from sitegen.model.problem import Problem

OUTPUT_MARKER = ".sitegen"
TEXT_ENDINGS = (".txt", ".html", ".htm")
PAGE_ENDINGS = (".md", ".markdown")

_NOT_RECORDS = frozenset(["pages", "files", "theme", "reports", "inbox", "usage"])
_ATTACHED = {"": TEXT_ENDINGS, "pages": PAGE_ENDINGS}
_LITTER = frozenset(["thumbs.db", "desktop.ini", "__macosx"])
# A file system's clock is coarse: a file this fresh may change again and keep its stamp.
_SETTLED_NS = 50_000_000


class ContentFile(NamedTuple):
    name: str
    """Its path within the folder, fit to print and to store."""
    location: str
    stamp: str
    """Changes whenever the file does."""


@dataclass
class Content:
    metadata: list[ContentFile] = field(default_factory=list)
    attachments: list[ContentFile] = field(default_factory=list)
    """Pages, files to copy, and texts that a record may name as its own."""
    problems: list[Problem] = field(default_factory=list)


def scan(folder: Path) -> Content:
    content = Content()
    for file in walk(folder):
        top, _, rest = file.name.partition("/")
        reserved = top if rest and top in _NOT_RECORDS else ""
        if reserved == "files" and not file.location.replace(os.sep, "/").endswith(file.name):
            content.problems.append(
                faults.BAD_FILE_NAME.at(
                    file.name, 1, "The name has characters that no host can serve."
                )
            )
        elif not file.stamp or (format_of(file.name) and not reserved):
            # A broken link may have led to a folder of records, so it counts as unreadable too.
            content.metadata.append(file)
        elif reserved == "files" or file.name.lower().endswith(_ATTACHED.get(reserved, ())):
            content.attachments.append(file)
        elif format_of(file.name):
            content.problems.append(
                faults.NOT_READ.at(
                    file.name, 1, f"{reserved}/ is kept for other things than records."
                )
            )
    return content


def format_of(name: str) -> str:
    """The ending that picks a file's reader. Notepad adds `.txt` to whatever it saves."""
    ending = os.path.splitext(name.lower().removesuffix(".txt"))[1]
    return ending if ending in READERS else ""


def walk(folder: Path) -> Iterator[ContentFile]:
    """Every file but litter, in a fixed order. Links are followed, though not in circles."""
    yield from _walk(str(folder), "", frozenset([os.path.realpath(folder)]))


def _walk(folder: str, prefix: str, above: frozenset[str]) -> Iterator[ContentFile]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise SitegenError(f"Cannot read the folder {folder}: {error.strerror}.") from None
    if prefix and any(entry.name == OUTPUT_MARKER for entry in entries):
        return
    for entry in entries:
        if entry.name.startswith((".", "~$")) or entry.name.lower() in _LITTER:
            continue
        name = prefix + printable(entry.name)
        if not entry.is_dir():
            yield content_file(name, entry.path)
        elif (real := os.path.realpath(entry.path)) not in above:
            yield from _walk(entry.path, name + "/", above | {real})


def content_file(name: str, location: str) -> ContentFile:
    try:
        status = os.stat(location)
    except OSError:
        return ContentFile(name, location, "")
    stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"
    if 0 <= time.time_ns() - status.st_ctime_ns < _SETTLED_NS:
        stamp += f" unsettled {time.time_ns()}"
    return ContentFile(name, location, stamp)


def size_of(file: ContentFile) -> int:
    return int(file.stamp.partition(" ")[0] or 0)


def printable(name: str) -> str:
    if name.isprintable() and "\\" not in name:
        return name
    unfit = (c < " " or c == "\\" or "\ud800" <= c <= "\udfff" for c in name)
    return "".join(
        f"%{ord(c) & 0xFF:02X}" if bad else c for c, bad in zip(name, unfit, strict=True)
    )

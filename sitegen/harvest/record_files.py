"""A fetched file of records, and the doubts that keep it from replacing a good one."""

import codecs
import re

from sitegen import formats
from sitegen.catalogue.content import format_of
from sitegen.formats.reading import DAMAGED, Reading, as_text
from sitegen.harvest.errors import FetchError
from sitegen.harvest.reply import Reply
from sitegen.harvest.visit import Visit
from sitegen.sources import Source

IF_MEANT = "If that is meant, harvest again with --allow-withdrawals."

_SAYS_NOTHING = ("ascii", "iso8859-1", "cp1252", "utf-8")
_NAMES_ITS_OWN = re.compile(rb"(?i)\A(?:\xff\xfe|\xfe\xff|PK\x03|<\?xml[^>]*encoding)|\ncharset *:")


def read_records(source: Source, name: str, data: bytes) -> Reading:
    return formats.read(data, name, format_of(name), source.hints())


def with_charset(reply: Reply, source: Source) -> bytes:
    """The bytes as they came, unless only the server knows how to read them: then as UTF-8."""
    data, charset = reply.data, reply.charset and codecs.lookup(reply.charset).name
    if source.charset or not charset or charset in _SAYS_NOTHING or _NAMES_ITS_OWN.search(data):
        return data
    if not charset.startswith("utf-") and data.decode(errors="ignore").encode() == data:
        return data
    return as_text(data, charset).encode("utf-8-sig")


def checked(visit: Visit, name: str, data: bytes, url: str) -> Reading:
    """Raises `FetchError` for an error page, and for a file that has lost its end."""
    reading = read_records(visit.source, name, data)
    if not reading.records and (errors := [p for p in reading.problems if p.severity == "error"]):
        raise FetchError("The reply holds no records.", url, detail=errors[0].message)
    old = visit.copy.old(name)
    if old and not visit.allow_withdrawals and _is_cut(visit.source, name, old, data, reading):
        raise FetchError("The file is empty or cut off.", url, remedy=IF_MEANT)
    return reading


def _is_cut(source: Source, name: str, old: bytes, new: bytes, reading: Reading) -> bool:
    """A server that gives no length, or whose own copy is cut, shows no fault in the transfer."""
    seam = old[len(new) - 1 : len(new) + 1]
    if not reading.records or (old != new and old.startswith(new) and seam == seam.strip(b"\r\n")):
        return True
    if damage := [problem.line for problem in reading.problems if problem.code == DAMAGED.code]:
        whole = [each for each in reading.records if each.line != damage[0]]
        return old != new and len(whole) < len(read_records(source, name, old).records)
    return False

"""Everything that lists documents is a key and its members. A key is `kind:name`.

author:jane-roe  <  authors:r  <  authors
series-year:repec:exe:wpaper:1994  <  series:repec:exe:wpaper  <  archive:repec:exe  <  archives
access-year:online:1994  <  access:online
keyword:monetary policy  <  keywords
"""

from collections.abc import Iterable
from functools import lru_cache

from sitegen.catalogue.thesaurus import Thesaurus
from sitegen.model import handle
from sitegen.model.name import Name, is_nobody
from sitegen.model.records import Archive, Document, Person, Record, Series
from sitegen.model.words import fold, unpaired

UNDATED = "undated"
ACCESS = ("online", "print")

_SHELF = 16


def of_record(record: Record) -> str:
    """Records with one key are the same thing, or claim to be."""
    match record:
        case Document():
            return f"handle:{record.handle.lower()}"
        case Series():
            return f"series:{record.handle.lower()}"
        case Archive():
            return f"archive:{record.handle.lower()}"
        case Person():
            return f"person:{record.handle.lower()}"
    return f"other:{record.handle.lower()}"


def filings(document: Document, thesaurus: Thesaurus) -> dict[str, str]:
    """The keys that list a document, each with the label that the document gives it."""
    year = document.date.year if document.date else UNDATED
    found = {
        f"series-year:{handle.series_of(document.handle)}:{year}": document.journal
        or document.series_name,
        f"access-year:{access_of(document)}:{year}": "",
    }
    for person in document.authors + document.editors:
        if slug := author_slug(name := person.name):
            found[f"author:{slug}"] = name_label(name)
    for keyword in document.keywords:
        found[f"keyword:{fold(keyword)}"] = keyword
    return found


def shelves(numbers: Iterable[int]) -> set[str]:
    """Documents are looked up and rendered a few neighbours at a time, which is much quicker."""
    return {f"shelf:{shelf}" for shelf in {number // _SHELF for number in numbers}}


def shelf_numbers(shelf: int) -> range:
    return range(shelf * _SHELF, (shelf + 1) * _SHELF)


def access_of(document: Document) -> str:
    return "online" if document.online else "print"


@lru_cache(maxsize=2**17)
def author_slug(name: Name) -> str:
    """Accents, case and punctuation do not split an author. Nothing, for "Anonymous"."""
    folded = unpaired(fold(str(name)))
    return "" if is_nobody(folded) else handle.author_slug(folded)


def name_label(name: Name) -> str:
    return f"{name.family}\t{name.given}\t{name.suffix}"


def labelled_name(label: str) -> Name:
    return Name(*label.split("\t"))


def of_file(name: str) -> str:
    return f"file:{name.lower()}"


def parent(key: str, label: str) -> str:
    kind, _, name = key.partition(":")
    match kind:
        case "author":
            return f"authors:{initial(label)}"
        case "series-year" | "access-year":
            return f"{kind.removesuffix('-year')}:{name.rpartition(':')[0]}"
        case "series":
            return f"archive:{handle.archive_of(name)}"
    return {"authors": "authors", "archive": "archives", "keyword": "keywords"}.get(kind, "")


def initial(label: str) -> str:
    """The letter that a directory files a name under; `0` for anything else."""
    first = (
        label[:1].lower()
        if label[:1].isascii() and label[:1].isalpha()
        else handle.slug(label[:20])[:1]
    )
    return first if first.isalpha() else "0"


def name_of(key: str) -> str:
    return key.partition(":")[2]

"""Finding the files of a sheet's rows: those that a row names, or the PDF with its number."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from unicodedata import normalize
from urllib.parse import unquote

from msgspec import structs

from sitegen.catalogue import faults
from sitegen.catalogue.local_files import attached_file
from sitegen.formats.reading import Located, Reading
from sitegen.model.problem import Problem, quoted
from sitegen.model.records import Document
from sitegen.model.url import document_ending
from sitegen.model.words import fold

Tokens = tuple[str, ...]

# Any other word may mark what is not for the public: `referee-12.pdf`, `12 draft.pdf`.
_SERIES_WORDS = {
    **dict.fromkeys(["wp", "wps", "working"], "wp"),
    **dict.fromkeys(["dp", "discussion"], "dp"),
    **dict.fromkeys(["rp", "research"], "rp"),
    **dict.fromkeys(["tr", "technical"], "tr"),
    "op": "op",
}
_PREFIXES = frozenset([*_SERIES_WORDS, "no", "nr", "n", "paper"])
_NOT_FOR_THE_PUBLIC = re.compile(
    r"(?<![a-z])(?:referees?|reviews|drafts?|submissions|rejected|private|confidential|internal"
    r"|invoices|contracts)(?![a-z])"
)


class Holdings:
    """The site's own files that are fit to attach, and the sheets that may attach them."""

    def __init__(self, names: Sequence[str]) -> None:
        self._by_name: dict[str, list[str]] = defaultdict(list)
        self._by_number: dict[Tokens, list[str]] = defaultdict(list)
        self._with_sheets = {posixpath.dirname(name) for name in names if not document_ending(name)}
        for name in filter(document_ending, names):
            folder, last = posixpath.split(_comparable(name))
            self._by_name[last].append(name)
            if last.endswith(".pdf") and not _NOT_FOR_THE_PUBLIC.search(folder):
                tokens, above = _tokens(last.removesuffix(".pdf")), posixpath.basename(folder)
                in_year = re.fullmatch(r"\d{4}", above) and above not in tokens
                self._by_number[(above, *tokens) if in_year else tokens].append(name)

    def named(self, written: str, folder: str) -> list[str]:
        """The files that fit best. The path may be one on another computer."""
        path = _comparable(unquote(written) if written.lower().startswith("file:") else written)
        last = posixpath.basename(path)
        names = self._by_name.get(last) or self._by_name.get(unquote(last))
        names = names or self._by_name.get(f"{last}.pdf", [])
        exact = posixpath.normpath(posixpath.join(_comparable(folder), path))
        if found := [name for name in names if _comparable(name) == exact]:
            return found
        names = [name for name in names if not _differ(_year_above(name), _year_above(path))]
        shared = {name: _shared_ending(_comparable(name), path) for name in names}
        most = max(shared.values(), default=0)
        best = [name for name in names if shared[name] == most]
        return best if most > 1 else self._nearest(best, folder)

    def numbered(self, number: Tokens, series: str, folder: str) -> list[str]:
        """`DP1.pdf` is not the file of WP 1."""
        names = self._by_number.get(number, [])
        fitting = [name for name in names if not _differ(_series(posixpath.basename(name)), series)]
        return self._nearest(fitting, folder)

    def _nearest(self, names: list[str], folder: str) -> list[str]:
        """For a sheet in this folder. What lies with a sheet in a folder aside is that one's."""
        homes = {name: self._home(name) for name in names}
        if own := [name for name in names if homes[name] == folder]:
            return own
        return [n for n in names if _is_within(folder, homes[n]) or _is_within(homes[n], folder)]

    def _home(self, name: str) -> str:
        """The nearest folder above it that has a sheet."""
        while (name := posixpath.dirname(name)) and name not in self._with_sheets:
            pass
        return name


def attach(reading: Reading, file: str, holdings: Holdings) -> Reading:
    problems = list(reading.problems)
    named = [list(_named(each, file, holdings, problems)) for each in reading.records]
    taken = {name for names in named for name in names}
    choices = list(_by_number(reading.records, posixpath.dirname(file), holdings))
    claims = Counter(name for some in choices for found in some for name in found)
    records = []
    for each, names, its_choices in zip(reading.records, named, choices, strict=True):
        for choice in its_choices if not each.local_files else ():
            found = [name for name in choice if name not in taken]
            if len(found) == 1 and claims[found[0]] == 1:
                names = found
                break
        records.append(_with_files(each, names))
    return Reading(records, [*problems, *_without_files(records, reading.records, file)])


def _by_number(rows: list[Located], folder: str, holdings: Holdings) -> Iterator[list[list[str]]]:
    """For each row, the files that each spelling of its number fits."""
    documents = [row.record if isinstance(row.record, Document) else None for row in rows]
    has_several_series = len({each.series_name for each in documents if each}) > 1
    for each in documents:
        if not each:
            yield []
            continue
        series = _series(each.number) or (_series(each.series_name) if has_several_series else "")
        yield [holdings.numbered(number, series, folder) for number in _numbers(each)]


def _named(row: Located, file: str, holdings: Holdings, problems: list[Problem]) -> Iterator[str]:
    for written in row.local_files:
        found = holdings.named(written, posixpath.dirname(file))
        if len(found) == 1:
            yield found[0]
        else:
            name = quoted(re.split(r"[\\/]", written)[-1])
            message = (
                f"{name} could be {' or '.join(found[:3])}."
                if found
                else f"The content folder has no document named {name}."
            )
            problems.append(faults.NOT_ATTACHED.at(file, row.line, message))


def _numbers(document: Document) -> list[Tokens]:
    """How a file's name may spell the row's number, the most telling way first."""
    if not (number := _tokens(document.number)):
        return []
    year = str(document.date.year) if document.date else ""
    return [(year, *number), number] if year and year not in number else [number]


def _with_files(row: Located, names: list[str]) -> Located:
    if not names or not isinstance(row.record, Document):
        return row
    files = (*map(attached_file, dict.fromkeys(names)), *row.record.files)
    return row._replace(record=structs.replace(row.record, files=files))


def _without_files(rows: list[Located], before: list[Located], file: str) -> Iterator[Problem]:
    """Worth a word only where other rows have found theirs."""
    for row in rows if rows != before else ():
        if isinstance(row.record, Document) and not (row.record.online or row.local_files):
            title = quoted(row.record.title.as_plain())
            yield faults.NO_ATTACHMENT.at(file, row.line, f"No file was found for {title}.")


def _comparable(path: str) -> str:
    """Windows ignores case, and macOS stores an accent apart from its letter."""
    return normalize("NFC", path.strip(' "').replace("\\", "/").casefold())


def _shared_ending(name: str, path: str) -> int:
    return len(posixpath.commonprefix([name.split("/")[::-1], path.split("/")[::-1]]))


def _is_within(folder: str, other: str) -> bool:
    return not other or f"{folder}/".startswith(f"{other}/")


def _differ(ours: str, theirs: str) -> bool:
    return bool(ours and theirs and ours != theirs)


def _year_above(path: str) -> str:
    years = re.findall(r"(?<!\d)(?:19|20)\d\d(?!\d)", posixpath.basename(posixpath.dirname(path)))
    return "".join(years[:1])


def _series(text: str) -> str:
    """The kind of series that a number or a name starts with, if it does."""
    first = re.match("[a-z]+", fold(text))
    return _SERIES_WORDS.get(first[0], "") if first else ""


def _tokens(text: str) -> Tokens:
    """`WP 2004/01` and `wp2004_1` are one number."""
    tokens = [token.lstrip("0") or "0" for token in re.findall(r"\d+|[^\W\d_]+", fold(text))]
    while tokens and tokens[0] in _PREFIXES:
        del tokens[0]
    return tuple(tokens)

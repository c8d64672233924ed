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
from sitegen.model.words import fold

Tokens = tuple[str, ...]

# Any other word may mark what is not for the public: `referee-12.pdf`, `12 draft.pdf`.
_PREFIXES = frozenset(
    "wp wps dp rp tr op no nr n paper working discussion research technical".split()
)


class Holdings:
    """The site's own files that are fit to attach."""

    def __init__(self, names: Sequence[str]) -> None:
        self._by_name: dict[str, list[str]] = defaultdict(list)
        self._by_number: dict[Tokens, list[str]] = defaultdict(list)
        for name in names:
            folder, last = posixpath.split(_comparable(name))
            self._by_name[last].append(name)
            if last.endswith(".pdf"):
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
        shared = {name: _shared_ending(_comparable(name), path) for name in names}
        return [name for name in names if shared[name] == max(shared.values())]

    def numbered(self, number: Tokens) -> list[str]:
        return self._by_number.get(number, [])


def attach(reading: Reading, file: str, holdings: Holdings) -> Reading:
    problems = list(reading.problems)
    named = [list(_named(each, file, holdings, problems)) for each in reading.records]
    taken = {name for names in named for name in names}
    numbers = [_numbers(each) for each in reading.records]
    uses = Counter(number for some in numbers for number in some)
    records = []
    for each, names, its_numbers in zip(reading.records, named, numbers, strict=True):
        for number in its_numbers if not each.local_files else ():
            found = [name for name in holdings.numbered(number) if name not in taken]
            if len(found) == uses[number] == 1:
                names = found
                break
        records.append(_with_files(each, names))
    return Reading(records, [*problems, *_without_files(records, reading.records, file)])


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


def _numbers(row: Located) -> list[Tokens]:
    """How a file's name may spell the row's number, the most telling way first."""
    document = row.record
    if not isinstance(document, Document) or not (number := _tokens(document.number)):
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


def _tokens(text: str) -> Tokens:
    """`WP 2004/01` and `wp2004_1` are one number."""
    tokens = [token.lstrip("0") or "0" for token in re.findall(r"\d+|[^\W\d_]+", fold(text))]
    while tokens and tokens[0] in _PREFIXES:
        del tokens[0]
    return tuple(tokens)

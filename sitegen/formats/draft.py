"""A document as a reference manager, a sheet or a web page gives it, and its way into the model."""

from dataclasses import dataclass, field

from sitegen.formats.reading import MAX_FIELD_CHARACTERS, Located, Reading
from sitegen.model.date import Date, DoubtfulDateError, parse_date
from sitegen.model.jel import parse_jel
from sitegen.model.language import parse_language
from sitegen.model.problem import Fault, Problem, quoted
from sitegen.model.records import Authorship, Document, DocumentType, File, Organisation
from sitegen.model.text import RichText, plain_text
from sitegen.model.url import file_address, parse_doi

WRONG_FORMAT = Fault("wrong-format", "error", "No records are read from it.", "")
NO_TITLE = Fault("no-title", "error", "The record is left out.", "Give it a title.")
BAD_VALUE = Fault("bad-value", "warning", "The value is left out.", "Correct it.")
BAD_DATE = Fault(
    "bad-date", "warning", "Only what is certain of the date is kept.", "Write it like 2004-05-17."
)


@dataclass
class Draft:
    """Text as the source has it. It may hold HTML or TeX, and nothing in it is checked yet."""

    line: int
    key: str = ""
    handle: str = ""
    type: DocumentType = "paper"
    title: str = ""
    abstract: str = ""
    authors: list[Authorship] = field(default_factory=list)
    editors: list[Authorship] = field(default_factory=list)
    date: str = ""
    keywords: list[str] = field(default_factory=list)
    jel: str = ""
    doi: str = ""
    language: str = ""
    publisher: str = ""
    files: list[File] = field(default_factory=list)
    """Full texts and landing pages."""
    local_files: list[str] = field(default_factory=list)
    details: dict[str, str] = field(default_factory=dict)
    """By the name of any other text attribute of `Document`: `number`, `journal`, `pages`."""


class Collector:
    """The records and the problems of one file."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.reading = Reading([], [])

    def report(self, fault: Fault, line: int, message: str, *, remedy: str = "") -> Problem:
        self.reading.problems.append(problem := fault.at(self.file, line, message, remedy=remedy))
        return problem

    def add(self, draft: Draft) -> None:
        document = _Conversion(draft, self).document()
        if document.title:
            located = Located(draft.line, document, draft.key, tuple(draft.local_files))
            self.reading.records.append(located)
        else:
            named = f" {quoted(draft.key)}" if draft.key else ""
            self.report(NO_TITLE, draft.line, f"The record{named} has no title.")


class _Conversion:
    """A value that cannot be had costs that field alone."""

    def __init__(self, draft: Draft, collector: Collector) -> None:
        self._draft, self._collector = draft, collector

    def document(self) -> Document:
        draft = self._draft
        details = {name: self._plain(name, text) for name, text in draft.details.items()}
        keywords = (self._plain("keyword", keyword) for keyword in draft.keywords)
        publisher = self._plain("publisher", draft.publisher)
        files = self._files()
        return Document(
            handle=self._plain("handle", draft.handle).replace(" ", ""),
            type=draft.type,
            title=RichText.from_source(self._bounded("title", draft.title)),
            abstract=RichText.from_source(self._bounded("abstract", draft.abstract)),
            authors=tuple(draft.authors),
            editors=tuple(draft.editors),
            providers=(Organisation(publisher),) if publisher else (),
            date=self._date(),
            keywords=tuple(dict.fromkeys(filter(None, keywords))),
            jel=self._jel(),
            doi=self._doi() or next(filter(None, (parse_doi(file.url) for file in files)), ""),
            language=parse_language(draft.language.strip()),
            files=tuple(file for file in files if not parse_doi(file.url)),
            **details,  # type: ignore[arg-type]
        )

    def _bounded(self, name: str, text: str) -> str:
        if len(text) <= MAX_FIELD_CHARACTERS:
            return text
        self._refuse(f"The {name} has over {MAX_FIELD_CHARACTERS:,} characters.", "Shorten it.")
        return ""

    def _plain(self, name: str, text: str) -> str:
        return plain_text(self._bounded(name, text))

    def _date(self) -> Date | None:
        if not (text := self._plain("date", self._draft.date)):
            return None
        try:
            return parse_date(text)
        except DoubtfulDateError as doubt:
            self._collector.report(BAD_DATE, self._draft.line, f"The date {quoted(text)} {doubt}.")
            return doubt.certain

    def _jel(self) -> tuple[str, ...]:
        codes, others = parse_jel(self._plain("list of JEL codes", self._draft.jel))
        if others:
            self._refuse(f"{quoted(' '.join(others))} is no JEL code.", "Write it like E52.")
        return tuple(codes)

    def _doi(self) -> str:
        text = self._plain("DOI", self._draft.doi)
        if not (doi := parse_doi(text)) and text:
            self._refuse(f"{quoted(text)} is no DOI.", "Write it like 10.1234/abcd.")
        return doi

    def _files(self) -> list[File]:
        files: dict[str, File] = {}
        for file in self._draft.files:
            text = self._bounded("address", file.url).strip()
            if url := file_address(text):
                files.setdefault(url, File(url, file.format, file.function, "", file.restriction))
            elif text:
                self._refuse(f"{quoted(text)} is no web address.", "Start it with https://.")
        return list(files.values())

    def _refuse(self, message: str, remedy: str) -> None:
        self._collector.report(BAD_VALUE, self._draft.line, message, remedy=remedy)

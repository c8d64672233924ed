"""Reading a file's bytes, and making workbooks as a spreadsheet does."""

import io
import zipfile

import openpyxl

from sitegen import formats
from sitegen.formats.reading import Hints
from sitegen.model.records import Document


class Read:
    def __init__(self, ending, data, **hints):
        data = data if isinstance(data, bytes) else data.encode()
        self.located, self.problems = formats.read(data, "file" + ending, ending, Hints(**hints))
        self.documents = [located.record for located in self.located]
        self.titles = [d.title.as_plain() for d in self.documents if isinstance(d, Document)]
        self.faults = [(p.code, p.line) for p in self.problems if p.severity != "note"]
        self.messages = " ".join(problem.message for problem in self.problems)

    def each(self, field):
        return [getattr(document, field) for document in self.documents]

    def dates(self):
        return [date and date.as_iso() for date in self.each("date")]


def names(people):
    return [person.name.inverted() for person in people]


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book):
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def repacked(data, part, change):
    """The workbook, with one of its parts changed."""
    stream = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return stream.getvalue()

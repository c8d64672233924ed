"""`check` and `export`: the catalogue of some files and folders, joined in passing and not kept."""

import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from msgspec import msgpack, structs

from sitegen.catalogue import register
from sitegen.catalogue.content import Content, content_file, printable, scan
from sitegen.catalogue.descriptions import descriptions
from sitegen.catalogue.diagnosis import problems
from sitegen.catalogue.lookups import Catalogue
from sitegen.catalogue.preparation import Intake
from sitegen.catalogue.store import open_store
from sitegen.catalogue.update import update_documents, update_lists
from sitegen.formats import DOCUMENT_WRITERS
from sitegen.formats.redif import writer as redif
from sitegen.model.handle import series_of
from sitegen.model.problem import Problem
from sitegen.model.records import Document, Record
from sitegen.model.reference import Reference
from sitegen.progress import Progress
from sitegen.settings import Settings, load_settings
from sitegen.workers import Workers, core_count


class Survey(NamedTuple):
    store: sqlite3.Connection
    settings: Settings
    problems: list[Problem]

    def record_count(self) -> int:
        return int(self.store.execute("SELECT count(*) FROM records").fetchone()[0])

    def undated(self) -> list[str]:
        """The handles of the documents without a date, whose tags Google Scholar disregards."""
        query = (
            "SELECT handle FROM records JOIN documents ON id = record WHERE date = '' ORDER BY id"
        )
        return [handle for (handle,) in self.store.execute(query)]

    def export(self, format_name: str) -> Iterator[str]:
        if format_name == "redif":
            return redif.write(self._records())
        catalogue = Catalogue(self.store)
        references = (
            Reference.of(
                document, catalogue.series(series_of(document.handle)), path, self.settings.base_url
            )
            for path, document in self._documents()
        )
        return DOCUMENT_WRITERS[format_name](references)

    def _records(self) -> Iterator[Record]:
        for (key,) in self.store.execute("SELECT key FROM descriptions ORDER BY key"):
            yield from descriptions(self.store, key)
        yield from (document for _, document in self._documents())

    def _documents(self) -> Iterator[tuple[str, Document]]:
        """In the order of their files."""
        query = "SELECT path, data FROM bodies JOIN documents ON id = record ORDER BY id"
        return (
            (path, msgpack.decode(data, type=Document)) for path, data in self.store.execute(query)
        )


@contextmanager
def survey(paths: Sequence[Path]) -> Iterator[Survey]:
    """One folder is read as `build` reads it, with its settings and its register."""
    folder = paths[0] if len(paths) == 1 and paths[0].is_dir() else None
    settings = load_settings(folder) if folder else Settings()
    content = scan(folder) if folder else _gather(paths)
    with (
        tempfile.TemporaryDirectory(prefix="sitegen-") as cache,
        closing(open_store(Path(cache))) as store,
        closing(Workers(core_count(), Progress())) as workers,
    ):
        register_file, intake = (
            folder and folder / register.FILE_NAME,
            Intake(settings, keep_private=True),
        )
        update_lists(store, update_documents(store, content, register_file, intake, workers))
        found = problems(store, content)
        if folder:
            found = [
                structs.replace(problem, file=(folder / problem.file).as_posix())
                for problem in found
            ]
        else:  # Which files the site has is not known from here.
            found = [problem for problem in found if problem.code != "missing-file"]
        yield Survey(store, settings, found)


def _gather(paths: Sequence[Path]) -> Content:
    content = Content()
    for path in paths:
        if path.is_dir():
            content.metadata += [
                file._replace(name=(path / file.name).as_posix()) for file in scan(path).metadata
            ]
        else:
            content.metadata.append(content_file(printable(path.as_posix()), str(path)))
    content.metadata = list(
        {Path(file.location).resolve(): file for file in content.metadata}.values()
    )
    return content

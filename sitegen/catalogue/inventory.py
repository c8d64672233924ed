"""What the catalogue holds as a whole. Unlike look-ups, none of this is recorded.

It serves a build that starts from nothing, and the index, which follows the changes by itself.
"""

import sqlite3
from collections.abc import Iterable, Iterator
from typing import Any

from sitegen.catalogue import keys
from sitegen.catalogue.content import TEXT_ENDINGS
from sitegen.catalogue.database import AMONG, listed

_FILINGS = "documents JOIN entries ON entries.id = record, json_each(filings) AS filing"


class Inventory:
    def __init__(self, store: sqlite3.Connection) -> None:
        self._store = store

    def count(self) -> int:
        return sum(self._column("SELECT documents FROM lists WHERE parent = 'archives'"))

    def numbers(self) -> list[int]:
        return self._column("SELECT number FROM documents")

    def register_numbers(self) -> list[int]:
        return self._column("SELECT number FROM register")

    def handles(self) -> list[tuple[int, str]]:
        query = "SELECT number, handle FROM register WHERE status = 'listed' ORDER BY 1"
        return self._store.execute(query).fetchall()

    def file_keys(self) -> list[str]:
        return self._column("SELECT key FROM attachments")

    def numbers_with_text(self, file_keys: Iterable[str]) -> list[int]:
        """The documents that name any of these files, among those that can hold a text."""
        texts = [key for key in file_keys if key.endswith(TEXT_ENDINGS)]
        query = f"SELECT number FROM {_FILINGS} WHERE instr(filings, 'file:') AND key {AMONG}"
        return self._column(query, listed(texts)) if texts else []

    def text_files(self, numbers: range) -> dict[int, list[str]]:
        """The files in the content folder that hold the full texts of these documents."""
        query = f"""
            SELECT number, name FROM {_FILINGS} CROSS JOIN attachments USING (key)
            WHERE number >= ? AND number < ? ORDER BY 1, 2
        """
        found: dict[int, list[str]] = {}
        for number, name in self._store.execute(query, (numbers.start, numbers.stop)):
            if name.lower().endswith(TEXT_ENDINGS):
                found.setdefault(number, []).append(name)
        return found

    def every_key(self) -> Iterator[str]:
        """The keys of all that may have a page."""
        yield from keys.shelves(self.register_numbers())
        yield from self._column("SELECT key FROM lists") + self.file_keys()
        for path in self._column("SELECT path FROM register_authors"):
            yield f"author:{path.rpartition('/')[2].removesuffix('.html')}"

    def _column(self, query: str, *parameters: str) -> list[Any]:
        return [value for (value,) in self._store.execute(query, parameters)]

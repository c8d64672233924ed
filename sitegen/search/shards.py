"""The index in the cache, as the files of the site read it."""

import sqlite3
from collections.abc import Iterator
from functools import cached_property

from msgspec import msgpack

from sitegen.search.cuts import LAST
from sitegen.search.layout import FIELDS, SHARD_BYTES, is_form

FILE_NAME = "index.db"
SCHEMA = """
CREATE TABLE blocks (start, full_text, count, lengths, analysis, PRIMARY KEY (start, full_text));
CREATE TABLE postings (lexicon, term, list, PRIMARY KEY (lexicon, term));
CREATE TABLE lexicons (name PRIMARY KEY, shards, sizes)
"""


def shards_of(index: sqlite3.Connection, lexicon: str) -> dict[str, list[str]]:
    row = index.execute("SELECT shards FROM lexicons WHERE name = ?", (lexicon,)).fetchone()
    return msgpack.decode(row[0], type=dict[str, list[str]]) if row else {}


class Shards:
    def __init__(self, index: sqlite3.Connection) -> None:
        self._index = index

    @cached_property
    def cuts(self) -> dict[str, dict[str, list[str]]]:
        return {lexicon: shards_of(self._index, lexicon) for lexicon in SHARD_BYTES}

    def lists(self, lexicon: str, prefix: str, without: list[str]) -> Iterator[tuple[str, str]]:
        """The terms that start with the prefix but with none of these, and their posting lists."""
        query = "SELECT term, list FROM postings WHERE lexicon = ? AND term >= ? AND term < ? ORDER BY term"
        starts = [prefix, *(other + LAST for other in without)]
        for start, stop in zip(starts, [*without, prefix + LAST], strict=True):
            for term, postings in self._index.execute(query, (lexicon, start, stop)):
                yield term, "" if is_form(term) else postings

    def totals(self, *, full_text: bool) -> tuple[int, list[int]]:
        """How many documents are indexed, and the total length of each field."""
        rows = self._index.execute(
            "SELECT count, lengths FROM blocks WHERE full_text = ?", (full_text,)
        ).fetchall()
        lengths = [msgpack.decode(packed) for _, packed in rows]
        return sum(count for count, _ in rows), [
            sum(each[field] for each in lengths) for field in range(len(FIELDS))
        ]

"""Every problem of a catalogue: those found in reading it, and what it turns out to lack."""

import sqlite3
from collections.abc import Iterator

from sitegen.catalogue import faults, keys
from sitegen.catalogue.content import Content
from sitegen.catalogue.store import stored_problems
from sitegen.model.handle import spelt
from sitegen.model.problem import Problem, quoted

_FIRST_MEMBER = """
    SELECT file, line, label FROM members JOIN documents USING (number) JOIN records ON id = record
    WHERE members.key = ? ORDER BY number LIMIT 1
"""
_UNDESCRIBED_SERIES = """
    SELECT key, documents, (SELECT min(key) FROM lists AS year WHERE year.parent = lists.key)
    FROM lists WHERE key GLOB 'series:*' AND key NOT IN (SELECT key FROM descriptions)
"""
_MISSING_FILES = """
    SELECT DISTINCT key FROM members
    WHERE key GLOB 'file:files/*' AND key NOT IN (SELECT key FROM attachments)
"""


def problems(store: sqlite3.Connection, content: Content) -> list[Problem]:
    return sorted([*content.problems, *stored_problems(store), *_missing(store)])


def _missing(store: sqlite3.Connection) -> Iterator[Problem]:
    for key, count, year in store.execute(_UNDESCRIBED_SERIES):
        file, line, _ = store.execute(_FIRST_MEMBER, (year,)).fetchone()
        series = spelt(keys.name_of(key))
        message = f"No record describes the series {series}, which has {count:,} of the documents."
        yield faults.NO_SERIES.at(file, line, message)
    for key in store.execute(_MISSING_FILES):
        file, line, name = store.execute(_FIRST_MEMBER, key).fetchone()
        yield faults.NO_LOCAL_FILE.at(file, line, f"The content folder has no {quoted(name)}.")
